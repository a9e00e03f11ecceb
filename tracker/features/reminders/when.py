"""Reading when a reminder comes, from a `remind` line in English or French.

`schedule` reads a time that comes back, such as `every other Friday at 9h`. `named_day` reads one
that comes once, such as `tomorrow evening`. To *take* words is to read them and move past them.
Setting `reader.at` to an earlier place puts them back, when they turn out to mean something else.

In a `Recurrence`, `every` is a period in minutes. It is 0 if the calendar decides the days, and
then a `stride` of 2 means every other such day.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer.
"""

import re

import attrs
from attrs import define

from events.base import DAY, HOUR
from events.reminders import Recurrence
from replay.calendar import date_of, day_number
from tracker import limits, words
from tracker.engine.request import Span
from tracker.features.reminders import calendar_words, hours
from tracker.features.reminders.recurring import by_the_calendar
from tracker.i18n import _
from tracker.language import amounts, dates, times
from tracker.language.reader import Reader
from tracker.refusal import Incomplete, Refusal


def _words(source: str) -> re.Pattern[str]:
    """Compile a pattern that matches only whole words, in any case."""
    return re.compile(rf"(?:{source})(?![\w'-])", re.IGNORECASE)


# `every`, `on each`, `once a` or `une fois par`.
_EVERY = _words(rf"(?:(?:[aà]|at|on)\s+)?{times.EVERY.pattern}|once\s+(?:an?|per)|une\s+fois\s+par")
# The count in `every other week`, `every two weeks` or `every 3 weeks`.
_HOW_MANY = re.compile(
    rf"(?:(?P<other>other|second)|{'|'.join(amounts.IN_WORDS)})\b|[0-9]{{1,4}}(?=\s|w)",
    re.IGNORECASE,
)
# The two ends of `une semaine sur deux`, which is French for `every other week`.
_ONE_IN_TWO = _words(r"une?(?=\s+\S+\s+sur\s+deux\b)")
_IN_TWO = _words(r"sur\s+deux")
_DAY = _words("days?|jours?|journ[ée]es?|d|j")
_WEEK = _words("weeks?|wks?|w|semaines?|sem")
_MONTH = _words("months?|mois")
_YEAR = _words("years?|ann[ée]es?|ans?")
_FORTNIGHT = _words("fortnight|quinzaine")
_FORTNIGHTLY = _words("fortnightly")
_NIGHTLY = _words("nightly")
_HOURLY = _words("hourly")
_PER_DAY = _words(r"par\s+jour")
_ON = _words("on|les?")
_THE = _words("les?")  # in French, `le vendredi` means every Friday
# `next`, `on the next` or `à la prochaine`.
_NEXT = _words(r"(?:(?:at|on)\s+)?(?:the\s+)?next|(?:[aà]\s+)?l[ae]\s+prochaine?")
_BEFORE_A_DAY = _words(r"(?:at|on)(?:\s+the)?|this|ce|(?:[aà]\s+)?la|le")
_COMING = _words("prochaine?")  # French for `next`, after the day: `vendredi prochain`
_TODAY = _words(r"today|aujourd'hui|this|cet?|cette")
_TONIGHT = _words("tonight")
# `tomorrow`, `on day 12` or `the day after tomorrow`.
_NAMED_DAY = _words(
    r"(?:(?:at|on|le|au|[aà])\s+)?(?:tomorrow|demain|(?:day|jour)\s*(?P<number>[0-9]+)"
    r"|(?P<after>apr[èe]s[- ]demain|the\s+day\s+after\s+tomorrow))"
)
_AN_HOUR = _words("hours?|hrs?|heures?|h")
_A_MINUTE = _words("minutes?|mins?|mn|m")
# What makes `2 days` a longer length: `6h`, `and 6 hours` or `and a half`.
_MORE_OF_A_LENGTH = re.compile(
    rf"(?:(?:and|et)\s+)?[0-9]+\s*{times.ANY_UNIT}|et\s+demi|and\s+a\s+half", re.IGNORECASE
)


@define
class Schedule:
    """How a reminder comes back, as far as the line has said."""

    recurs: Recurrence
    weeks: int = 0  # the 2 of `every 2 weeks`, kept until any `on Friday` has been read
    hour: hours.Hour | None = None
    is_daily: bool = False  # `every day`, which may first come today, unlike `every 1 day`

    @property
    def minute(self) -> int:
        """The minute of the day at which it comes, which is in the morning if none is given."""
        return self.hour.minute if self.hour else times.MORNING


