"""For a subject's card: the entries in which it came up, by session, place and day."""

from collections.abc import Set

from attrs import Factory, define, frozen

from events.base import DAY
from events.ids import EntryId
from tracker import words
from tracker.features.looking.recall import Meeting, Recall
from tracker.gm_screen.board import Board
from tracker.gm_screen.icons import ICONS
from tracker.i18n import _
from tracker.language.vocabulary import vocabulary_of


@frozen
class Mention:
    entry: EntryId
    title: str  # of its command, such as Attack
    icon: str
    text: str  # what was written, if anything
    is_secret: bool


@define
class Occasion:
    heading: str
    mentions: list[Mention] = Factory(list)


@frozen
class Mentions:
    occasions: list[Occasion]  # the latest first
    has_more: bool


def mentions_of(board: Board, recall: Recall, most: int, but: Set[EntryId]) -> Mentions:
    """The `most` latest. Those in `but` are left out, since the card has them as facts."""
    occasions: list[Occasion] = []
    count = 0
    for meeting in recall.mentions():
        if meeting.entries[0] in but and not meeting.told:
            continue
        if count == most:
            return Mentions(occasions, has_more=True)
        count += 1
        heading = _heading(meeting)
        if not occasions or occasions[-1].heading != heading:
            occasions.append(Occasion(heading))
        occasions[-1].mentions.append(_mention(board, meeting))
    return Mentions(occasions, has_more=False)


def _heading(meeting: Meeting) -> str:
    session = _("Session {n}", n=meeting.session) if meeting.session else ""
    parts = [session, meeting.place, words.date((meeting.day - 1) * DAY)]
    return " · ".join(part for part in parts if part)


def _mention(board: Board, meeting: Meeting) -> Mention:
    entry = board.campaign.entry(EntryId(meeting.entries[0]))
    command = vocabulary_of(board.state.ruleset).command_of(entry.text)
    return Mention(
        entry=entry.number,
        title=command.title if command else f"#{entry.number}",
        icon=ICONS.get(command.name, "") if command else "",
        text=" · ".join(each.text for each in meeting.told),
        is_secret=meeting.secret or any(each.secret for each in meeting.told),
    )
