"""Reading the commands that let time pass, and `routine` and `forecast`.

Each function takes the words after its command from a `Reader`, and returns a request or something
to show. The routine is a band's day on the road: its hours for meals and sleep.

A band is the party, or a part of it that has split off. An aim is a destination, with any places to
pass by.

In a `@command`, `names` are its English and French words, `also` gives more spellings,
`after_a_name` gives the forms that may follow a name, `tried` lists words that only get a hint, and
`implied` says whether a line with no command means it.

`called` gives the values of the fields that say whom a line is for. A `Reader` goes through the
typed line: `sees` only looks ahead, and `takes` also moves on. `reader.expect` notes what
completion may offer. `bare` strips case and accents.
"""

import re

from events.base import DAY
from replay.spelling import bare
from tracker import limits
from tracker.engine.request import Span, Who
from tracker.features.gear import naming
from tracker.features.routes.grammar import BACK, aim, at_aim, behind, unless_through_a_secret
from tracker.features.routes.timetable import within
from tracker.features.tables.grammar import draw_routine
from tracker.features.travel.outlook import show_forecast
from tracker.features.travel.rules import PassTime, SetRoutine, SetUse, TravelTo
from tracker.features.travel.wording import show_routine
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import instead, names, prose, times
from tracker.language.actions import InTurn, Look, Understood, showing
from tracker.language.drafts.draft import ALL, Draft
from tracker.language.drafts.fields import called
from tracker.language.drafts.kinds import written_span
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, did_you_mean
from tracker.language.registry import command
from tracker.refusal import Refusal

_DASH = re.compile("-")
_WATCH = "watch"  # in `sleep all 8h watch yao`, it means `except`
# The end of `travel on`, `travel again` or `voyage la suite`.
ONWARD = re.compile(
    r"(?:on(?:wards?)?|again|resume|continue|(?:la\s+)?suite|encore|reprend)\s*$", re.I
)

# The start of a night that is given by its two ends: `22h-6h`, `from 10pm to 6am`, `de 22h à 6h`.
_FROM_AN_HOUR = re.compile(
    r"(?:(?:from|de)\s+)?[0-9]{1,2}(?:h|:|\s?[ap]m)\w*\s*(?:-|to\s|[aà]\s|until\s)\s*[0-9]", re.I
)


@command(
    names="wait attend attends",
    section="survival",
    summary=N_("Let time pass, for everybody. Gauges tick; the routine is ignored."),
    example=N_("wait 1h30"),
    also="attendre",
    tried="pass skip passe passent patiente day jour tomorrow demain lendemain",
    infinitive="Attendre",
)
def wait(reader: Reader) -> PassTime:
    return PassTime("wait", times.span(reader))


@command(
    names="sleep dort dors",
    section="survival",
    summary=N_("Let time pass while they sleep. Whoever is left out keeps watch."),
    example=N_("sleep all except yao 8h"),
    after_a_name="sleep sleeps dort dorment",
    also="dormir",
    tried="sommeil nuit night",
    infinitive="Dormir",
)
def sleep(reader: Reader) -> Understood:
    """Read `sleep all except yao 8h`, or `sleep all 22h-6h`."""
    who = names.who(reader, until=lambda: times.at_time(reader) or reader.sees(_FROM_AN_HOUR))
    if not reader.sees(_FROM_AN_HOUR):  # `8h`, or `until 6h`
        span = times.span(reader)
        return PassTime("sleep", span, sleepers=names.less_those_excepted(reader, who, _WATCH))
    night = night_hours(reader)
    who = names.less_those_excepted(reader, who, _WATCH)
    if within(reader.state.clock, night):  # that night has already begun
        _bedtime, waking = night
        return PassTime("sleep", Span(waking, until=True), sleepers=who)
    return _wait_then_sleep(reader, who, night)


