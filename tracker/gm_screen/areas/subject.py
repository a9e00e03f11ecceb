"""The card of a person, a place, a quest or a topic: what is known of it, and by whom.

Its name and each of its facts is a blank, whose draft lacks only the new words.
"""

from attrs import evolve, frozen

from events.cast import Appeared, CharacterCreated
from events.ids import Id, creating_entry
from replay.spelling import bare
from replay.state import State
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.secrecy.lines import preparing
from tracker.features.looking.recall import Given, Recall
from tracker.features.world import subjects
from tracker.features.world.rewording import words_of
from tracker.features.world.rules import GiveFact, MoveQuest
from tracker.features.world.subjects import Subject
from tracker.gm_screen.areas.subject_mentions import mentions_of
from tracker.gm_screen.areas.subject_place import surroundings_of
from tracker.gm_screen.areas.subject_secrets import beliefs, unveiling
from tracker.gm_screen.areas.world import KINDS, marks_of, of_kind
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.language.drafts.draft import Draft

AT_FIRST = 20  # facts, and mentions


@frozen
class FactOnACard:
    given: Given
    rewording: Draft | None  # None if only Fix can change it
    reveal: list[Button]
    drop: list[Button]


@frozen
class Adding:
    """The drafts that add a fact, for the players or for the GM alone, and a description."""

    told: Draft
    kept: Draft
    description: Draft


@pane
def subject(board: Board, asked: Query) -> str | None:
    """`subject?id=3000`; or `subject?among=places&named=Ford`, for one that was just added.

    It is always as it stands today, even while the GM looks at the past.
    """
    board = Board(board.desk, board.campaign.voice)
    found = _asked_for(board, asked)
    if found is None:
        return None
    state = board.state
    key = _kind_of(state, found)
    recall = Recall(board.campaign, found)
    most = asked.number("lines", AT_FIRST) or AT_FIRST
    description = recall.description()
    latest = recall.facts(min(most, board.campaign.story.length) + 2)
    others = [each for each in latest if each != description]
    can_be_named = _can_be_named(state, found)
    return board.draw(
        "subject",
        subject=found,
        key=key,
        kind=KINDS[key],
        marks=marks_of(state, found),
        renaming=_renaming(state, found),
        has_a_sheet=found.id in state.characters,
        actions=_actions(board, found, key) if can_be_named else [],
        unveiling=unveiling(board, found, recall) if found.secret else None,
        beliefs=[] if found.secret else beliefs(board, found),
        description=_fact(board, found, description) if description else None,
        facts=[_fact(board, found, each) for each in reversed(others[:most])],
        has_more_facts=len(others) > most,
        adding=_adding(found, key) if can_be_named else None,
        is_preparing=preparing(state).session.ended,
        place=surroundings_of(board, found.id) if key == "places" else None,
        mentions=mentions_of(board, recall, most, but={each.entry for each in latest}),
        most=most,
    )


def _asked_for(board: Board, asked: Query) -> Subject | None:
    state = board.state
    if asked.text("among") in KINDS:
        name = bare(" ".join(asked.text("named").split()))
        among = of_kind(state, asked.text("among"))
        return next((each for each in among if bare(each.name) == name), None)
    id = Id(asked.number("id"))
    if quest := state.quests.get(id):
        return Subject(id, quest.name, quest.secret, "quest")
    if topic := state.topics.get(id):
        return Subject(id, topic.name, topic.secret, "topic")
    person = next((each for each in subjects.people(state) if each.id == id), None)
    return person or _earlier_namesake(board.campaign, id)


def _earlier_namesake(campaign: Campaign, id: Id) -> Subject | None:
    """Of several who were dismissed under one name, the state keeps only the last."""
    link = campaign.log.find(campaign.story.tip, creating_entry(id))
    if link is None:
        return None
    for event in campaign.story.entry(link).events:
        if isinstance(event, CharacterCreated) and event.who == id:
            is_hidden = event.secret and not _has_appeared(campaign, id)
            return Subject(id, campaign.name_of(id), is_hidden, "person")
    return None


