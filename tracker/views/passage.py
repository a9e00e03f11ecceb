"""A passage of time as a short summary. The log holds every tick; the table hears the outcome."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from events import harm, survival
from events.base import Event
from events.sheets import FieldSet
from tracker import words
from tracker.i18n import _, ngettext
from tracker.keywords import spelled
from tracker.rules.gauges import GAUGES, LOWEST, MEALS, SUPPLY_FOR
from tracker.views.cards import wound_text
from tracker.views.rolls import NameOf
from tracker.views.screen import ALERT, QUIET


def passage_lines(
    passed: survival.TimePassed, events: Sequence[Event], name_of: NameOf
) -> Iterator[Text]:
    opening = {
        "wait": _("{time} later: {when}."),
        "sleep": _("{time} of sleep for {names}: {when}."),
        "travel": _("{time} of travel: {when}."),
        "downtime": _("{time} of downtime: {when}."),
    }[passed.how]
    sleepers = words.listing(map(name_of, passed.sleepers))
    yield Text(
        opening.format(
            time=words.duration(passed.end - passed.start),
            when=words.when(passed.end),
            names=sleepers,
        )
    )
    yield from gauge_lines(events, name_of)
    for at, alert in sorted(
        [*gauge_alerts(events, name_of, passed.end), *_fallen_due(events, name_of)],
        key=lambda a: a[0],
    ):
        yield Text(f"! {words.labelled(words.capital(words.when(at)), alert)}", ALERT)
    yield from _shortages(passed, [e for e in events if isinstance(e, survival.MealMissed)])


def gauge_lines(events: Sequence[Event], name_of: NameOf) -> Iterator[Text]:
    """Each gauge and supply from its first value to its last. Those who fared alike share a line."""
    spans: dict[int, dict[str, list[int]]] = {}
    stores: dict[str, list[int]] = {}
    for event in events:
        if isinstance(event, survival.GaugeMoved):
            spans.setdefault(event.who, {}).setdefault(event.gauge, [event.before, 0])[1] = (
                event.after
            )
        if isinstance(event, survival.MealTaken) and event.supply:
            stores.setdefault(event.supply, [event.left + event.used, 0])[1] = event.left
    alike: dict[str, list[str]] = {}
    for who, gauges in spans.items():
        moved = [(g, *gauges[g]) for g in GAUGES if g in gauges and gauges[g][0] != gauges[g][1]]
        if text := ", ".join(
            f"{words.term(str(g))} {words.signed(int(a))} → {words.signed(int(b))}"
            for g, a, b in moved
        ):
            alike.setdefault(text, []).append(name_of(who))
    for text, names in alike.items():
        yield Text(words.labelled(words.listing(names), text))
    if stores:
        used = ", ".join(f"{words.supply(name)} {a} → {b}" for name, (a, b) in stores.items())
        yield Text(words.capital(used))


def gauge_alerts(events: Sequence[Event], name_of: NameOf, now: int) -> Iterator[tuple[int, str]]:
    """The first time that each gauge of each character goes below 0, and reaches −4."""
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
    crowds: dict[tuple[int, int, str], list[int]] = {}
    for (who, gauge, level), at in first.items():
        crowds.setdefault((at, level, gauge), []).append(who)
    merged: dict[tuple[int, int, tuple[int, ...]], list[str]] = {}
    for (at, level, gauge), crowd in crowds.items():
        merged.setdefault((at, level, tuple(crowd)), []).append(gauge)
    for (at, level, ids), gauges in merged.items():
        if level != LOWEST:
            alert = _("{gauges} below 0 for {names}.")
        elif SUPPLY_FOR.keys() & gauges:
            alert = _("{gauges} at −4 for {names}. Fainting or death may follow: you decide.")
        else:
            alert = _("{gauges} at −4 for {names}. Fainting may follow: you decide.")
        yield (
            at,
            alert.format(
                gauges=words.listing(map(words.term, gauges)),
                names=words.listing(map(name_of, ids)),
            ),
        )


def _fallen_due(events: Sequence[Event], name_of: NameOf) -> Iterator[tuple[int, str]]:
    for event in events:
        if isinstance(event, harm.WoundHealed | harm.ConditionEnded):
            yield event.at, ended_text(event, name_of) + f" [{_('secret')}]" * event.secret
        elif isinstance(event, survival.ReminderDue):
            yield event.at, words.labelled(_("reminder"), event.text)


def ended_text(event: harm.WoundHealed | harm.ConditionEnded, name_of: NameOf) -> str:
    ill = (
        event.name
        if isinstance(event, harm.ConditionEnded)
        else wound_text(event.severity, event.text)
    )
    return _("{name} recovers: {ill}.").format(name=name_of(event.who), ill=ill)


def _shortages(passed: survival.TimePassed, missed: list[survival.MealMissed]) -> Iterator[Text]:
    for supply in dict.fromkeys(meal.supply for meal in missed):
        meals = [meal for meal in missed if meal.supply == supply]
        short = _("Not enough {supply} on {when}: {needed} needed, {left} left.").format(
            supply=words.supply(supply),
            when=words.when(meals[0].at),
            needed=meals[0].needed,
            left=meals[0].left,
        )
        if passed.unfinished is None:
            short += " " + ngettext("{n} meal skipped.", "{n} meals skipped.", len(meals)).format(
                n=len(meals)
            )
        yield Text(f"! {short}", ALERT)
    if passed.unfinished is not None:
        meal = next(name for name, gauge in MEALS.items() if SUPPLY_FOR[gauge] == missed[-1].supply)
        if passed.unfinished:
            advice = _(
                "The journey stops with {time} to go. `stock` and `{meal}`, then `travel {time}`; or `force travel {time}` to go without."
            )
        else:
            advice = _("The journey ends here. `stock` and `{meal}` for that meal.")
        yield Text(advice.format(time=words.duration(passed.unfinished), meal=spelled(meal)), QUIET)
