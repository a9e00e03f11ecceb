"""Working a played entry out again, now that a correction has changed its past.

An entry is a line of play: its request (the line as understood) and its events. No die is rolled
again, and what was secret stays so. A doubt is a reason why the entry would now be played
differently. It flags the entry, unless the GM has said `keep` for those same reasons.

A hidden NPC is one whom the players have not met. They "come on", by an `Appeared` event, when a
public line first uses them. A `Guard` says what must stay secret.
"""

from collections.abc import Iterable

import attrs

from events.base import Event
from events.cast import Appeared
from events.entry import Doubted, NothingChanged, Objection
from events.frame import SessionStarted
from replay.state import State
from tracker.engine.decide import Decision, conclude
from tracker.engine.objections import refusing
from tracker.engine.outcome import AgainstAnyLine, Doubt, Impossible, Outcomes, Played
from tracker.engine.registry import decides, first, no_dice, stands
from tracker.engine.request import Request, reached
from tracker.engine.secrecy.guard import Guard, slips_out, under_its_old_name
from tracker.engine.secrecy.lines import as_met_by, concealable
from tracker.refusal import Refusal


def work_out_again(state: State, played: Played, guard: Guard, keep: bool = False) -> list[Event]:
    """The entry's events in this state. If it is flagged, the last of them is a `Doubted`.

    `guard` says what must stay secret. `keep` accepts the entry, whatever the doubts.
    """
    state = as_met_by(played.events, state)  # between sessions, if it was first typed so
    decision = _decide_again(state, played, played.request, guard)
    may_become_public = not guard.entry
    if not may_become_public and slips_out(played, decision.events):  # it was secret until now
        decision = _decide_in_secret(state, played, guard)
    elif guard.hides_anyone_in(decision.events):
        decision.doubts += _those_kept_hidden(state, played, guard)
    # An NPC who would come on under a new name keeps the old one, and that adds a doubt.
    events = [under_its_old_name(event, guard, decision.doubts) for event in decision.events]
    doubts = decision.doubts or _lost_effects(played, events)
    if doubts:
        is_kept = keep or _were_accepted(played, doubts)
        events.append(Doubted(played.request.entry, tuple(doubts), kept=is_kept))
    return events


def as_its_release_played_it(
    played: Played, now: list[Event], was: State, guard: Guard
) -> list[Event]:
    """Keep a change of rules between two releases from rewriting an entry.

    `now` is the events that today's rules give from the corrected past, and `was` is the state
    before the correction. If today's rules give the same events from both, the correction is not
    what changed this entry, so it keeps its stored events. Otherwise it gets `now`.
    """
    try:
        uncorrected = work_out_again(was, played, guard)
    except Refusal:
        return now
    if _without_opening(uncorrected) != _without_opening(now):
        return _with_stored_names(played, now, uncorrected)
    stored = _without_opening(played.events)
    # Whether it opens a session is not the rule's doing, so that part comes from the new past.
    if now and _opens_a_session(now[0]):
        return [now[0], *stored]
    return stored


def _with_stored_names(played: Played, now: list[Event], uncorrected: list[Event]) -> list[Event]:
    """Return `now`, with the stored name for each NPC whose coming on is not affected.

    That is an NPC who comes on in the same way with the correction and without it.
    `uncorrected` is the events that today's rules give without it.
    """
    stored = {event.who: event for event in played.events if isinstance(event, Appeared)}
    events: list[Event] = []
    for event in now:
        if isinstance(event, Appeared) and event in uncorrected:
            events.append(stored.get(event.who, event))
        else:
            events.append(event)
    return events


def _decide_again(state: State, played: Played, request: Request, guard: Guard) -> Decision:
    """Decide a played entry as `request`. An objection becomes a doubt, and does not refuse it."""
    with refusing(state):
        return conclude(
            state,
            request,
            lambda meant: _outcomes(state, played, meant),
            standing=True,  # the entry stands, whatever the objections
            withheld=guard.hidden,
            in_session=guard.in_session,
        )