def schedule(reader: Reader) -> Schedule | None:
    """Take how often it comes, if that is next. Its day, season and hour follow in any order."""
    found = _in_one_word(reader) or _after_every(reader) or _by_its_day(reader)
    if not found:
        return None
    while _take_a_detail(reader, found):
        pass
    # `every Friday in the evening at 2h` would fall on a Saturday, so it is refused.
    is_by_the_calendar = not found.recurs.every
    if is_by_the_calendar and found.hour and found.hour.is_after_midnight:
        hint = _("Name the day on which that hour falls, and leave out the evening or night.")
        raise Refusal(_("That hour is past midnight, so it is on another day."), hint)
    return found


def _in_one_word(reader: Reader) -> Schedule | None:
    """Read `daily`, `weekly`, `nightly` and the like."""
    if reader.keyword("daily") or reader.takes(_PER_DAY):
        return _days(1)
    if reader.keyword("weekly"):
        return _weeks(reader, 1)
    if reader.keyword("monthly"):
        return _months(reader, 1)
    if reader.keyword("yearly"):
        return _yearly(reader)
    if reader.takes(_FORTNIGHTLY):
        return _weeks(reader, 2)
    if reader.takes(_NIGHTLY):
        return _days(1, hours.NIGHT)
    if reader.takes(_HOURLY):
        return Schedule(Recurrence(every=HOUR))
    return None


def _after_every(reader: Reader) -> Schedule | None:
    """Read `every Friday`, `every 3 months`, `every 90m` or `une semaine sur deux`."""
    reader.expect(lambda: [_("every")])
    if found := _one_in_two(reader):
        return found
    if not reader.takes(_EVERY):
        return None
    start = reader.at
    if calendar := reader.state.calendar:
        reader.expect(lambda: calendar.weekdays)
    if dates.day(reader, coming=True) is not None:  # `every 3 Frost`
        reader.at = start
        return _yearly(reader)
    if day := calendar_words.day_of_the_month(reader):  # `every 15th`
        return Schedule(Recurrence(is_monthly=True, day=day))
    if weekday := calendar_words.weekday(reader):  # `every Friday`
        return Schedule(Recurrence(weekday=weekday))
    if found := _count_and_unit(reader):  # `every 3 months`
        return found
    reader.at = start  # what is left is a plain length of time, such as `every 2 days 6h`
    return Schedule(Recurrence(every=_length(reader)))


def _one_in_two(reader: Reader) -> Schedule | None:
    """Read `une semaine sur deux` or `un vendredi sur deux`."""
    start = reader.at
    if reader.takes(_ONE_IN_TWO):
        found = _unit(reader, 2)
        if found and reader.takes(_IN_TWO):
            return found
    reader.at = start
    return None


def _count_and_unit(reader: Reader) -> Schedule | None:
    """Read `week` or `3 months`. `1 day` and `2 days 6h` are mere lengths, and give None."""
    has_a_count = bool(reader.sees(_HOW_MANY))
    found = _unit(reader, _how_many(reader))
    if not found:
        return None
    more_time_follows = found.recurs.every and reader.sees(_MORE_OF_A_LENGTH)
    is_a_mere_length = has_a_count and (found.is_daily or more_time_follows)
    return None if is_a_mere_length else found


def _how_many(reader: Reader) -> int:
    """Take a count such as `3`, `three` or `other`. If none comes next, it is 1."""
    found = reader.takes(_HOW_MANY)
    if not found:
        return 1
    if found["other"]:
        return 2
    typed = found[0]
    return int(typed) if typed.isdigit() else amounts.IN_WORDS[typed.lower()]


def _length(reader: Reader) -> int:
    """Take a length of time, such as `hour` or `90m`, and return its minutes."""
    if reader.takes(_AN_HOUR):
        return HOUR
    if reader.takes(_A_MINUTE):
        return 1
    return times.length(reader, shortest=1)


def _unit(reader: Reader, count: int) -> Schedule | None:
    """Take the unit that follows a count, such as the `weeks` of `every 3 weeks`.

    It may be a length, a moon, a part of the day or a weekday.
    """
    if not count:  # `every 0 days`
        return None
    stride = _stride(count)
    if reader.takes(_DAY):
        return _days(count)
    if reader.takes(_WEEK):
        return _weeks(reader, count)
    if reader.takes(_FORTNIGHT):
        return _weeks(reader, 2 * count)
    if reader.takes(_MONTH):
        return _months(reader, count)
    if count == 1 and reader.takes(_YEAR):
        return _yearly(reader)
    if moon := calendar_words.moon(reader):
        return Schedule(attrs.evolve(moon, stride=stride))
    if part := hours.part_of_the_day(reader):
        return _days(count, part)
    if weekday := calendar_words.weekday(reader, may_be_short=True):
        return Schedule(Recurrence(weekday=weekday, stride=stride))
    return None


