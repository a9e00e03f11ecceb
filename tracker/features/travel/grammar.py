"""Commands that let time pass."""

import re

from attrs import frozen

from tracker.features.tables.grammar import draw_routine
from tracker.features.travel.rules import PassTime, SetRoutine
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import names, times
from tracker.language.actions import Look, Understood
from tracker.language.reader import Reader
from tracker.language.registry import command

_DASH = re.compile("-")
_ONWARD = re.compile(
    r"(?:on(?:wards?)?|again|resume|continue|(?:la\s+)?suite|encore|reprend)\s*$", re.I
)

keywords(limit="limite")


@frozen
class ShowRoutine(Look):
    pass


@frozen
class ShowForecast(Look):
    minutes: int | None


@command(
    "wait attend attends", "survival", N_("wait TIME | wait until HOUR"),
    N_("Let time pass, for everybody. Gauges tick; the routine is ignored."), N_("wait 1h30"),
    tried="pass skip passe patiente",
)  # fmt: skip
def wait(reader: Reader) -> PassTime:
    return PassTime("wait", times.span(reader))


@command(
    "sleep dort dors", "survival", N_("sleep WHO TIME | sleep WHO until HOUR"),
    N_("Let time pass while they sleep. Whoever is left out keeps watch."),
    N_("sleep all except yao 8h"), after_a_name="sleep sleeps dort dorment",
    tried="rest camp repos dormir repose sommeil nuit",
)  # fmt: skip
def sleep(reader: Reader) -> PassTime:
    who = names.who(reader, until=lambda: times.at_time(reader))
    span = times.span(reader)
    return PassTime("sleep", span, names.less_those_excepted(reader, who))


@command(
    "routine routine", "survival",
    N_("routine [eat|drink HOUR… [limit N] | sleep HOUR-HOUR | draw TABLE HOUR…]"),
    N_("The party's day on the road. `limit 1` is short rations, and `none` removes a part."),
    N_("routine eat 7h 13h 20h"),
)  # fmt: skip
def routine(reader: Reader) -> Understood:
    meals = reader.state.ruleset.meals
    if reader.keyword("draw"):
        return draw_routine(reader)
    if not reader.sees_keyword(*meals, "sleep") and reader.done:
        return ShowRoutine()
    activity = reader.one_of(*meals, "sleep")
    if reader.keyword("none"):
        return SetRoutine(activity, ())
    if activity == "sleep":
        return SetRoutine(activity, _night(reader))
    too_many = N_("A day has at most {n} meals.")
    hours = times.hours_of_day(reader, lambda: reader.sees_keyword("limit"), too_many)
    limit = (
        reader.number(_("a number of points"), 1, meals[activity].highest - meals[activity].lowest)
        if reader.keyword("limit")
        else None
    )
    kept = hours or reader.state.band.routine.get(activity)
    if not kept:
        raise reader.wanted(_("an hour of the day"), "hour")
    return SetRoutine(activity, kept, limit)


def _night(reader: Reader) -> tuple[int, int]:
    reader.filler("from de")
    start = times.hour_of_day(reader)
    if not (reader.takes(_DASH) or reader.keyword("at", "until")):
        reader.filler("to")
    if start == (end := times.hour_of_day(reader)):
        raise reader.refuse(_("The night must end at another hour than it begins."))
    return start, end


@command(
    "travel voyage", "survival", N_("travel TIME | travel until HOUR | travel on"),
    N_(
        "Let time pass by the routine. It stops at a reminder, or at a meal that supplies can't "
        "cover. `on` goes on with what was left."
    ),
    N_("travel 7d"), tried="walk march journey marche marchent route",
)  # fmt: skip
def travel(reader: Reader) -> PassTime:
    reader.expect("keyword", lambda: [_("on")])
    return PassTime("travel", None if reader.takes(_ONWARD) else times.span(reader))


@command(
    "downtime ellipse", "survival", N_("downtime TIME"),
    N_("Time in safety: no supply is used, and the gauges that tick end full."),
    N_("downtime 14d"),
)  # fmt: skip
def downtime(reader: Reader) -> PassTime:
    return PassTime("downtime", times.span(reader))


@command(
    "forecast prévision prévisions", "survival", N_("forecast [TIME]"),
    N_("When supplies run out and penalties begin, if the party travels on. Changes nothing."),
    N_("forecast 7d"),
)  # fmt: skip
def ask_forecast(reader: Reader) -> ShowForecast:
    return ShowForecast(None if reader.done else times.span(reader).length(reader.state))
