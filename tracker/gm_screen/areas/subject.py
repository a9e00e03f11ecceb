"""The pane about one subject (a person, place, quest or topic): what is known of it, and by whom.

The GM can edit its name and its facts in place. Each comes with a draft: an unfinished command,
such as `rename Ford …`, that lacks only the new words.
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

AT_FIRST = 20  # how many facts, and how many mentions, are listed until the GM asks for more


@frozen
class FactOnACard:
    given: Given  # the fact's text, and the entry of the log that gave it
    rewording: Draft | None  # None if its words can be changed only by fixing the whole entry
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
    """Draw a subject, as it stands today even while the GM looks at the past.

    The page asks for `subject?id=3000`. For one that was just added, whose id it does not know, it
    asks for `subject?among=places&named=Ford`.
    """
    board = Board(board.desk, board.campaign.voice)  # with today's state
    found = _asked_for(board, asked)
    if found is None:
        return None
    state = board.state
    key = _kind_of(state, found)
    recall = Recall(board.campaign, found)
    most = asked.number("lines", AT_FIRST) or AT_FIRST
    description = recall.description()
    # Read two more than are listed: one may be the description, and one shows that more remain.
    latest = recall.facts(min(most, board.campaign.story.length) + 2)
    facts = [each for each in latest if each != description]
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
        facts=[_fact(board, found, each) for each in reversed(facts[:most])],
        has_more_facts=len(facts) > most,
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
    """Look in the log for a dismissed character whom the state has forgotten.

    Of several who were dismissed under one name, the state keeps only the last.
    """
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
    """Return the subject's key in `KINDS`: the list of the World tab that it belongs to."""
    if subject.kind == "topic":
        return "places" if state.topics[subject.id].is_place else "topics"
    return "people" if subject.kind == "person" else "quests"


def _can_be_named(state: State, subject: Subject) -> bool:
    """Would a command that names this subject reach it?

    It would not if the subject is a dismissed character whose name another character now has.
    """
    if subject.kind != "person":
        return True
    name = bare(subject.name)
    meant = (each.id for each in subjects.people(state) if bare(each.name) == name)
    return next(meant, None) == subject.id


def _renaming(state: State, subject: Subject) -> Draft | None:
    """Draft its `rename`, or return None for a dismissed character, who can't be renamed.

    If the players know the character by another name than the true one, the new name is secret too.
    """
    if subject.kind == "person" and subject.id not in state.characters:
        return None
    draft = Draft.of("rename", who=subjects.name_for_rename(state, subject))
    return evolve(draft, secret=subject.id in state.known_as)


def _adding(subject: Subject, key: str) -> Adding:
    """Draft the commands that add a fact or a description to this subject.

    The description of a secret place, quest or topic is marked secret. A hidden NPC's is not: it is
    hidden for as long as the NPC is, and is shown when the players meet them.
    """
    fact = Draft.of("quest" if key == "quests" else "about", name=subject.name)
    description = Draft.of("describe", name=subject.name) if key == "places" else fact
    return Adding(
        told=fact,
        kept=evolve(fact, secret=True),
        description=evolve(description, secret=subject.secret and key != "people"),
    )


def _fact(board: Board, subject: Subject, given: Given) -> FactOnACard:
    """Give one fact the controls that reword, reveal and drop it, where each would work.

    While the subject is secret, a fact can't be revealed if it is about an NPC, or if its entry is
    the one that created the subject. A fact can be dropped only if its entry did nothing else.
    """
    entry = board.campaign.entry(given.entry)
    can_be_reworded = words_of(entry) == given.text
    waits_for_its_subject = subject.secret and (
        subject.kind == "person" or given.entry == creating_entry(subject.id)
    )
    can_be_revealed = given.secret and not waits_for_its_subject
    is_a_quests_step = isinstance(entry.request, MoveQuest) and entry.request.status is None
    is_only_a_fact = is_a_quests_step or isinstance(entry.request, GiveFact)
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
        return _moving_the_party(board, subject)
    if key == "people" and subject.id not in board.state.characters:
        return _with_icon(board.buttons.of("back", who=subject.name), "user-plus")
    return []


def _closing_or_reopening(board: Board, subject: Subject) -> list[Button]:
    """Return the buttons that close an open quest, or the one that reopens a closed quest.

    Closing is secret if the quest is. Reopening is also secret if the players never saw it close.
    """
    quest = board.state.quests[subject.id]

    def status_button(status: str, label: str, icon: str, secret: bool) -> list[Button]:
        draft = Draft.of("quest", name=quest.name, status=status, text=None)
        return _with_icon(board.buttons.for_draft(evolve(draft, secret=secret), label), icon)

    if quest.status != "open":
        return status_button("open", _("Reopen"), "undo-2", secret=quest.is_unseen)
    done = status_button("done", _("It is done"), "circle-check", secret=quest.secret)
    return done + status_button("failed", _("It has failed"), "circle-x", secret=quest.secret)


def _moving_the_party(board: Board, place: Subject) -> list[Button]:
    """Return the button that puts the party at this place, unless it is there already.

    There is none between two sessions. Before the first session, when `rank` is 0, the button
    says where the party starts.
    """
    state = board.state
    if state.band.is_at == place.id or (state.session.ended and state.session.rank):
        return []
    label = _("Move the party here") if state.session.rank else _("The party starts here")
    buttons = board.buttons.of("place", label, name=place.name)
    return _with_icon(buttons, "locate-fixed")


def _with_icon(buttons: list[Button], icon: str) -> list[Button]:
    return [evolve(button, icon=icon, title="") for button in buttons]