def _outcomes(state: State, played: Played, request: Request) -> Outcomes:
    """The engine's own doubts about a played entry, then what its feature says of it.

    The entry keeps its characters. If `all` or a group now means others, it is flagged.
    """
    _check_its_characters_are_there(state, request)
    if crowd := request.crowd:  # a line for several characters, such as `heal all except ana 2`
        reached_when_typed = set(crowd.ids)
        reached_now = set(reached(state, crowd.called, crowd.but))
        if reached_now != reached_when_typed:
            yield Doubt(AgainstAnyLine.CAST_DIFFERS())
    if played.request.secret and not concealable(state, played.request):
        yield Doubt(AgainstAnyLine.NOT_CONCEALABLE())  # as when its NPC has become a follower
    # A line whose outcome must stay as played, such as a roll, has a function in `stands`, which
    # is given its stored events. Any other goes through its usual rule, with no dice to roll.
    stand = stands.get(type(request))
    if stand:
        yield from stand(state, request, played.events)
    else:
        decider = decides[type(request)]
        yield from decider(state, request, no_dice)


def _check_its_characters_are_there(state: State, request: Request) -> None:
    """Refuse if one is missing, unless the line reached them only through a group or `all`."""
    crowd = request.crowd
    for who in request.about:
        if who in state.characters:
            continue
        was_only_in_a_group = crowd and who in crowd.ids and who not in crowd.called.named
        if not was_only_in_a_group:
            raise Impossible(AgainstAnyLine.GONE())


def _decide_in_secret(state: State, played: Played, guard: Guard) -> Decision:
    """Decide an entry that would now be public, but must stay secret. That is a doubt."""
    decision = _decide_again(state, played, attrs.evolve(played.request, secret=True), guard)
    decision.events = [
        attrs.evolve(event, secret=True) for event in _without_public_events(decision.events)
    ]
    # An entry that now does nothing gives no secret away, but keeps this doubt if it had it.
    has_effect = not isinstance(decision.events[-1], NothingChanged)
    if has_effect or played.doubts(AgainstAnyLine.SECRET_LOST):
        decision.doubts.append(AgainstAnyLine.SECRET_LOST())
    return decision


def _were_accepted(played: Played, doubts: list[Objection]) -> bool:
    """Has the GM already said `keep` to every one of these doubts?"""
    earlier = first(Doubted, played.events)
    if earlier is None or not earlier.kept:
        return False
    return all(doubt in earlier.reasons for doubt in doubts)


def _opens_a_session(event: Event) -> bool:
    """Is this the start of a session that play opened by itself, with no `session` line?"""
    return isinstance(event, SessionStarted) and not event.typed


def _without_opening(events: Iterable[Event]) -> list[Event]:
    return [event for event in events if not _opens_a_session(event)]


def _without_public_events(events: Iterable[Event]) -> list[Event]:
    """The events less those that only a public line has: a session's start, an NPC coming on."""
    return [event for event in _without_opening(events) if not isinstance(event, Appeared)]


def _those_kept_hidden(state: State, played: Played, guard: Guard) -> list[Objection]:
    """A doubt for each NPC whom the entry would now bring on, if the guard allowed it."""
    hiding_nobody = attrs.evolve(guard, hidden=frozenset())
    unguarded = _decide_again(state, played, played.request, hiding_nobody)
    shown = {who for event in unguarded.events if not event.secret for who in event.about}
    return [AgainstAnyLine.STAYS_HIDDEN(who) for who in sorted(shown & guard.hidden)]


def _lost_effects(played: Played, events: list[Event]) -> list[Objection]:
    """A doubt for each character for whom the line no longer does what it was aimed at.

    So `treat itz` is flagged once the wound that it treated has been dropped.
    """
    aim = played.request.aimed_at  # kinds of event, such as `WoundTreated` for `treat`
    if not aim:
        return []
    helped = [event.who for event in played.events if isinstance(event, aim)]
    earlier = first(Doubted, played.events)
    if earlier:  # those for whom an earlier correction had already taken the effect away
        helped += [reason.who for reason in earlier.reasons if reason.who]
    still_helped = {event.who for event in events if isinstance(event, aim)}
    no_longer = [who for who in dict.fromkeys(helped) if who not in still_helped]
    return [AgainstAnyLine.NO_EFFECT(who) for who in no_longer]