def _wait_then_sleep(reader: Reader, who: Who, night: tuple[int, int]) -> InTurn:
    """Turn `sleep all 22h-6h`, typed before that night has begun, into a `wait` and a `sleep`."""
    voice = reader.voice
    caption = prose.caption(reader)
    bedtime, waking = (written_span(Span(hour, until=True)) for hour in night)
    waiting = Draft.of("wait", span=bedtime)
    sleeping = Draft.of("sleep", **called(voice, who), span=waking, caption=caption)
    # The two lines are played one after the other.
    return InTurn("", (write(voice, waiting), write(voice, sleeping)))


@command(
    names="camp campe",
    section="survival",
    summary=N_("Let time pass by the routine, without moving. It stops as `travel` does."),
    example=N_("camp 2d"),
    also="rest repos repose",
    tried="bivouac campement pass passe passent pause",
    infinitive="Camper",
)
def camp(reader: Reader) -> PassTime:
    """Read `camp 2d`.

    `rest` means the same for a day or more. For less it may as well mean `sleep`, so the GM is
    asked.
    """
    is_rest = bare(reader.verb) in ("rest", "repos", "repose")
    reader.keyword("all")  # it adds nothing, since everyone camps
    span = times.span(reader)
    if is_rest and span.length(reader.state) < DAY:
        raise _sleep_or_camp(reader, span)
    return PassTime("camp", span)


def _sleep_or_camp(reader: Reader, span: Span) -> Refusal:
    """Return the question for `rest 8h`, with a line to choose for each meaning."""
    commands = reader.vocabulary.by_spelling
    time = written_span(span)
    drafts = {
        commands["sleep"].spelled: Draft.of("sleep", who=ALL, span=time),
        commands["camp"].spelled: Draft.of("camp", span=time),
    }
    suggestions = instead.suggestions(reader, drafts)
    question = _("Do they sleep, or camp by the routine?")
    hint = did_you_mean(f"`{suggestion.line}`" for suggestion in suggestions)
    return Refusal(question, hint, question=question, suggestions=suggestions)


@command(
    names="routine routine",
    section="survival",
    summary=N_(
        "The party's day on the road. `limit 1` is short rations, and `none` removes a part."
    ),
    example=N_("routine eat 7h 13h 20h"),
)
def routine(reader: Reader) -> Understood:
    """Read one part of the routine, such as `eat 7h 20h` or `sleep 22h-6h`. With none, show it."""
    meals = reader.state.ruleset.meals
    if reader.keyword("draw"):
        return draw_routine(reader)
    # A ruleset may call one of its meals by a word that also spells `use`.
    is_a_meal = any(reader.bare_word in reader.vocabulary.keywords[meal] for meal in meals)
    if not is_a_meal and reader.keyword("use"):
        return _use(reader)
    # The look-ahead comes first so that, at the end of the line, Tab offers these keywords.
    if not reader.sees_keyword(*meals, "sleep") and reader.done:
        return showing(show_routine)
    activity = reader.one_of(*meals, "sleep")
    if reader.keyword("none"):
        return SetRoutine(activity, hours=())
    if activity == "sleep":
        return SetRoutine(activity, night_hours(reader))
    return _meal_hours(reader, activity)


def _meal_hours(reader: Reader, meal: str) -> SetRoutine:
    """Read `7h 13h 20h limit 1`. With a limit alone, the meal keeps its hours."""
    too_many = N_("A day has at most {n} meals.")
    hours = times.hours_of_day(reader, lambda: reader.sees_keyword("limit"), too_many)
    limit = None
    if reader.keyword("limit"):
        gauge = reader.state.ruleset.meals[meal]
        whole_scale = gauge.highest - gauge.lowest
        limit = reader.number(_("a number of points"), lowest=1, highest=whole_scale)
    new_hours = hours or reader.state.band.routine.get(meal)
    if not new_hours:
        raise reader.wanted(_("an hour of the day"))
    return SetRoutine(meal, new_hours, limit)


