"""The entries in which a person, place, quest or topic came up, by session, place and day."""

from collections.abc import Set

from attrs import Factory, define, evolve, frozen

from events.base import DAY
from events.ids import EntryId
from events.world import QuestMoved
from tracker import words
from tracker.features.looking.recall import Meeting, Recall
from tracker.features.world.telling import quest_text
from tracker.gm_screen.board import Board
from tracker.gm_screen.icons import ICONS
from tracker.i18n import _
from tracker.language.vocabulary import vocabulary_of

# An entry with no words, such as a roll, takes little room: this many count as one note.
OTHERS_TO_A_NOTE = 3


@frozen
class EntryNamingIt:
    entry: EntryId
    title: str  # of its command, such as Attack
    icon: str
    text: str  # what was written, if anything
    is_secret: bool


@define
class Occasion:
    """The mentions of one session, place and day, which share a heading."""

    heading: str
    written: list[EntryNamingIt] = Factory(list)  # notes and captions
    others: list[EntryNamingIt] = Factory(list)  # rolls, blows, nights…


@frozen
class EntriesNamingIt:
    occasions: list[Occasion]  # the latest first
    has_more: bool

    @property
    def any_is_public(self) -> bool:
        """Can the players read any of these notes and captions?"""
        return any(not each.is_secret for occasion in self.occasions for each in occasion.written)


def mentions_of(board: Board, recall: Recall, most: int, but: Set[EntryId]) -> EntriesNamingIt:
    """List the latest mentions, in the room that `most` notes would take.

    The entries in `but` are already shown as facts, and are listed again only if they also have a
    note or a caption, which is what `meeting.told` holds.
    """
    occasions: list[Occasion] = []
    room = most * OTHERS_TO_A_NOTE
    for meeting in recall.mentions():
        if meeting.entries[0] in but and not meeting.told:
            continue
        if room <= 0:
            return EntriesNamingIt(occasions, has_more=True)
        heading = _heading(meeting)
        if not occasions or occasions[-1].heading != heading:
            occasions.append(Occasion(heading))
        if meeting.told:
            occasions[-1].written.append(_mention(board, meeting))
            room -= OTHERS_TO_A_NOTE
        else:
            occasions[-1].others.append(_mention(board, meeting))
            room -= 1
    return EntriesNamingIt(occasions, has_more=False)


def _heading(meeting: Meeting) -> str:
    session = _("Session {n}", n=meeting.session) if meeting.session else ""
    parts = [session, meeting.place, words.date((meeting.day - 1) * DAY)]
    return " · ".join(part for part in parts if part)


def _mention(board: Board, meeting: Meeting) -> EntryNamingIt:
    entry = board.campaign.entry(EntryId(meeting.entries[0]))
    command = vocabulary_of(board.state.ruleset).command_of(entry.text)
    text = " · ".join(each.text for each in meeting.told)
    for event in entry.events:
        if isinstance(event, QuestMoved) and event.before != event.after:
            name = board.state.renamed.get(event.subject, event.name)
            text = quest_text(name, evolve(event, text=text))  # it began, succeeded or failed
    return EntryNamingIt(
        entry=entry.number,
        title=command.title if command else "",
        icon=ICONS.get(command.name, "") if command else "",
        text=text,
        is_secret=meeting.secret or any(each.secret for each in meeting.told),
    )
