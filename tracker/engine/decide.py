"""From a request (a typed line, once understood) to the events that are stored for it.

A feature's decider says what happens. The engine then works out which of those events are secret,
and adds a few of its own, such as the start of a session. `conclude` lists the steps.

A hidden NPC is one whom the players have not met. A public line that uses one "brings them on".

An objection is a rule's reason against a line. It refuses the line, unless the GM typed `force`.
When an old entry is decided again after a correction, it becomes a doubt, which only flags the
entry for the GM to look at.
"""

from collections.abc import Callable, Sequence, Set

import attrs
from attrs import Factory, define

from events.base import Event
from events.cast import Appeared
from events.entry import Captioned, Forced, NothingChanged, Objection
from events.frame import BetweenSessions, SessionStarted
from events.ids import CharacterId
from replay.state import State
from tracker.engine.objections import refusing
from tracker.engine.outcome import (
    AgainstAnyLine,
    Dice,
    Doubt,
    Follows,
    Impossible,
    Openly,
    Outcomes,
)
from tracker.engine.registry import closes_a_line, decides, permits, refits
from tracker.engine.request import Request
from tracker.engine.secrecy.hidden import brought_on, hidden_from_players, names_for_players
from tracker.engine.secrecy.lines import concealable, is_preparation, played_on_after_end


@define
class Decision:
    """What a line comes to: its events, and what the rules had to say about it."""

    events: list[Event] = Factory(list)
    overridden: list[Objection] = Factory(list)  # the objections that `force` overrode
    doubts: list[Objection] = Factory(list)  # reasons to flag the entry, in a correction
    causes: list[bool] = Factory(list)  # for each `Follows` that was yielded: was the cause secret?


def decide(
    state: State, request: Request, dice: Dice, fixing: Sequence[Event] = ()
) -> tuple[Request, list[Event]]:
    """Returns the request and the events to store for a newly typed line, or raises a Refusal.

    For `fix`, `fixing` holds the old entry's events, so that the new line can reuse their dice.
    """
    with refusing(state):
        if request.secret and not concealable(state, request):
            raise Impossible(AgainstAnyLine.NOT_CONCEALABLE())
        # A `refit` completes the new request from the old events, as with a roll's faces.
        if fixing and (refit := refits.get(type(request))):
            request = refit(state, request, fixing)
        decider = decides[type(request)]
        # In the first file format, play could go on after `end` with no new session. Such a line
        # counts as played in a session, so that fixing it does not make it secret.
        in_session = played_on_after_end(state, fixing)
        decision = conclude(
            state, request, lambda final: decider(state, final, dice), in_session=in_session
        )
        return request, decision.events


def is_allowed(state: State, request: Request, player: CharacterId) -> bool:
    """May that player play this request? Only if its feature permits it, and never in secret."""
    permit = permits.get(type(request))
    if permit is None or request.secret or not state.is_player(player):
        return False
    return bool(permit(state, request, player))


def conclude(
    state: State,
    request: Request,
    outcomes_of: Callable[[Request], Outcomes],
    *,
    standing: bool = False,
    withheld: Set[CharacterId] = frozenset(),
    in_session: bool = False,
) -> Decision:
    """Run a decider, mark which of its events are secret, and add the engine's own around them.

    `outcomes_of` runs the decider. It is given the final request, which step 1 may have
    made secret.

    The keywords are for corrections. With `standing`, an objection flags the entry and does not
    refuse it. `withheld` NPCs stay hidden. `in_session` ignores an earlier `end`.
    """
    # 1. Between sessions, most lines are preparation, and so secret.
    has_ended = state.session.ended and not in_session
    is_between_sessions = has_ended and not request.resumes_play(state)
    if is_between_sessions and is_preparation(state, request):
        request = attrs.evolve(request, secret=True)
    is_play = request.is_play and not is_between_sessions  # as opposed to setting up, such as `npc`
    # 2. The decider says what happens.
    decision = _sort_outcomes(request, outcomes_of(request), standing)

    # 3. The hidden NPCs that it uses in the open come on. What befalls any other is secret.
    appearing = _npcs_brought_on(state, request, decision.events, is_play, withheld)
    still_hidden = _hidden_npcs(state) - set(appearing)
    events = hidden_from_players(state, decision.events, still_hidden | withheld)
    is_shown = _shows_anything(events)
    is_secret = _is_secret(request, decision.causes, events)

    # 4. Before its events goes the start of a session, or a marker that it is between sessions.
    opening: list[Event] = []
    if is_play and is_shown and _is_outside_a_session(state, has_ended):
        # The players see play, and no `session` line was typed: a session begins by itself.
        opening.append(SessionStarted(request.entry, title="", typed=False))
    elif is_between_sessions and _needs_a_marker(request, events, is_secret):
        opening.append(BetweenSessions(request.entry, secret=is_secret))
    opening += _appearances(state, appearing)

    # 5. After its events go what other features add to a public line, then its caption and such.
    if is_shown:
        events += _added_by_features(state, request, [*opening, *events])
    records = _records_of_the_line(
        request, decision.overridden, has_an_effect=bool(events), secret=is_secret
    )

    decision.events = [*opening, *events, *records]
    return decision


