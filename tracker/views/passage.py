"""A passage of time as a short summary. The log holds every tick; the table hears the outcome."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from operator import itemgetter

from events import harm, survival
from events.base import Event
from events.sheets import FieldSet
from tracker import words
from tracker.i18n import N_, _, ngettext
from tracker.keywords import spelled
from tracker.rules.gauges import GAUGES, LOWEST, MEALS, SUPPLY_FOR
from tracker.views.cards import wound_text
from tracker.views.screen import ALERT, QUIET, Line
from tracker.words import NameOf

Alert = tuple[int, str]  # a game minute, and what happened then

_OPENINGS = {
    "wait": N_("{time} later: {when}."),
    "sleep": N_("{time} of sleep for {names}: {when}."),
    "travel": N_("{time} of travel: {when}."),
    "downtime": N_("{time} of downtime: {when}."),
}
_WHY_WITHOUT = {
    "no_meal": N_("the routine has no meal for {gauge}. `routine {meal} 7h 13h 20h` adds some."),
    "limit": N_("the routine's `limit` is too low for {gauge}. `routine` shows it."),
    "few_meals": N_("the routine's next meal comes too late for {gauge}. `routine` shows it."),
    "shares": N_("what is left of the {supply} can't go round. `{meal} NAME` gives it to one."),
}


def passage_lines(
    passed: survival.TimePassed, events: Sequence[Event], name_of: NameOf
) -> Iterator[Line]:
    time, sleepers = (
        words.duration(passed.end - passed.start),
        words.listing(map(name_of, passed.sleepers)),
    )
    yield Line(_(_OPENINGS[passed.how], time=time, when=words.when(passed.end), names=sleepers))
    yield from gauge_lines(events, name_of)
    missed = [event for event in events if isinstance(event, survival.MealMissed)]
    alerts = [
        *gauge_alerts(events, name_of, passed.end),
        *(_why_without(event) for event in events if isinstance(event, survival.WentWithout)),
        *_fallen_due(events, name_of),
        *_shortages(missed, skipped=passed.unfinished is None),
    ]
    for at, alert in sorted(alerts, key=itemgetter(0)):
        yield Line(f"! {words.labelled(words.capital(words.when(at)), alert)}", ALERT)
    if passed.unfinished is not None:
        yield from _how_to_go_on(passed.unfinished, missed[-1].supply)


def gauge_lines(events: Sequence[Event], name_of: NameOf) -> Iterator[Line]:
    """Each gauge and supply, first value → last. Those who fared alike share a line."""
    first: dict[tuple[int, str], int] = {}
    last: dict[tuple[int, str], int] = {}
    stores: dict[str, list[int]] = {}
    for event in events:
        if isinstance(event, survival.GaugeMoved):
            first.setdefault((event.who, event.gauge), event.before)
            last[event.who, event.gauge] = event.after
            if isinstance(event, survival.MealTaken) and event.supply:
                stores.setdefault(event.supply, [event.left + event.used, 0])[1] = event.left
    alike = defaultdict(list)
    for who in sorted({who for who, _gauge in first}):
        spans = ((gauge, first.get((who, gauge), 0), last.get((who, gauge), 0)) for gauge in GAUGES)
        moved = [
            f"{words.term(g)} {words.signed(a)} → {words.signed(b)}" for g, a, b in spans if a != b
        ]
        if moved:
            alike[", ".join(moved)].append(name_of(who))
    for text, names in alike.items():
        yield Line(words.labelled(words.listing(names), text))
    if stores:
        used = ", ".join(f"{words.supply(name)} {a} → {b}" for name, (a, b) in stores.items())
        yield Line(words.capital(used))


def gauge_alerts(events: Sequence[Event], name_of: NameOf, now: int) -> Iterator[Alert]:
    """One alert for all who cross the same line, on the same gauges, in the same minute."""
    crowds = defaultdict(list)
    for (who, gauge, level), at in _first_crossings(events, now).items():
        crowds[at, level, gauge].append(who)
    merged = defaultdict(list)
    for (at, level, gauge), crowd in crowds.items():
        merged[at, level, tuple(crowd)].append(gauge)
    for (at, level, ids), gauges in merged.items():
        if level != LOWEST:
            alert = N_("{gauges} below 0 for {names}.")
        elif SUPPLY_FOR.keys() & gauges:
            alert = N_("{gauges} at −4 for {names}. Fainting or death may follow: you decide.")
        else:
            alert = N_("{gauges} at −4 for {names}. Fainting may follow: you decide.")
        names = words.listing(map(name_of, ids))
        yield at, _(alert, gauges=words.listing(map(words.term, gauges)), names=names)


def _first_crossings(events: Sequence[Event], now: int) -> dict[tuple[int, str, int], int]:
    """When each gauge of each character first goes below 0, and first reaches −4."""
    first: dict[tuple[int, str, int], int] = {}
    for event in events:
        if isinstance(event, survival.GaugeMoved) and event.after < 0:
            gauge, before, at = event.gauge, event.before, event.at
        elif isinstance(event, FieldSet) and event.field in GAUGES:
            gauge, before, at = event.field, event.before or 0, now
        else:
            continue
        level = LOWEST if event.after == LOWEST else -1
        if event.after <= level < before:
            first.setdefault((event.who, gauge, level), at)
    return first


def _why_without(event: survival.WentWithout) -> Alert:
    meal = next(name for name, gauge in MEALS.items() if gauge == event.gauge)
    named = {"gauge": words.term(event.gauge), "supply": words.supply(SUPPLY_FOR[event.gauge])}
    return event.at, _(_WHY_WITHOUT[event.why], meal=spelled(meal), **named)


def _fallen_due(events: Sequence[Event], name_of: NameOf) -> Iterator[Alert]:
    for event in events:
        if isinstance(event, (harm.WoundHealed, harm.ConditionEnded)):
            yield event.at, words.marked(ended_text(event, name_of(event.who)), event.secret)
        elif isinstance(event, survival.ReminderDue):
            yield event.at, words.labelled(_("reminder"), event.text)


def ended_text(event: harm.WoundHealed | harm.ConditionEnded, name: str) -> str:
    if isinstance(event, harm.ConditionEnded):
        return _("“{condition}” ends for {name}.", name=name, condition=event.name)
    wound = wound_text(event.severity, event.text)
    return _("{name} recovers from a {wound}.", name=name, wound=wound)


def _shortages(missed: list[survival.MealMissed], skipped: bool) -> Iterator[Alert]:
    for supply in dict.fromkeys(meal.supply for meal in missed):
        first, *later = (meal for meal in missed if meal.supply == supply)
        short = N_("short of {supply} ({needed} needed, {left} left).")
        alert = _(short, supply=words.supply(supply), needed=first.needed, left=first.left)
        if skipped:
            alert += " " + ngettext("{n} meal skipped.", "{n} meals skipped.", 1 + len(later))
        yield first.at, alert


def _how_to_go_on(unfinished: int, supply: str) -> Iterator[Line]:
    meal = spelled(next(name for name, gauge in MEALS.items() if SUPPLY_FOR[gauge] == supply))
    if unfinished:
        time = words.duration(unfinished)
        yield Line(_("The journey stops here, with {time} to go.", time=time), ALERT)
        advice = N_("`stock` and `{meal}`, then `travel {time}`; or `force travel {time}`.")
        yield Line(_(advice, meal=meal, time=time), QUIET)
    else:
        yield Line(_("The journey is over. `stock` and `{meal}` for that meal.", meal=meal), QUIET)
