"""The World tab: a small card for each quest, person, place and topic, and the form that adds one.

A campaign may have hundreds, so only the cards that are shown are made.
"""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import frozen

from events.ids import CharacterId, Id, creating_entry
from replay.spelling import bare
from replay.state import State
from tracker.engine.secrecy.lines import preparing
from tracker.features.looking.descriptions import Description, descriptions
from tracker.features.looking.recall import Given
from tracker.features.world import subjects
from tracker.features.world.subjects import Subject
from tracker.gm_screen.board import Board
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import fields
from tracker.voice import Voice

OF_ALL_KINDS = 12  # cards that the kinds share, while all are shown: about a column's height
OF_EACH_KIND = 4  # cards that a kind may show in any case
OF_ONE_KIND = 20  # cards, while one kind is chosen. `world_rest` draws any more
LONGEST_BLURB = 90  # characters of a description


class WorldShelf(NamedTuple):
    """The words and the icon for one kind of subject. A shelf is the list of that kind's cards."""

    title: str
    one: str  # the title in the singular
    icon: str
    command: str  # that adds one
    purpose: str  # the sentence that is shown while the list is empty


KINDS = {
    "people": WorldShelf(
        N_("People"), N_("Person"), "user", "npc", N_("Whoever they meet goes here.")
    ),
    "places": WorldShelf(
        N_("Places"), N_("Place"), "map-pin", "describe", N_("Wherever they may go goes here.")
    ),
    "quests": WorldShelf(
        N_("Quests"), N_("Quest"), "scroll-text", "quest", N_("What they set out to do goes here.")
    ),
    "topics": WorldShelf(
        N_("Topics"), N_("Topic"), "tag", "about", N_("A cult, a rumour or a relic goes here.")
    ),
}


class SubjectMark(NamedTuple):
    """A word beside a name, such as "dismissed"."""

    text: str
    tone: str = "quiet"


@frozen
class SmallCard:
    subject: Subject
    marks: list[SubjectMark]
    is_over: bool  # a closed quest, or someone who is dismissed or dead
    blurb: Given | None  # the start of its description


@frozen
class CardsOfAKind:
    """The cards of one kind."""

    key: str
    cards: list[SmallCard]
    more: int  # that are not shown


@pane
def world(board: Board, asked: Query) -> str:
    chosen = asked.text("world_kind")
    if chosen not in KINDS:
        chosen = ""
    keys = [chosen] if chosen else ["quests", "people", "places", "topics"]
    found = {key: _wanted_of_kind(board, asked, key) for key in keys}
    most = OF_ONE_KIND if chosen else _fair_share([len(each) for each in found.values()])
    shelves = [_shelf(board, key, found[key], slice(0, most)) for key in keys]
    return board.draw(
        "world",
        kinds=KINDS,
        chosen=chosen,
        wanted=asked.text("world_filter"),
        shelves=[shelf for shelf in shelves if shelf.cards],
        most=asked.number("world_most", OF_ONE_KIND),
        at_first=OF_ONE_KIND,
        panels=[heading for heading in board.rows("world") if heading.name != "quests"],
    )


@pane
def world_rest(board: Board, asked: Query) -> str | None:
    """Draw the cards that the "N more" button has added, up to `world_most` of them.

    The page fetches them apart from the rest of the tab, so that no tap waits for them.
    """
    key = asked.text("world_kind")
    if key not in KINDS:
        return None
    most = max(asked.number("world_most"), OF_ONE_KIND)
    shelf = _shelf(board, key, _wanted_of_kind(board, asked, key), slice(OF_ONE_KIND, most))
    return board.draw("world_rest", kinds=KINDS, shelf=shelf, most=most)


@pane
def new_subject(board: Board, asked: Query) -> str:
    """The form that adds a person, a place, a quest or a topic."""
    chosen = asked.text("world_kind")
    return board.draw(
        "new_subject",
        kinds=KINDS,
        chosen=chosen if chosen in KINDS else "people",
        drafts={key: _blank_form(board.voice, kind.command) for key, kind in KINDS.items()},
        is_preparing=preparing(board.state).session.ended,
    )


def _blank_form(voice: Voice, command: str) -> dict[str, object]:
    """Return the draft that the form fills, and the name of its field for a description.

    Each field with no default is given an empty value, so that the GM is not asked for it.
    """
    every = fields(voice, Draft(command))
    draft = Draft(command, {field.name: () for field in every if not field.default})
    if command == "quest":
        draft = draft.filled("status", ("open",))  # so that it needs no text
    words = next(field.name for field in every if field.kind.ends_the_line)
    return {"draft": draft.data, "words": words}


