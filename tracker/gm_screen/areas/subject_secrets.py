"""What the players have wrong about a subject, and what its Reveal button would tell them.

A subject is a person, a place, a topic or a quest. Reveal makes one secret entry (a line of play)
public, with any later entries that were secret only because of it.
"""

from collections.abc import Iterator

from attrs import frozen

from events.base import Event
from events.cast import CharacterCreated, Dismissed, Renamed
from events.ids import CharacterId, Id, creating_entry
from events.routes import RouteSet
from events.world import QuestMoved
from replay.cast import departure_of
from tracker import words
from tracker.engine.campaign import queries
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.story import Entry
from tracker.engine.secrecy.lines import is_prepared
from tracker.features.looking.recall import Recall
from tracker.features.world.subjects import Subject
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.i18n import N_, _

_BELIEFS = {
    "open": N_("They believe that it is still open."),
    "done": N_("They believe that it is done."),
    "failed": N_("They believe that it has failed."),
}


@frozen
class Misbelief:
    """Something that the players have wrong, with the button that tells them."""

    text: str
    reveal: list[Button]


@frozen
class Unveiling:
    """The button that reveals a hidden subject, and what the players would learn by it."""

    reveal: list[Button]
    names: str  # its own, and those of any others that the same entry made
    facts: list[str]


def unveiling(board: Board, subject: Subject, recall: Recall) -> Unveiling:
    """Work out what the players would learn if the entry that made this subject were revealed.

    They would also learn each fact about it that is secret only because the subject is.
    """
    made_by = creating_entry(subject.id)
    facts = []
    for fact in reversed(recall.facts()):
        if fact.entry == made_by or not _is_secret_in_itself(board.campaign.entry(fact.entry)):
            facts.append(fact.text)
    ids_made = dict.fromkeys([subject.id, *_named_by(board.campaign.entry(made_by).events)])
    return Unveiling(
        reveal=board.buttons.of("reveal", entry=made_by),
        names=words.listing(_name_once_revealed(board, id) for id in ids_made),
        facts=facts,
    )


def _is_secret_in_itself(entry: Entry) -> bool:
    """Was it typed as a secret, or between sessions? Then revealing another leaves it secret."""
    return entry.request.secret or is_prepared(entry.events)


def _name_once_revealed(board: Board, id: Id) -> str:
    """Return the name that the players would learn: the latest that was not given in secret."""
    campaign = board.campaign
    if id in board.state.topics:
        return board.state.topics[id].name
    if id in board.state.quests:
        return board.state.quests[id].name
    for link in Journal(campaign).links(queries.befalling(id, Renamed), newest_first=True):
        entry = campaign.story.entry(link)
        for event in entry.events:
            if isinstance(event, Renamed) and event.who == id and not _is_secret_in_itself(entry):
                return event.after
    return campaign.story.name_at_creation(id)


def _named_by(events: list[Event]) -> Iterator[Id]:
    """Yield the ids of the characters that these events create, and of any route's two ends."""
    for event in events:
        if isinstance(event, CharacterCreated):
            yield event.who
        elif isinstance(event, RouteSet):
            yield from (end.subject for end in event.ends)


def beliefs(board: Board, subject: Subject) -> list[Misbelief]:
    """List what the players wrongly believe: a former name, a quest's status, or a presence."""
    state = board.state
    found = []
    if name := state.known_as.get(subject.id):
        text = _("They know this person as {name}.", name=name)
        found.append(Misbelief(text, _button_to_reveal_latest(board, subject.id, Renamed)))
    quest = state.quests.get(subject.id)
    if quest and quest.believed and quest.believed != quest.status:
        reveal = _button_to_reveal_latest(board, subject.id, QuestMoved)
        found.append(Misbelief(_(_BELIEFS[quest.believed]), reveal))
    departure = departure_of(state, CharacterId(subject.id))
    if departure and departure.belief == "here":
        reveal = _button_to_reveal_latest(board, subject.id, Dismissed)
        found.append(Misbelief(_("They don't know that this person has left."), reveal))
    return found


def _button_to_reveal_latest(board: Board, id: Id, kind: type[Event]) -> list[Button]:
    """Return the Reveal button for the latest secret event of that kind about the subject.

    A quest's step is passed over, since it leaves the quest's status as it was.
    """
    campaign = board.campaign
    for link in Journal(campaign).links(queries.befalling(id, kind), newest_first=True):
        for event in campaign.story.entry(link).events:
            if isinstance(event, QuestMoved):
                changes_it = event.subject == id and not event.is_step
            else:
                changes_it = id in event.about
            if isinstance(event, kind) and event.secret and changes_it:
                return board.buttons.of("reveal", entry=link.entry)
    return []