def _has_appeared(campaign: Campaign, id: Id) -> bool:
    for link in Journal(campaign).links(queries.befalling(id, Appeared)):
        events = campaign.story.entry(link).events
        if any(isinstance(event, Appeared) and event.who == id for event in events):
            return True
    return False


def _kind_of(state: State, subject: Subject) -> str:
    if subject.kind == "topic":
        return "places" if state.topics[subject.id].is_place else "topics"
    return "people" if subject.kind == "person" else "quests"


def _can_be_named(state: State, subject: Subject) -> bool:
    """False for someone dismissed whose name another now has: a line would mean that other."""
    if subject.kind != "person":
        return True
    name = bare(subject.name)
    meant = (each.id for each in subjects.people(state) if bare(each.name) == name)
    return next(meant, None) == subject.id


def _renaming(state: State, subject: Subject) -> Draft | None:
    """A name that the players don't know stays secret. The dismissed can't be renamed."""
    if subject.kind == "person" and subject.id not in state.characters:
        return None
    draft = Draft.of("rename", who=subjects.name_for_rename(state, subject))
    return evolve(draft, secret=subject.id in state.known_as)


def _adding(subject: Subject, key: str) -> Adding:
    """A hidden NPC's description needs no `secret`: it is hidden with them, and shown with them."""
    fact = Draft.of("quest" if key == "quests" else "about", name=subject.name)
    description = Draft.of("describe", name=subject.name) if key == "places" else fact
    return Adding(
        told=fact,
        kept=evolve(fact, secret=True),
        description=evolve(description, secret=subject.secret and key != "people"),
    )


def _fact(board: Board, subject: Subject, given: Given) -> FactOnACard:
    """A fact about a hidden NPC can't be revealed before they are."""
    entry = board.campaign.entry(given.entry)
    can_be_reworded = words_of(entry) == given.text
    waits_for_its_subject = subject.secret and (
        subject.kind == "person" or given.entry == creating_entry(subject.id)
    )
    can_be_revealed = given.secret and not waits_for_its_subject
    is_a_step = isinstance(entry.request, MoveQuest) and entry.request.status is None
    is_only_a_fact = is_a_step or isinstance(entry.request, GiveFact)
    can_be_dropped = is_only_a_fact and given.entry != creating_entry(subject.id)
    return FactOnACard(
        given,
        rewording=Draft.of("reword", entry=given.entry) if can_be_reworded else None,
        reveal=board.buttons.of("reveal", entry=given.entry) if can_be_revealed else [],
        drop=board.buttons.of("drop", entry=given.entry) if can_be_dropped else [],
    )


def _actions(board: Board, subject: Subject, key: str) -> list[Button]:
    if key == "quests":
        return _closing_or_reopening(board, subject)
    if key == "places":
        return _coming_here(board, subject)
    if key == "people" and subject.id not in board.state.characters:
        return _with_icon(board.buttons.of("back", who=subject.name), "user-plus")
    return []


def _closing_or_reopening(board: Board, subject: Subject) -> list[Button]:
    """None of these tells the players of a quest, or of an ending, that they don't know of."""
    quest = board.state.quests[subject.id]

    def making_it(status: str, label: str, icon: str, secret: bool) -> list[Button]:
        draft = Draft.of("quest", name=quest.name, status=status, text=None)
        return _with_icon(board.buttons.for_draft(evolve(draft, secret=secret), label), icon)

    if quest.status != "open":
        return making_it("open", _("Reopen"), "undo-2", secret=quest.is_unseen)
    done = making_it("done", _("It is done"), "circle-check", secret=quest.secret)
    return done + making_it("failed", _("It has failed"), "circle-x", secret=quest.secret)


def _coming_here(board: Board, place: Subject) -> list[Button]:
    """Between two sessions the party can't be moved. Before the first, this is where it starts."""
    state = board.state
    if state.band.is_at == place.id or (state.session.ended and state.session.rank):
        return []
    label = _("Move the party here") if state.session.rank else _("The party starts here")
    buttons = board.buttons.of("place", label, name=place.name)
    return _with_icon(buttons, "locate-fixed")


def _with_icon(buttons: list[Button], icon: str) -> list[Button]:
    return [evolve(button, icon=icon, title="") for button in buttons]
