"""Commands for time, gauges and supplies."""

import re

from tracker import limits, words
from tracker.commands import actions, names, times
from tracker.commands.reader import Reader
from tracker.commands.registry import command
from tracker.i18n import N_, _
from tracker.rules import requests as r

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
    N_("sleep all except yao 8h"),
)  # fmt: skip
def sleep(reader: Reader) -> r.PassTime:
    who = names.who(reader, until=lambda: reader.sees_keyword("until"))
    return r.PassTime("sleep", times.span(reader), who)


def _meal(reader: Reader, gauge: str) -> r.Consume:
    who = names.who(reader)
    return r.Consume(who, gauge, 1 if reader.done else reader.number(_("an amount")))


@command(
    "eat mange", "survival", N_("eat WHO [N]"),
    N_("Restore hunger. Each point uses a ration, once they are stocked."), N_("eat all"),
)  # fmt: skip
def eat(reader: Reader) -> r.Consume:
    return _meal(reader, "hunger")


@command(
    "drink boit bois", "survival", N_("drink WHO [N]"),
    N_("Restore thirst. Each point uses water, once it is stocked."), N_("drink itz 2"),
)  # fmt: skip
def drink(reader: Reader) -> r.Consume:
    return _meal(reader, "thirst")


@command(
    "morale moral", "survival", N_("morale WHO ±N"), N_("Raise or lower morale."),
    N_("morale all -1"),
)  # fmt: skip
def morale(reader: Reader) -> r.ShiftMorale:
    return r.ShiftMorale(names.who(reader), reader.signed(_("a number of points")))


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
        supply, adds = names.new_name(reader, _("a supply")), reader.at_signed
        deliveries.append(r.Delivery(supply, reader.number(_("an amount"), -limits.NUMBER), adds))


@command(
    "routine routine", "survival", N_("routine [eat|drink HOUR… | sleep HOUR-HOUR]"),
    N_("The party's day when it travels. `none` removes a part. Alone, show it."),
    N_("routine eat 7h 13h 20h"),
)  # fmt: skip
def routine(reader: Reader) -> actions.Understood:
    if not reader.sees_keyword("eat", "drink", "sleep") and reader.done:
        return actions.ShowRoutine()
    activity = reader.one_of("eat", "drink", "sleep")
    if reader.keyword("none"):
        return r.SetRoutine(activity, ())
    hours = [times.hour_of_day(reader)]
    if activity == "sleep":
        if not reader.takes(_DASH):
            reader.keyword("at", "until")
        hours.append(times.hour_of_day(reader))
        if hours[0] == hours[1]:
            raise reader.refuse(_("The night must end at another hour than it begins."))
        return r.SetRoutine(activity, tuple(hours))
    while not reader.done:
        hours.append(times.hour_of_day(reader))
    if len(set(hours)) > limits.MEALS_A_DAY:
        raise reader.refuse(_("A day has at most {n} meals.", n=limits.MEALS_A_DAY))
    return r.SetRoutine(activity, tuple(sorted(set(hours))))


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
    return actions.ShowForecast(None if reader.done else times.length(reader))


@command(
    "remind rappel", "survival", N_("remind TIME TEXT | remind at HOUR TEXT"),
    N_("An alert for you alone, when that time comes."), N_("remind 2h The torch burns out."),
)  # fmt: skip
def remind(reader: Reader) -> r.Remind:
    return r.Remind(times.span(reader, "at", shortest=1), reader.rest(_("some text")))