def _stride(count: int) -> int:
    """Return the `stride` of a recurrence that comes one time in `count`: 0 for every time."""
    return count if count > 1 else 0


def _by_its_day(reader: Reader) -> Schedule | None:
    """Read `on Fridays`, `le vendredi` or `on the 1st of each month`."""
    start = reader.at
    if calendar_words.says_each_month(reader):
        day = calendar_words.day_of_the_month(reader) or 1
        return Schedule(Recurrence(is_monthly=True, day=day))
    is_a_date = dates.day(reader, coming=True) is not None  # `le 3 Frost` comes only once
    if not is_a_date and (weekday := _habitual_weekday(reader)):
        return Schedule(Recurrence(weekday=weekday))
    reader.at = start
    return None


def _habitual_weekday(reader: Reader) -> str | None:
    """Read `on Fridays` or `le vendredi`. `on Friday` and `le lundi prochain` give None."""
    has_the_article = bool(reader.sees(_THE))
    reader.takes(_ON)
    typed = reader.bare_word
    weekday = calendar_words.weekday(reader)
    if not weekday:
        return None
    # A weekday whose own name ends in s is not taken for a plural.
    is_plural = typed.endswith("s") and not weekday.lower().endswith("s")
    is_a_habit = (has_the_article or is_plural) and not reader.sees(_COMING)
    return weekday if is_a_habit else None


def _days(count: int, hour: hours.Hour | None = None) -> Schedule:
    return Schedule(Recurrence(every=count * DAY), hour=hour, is_daily=count == 1)


def _weeks(reader: Reader, count: int) -> Schedule:
    return Schedule(Recurrence(every=count * times.minutes_in(reader, times.WEEK)), weeks=count)


def _months(reader: Reader, count: int) -> Schedule:
    """Return a schedule by months. Until the line names a day, it is counted from today."""
    calendar_words.with_months(reader)  # refuses a campaign that has no calendar
    if count > limits.PASSAGE // times.MONTH:  # more months than there are in ten years
        raise times.too_long()
    # Even a count of 1 is kept as the stride: the first time is that many months from today.
    return Schedule(Recurrence(is_monthly=True, stride=count))


def _yearly(reader: Reader) -> Schedule:
    """Take the date of a yearly reminder, such as `on 3 Frost`."""
    calendar = reader.state.calendar
    if not calendar:
        hint = _("`import` one, or `remind every 365d …`.")
        raise Refusal(_("With no calendar, there is no year."), hint)
    reader.keyword("at")
    start = reader.at
    day = dates.day(reader, coming=True)
    if day is None:
        raise _lacking(reader, _("a date"), _("On which date?"))
    numbers_typed = re.findall("[0-9]+", reader.text[start : reader.at])
    if len(numbers_typed) > 1:  # `3 Frost 311`
        raise Refusal(_("A yearly reminder takes no year."), _("Put a colon before the text."))
    date = date_of(calendar, day)
    month = calendar.months[date.month].name
    return Schedule(Recurrence(month=month, day=int(day_number(calendar, date))))


def _lacking(reader: Reader, what: str, asks: str, choices: tuple[str, ...] = ()) -> Refusal:
    """Make the refusal for a line that lacks `what`, such as a date.

    If the line just stops short, the refusal carries the question `asks`, with any `choices`.
    """
    refusal = reader.wanted(what)
    if isinstance(refusal, Incomplete):
        return calendar_words.Unfinished(refusal.message, refusal.hint, asks, choices)
    return refusal


