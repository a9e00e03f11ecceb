"""Letting time pass: `wait`, `sleep`, `travel` and `downtime`, and what falls due on the way."""

from collections.abc import Iterator
from operator import attrgetter

from events import harm, survival
from events.base import DAY, Event
from replay.state import State
from tracker import limits
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.gauges import FULL, LOWEST, MEALS, SUPPLY_FOR, TICKING, days_left, points_a_day
from tracker.rules.march import March
from tracker.rules.turn import Turn


def length(state: State, span: r.Span) -> int:
    """`until` the present hour means this time tomorrow."""
    if span.day:
        return max(0, (span.day - 1) * DAY + span.minutes - state.clock)
    return (span.minutes - state.clock - 1) % DAY + 1 if span.until else span.minutes


def pass_time(turn: Turn, request: r.PassTime) -> None:
    state = turn.state
    sleepers = tuple(c.id for c in turn.players(request.sleepers)) if request.sleepers else ()
    wanted = state.clock + length(state, request.span)
    march = _march(state, request.how, wanted, sleepers, stop_when_short=not turn.force)
    played = turn.played(survival.TimePassed)
    if turn.standing and played and played.end - played.start != march.clock - state.clock:
        turn.doubt("time_differs", minutes=march.clock - state.clock)
        end = state.clock + played.end - played.start
        march = _march(state, request.how, end, sleepers, stop_when_short=False)
    if march.clock == state.clock:
        return

    stopped = bool(march.shortages) and march.shortages[-1].at == march.clock and not turn.force
    if turn.force and (short := next(iter(march.shortages), None)):
        turn.object("not_enough_supply", supply=short.supply, needed=short.needed, left=short.left)
    turn.events += sorted([*march.events, *falling_due(state, march.clock)], key=attrgetter("at"))
    unfinished = max(0, wanted - march.clock) if stopped else None
    turn.emit(
        survival.TimePassed(
            request.how, state.clock, march.clock, march.timers(), sleepers, unfinished
        )
    )


def _march(
    state: State, how: str, end: int, sleepers: tuple[int, ...], stop_when_short: bool
) -> March:
    if how == "travel":
        return travel(state, end, stop_when_short)
    march = March(state)
    if how == "downtime":
        march.clock = end
        march.events += [
            survival.Rested(character.id, gauge, character.gauges[gauge], FULL, end)
            for character in state.party
            for gauge in TICKING
            if character.gauges[gauge] < FULL
        ]
    else:
        march.advance(end, set(sleepers))
    return march


def travel(state: State, end: int, stop_when_short: bool) -> March:
    """The journey to `end`. `travel` logs it, and `forecast` only reads it."""
    _check_size(_events_expected(state, end - state.clock, stop_when_short))
    march = March(state)
    march.follow_routine(end, stop_when_short)
    _check_size(len(march.events))
    return march


def _check_size(events: float) -> None:
    if events > limits.EVENTS_PER_LINE:
        raise Refusal(
            _("That would make more than {limit} events.", limit=limits.EVENTS_PER_LINE),
            _("Split it into shorter journeys, or use `downtime`."),
        )


def _events_expected(state: State, minutes: int, stop_when_short: bool) -> float:
    """Each point lost and regained is two events, at the slower of the two rates."""
    if state.settings.survival == "off":
        return 0
    days, lasting, settings = minutes / DAY, days_left(state), state.settings
    if stop_when_short:
        days = min([days, *lasting.values()])
    night = state.routine.get("sleep", (0, 0))
    asleep = (night[1] - night[0]) % DAY
    points = days * min(asleep / settings.sleep, (DAY - asleep) / settings.fatigue)
    for activity, gauge in MEALS.items():
        fed_for = min(days, lasting.get(SUPPLY_FOR[gauge], days))
        points += fed_for * points_a_day(state, activity)
    return len(state.party) * (2 * points + len(TICKING) * (FULL - LOWEST)) + days


def falling_due(state: State, end: int) -> Iterator[Event]:
    """Wounds that heal, conditions that end and reminders, by `end`. Secrets stay secret."""
    for character in state.characters.values():
        for w in character.wounds:
            if w.heals_at is not None and w.heals_at <= end and not character.dead:
                at = max(w.heals_at, state.clock)
                yield harm.WoundHealed(character.id, w.id, w.severity, w.text, at, secret=w.secret)
        for c in character.conditions:
            if c.ends_at is not None and c.ends_at <= end:
                yield harm.ConditionEnded(character.id, c.id, c.name, c.ends_at, secret=c.secret)
    for reminder in state.reminders:
        if reminder.at <= end:
            yield survival.ReminderDue(reminder.id, reminder.text, reminder.at, secret=True)


def remind(turn: Turn, request: r.Remind) -> None:
    at = turn.state.clock + length(turn.state, request.span)
    turn.emit(survival.ReminderSet(turn.entry, request.text, at), secret=True)
