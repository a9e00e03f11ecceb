"""What may be secret, and when a secret NPC stops being one."""

from collections.abc import Iterator

import attrs

from events.base import CharacterEvent, Event
from events.frame import Doubted, Objection
from events.rolls import ConsequenceTold, Rolled
from events.sheets import Appeared
from replay.state import State
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.turn import Turn

_ABOUT_NPCS = (r.Hit, r.Heal, r.SetField, r.SetTrait, r.Rename, r.Dismiss, r.Kill, r.Learn)
# For `treat`, `cure` and `stabilise`, what happens is exactly as secret as what it ends.
_ALWAYS = (
    r.Note, r.Roll, r.Narrate, r.ThrowDice, r.Consequence, r.Wound, r.Afflict, r.Remind,
    r.MakeGroup, r.Treat, r.Cure, r.Stabilise, r.Effort,
)  # fmt: skip


def concealable(state: State, request: r.Request) -> bool:
    """Can the players be kept from this line, and still see true gauges, Vigueur and time?"""
    if isinstance(request, r.Create):
        return not request.player
    if isinstance(request, _ABOUT_NPCS):
        ids = (request.who,) if isinstance(request.who, int) else request.who.ids
        return not any(state.characters[who].player for who in ids)
    return isinstance(request, _ALWAYS)


def check_concealable(state: State, request: r.Request) -> None:
    if request.secret and not concealable(state, request):
        raise Refusal(
            _("That line can't be secret: the players see time, scenes and their own sheets."),
            _("A note, a roll, an NPC, a wound or a condition can be."),
        )


def as_secret_as(turn: Turn, secret: bool) -> bool:
    """For what follows from a wound, condition or roll: a public one can't end in secret."""
    if turn.secret and not secret and not turn.standing:
        raise Refusal(
            _("That can't be secret: the players have seen what it follows from."),
            _("Type the line without `secret`."),
        )
    return secret


def would_slip_out(turn: Turn, request: r.Request, revealing: bool) -> bool:
    """Was this consequence or test secret only for following a secret, which is now gone?

    It then stays secret. `reveal` lets out what follows from its entry, but not one so held back.
    """
    if not isinstance(request, (r.Consequence, r.Roll)):
        return False
    was, now = (
        any(event.secret for event in events if isinstance(event, (ConsequenceTold, Rolled)))
        for events in (turn.before, turn.events)
    )
    doubted = turn.played(Doubted)
    held_back = doubted is not None and Objection("secret_lost") in doubted.reasons
    return was and not now and (held_back or not revealing)


def appearances(turn: Turn, request: r.Request) -> Iterator[Appeared]:
    """The secret NPCs that this public line of play uses. Passing time uses nobody."""
    if isinstance(request, r.PassTime):
        return
    cast = turn.state.characters
    used = dict.fromkeys(who for event in turn.events if not event.secret for who in _about(event))
    if isinstance(request, r.ForSeveral) and not all(cast[who].secret for who in used):
        # A group that the players know gives away none of its secret members.
        used = dict.fromkeys(who for who in used if who in request.who.called.named)
    yield from (Appeared(who, cast[who].name) for who in used if cast[who].secret)


def keep_hidden_npcs_hidden(turn: Turn, opening: list[Event]) -> None:
    """Whatever else happens to a secret NPC, such as `set` or `dismiss`, is secret too."""
    hidden = {character.id for character in turn.state.characters.values() if character.secret}
    hidden -= {event.who for event in opening if isinstance(event, Appeared)}
    if hidden:
        turn.events = [
            event if hidden.isdisjoint(_about(event)) else attrs.evolve(event, secret=True)
            for event in turn.events
        ]


def _about(event: Event) -> tuple[int, ...]:
    if isinstance(event, Rolled):
        return tuple(side.pool.who for side in event.sides)
    return (event.who,) if isinstance(event, CharacterEvent) else ()
