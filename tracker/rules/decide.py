"""From a request to its events: the one entrance to the rules."""

from collections.abc import Callable, Sequence
from typing import Any

import attrs

from events import harm
from events.base import CharacterEvent, Event
from events.frame import Captioned, Doubted, Forced, NothingChanged, SessionStarted
from replay.state import State
from tracker.refusal import Refusal
from tracker.rules import (
    advancement,
    effort,
    frame,
    lore,
    passage,
    roles,
    rolls,
    secrecy,
    sheets,
    supplies,
    vigueur,
    wounds,
)
from tracker.rules import requests as r
from tracker.rules.game import Dice
from tracker.rules.turn import Turn

Rules = dict[type[r.Request], Callable[[Turn, Any], None]]

# Getting ready: these lines open no session.
SET_UP: Rules = {
    r.ChangeRule: frame.change_rule,
    r.StartSession: frame.start_session,
    r.Create: roles.create,
    r.Rename: roles.rename,
    r.Dismiss: roles.dismiss,
    r.MakeGroup: roles.make_group,
    r.SetPresence: roles.set_presence,
    r.SetField: sheets.set_field,
    r.SetTrait: sheets.set_trait,
    r.GrantXp: advancement.grant_xp,
    r.Raise: advancement.raise_trait,
    r.Learn: advancement.learn,
    r.ChangeLore: lore.change_lore,
    r.Stock: supplies.stock,
    r.SetRoutine: supplies.set_routine,
    r.Remind: passage.remind,
}
PLAY: Rules = {
    r.StartScene: frame.start_scene,
    r.EndSession: frame.end_session,
    r.Note: frame.note,
    r.Roll: rolls.roll,
    r.Narrate: rolls.narrate,
    r.ThrowDice: rolls.throw_dice,
    r.Effort: effort.effort,
    r.Consequence: effort.consequence,
    r.Hit: vigueur.hit,
    r.Heal: vigueur.heal,
    r.Wound: wounds.wound,
    r.Treat: wounds.treat,
    r.Cure: wounds.cure,
    r.Stabilise: wounds.stabilise,
    r.Kill: wounds.kill,
    r.Afflict: wounds.afflict,
    r.PassTime: passage.pass_time,
    r.Consume: supplies.consume,
    r.ShiftMorale: supplies.shift_morale,
}
RULES = SET_UP | PLAY
_AIMED_AT: dict[type[r.Request], tuple[type[CharacterEvent], ...]] = {
    r.Treat: (harm.WoundTreated,),
    r.Cure: (harm.WoundHealed, harm.ConditionEnded),
    r.Stabilise: (harm.Stabilised,),
}
_NOTHING_TO = ("no_effect", "no_such_wound")


def decide(
    state: State, request: r.Request, entry: int, dice: Dice, fixing: Sequence[Event] = ()
) -> list[Event]:
    """The events of a line typed now. `fixing` holds those of the entry that it replaces."""
    secrecy.check_concealable(state, request)
    return _run(Turn(state, request, entry, dice, fixing), request)


def work_out_again(
    state: State,
    request: r.Request,
    entry: int,
    played: Sequence[Event],
    *,
    keep: bool = False,
    revealing: bool = False,
) -> list[Event]:
    """The events of a line that was already played, now that its past has changed.

    No die is rolled. If the line would now be played differently it stands, and is flagged,
    unless the GM has said `keep` for those same reasons.
    """
    turn = Turn(state, request, entry, _no_dice, played, standing=True)
    events, earlier = _run(turn, request), turn.played(Doubted)
    if secrecy.would_slip_out(turn, request, revealing):
        request = attrs.evolve(request, secret=True)
        turn = Turn(state, request, entry, _no_dice, played, standing=True)
        events = _run(turn, request)
        turn.doubt("secret_lost")
    _doubt_lost_effect(turn, request)
    if turn.doubts:
        accepted = earlier.reasons if earlier and earlier.kept else ()
        kept = keep or all(doubt in accepted for doubt in turn.doubts)
        events.append(Doubted(entry, tuple(turn.doubts), kept))
    return events


def as_its_release_played_it(
    request: r.Request, entry: int, played: list[Event], now: list[Event], was: State
) -> list[Event]:
    """`played`, if it is only the rules that have changed since, and not the entry's past.

    That is so when today's rules give the same from the state as it `was` as they do `now`.
    """
    try:
        then = work_out_again(was, request, entry, played)
    except Refusal:
        return now
    if _own(then) != _own(now):
        return now
    return [event for event in now if isinstance(event, SessionStarted) and not event.typed] + _own(
        played
    )


def _own(events: list[Event]) -> list[Event]:
    """Less the session that an entry opens only by being the first."""
    return [event for event in events if not isinstance(event, SessionStarted) or event.typed]


def _doubt_lost_effect(turn: Turn, request: r.Request) -> None:
    """A line aimed at one thing, such as a wound, is flagged if that thing is no longer there."""
    aim = _AIMED_AT.get(type(request))
    if aim is None or turn.doubts:
        return
    earlier = turn.played(Doubted)
    helped = [event.who for event in turn.before if isinstance(event, aim)]
    helped += [o.who for o in earlier.reasons if o.who and o.rule in _NOTHING_TO] if earlier else []
    still = {event.who for event in turn.events if isinstance(event, aim)}
    for who in dict.fromkeys(helped):
        if who not in still:
            turn.doubt("no_effect", who)


def _run(turn: Turn, request: r.Request) -> list[Event]:
    RULES[type(request)](turn, request)
    vigueur.settle_who_is_out(turn)
    opening: list[Event] = []
    if type(request) in PLAY and not all(event.secret for event in turn.events):
        if turn.state.session.number == 0:
            opening.append(SessionStarted(turn.entry, "", typed=False))
        opening += secrecy.appearances(turn, request)
    secrecy.keep_hidden_npcs_hidden(turn, opening)
    if not turn.events:
        turn.emit(NothingChanged())
    hidden = turn.secret or all(event.secret for event in turn.events)
    for extra in (*request.rolled, *([Captioned(request.caption)] if request.caption else [])):
        turn.emit(extra, secret=hidden)
    if turn.overridden:
        turn.emit(Forced(tuple(turn.overridden)))
    return opening + turn.events


def _no_dice(sides: int) -> int:
    raise AssertionError("working an entry out again must roll no die")
