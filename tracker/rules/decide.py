"""From a request to its events: the one entrance to the rules."""

from collections.abc import Callable, Sequence, Set
from typing import Any

from events.base import Event
from events.frame import BetweenSessions, Captioned, Forced, NothingChanged, SessionStarted
from events.sheets import Appeared
from replay.state import State
from tracker.rules import (
    advancement,
    effort,
    frame,
    lore,
    passage,
    preparation,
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


def decide(
    state: State, request: r.Request, entry: int, dice: Dice, fixing: Sequence[Event] = ()
) -> list[Event]:
    """The events of a line typed now. `fixing` holds those of the entry that it replaces."""
    secrecy.check_concealable(state, request)
    return run(Turn(state, request, entry, dice, fixing), request)


def run(
    turn: Turn, request: r.Request, withheld: Set[int] = frozenset(), in_session: bool = False
) -> list[Event]:
    """Apply the line's rule, then work out what the players get of it.

    `withheld` are NPCs that it may not show them. With `in_session`, an `end` before it is ignored.
    """
    state = turn.state
    has_ended = state.session.ended and not in_session
    between = has_ended and not preparation.resumes_play(state, request)
    turn.secret |= between and preparation.is_preparation(state, request)
    RULES[type(request)](turn, request)
    vigueur.settle_who_is_out(turn)

    is_play = type(request) in PLAY and not between
    appearing = [w for w in secrecy.brought_on(turn, request) if is_play and w not in withheld]
    hidden = {character.id for character in state.characters.values() if character.secret}
    turn.events = secrecy.hidden_from_players(state, turn.events, hidden - {*appearing} | withheld)
    is_shown = not all(event.secret for event in turn.events)
    is_hidden = turn.secret or (bool(turn.events) and not is_shown)

    opening: list[Event] = []
    if is_play and is_shown and (has_ended or state.session.number == 0):
        opening.append(SessionStarted(turn.entry, "", typed=False))
    elif between and (turn.events or is_hidden or request.caption):
        opening.append(BetweenSessions(turn.entry, secret=is_hidden))
    opening += map(Appeared, appearing, secrecy.names_for_players(state, appearing))

    if not turn.events:
        turn.emit(NothingChanged())
    for extra in (*request.rolled, *([Captioned(request.caption)] if request.caption else [])):
        turn.emit(extra, secret=is_hidden)
    if turn.overridden:
        turn.emit(Forced(tuple(turn.overridden)))
    return opening + turn.events