def _npcs_brought_on(
    state: State, request: Request, events: list[Event], is_play: bool, withheld: Set[CharacterId]
) -> list[CharacterId]:
    """The hidden NPCs whom the players meet by this line."""
    if not (is_play or request.introduces):  # a few lines introduce an NPC even outside play
        return []
    appearing = [who for who in brought_on(state, request, events) if who not in withheld]
    if request.introduces:
        _check_all_come_on(state, events, set(appearing))
    return appearing


def _hidden_npcs(state: State) -> set[CharacterId]:
    return {character.id for character in state.characters.values() if character.secret}


def _shows_anything(events: list[Event]) -> bool:
    return any(not event.secret for event in events)


def _is_outside_a_session(state: State, has_ended: bool) -> bool:
    """Has the last session ended, or has there been none?"""
    return has_ended or state.session.rank == 0


def _needs_a_marker(request: Request, events: list[Event], is_secret: bool) -> bool:
    """False for a public line that did nothing and said nothing."""
    return bool(events or is_secret or request.caption)


def _appearances(state: State, appearing: list[CharacterId]) -> list[Event]:
    """An event for each NPC who comes on, with the name that the players learn."""
    if not appearing:
        return []
    names = names_for_players(state, appearing)
    return [Appeared(who, name) for who, name in zip(appearing, names, strict=True)]


def _added_by_features(state: State, request: Request, so_far: list[Event]) -> list[Event]:
    """The events that other features put at the end of a public line."""
    added: list[Event] = []
    for hook in closes_a_line.called_for(so_far):
        added += hook(state, request, so_far)
    return added


def _is_secret(request: Request, causes: list[bool], events: list[Event]) -> bool:
    """Is the line as a whole secret? Then so is its caption."""
    if events and all(event.secret for event in events):
        return True
    if causes:  # a `cure` is as secret as the wound that it ends
        return all(causes)
    return request.secret


def _records_of_the_line(
    request: Request, overridden: list[Objection], has_an_effect: bool, secret: bool
) -> list[Event]:
    """What is kept of the line itself: the dice of its amounts, its caption, and any `force`."""
    notes: list[Event] = []
    if not has_an_effect:
        notes.append(NothingChanged())
    notes += request.rolled
    if request.caption:
        notes.append(Captioned(request.caption))
    if overridden:
        notes.append(Forced(tuple(overridden)))
    return [_marked(note, secret) for note in notes]


def _check_all_come_on(state: State, events: list[Event], appearing: Set[CharacterId]) -> None:
    """Refuse a line that affects a hidden NPC whom it does not bring on."""
    for event in events:
        for who in event.about:
            if who in state.characters and state.characters[who].secret and who not in appearing:
                raise Impossible(AgainstAnyLine.MUST_BE_MET(who))


def _sort_outcomes(request: Request, outcomes: Outcomes, standing: bool) -> Decision:
    """Sort what a decider yields into events and objections, or raise `Impossible`."""
    decision = Decision()
    secret = request.secret  # for the events to come, until a `Follows` says otherwise
    for outcome in outcomes:
        match outcome:
            case Event():
                decision.events.append(_marked(outcome, secret))
            case Openly(event):  # public, even in a secret line
                decision.events.append(event)
            case Follows(cause_is_secret):  # what comes next is as secret as its cause
                if request.secret and not cause_is_secret and not standing:
                    raise Impossible(AgainstAnyLine.CAUSE_WAS_SEEN())
                decision.causes.append(cause_is_secret)
                secret = cause_is_secret
            case Doubt(objection):
                decision.doubts.append(objection)
            case Objection() if request.force:
                decision.overridden.append(outcome)
            case Objection() if standing:
                decision.doubts.append(outcome)
            case Objection():
                raise Impossible(outcome, forceable=True)
    return decision


def _marked(event: Event, secret: bool) -> Event:
    """The event, marked as secret if it is to be."""
    return attrs.evolve(event, secret=True) if secret else event