def _fair_share(counts: list[int]) -> int:
    """Return the most cards that a kind may show. A kind with few leaves its room to the others.

    With room for 12 and counts of 0, 2, 9 and 30, the two small kinds take 2, which leaves 5 each.
    """
    room = OF_ALL_KINDS
    for kinds_served, count in enumerate(sorted(counts)):
        share = room // (len(counts) - kinds_served)
        if count > share:
            return max(share, OF_EACH_KIND)
        room -= count
    return OF_ALL_KINDS


def _wanted_of_kind(board: Board, asked: Query, key: str) -> list[Subject]:
    """Those of one kind that the tab's filter lets through."""
    found = of_kind(board.state, key)
    if wanted := bare(asked.text("world_filter")).split():
        return _filtered(board.state, found, descriptions(board.campaign), wanted)
    return found


def _shelf(board: Board, key: str, found: list[Subject], shown: slice) -> CardsOfAKind:
    state = board.state
    described = descriptions(board.campaign)
    cards = [_small_card(state, each, described.get(each.id)) for each in found[shown]]
    return CardsOfAKind(key, cards, more=max(0, len(found) - shown.stop))


def of_kind(state: State, key: str) -> list[Subject]:
    """Those of one kind: the ones that matter now first, and then the newest."""
    if key == "people":
        return sorted(subjects.people(state), key=lambda each: _rank_of_a_person(state, each))
    if key == "quests":
        newest_first = reversed(list(subjects.quests(state)))
        return sorted(newest_first, key=lambda each: state.quests[each.id].status != "open")
    wants_places = key == "places"
    found = [
        Subject(id, topic.name, topic.secret, "topic")
        for id, topic in reversed(state.topics.items())
        if topic.is_place == wants_places
    ]
    here = state.band.is_at
    return sorted(found, key=lambda each: each.id != here)


def _rank_of_a_person(state: State, person: Subject) -> tuple[int, ...]:
    """Return a key that sorts people: the NPCs who are in the story first, the newest leading.

    Then come the party (which is always in view elsewhere), the dead and the dismissed, and last
    the numbered NPCs, such as Wolf2.
    """
    character = state.characters.get(CharacterId(person.id))
    is_numbered = person.name[-1].isdigit()
    is_a_player = character is not None and character.player
    is_over = _is_over(state, person)
    return is_numbered, is_over, is_a_player, -creating_entry(person.id), person.id


def _filtered(
    state: State, among: list[Subject], described: Mapping[Id, Description], wanted: list[str]
) -> list[Subject]:
    """Those that have all the wanted words: by their name first, then by their description."""
    by_name = []
    by_description = []
    for subject in among:
        names = bare(f"{subject.name} {state.known_as.get(subject.id, '')}")
        missing = [word for word in wanted if word not in names]
        description = described.get(subject.id)
        if not missing:
            by_name.append(subject)
        elif description and all(word in description.plain for word in missing):
            by_description.append(subject)
    return by_name + by_description


def _small_card(state: State, subject: Subject, description: Description | None) -> SmallCard:
    blurb = description.fact if description else None
    if blurb and len(blurb.text) > LONGEST_BLURB:
        blurb = blurb._replace(text=blurb.text[:LONGEST_BLURB] + "…")
    return SmallCard(subject, marks_of(state, subject), _is_over(state, subject), blurb)


def _is_over(state: State, subject: Subject) -> bool:
    if subject.kind == "person":
        character = state.characters.get(CharacterId(subject.id))
        return character is None or character.dead
    return subject.kind == "quest" and state.quests[subject.id].status != "open"


def marks_of(state: State, subject: Subject) -> list[SubjectMark]:
    """How a person or a quest stands, or who is at a place."""
    if subject.kind == "quest":
        status = state.quests[subject.id].status
        if status == "open":
            return []
        return [SubjectMark(spelled(status), "good" if status == "done" else "bad")]
    if subject.kind == "topic":
        return [SubjectMark(name, "") for name in subjects.who_is_at(state, subject.id)]
    character = state.characters.get(CharacterId(subject.id))
    if character is None:
        return [SubjectMark(_("dismissed"))]
    if character.dead:
        return [SubjectMark(_("dead"), "bad")]
    if character.follower:
        return [SubjectMark(_("follower"))]
    return [SubjectMark(_("player character"))] if character.player else []
