"""Working a played entry out again, now that its past has changed.

No die is rolled. What was played stands, and what was secret stays so. Where the entry would now be
played differently it is flagged, unless the GM has said `keep` for those same reasons.
"""

from collections.abc import Iterable, Sequence, Set

import attrs
from attrs import Factory, frozen

from events.base import Event
from events.cast import Appeared
from events.entry import Doubted, Forced, NothingChanged, Objection
from events.frame import SessionStarted
from replay.cast import stem_and_number
from replay.moment import Moment
from replay.state import State
from tracker.engine import secrecy
from tracker.engine.decide import Decision, conclude, played_on_after_end
from tracker.engine.objections import refusing
from tracker.engine.outcome import Against, Doubt, Impossible, Outcomes
from tracker.engine.registry import decides, first, no_dice, stands
from tracker.engine.request import Request, Secrecy, reached
from tracker.refusal import Refusal


@frozen
class Played:
    """An entry, as it stood."""

    request: Request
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
        held = played.doubts(Against.SECRET_LOST, Against.STAYS_HIDDEN)
        hidden = {c.id for c in was.state.characters.values() if c.secret and not revealing}
        return cls(
            not revealing or secrecy.is_prepared(played.events) or Against.SECRET_LOST() in held,
            (hidden - appeared.keys()) | {reason.who for reason in held if reason.who},
            {who: character.name for who, character in was.known.characters.items()} | appeared,
            new_names,
            played_on_after_end(was.state, played.events),
        )

    def bears_on(self, played: Played, events: Sequence[Event]) -> bool:
        """If not, those events, worked out with no guard, are what it would give too."""
        if self.in_session or secrecy.is_secret(played.request, played.events):
            return True
        return any(isinstance(e, Appeared) or not self.hidden.isdisjoint(e.about) for e in events)


def work_out_again(state: State, played: Played, guard: Guard, keep: bool = False) -> list[Event]:
    request = played.request
    decision = _standing(state, played, request, guard)
    if guard.entry and _slips_out(played, decision.events):
        decision = _standing(state, played, attrs.evolve(request, secret=True), guard)
        decision.events = [attrs.evolve(event, secret=True) for event in _own(decision.events)]
        if not isinstance(decision.events[-1], NothingChanged) or played.doubts(
            Against.SECRET_LOST
        ):
            decision.doubts.append(Against.SECRET_LOST())
    elif any(not guard.hidden.isdisjoint(event.about) for event in decision.events):
        decision.doubts += _those_kept_hidden(state, played, guard)
    events = [_under_its_old_name(event, guard, decision.doubts) for event in decision.events]
    if doubts := tuple(decision.doubts or _lost_effects(played, events)):
        earlier = first(Doubted, played.events)
        accepted = earlier.reasons if earlier and earlier.kept else ()
        events.append(Doubted(request.entry, doubts, keep or all(d in accepted for d in doubts)))
    return events


def as_its_release_played_it(
    played: Played, now: list[Event], was: State, guard: Guard
) -> list[Event]:
    """The played events, if only the rules have changed since, and not the entry's past.

    That is so when today's rules give the same from the state as it `was` as they do `now`.
    Even if not, an NPC who comes on alike keeps the name that the players were given.
    """
    try:
        then = work_out_again(was, played, guard)
    except Refusal:
        return now
    if _without_opening(then) != _without_opening(now):
        met = {event.who: event for event in played.events if isinstance(event, Appeared)}
        return [met.get(e.who, e) if isinstance(e, Appeared) and e in then else e for e in now]
    return [event for event in now[:1] if _opens(event)] + _without_opening(played.events)


def as_first_met(entry: int, events: list[Event], names: dict[int, str]) -> list[Event]:
    """For the entry that a correction writes, if it brings on NPCs whom the players met later."""
    earlier = first(Doubted, events[-1:])
    own, doubts = (events[:-1], list(earlier.reasons)) if earlier else (events, [])
    named = [_under_its_old_name(event, Guard(names=names), doubts) for event in own]
    return events if named == own else [*named, Doubted(entry, tuple(doubts), kept=False)]


def _standing(state: State, played: Played, request: Request, guard: Guard) -> Decision:
    def outcomes(meant: Request) -> Outcomes:
        """It keeps those whom it reached, even if `all` would now differ."""
        crowd = meant.crowd
        in_a_group = set(crowd.ids) - set(crowd.called.named) if crowd else set()
        if not set(meant.about) - in_a_group <= state.characters.keys():
            raise Impossible(Against.GONE())
        if crowd and set(reached(state, crowd.called, crowd.but)) != set(crowd.ids):
            yield Doubt(Against.CAST_DIFFERS())
        if how := stands.get(type(meant)):
            yield from how(state, meant, played.events)
        else:
            yield from decides[type(meant)](state, meant, no_dice)

    with refusing(state):
        return conclude(
            state, request, outcomes, standing=True, withheld=guard.hidden,
            in_session=guard.in_session,
        )  # fmt: skip


def _opens(event: Event) -> bool:
    """Is this the session that an entry opens only by being its first?"""
    return isinstance(event, SessionStarted) and not event.typed


def _without_opening(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not _opens(event)]


def _own(events: Iterable[Event]) -> list[Event]:
    return [event for event in _without_opening(events) if not isinstance(event, Appeared)]


def _slips_out(played: Played, events: Sequence[Event]) -> bool:
    """A line that only ends something says nothing of its own, and is as secret as what it ends."""
    request = played.request
    if not secrecy.is_secret(request, played.events):
        return False
    if request.aimed_at and request.secrecy is Secrecy.AS_ITS_CAUSE and not request.caption:
        return secrecy.is_prepared(played.events) and not secrecy.is_secret(request, events)
    is_less_so = _is_all_secret(played.events) and not _is_all_secret(events)
    return is_less_so or not secrecy.is_secret(request, events)


def _is_all_secret(events: Sequence[Event]) -> bool:
    return all(event.secret for event in events if not isinstance(event, (Doubted, Forced)))


def _those_kept_hidden(state: State, played: Played, guard: Guard) -> list[Objection]:
    """Each NPC that only the guard keeps from the players."""
    free = _standing(state, played, played.request, attrs.evolve(guard, hidden=frozenset()))
    shown = {who for event in free.events if not event.secret for who in event.about}
    return [Against.STAYS_HIDDEN(who) for who in sorted(shown & guard.hidden)]


def _under_its_old_name(event: Event, guard: Guard, doubts: list[Objection]) -> Event:
    """An NPC may come on at another entry, but not under a name that was the GM's secret."""
    if not isinstance(event, Appeared):
        return event
    old = guard.names.get(event.who, event.name)
    if stem_and_number(event.name)[0] in (stem_and_number(old)[0], *guard.new_names):
        return event
    doubts.append(Against.NAME_KEPT(event.who))
    return Appeared(event.who, old)


def _lost_effects(played: Played, events: list[Event]) -> list[Objection]:
    """A line aimed at one thing, such as a wound, is flagged if that thing is no longer there."""
    aim = played.request.aimed_at
    helped = [event.who for event in played.events if isinstance(event, aim)]
    earlier = first(Doubted, played.events) if aim else None
    helped += [reason.who for reason in (earlier.reasons if earlier else ()) if reason.who]
    still = {event.who for event in events if isinstance(event, aim)}
    return [Against.NO_EFFECT(who) for who in dict.fromkeys(helped) if who not in still]