def _take_a_detail(reader: Reader, found: Schedule) -> bool:
    """Take one more detail and add it to the schedule `found`. Return whether there was one.

    A detail is an hour, a weekday, a day of the month, or a part of the year.
    """
    recurs = found.recurs
    if recurs.every > limits.PASSAGE:
        raise times.too_long()
    is_in_whole_days = recurs.every % DAY == 0  # `every 2 days` may have an hour; `every 90m` not
    if is_in_whole_days and (hour := hours.hour(reader, found.hour)):
        found.hour = hour
        return True
    if found.weeks and (weekday := _on_a_weekday(reader)):
        # `every 2 weeks on Friday` becomes every other Friday.
        found.recurs = Recurrence(weekday=weekday, stride=_stride(found.weeks))
        found.weeks = 0
        return True
    lacks_its_day = recurs.is_monthly and not recurs.day
    if lacks_its_day and (day := calendar_words.day_of_the_month(reader)):
        found.recurs = attrs.evolve(recurs, day=day, stride=_stride(recurs.stride))
        return True
    if _may_keep_to_a_season(recurs) and (part := calendar_words.part_of_the_year(reader)):
        found.recurs = attrs.evolve(recurs, month=part.month, season=part.season)
        return True
    return False


def _may_keep_to_a_season(recurs: Recurrence) -> bool:
    """May `in winter` follow? It may after `every Friday`, but not `every other Friday`."""
    return not (recurs.every or recurs.stride or recurs.month or recurs.season)


def _on_a_weekday(reader: Reader) -> str | None:
    """Take the `on Friday` of `every week on Friday`, if that comes next."""
    start = reader.at
    calendar = reader.state.calendar
    has_on = reader.bare_word == "on"
    reader.takes(_ON)
    stops_after_on = has_on and reader.done
    if stops_after_on and calendar and calendar.weekdays:
        reader.expect(lambda: calendar.weekdays)
        raise _lacking(reader, _("a weekday"), _("On which weekday?"), calendar.weekdays)
    if weekday := calendar_words.weekday(reader, may_be_short=has_on):
        return weekday
    if has_on and reader.peek().istitle():  # `on Fryday`, and not a text such as `on watch`
        raise calendar_words.no_such_weekday(reader)
    reader.at = start
    return None


def named_day(reader: Reader) -> tuple[int, hours.Hour | None] | None:
    """Take `tomorrow`, `Friday evening` or `on the 15th at 9h`. Return its day, and any hour."""
    start = reader.at
    hour = _later_today(reader)
    if hour:
        day: int | None = words.day(reader.state.clock)
    else:
        reader.at = start
        day = _later_day(reader)
    if day is None:
        reader.at = start
        return None
    while more_exact := hours.hour(reader, hour):
        hour = more_exact
    return day, hour


def _later_today(reader: Reader) -> hours.Hour | None:
    """Read `tonight`, `this evening` or `today at 18h`."""
    if reader.takes(_TONIGHT):
        return hours.NIGHT
    if reader.takes(_TODAY):
        return hours.hour(reader, so_far=None)
    return None


def moment(reader: Reader, day: int, hour: hours.Hour | None) -> Span:
    """Return the time until that hour of that day. A day's night goes on past midnight."""
    if hour and hour.is_after_midnight:
        day += 1
    return times.on_day(reader, day, hour.minute if hour else times.MORNING)


def _later_day(reader: Reader) -> int | None:
    """Read `tomorrow`, a date or `next Friday`, and return that day's number in the campaign."""
    now = reader.state.clock
    today = words.day(now)
    if named := reader.takes(_NAMED_DAY):
        if named["number"]:
            last = words.day(now + limits.PASSAGE - DAY)
            return reader.within(named["number"], _("a day"), 1, last)
        return today + 2 if named["after"] else today + 1
    start = reader.at
    reader.keyword("at")
    day = dates.day(reader, coming=True)
    if day is not None:
        return day
    reader.at = start
    recurs = _kind_of_day(reader)
    if not recurs:
        return None
    reader.takes(_COMING)
    if recurs.every:  # `next week`
        return words.day(now + recurs.every)
    at = next(by_the_calendar(reader.state.calendar, recurs, after=now), None)
    if at is None:
        raise Refusal(_("The calendar has no such day to come."), _("`date` alone gives today's."))
    return words.day(at)


def _kind_of_day(reader: Reader) -> Recurrence | None:
    """Read `on the 15th`, `next Friday`, `at the full moon` or `la semaine prochaine`."""
    if day := calendar_words.day_of_the_month(reader):
        return Recurrence(is_monthly=True, day=day)
    is_next = bool(reader.takes(_NEXT))
    if not is_next:
        reader.takes(_BEFORE_A_DAY)
    if reader.takes(_WEEK):
        is_next = is_next or bool(reader.sees(_COMING))
        return _weeks(reader, 1).recurs if is_next else None
    if weekday := calendar_words.weekday(reader, may_be_short=True):
        return Recurrence(weekday=weekday)
    return calendar_words.moon(reader)