def _use(reader: Reader) -> SetUse:
    """Read what follows `routine use`: `cacao 4 9h`, `4 cacao at 9h 21h`, or `cacao none`.

    It names a thing that is used up each day at those hours, or that no longer is.
    """
    what = _("a number of things")
    count = reader.number(what, lowest=1) if reader.at_number else 0
    until = {*SPELLINGS["none"], *SPELLINGS["at"]}
    thing = naming.thing(reader, list(reader.state.things), until)
    if not count:
        if reader.keyword("none"):
            return SetUse(thing, count=0, hours=())
        count = reader.number(what, lowest=1)
    too_many = N_("A day has at most {n} meals.")
    hours = times.hours_of_day(reader, lambda: False, too_many)  # no keyword ends this list
    if not hours:
        raise reader.wanted(_("an hour of the day"))
    return SetUse(thing, count, hours)


def night_hours(reader: Reader) -> tuple[int, int]:
    """Read `22h-6h`, or `from 10pm to 6am`."""
    reader.filler("from de")
    start = times.hour_of_day(reader)
    if not (reader.takes(_DASH) or reader.keyword("at", "until")):
        reader.filler("to")
    end = times.hour_of_day(reader)
    if start == end:
        raise reader.refuse(_("The night must end at another hour than it begins."))
    return start, end


@command(
    names="travel voyage",
    section="survival",
    summary=N_(
        "Let time pass by the routine. It stops at a reminder, or at a meal that supplies can't "
        "cover. `on` goes on with what was left."
    ),
    example=N_("travel 7d"),
    implied=lambda reader: bool(reader.state.band.road and reader.sees(BACK)),
    tried="walk march journey marche marchent continue resume suite go va vont aller",
    infinitive="Voyager",
)
def travel(reader: Reader) -> PassTime:
    """Read `travel on`, `travel back`, `travel to Oasis via Ford`, or `travel 7d`."""
    reader.expect(lambda: [_("on")])
    if reader.takes(ONWARD):
        return PassTime("travel", span=None)
    if reader.takes(BACK):
        return TravelTo("travel", span=None, aim=behind(reader))
    if at_aim(reader):
        # The line is refused if the only way there would show the players a secret place.
        wanted = unless_through_a_secret(reader, reader.state, aim(reader), Draft("travel"))
        return TravelTo("travel", span=None, aim=wanted)
    span = times.span(reader)
    # Refuse `travel 2d to Oasis`.
    if not reader.done and reader.bare_word in (*SPELLINGS["to"], "a", "au", "toward"):
        hint = _("Type the time alone, then `place`; or give a `route`, then `travel to`.")
        raise Refusal(_("A journey has a time or a destination, and not both."), hint)
    return PassTime("travel", span)


@command(
    names="downtime ellipse",
    section="survival",
    summary=N_("Time in safety: no supply is used, and the gauges that tick end full."),
    example=N_("downtime 14d"),
    label=N_("Time in safety"),
)
def downtime(reader: Reader) -> PassTime:
    return PassTime("downtime", times.span(reader))


@command(
    names="forecast prévision prévisions",
    section="survival",
    summary=N_(
        "When supplies run out and penalties begin, if the party travels on. To a place, it "
        "compares the ways. `limit 1` tries short rations."
    ),
    example=N_("forecast 7d"),
    only_looks=True,
)
def ask_forecast(reader: Reader) -> Look:
    """Read `forecast`, `forecast 7d` or `forecast to Oasis`, each with any `limit 1` after it."""

    def at_limit() -> bool:
        return bool(reader.sees_keyword("limit"))

    wanted = None
    minutes = None
    if at_aim(reader):
        wanted = aim(reader, until=at_limit)
    elif not (at_limit() or reader.done):
        minutes = times.span(reader).length(reader.state)
    limit = None
    if reader.keyword("limit"):
        limit = reader.number(_("a number of points"), lowest=1, highest=limits.DICE)
    return showing(show_forecast, minutes, limit, wanted)
