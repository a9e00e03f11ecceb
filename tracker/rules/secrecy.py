"""What may be secret, and when a secret NPC stops being one."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set

import attrs

from events.base import CharacterEvent, Event
from events.frame import BetweenSessions, Doubted, Forced
from events.rolls import Rolled
from replay.fold.harm import FOOTING
from replay.fold.sheets import stem_and_number
from replay.players import is_news
from replay.state import State
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.cast import reached
from tracker.rules.turn import Turn
from tracker.text import same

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
        return not any(state.characters[who].player for who in r.about(request))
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


def is_secret(request: r.Request, events: Sequence[Event]) -> bool:
    """Was this entry typed as a secret, or as preparation, or does it follow from a secret?"""
    secrets = [event.secret for event in events if not isinstance(event, (Doubted, Forced))]
    return any(secrets) if request.secret or is_prepared(events) else all(secrets)


def is_prepared(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[0], BetweenSessions) and events[0].secret


def brought_on(turn: Turn, request: r.Request) -> list[int]:
    """The secret NPCs that this public line of play uses. Passing time uses nobody."""
    if isinstance(request, r.PassTime):
        return []
    cast = turn.state.characters
    used = dict.fromkeys(who for event in turn.events if not event.secret for who in about(event))
    hidden = [who for who in used if who in cast and cast[who].secret]
    if not isinstance(request, r.ForSeveral):
        return hidden
    # A group gives away its secret members only if the players know none of it.
    called, meant = request.who.called, set(request.who.called.named)
    for name in called.groups:
        members = reached(turn.state, r.Selection(groups=(name,)), None)
        meant.update(members if all(cast[who].secret for who in members) else ())
    return [who for who in hidden if who in meant]


def names_for_players(state: State, appearing: Iterable[int]) -> Iterator[str]:
    """The members of a wave are numbered in the order in which the players meet them."""
    met: Counter[str] = Counter()
    for name in (state.characters[who].name for who in appearing):
        stem, number = stem_and_number(name)
        wave = same(stem, state.groups) or same(f"{stem}s", state.groups)
        if number and wave and state.groups[wave].numbered:
            met[stem] += 1
            name = f"{stem}{state.numbered_up_to.get(stem, 0) + met[stem]}"
        yield name


def hidden_from_players(state: State, events: list[Event], hidden: Set[int]) -> list[Event]:
    """Whatever happens to these NPCs is secret, and so is the end of a fall that nobody saw."""

    def tells(event: Event) -> bool:
        if type(event) in FOOTING and isinstance(event, CharacterEvent):
            return event.who in hidden or not is_news(event, state)
        return bool(hidden) and not hidden.isdisjoint(about(event))

    return [attrs.evolve(event, secret=True) if tells(event) else event for event in events]


def about(event: Event) -> tuple[int, ...]:
    if isinstance(event, Rolled):
        return tuple(side.pool.who for side in event.sides)
    return (event.who,) if isinstance(event, CharacterEvent) else ()
