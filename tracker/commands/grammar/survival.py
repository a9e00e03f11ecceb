"""Commands for time, gauges and supplies."""

import re

from tracker import limits, words
from tracker.commands import actions, amounts, names, prose, terms, times
from tracker.commands.reader import Reader
from tracker.commands.registry import command
from tracker.i18n import N_, _
from tracker.rules import requests as r
from tracker.rules.gauges import FULL, LOWEST, SUPPLY_FOR
from tracker.rules.passage import length
from tracker.rules.supplies import STAPLES, whole_name

_DASH = re.compile("-")


@command(
    "wait attend attends", "survival", N_("wait TIME | wait until HOUR"),
    N_("Let time pass, for everybody. Gauges tick; the routine is ignored."), N_("wait 1h30"),
)  # fmt: skip
def wait(reader: Reader) -> r.PassTime:
    return r.PassTime("wait", times.span(reader))


@command(
    "sleep dort dors", "survival", N_("sleep WHO TIME | sleep WHO until HOUR"),
    N_("Let time pass while they sleep. Whoever is left out keeps watch."),
    N_("sleep all except yao 8h"), after_a_name="sleep sleeps dort dorment",
)  # fmt: skip
def sleep(reader: Reader) -> r.PassTime:
    who = names.who(reader, until=lambda: times.at_time(reader))
    span = times.span(reader)
    return r.PassTime("sleep", span, names.less_those_excepted(reader, who))


def _meal(reader: Reader, gauge: str) -> r.Consume:
    who = names.who(reader)
    amount = 1 if reader.done else amounts.amount(reader, _("an amount"))
    if STAPLES.get(reader.bare_word, f"{reader.bare_word}s") == SUPPLY_FOR[gauge]:
        reader.word("")  # `eat all 2 rations`
    return r.Consume(who, gauge, amount)


@command(
    "eat mange", "survival", N_("eat WHO [N]"),
    N_("Restore hunger. Each point uses a ration, once they are stocked."), N_("eat all"),
    after_a_name="eat eats mange mangent",
)  # fmt: skip
def eat(reader: Reader) -> r.Consume:
    return _meal(reader, "hunger")


@command(
    "drink boit bois", "survival", N_("drink WHO [N]"),
    N_("Restore thirst. Each point uses water, once it is stocked."), N_("drink itz 2"),
    after_a_name="drink drinks boit boivent",
)  # fmt: skip
def drink(reader: Reader) -> r.Consume:
    return _meal(reader, "thirst")


@command(
    "morale moral", "survival", N_("morale WHO ±N"), N_("Raise or lower morale."),
    N_("morale all -1"),
)  # fmt: skip
def morale(reader: Reader) -> r.ShiftMorale:
    return r.ShiftMorale(
        *names.with_amount(reader, lambda: amounts.change(reader, _("a number of points")))
    )


@command(
    "stock stock", "survival", N_("stock [SUPPLY N|±N]…"),
    N_("Shared supplies. A bare number sets, and a signed one adds. Alone, list them."),
    N_("stock rations 26 water 60"),
)  # fmt: skip
def stock(reader: Reader) -> actions.Understood:
    deliveries: list[r.Delivery] = []
    while True:
        reader.expect(lambda: map(words.supply, ["rations", "water", *reader.state.supplies]))
        if reader.done:
            return r.Stock(tuple(deliveries)) if deliveries else actions.ShowStock()
        if deliveries:
            reader.filler("and et")
        deliveries.append(_delivery(reader, [delivery.supply for delivery in deliveries]))


def _delivery(reader: Reader, earlier: list[str]) -> r.Delivery:
    """`rations 24`, or `24 rations`."""
    supply = None if amounts.at_amount(reader) else terms.new_name(reader, _("a supply"))
    adds = amounts.at_sign(reader)
    amount = amounts.amount(reader, _("an amount"), -limits.NUMBER if adds else 0)
    if supply is None:
        reader.filler("of de")
        supply = re.sub("^[dD]['’]", "", terms.new_name(reader, _("a supply")))
    if adds and "force" not in reader.prefixes:
        supply = whole_name(supply, [*reader.state.supplies, *earlier, *STAPLES])
    return r.Delivery(supply, amount, adds)


@command(
    "routine routine", "survival", N_("routine [eat|drink HOUR… [limit N] | sleep HOUR-HOUR]"),
    N_("The party's day on the road. `limit 1` is short rations, and `none` removes a part."),
    N_("routine eat 7h 13h 20h"),
)  # fmt: skip
def routine(reader: Reader) -> actions.Understood:
    if not reader.sees_keyword("eat", "drink", "sleep") and reader.done:
        return actions.ShowRoutine()
    activity = reader.one_of("eat", "drink", "sleep")
    if reader.keyword("none"):
        return r.SetRoutine(activity, ())
    if activity == "sleep":
        return r.SetRoutine(activity, _night(reader))
    hours: set[int] = set()
    while not (reader.sees_keyword("limit") or (hours and reader.done)):
        reader.filler("and et")
        reader.filler("at a")
        hours.add(times.hour_of_day(reader))
    if len(hours) > limits.MEALS_A_DAY:
        raise reader.refuse(_("A day has at most {n} meals.", n=limits.MEALS_A_DAY))
    limit = (
        reader.number(_("a number of points"), 1, FULL - LOWEST)
        if reader.keyword("limit")
        else None
    )
    kept = tuple(sorted(hours)) or reader.state.routine.get(activity)
    if not kept:
        raise reader.wanted(_("an hour of the day"))
    return r.SetRoutine(activity, kept, limit)


def _night(reader: Reader) -> tuple[int, int]:
    reader.filler("from de")
    start = times.hour_of_day(reader)
    if not (reader.takes(_DASH) or reader.keyword("at", "until")):
        reader.filler("to")
    if start == (end := times.hour_of_day(reader)):
        raise reader.refuse(_("The night must end at another hour than it begins."))
    return start, end


@command(
    "travel voyage", "survival", N_("travel TIME | travel until HOUR"),
    N_("Let time pass by the routine. It stops at the first meal that supplies can't cover."),
    N_("travel 7d"),
)  # fmt: skip
def travel(reader: Reader) -> r.PassTime:
    return r.PassTime("travel", times.span(reader))


@command(
    "downtime ellipse", "survival", N_("downtime TIME"),
    N_("Time in safety: no supply is used, and hunger, thirst and fatigue end at +2."),
    N_("downtime 14d"),
)  # fmt: skip
def downtime(reader: Reader) -> r.PassTime:
    return r.PassTime("downtime", times.span(reader))


@command(
    "forecast prévision prévisions", "survival", N_("forecast [TIME]"),
    N_("When supplies run out and penalties begin, if the party travels on. Changes nothing."),
    N_("forecast 7d"),
)  # fmt: skip
def forecast(reader: Reader) -> actions.ShowForecast:
    return actions.ShowForecast(None if reader.done else length(reader.state, times.span(reader)))


@command(
    "remind rappel", "survival", N_("remind TIME TEXT | remind at HOUR TEXT"),
    N_("An alert for you alone, when that time comes."), N_("remind 2h The torch burns out."),
)  # fmt: skip
def remind(reader: Reader) -> r.Remind:
    return r.Remind(
        times.span(reader, "at", shortest=1), prose.text(reader, _("some text"), "time")
    )
