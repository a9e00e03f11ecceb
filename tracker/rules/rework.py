"""Working a played entry out again, now that its past has changed.

No die is rolled. What was played stands, and what was secret stays so. Where the entry would now be
played differently it is flagged, unless the GM has said `keep` for those same reasons.
"""

from collections.abc import Iterable, Sequence, Set

import attrs
from attrs import Factory, frozen

from events import harm
from events.base import CharacterEvent, Event
from events.frame import BetweenSessions, Doubted, Forced, NothingChanged, Objection, SessionStarted
from events.sheets import Appeared
from replay.fold.sheets import stem_and_number
from replay.moment import Moment
from replay.state import State
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules import secrecy
from tracker.rules.decide import run
from tracker.rules.turn import Turn

_AIMED_AT: dict[type[r.Request], tuple[type[CharacterEvent], ...]] = {
    r.Treat: (harm.WoundTreated,),
    r.Cure: (harm.WoundHealed, harm.ConditionEnded),
    r.Stabilise: (harm.Stabilised,),
}


@frozen
class Played:
    """An entry, as it stood."""

    number: int
    request: r.Request
    events: list[Event]

    def doubts(self, *rules: str) -> list[Objection]:
        doubted = (event for event in self.events[-1:] if isinstance(event, Doubted))
        return [reason for event in doubted for reason in event.reasons if reason.rule in rules]


@frozen
class Guard:
    """What the players did not know at that entry, and must not learn from a correction."""

    entry: bool = False  # the entry itself, if it was secret
    hidden: Set[int] = frozenset()
    names: dict[int, str] = Factory(dict)  # what they called each NPC
    new_names: Set[str] = frozenset()  # those that the correction gives, less any number
    in_session: bool = False  # format 1 played on after `end`, in the same session

    @classmethod
    def of(cls, played: Played, was: Moment, new_names: Set[str], revealing: bool) -> "Guard":
        """`reveal` lets out what follows from its entry: not preparation, nor what is held back."""
        appeared = {e.who: e.name for e in played.events if isinstance(e, Appeared)}
        held = played.doubts("secret_lost", "stays_hidden")
        hidden = {c.id for c in was.state.characters.values() if c.secret and not revealing}
        opens = isinstance(played.events[0], (BetweenSessions, SessionStarted, NothingChanged))
        return cls(
            not revealing or secrecy.is_prepared(played.events) or Objection("secret_lost") in held,
            (hidden - appeared.keys()) | {reason.who for reason in held if reason.who},
            {who: character.name for who, character in was.known.characters.items()} | appeared,
            new_names,
            was.state.session.ended and not opens,
        )


def work_out_again(state: State, played: Played, guard: Guard, keep: bool = False) -> list[Event]:
    turn, events = _standing(state, played, played.request, guard)
    if guard.entry and _slips_out(played, events):
        turn, events = _standing(state, played, attrs.evolve(played.request, secret=True), guard)
        events = [attrs.evolve(event, secret=True) for event in _own(events)]
        if not isinstance(events[-1], NothingChanged) or played.doubts("secret_lost"):
            turn.doubt("secret_lost")
    elif any(guard.hidden & set(secrecy.about(event)) for event in events):
        _doubt_those_kept_hidden(turn, played, guard)
    events = [_under_its_old_name(turn, event, guard) for event in events]
    _doubt_lost_effect(turn, played)
    if turn.doubts:
        earlier = turn.played(Doubted)
        accepted = earlier.reasons if earlier and earlier.kept else ()
        kept = keep or all(doubt in accepted for doubt in turn.doubts)
        events.append(Doubted(played.number, tuple(turn.doubts), kept))
    return events


def as_its_release_played_it(
    played: Played, now: list[Event], was: State, guard: Guard
) -> list[Event]:
    """The played events, if only the rules have changed since, and not the entry's past.

    That is so when today's rules give the same from the state as it `was` as they do `now`.
    """
    try:
        then = work_out_again(was, played, guard)
    except Refusal:
        return now
    if _without_opening(then) != _without_opening(now):
        return now
    return [event for event in now[:1] if _opens(event)] + _without_opening(played.events)


def _standing(
    state: State, played: Played, request: r.Request, guard: Guard
) -> tuple[Turn, list[Event]]:
    turn = Turn(state, request, played.number, _no_dice, played.events, standing=True)
    return turn, run(turn, request, guard.hidden, guard.in_session)


def _no_dice(sides: int) -> int:
    raise AssertionError("working an entry out again must roll no die")


def _opens(event: Event) -> bool:
    """Is this the session that an entry opens only by being its first?"""
    return isinstance(event, SessionStarted) and not event.typed


def _without_opening(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not _opens(event)]


def _own(events: Iterable[Event]) -> list[Event]:
    return [event for event in _without_opening(events) if not isinstance(event, Appeared)]


def _slips_out(played: Played, events: Sequence[Event]) -> bool:
    """`treat` and `cure` say nothing of their own, and are just as secret as what they reach."""
    request = played.request
    if not secrecy.is_secret(request, played.events):
        return False
    if isinstance(request, (r.Treat, r.Cure)) and not request.caption:
        return secrecy.is_prepared(played.events) and not secrecy.is_secret(request, events)
    return _is_all_secret(played.events) > _is_all_secret(events) or not secrecy.is_secret(
        request, events
    )


def _is_all_secret(events: Sequence[Event]) -> bool:
    return all(event.secret for event in events if not isinstance(event, (Doubted, Forced)))


def _doubt_those_kept_hidden(turn: Turn, played: Played, guard: Guard) -> None:
    """Flag each NPC that only the guard keeps from the players."""
    free = _standing(turn.state, played, played.request, attrs.evolve(guard, hidden=frozenset()))[1]
    shown = {who for event in free if not event.secret for who in secrecy.about(event)}
    for who in sorted(shown & guard.hidden):
        turn.doubt("stays_hidden", who)


def _under_its_old_name(turn: Turn, event: Event, guard: Guard) -> Event:
    """An NPC may come on at another entry, but not under a name that was the GM's secret."""
    if not isinstance(event, Appeared):
        return event
    old = guard.names.get(event.who, event.name)
    if stem_and_number(event.name)[0] in (stem_and_number(old)[0], *guard.new_names):
        return event
    turn.doubt("name_kept", event.who)
    return Appeared(event.who, old)


def _doubt_lost_effect(turn: Turn, played: Played) -> None:
    """A line aimed at one thing, such as a wound, is flagged if that thing is no longer there."""
    aim = _AIMED_AT.get(type(played.request))
    if aim is None or turn.doubts:
        return
    helped = [event.who for event in played.events if isinstance(event, aim)]
    helped += [reason.who for reason in played.doubts("no_effect", "no_such_wound") if reason.who]
    still = {event.who for event in turn.events if isinstance(event, aim)}
    for who in dict.fromkeys(helped):
        if who not in still:
            turn.doubt("no_effect", who)
