"""Reading lengths of time (`1h30`), hours of the day (`10pm`) and moments (`tomorrow 8h`).

Every time is a number of minutes, and each may be typed in English or in French.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it.
`reader.sees` matches a pattern without moving. A `Span` is a length, or with `until`, a moment to
wait for.
"""

import re
from collections.abc import Callable
from fractions import Fraction

from events.base import DAY, HOUR
from replay.calendar import date_of, day_of, months_later
from tracker import limits, words
from tracker.engine.request import Span
from tracker.i18n import _
from tracker.language import amounts, dates
from tracker.language.reader import Reader
from tracker.refusal import Malformed, Refusal


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


MORNING = 8 * HOUR  # for a date that is given no hour
NOON = 12 * HOUR
_NO_SUCH_HOUR = -1  # below any true hour, so that `hour_of_day` refuses it
DURING = "for during pendant durant pour"  # words that may come before a length
_LONGEST = 20  # characters of a count that is taken, or of a word that a message quotes

# Lengths.

# A unit is known by its minutes. These two are only labels: their true lengths are the calendar's.
MONTH = 30 * DAY
WEEK = 7 * DAY
_UNITS = {
    MONTH: "months?|mois",
    WEEK: "weeks?|wks?|w|semaines?|sem",
    DAY: "days?|journ[ée]es?|jours?|d|j",
    HOUR: "hours?|hrs?|heures?|h",
    1: "minutes?|mins?|mn|m",
}
_END = r"(?![^\W0-9]|['-])"  # ends a unit, so that the m of `3 men` is not minutes
ANY_UNIT = f"(?:{'|'.join(_UNITS.values())}){_END}"
_IN_WORDS = "|".join(amounts.IN_WORDS)
# For each unit, the pattern of a count followed by that unit.
_PARTS = {
    unit: _pattern(
        rf"(?:(?P<sum>{amounts.SUM})\s+"  # `1d4+1 hours`
        rf"|(?P<word>{_IN_WORDS})\s+"  # `two hours`
        r"|(?P<number>[0-9]+(?:[.,][0-9]+)?)\s*)"  # `1.5h`
        rf"(?:{spellings}){_END}"
    )
    for unit, spellings in _UNITS.items()
}
# Lengths that have no count, with their minutes.
_SET_PHRASES = {
    _pattern(r"(?:une\s+)?demi[- ]?journ[ée]e\b|(?:a\s+)?half[- ](?:a[- ])?day\b"): 12 * HOUR,
    _pattern(r"trois\s+quarts\s+d'heure\b"): 45,
    _pattern(r"(?:une\s+)?demi[- ]?heure\b|half\s+an\s+hour\b"): 30,
    _pattern(r"un\s+quart\s+d'heure\b|a\s+quarter\s+of\s+an\s+hour\b"): 15,
}
_DAILY = _pattern(r"(?:daily|quotidiennement|par\s+jour)(?![\w'])")
EVERY = _pattern(r"(?:every|each|chaque|tou(?:s|tes)\s+les)(?![\w'])")
_AND_A_HALF = _pattern(r"(?:et\s+demie?|and\s+a\s+half)\b")
_QUARTER = _pattern(r"(?P<past>et\s+quart)\b|moins\s+(?:le\s+)?quart\b")  # past, or to, the hour
_AND_MORE = _pattern(r"(?:and|et)\s+(?=[0-9])")  # as in `1 day and 6 hours`
# The 30 of `1h30`: a whole number that has no unit of its own, and begins no sum.
_MINUTES_PAST = _pattern(rf"[0-9]+(?![\w.]|,[0-9]|\s*{ANY_UNIT}|\s*[+-]\s*[0-9])")
# `1d6h` may be a day and six hours, or a six-sided die of hours.
_DICE_OR_DAYS = _pattern(r"([0-9]+)d([0-9]+)(\w*)")
_COUNT_AND_WORD = _pattern(r"[0-9]+\s*(?P<word>[^\W\d]+)(?![0-9])\b")  # `3 leagues`

# Hours and days.

_NAMED_HOUR = _pattern(r"(?:(?P<noon>noon|midday|midi)|midnight|minuit)\b")
_MORNING = r"a\.?m\.?|(?:du|le|au)\s+mat(?:in)?|in\s+the\s+morning"
_AFTERNOON = r"p\.?m\.?|de\s+l'apr(?:[èe]s[- ]?midi|[èe]m)|in\s+the\s+afternoon"
_EVENING = r"(?:du|ce|le|au)\s+soir|in\s+the\s+evening|tonight"
_HALF_OF_DAY = _pattern(rf"(?:(?P<am>{_MORNING})|{_AFTERNOON}|(?P<night>{_EVENING}))(?![\w'])")
_CLOCK = _pattern(
    r"(?P<hours>[0-9]{1,2})"
    r"(?:\s?(?:heures?|h)(?P<after_h>[0-9]{2})?"  # `22h` or `22h30`
    r"|:(?P<after_colon>[0-9]{2})"  # `22:30`
    r"|\s?o'clock"
    r"|(?=\s*[ap]\.?m\b))"  # the 10 of `10pm`
    r"(?:(?![\w:])|(?=[ap]\.?m\b))"  # nothing is stuck to it, but for am or pm
)
# `on day 12`, `tomorrow morning`, `après-demain soir`.
_DAY = _pattern(
    r"(?:(?:on|le|au)\s+)?(?:(?:day|jour)\s*(?P<number>[0-9]+)|tomorrow|demain"
    r"|(?P<after>apr[èe]s[- ]demain|the\s+day\s+after\s+tomorrow))"
    r"(?:\s+(?:(?P<am>matin|morning)|(?P<night>soir|evening|night)))?(?![\w.])"
)


def length(reader: Reader, shortest: int = 0) -> int:
    """Take a length such as `8h`, `1h30`, `1.5h`, `1d 6h` or `1d4 hours`. Return its minutes."""
    parts = []
    for phrase, its_minutes in _SET_PHRASES.items():
        if reader.takes(phrase):
            parts.append(Fraction(its_minutes))
    if not parts:
        parts = _counted_parts(reader)
    if not parts:
        raise _not_a_length(reader)
    minutes = round(sum(parts))
    if minutes > limits.PASSAGE:
        raise too_long()
    if minutes < shortest:
        raise reader.refuse(_("That time must be at least one minute."))
    return minutes


def _counted_parts(reader: Reader) -> list[Fraction]:
    """Take counts of units, from the largest down, as in `1d 6h`. Return the minutes of each."""
    parts: list[Fraction] = []
    for unit in _UNITS:
        start = reader.at
        if parts:
            reader.takes(_AND_MORE)
        count = _count(reader, unit)
        if count is None:
            reader.at = start
        elif unit == MONTH:
            parts.append(_months(reader, count))
        else:
            unit_minutes = minutes_in(reader, unit)
            parts.append(count * unit_minutes)
            tail = _minutes_after_a_unit(reader, unit_minutes)
            if tail is not None:  # no smaller unit may follow `1h30` or `1 day and a half`
                parts.append(tail)
                break
    return parts


def minutes_in(reader: Reader, unit: int) -> int:
    """Return a unit's length. A week has as many days as the campaign's calendar gives it."""
    calendar = reader.state.calendar
    if unit == WEEK and calendar and calendar.weekdays:
        return len(calendar.weekdays) * DAY
    return unit


def _months(reader: Reader, count: Fraction) -> Fraction:
    """Return the minutes from today to the same day of the month, `count` months on."""
    calendar = reader.state.calendar
    today = words.day(reader.state.clock)
    if not calendar or count.denominator != 1:
        message = _("Only a calendar gives a month its length, and only a whole one.")
        raise Refusal(message, _("Give it in days, such as `30d`."))
    if count > limits.PASSAGE // DAY:
        raise too_long()
    later = months_later(calendar, date_of(calendar, today), int(count))
    return Fraction((day_of(calendar, later) - today) * DAY)


def _count(reader: Reader, unit: int) -> Fraction | None:
    """Take a count of that unit if one comes next, rolling any dice in it, and return the count."""
    found = reader.sees(_PARTS[unit])
    if not found or _is_dice(reader, found):
        return None
    typed_sum = found["sum"] or ""
    if re.fullmatch(r"[0-9]+-[0-9]+", typed_sum):
        message = _("“{typed}” could be a range, or a subtraction.", typed=typed_sum[:_LONGEST])
        raise Refusal(message, _("Give one number, or dice such as 1d4."))
    reader.move_to(found.end())
    if found["word"]:
        return Fraction(amounts.IN_WORDS[found["word"].lower()])
    is_one_number = not re.search("[d+-]", typed_sum)
    if is_one_number and len(found[0]) > _LONGEST:
        raise too_long()
    if found["number"]:
        return Fraction(found["number"].replace(",", "."))
    highest = 10 * limits.PASSAGE  # a loose bound: `length` checks the total, in plainer words
    return Fraction(amounts.worked_out(reader, typed_sum, _("a length of time"), 0, highest))


def _is_dice(reader: Reader, found: re.Match[str]) -> bool:
    """Is what looks like a count of days the start of some dice, as in `3d6 minutes`?"""
    next_character = reader.plain[found.end() : found.end() + 1]
    return found[0].endswith(("d", "D")) and next_character.isdigit()


def _minutes_after_a_unit(reader: Reader, unit: int) -> Fraction | None:
    """Take what may follow a unit, such as the 30 of `1h30` or `and a half`. Return its minutes."""
    if reader.takes(_AND_A_HALF):
        return Fraction(unit, 2)
    if unit != HOUR:
        return None
    if quarter := reader.takes(_QUARTER):
        return Fraction(15 if quarter["past"] else -15)
    minutes = _minutes_past(reader)
    return None if minutes is None else Fraction(minutes)


def _minutes_past(reader: Reader) -> int | None:
    """Take the 30 of `1h30` or `1 h 30`. In `1h 30 wolves`, it is in doubt, and so is refused."""
    found = reader.sees(_MINUTES_PAST)
    if not found:
        return None
    digits = found[0]
    before = reader.plain[: reader.at]
    if before[-1].isspace():  # `1h 30`, where the number may not be minutes at all
        could_be_minutes = len(digits) == 2 and int(digits) < HOUR and not reader.after_comma
        if not could_be_minutes:  # `1h 3 wolves`, `1h 75 wolves` or `1h, 30 wolves`
            return None
        start = reader.at
        reader.move_to(found.end())
        # They are surely minutes at the line's end, in `1 h 30`, and in `8h 30 pm`.
        is_sure = reader.done or before.lower().endswith(" h ") or reader.sees(_HALF_OF_DAY)
        if not is_sure:
            reader.at = start
            raise Refusal(
                _("“{typed}” could be minutes, or the start of the text.", typed=digits),
                _("Write it like 1h30, or put a colon before the text."),
            )
    reader.move_to(found.end())
    return reader.within(digits, _("a number of minutes"), 0, HOUR - 1)


def too_long() -> Refusal:
    return Malformed(_("One line covers at most ten years."), _("Split it into several lines."))


def _not_a_length(reader: Reader) -> Refusal:
    """Return the refusal that best says why what comes next is no length of time."""
    hint = _("Write it like 8h, 90m, 1h30, 1d 6h or 1d4 hours.")
    if reader.sees(_pattern("-")):
        return Malformed(_("Time can't be negative."), _("`undo` or `fix` changes the past."))
    if doubtful := reader.sees(_DICE_OR_DAYS):
        first, second, unit = doubtful.groups()
        if unit and len(doubtful[0]) < _LONGEST:
            as_days = f"{first}d {second}{unit}"
            as_dice = f"{first}d{second} {unit}"
            return Malformed(
                _("“{typed}” could be dice, or days and more.", typed=doubtful[0]),
                _("Type `{days}` for days, or `{dice}` for dice.", days=as_days, dice=as_dice),
            )
    if unknown := reader.sees(_COUNT_AND_WORD):
        return Malformed(_("“{typed}” is no unit of time.", typed=unknown["word"][:_LONGEST]), hint)
    if amounts.at_amount(reader):
        return Malformed(_("“{typed}” has no unit.", typed=reader.peek()[:_LONGEST]), hint)
    return reader.wanted(_("a length of time"), hint=hint)


def hour_of_day(reader: Reader) -> int:
    """Take `22:00`, `22h`, `10pm`, `10h du soir` or `noon`, and return minutes since midnight."""
    start = reader.at
    if named := reader.takes(_NAMED_HOUR):
        on_the_hour = NOON if named["noon"] else 0
        return on_the_hour + 30 if reader.takes(_AND_A_HALF) else on_the_hour
    if clock := reader.takes(_CLOCK):
        hours = int(clock["hours"])
        typed_minutes = clock["after_h"] or clock["after_colon"]
        minutes = (
            int(typed_minutes) if typed_minutes else int(_minutes_after_a_unit(reader, HOUR) or 0)
        )
        if half := reader.takes(_HALF_OF_DAY):
            hours = _out_of_24(hours, half)
        since_midnight = hours * HOUR + minutes
        if minutes < HOUR and 0 <= since_midnight <= DAY:
            return since_midnight % DAY
    reader.at = start
    raise reader.wanted(_("an hour of the day"), hint=_("Write it like 22:00, 22h or 10pm."))


def hours_of_day(
    reader: Reader, at_their_end: Callable[[], object], too_many: str
) -> tuple[int, ...]:
    """Take a list of hours, such as `7h 13h and 20h`, and return them sorted.

    The list stops where `at_their_end` says so, or with the line. `too_many` is the message for
    more hours than a day may have.
    """
    hours = set[int]()
    while not at_their_end():
        if hours and reader.done:
            break
        reader.filler("and et")
        reader.filler("at a")
        hours.add(hour_of_day(reader))
    if len(hours) > limits.MEALS_A_DAY:
        raise reader.refuse(_(too_many, n=limits.MEALS_A_DAY))
    return tuple(sorted(hours))


def _out_of_24(hours: int, half: re.Match[str]) -> int:
    """Convert an hour in that half of the day: 10pm gives 22, and 20am gives `_NO_SUCH_HOUR`."""
    if half["am"]:
        return hours % 12 if hours <= 12 else _NO_SUCH_HOUR
    if hours == 12 and half["night"]:  # `12h du soir` is midnight, though `12pm` is noon
        return 24
    if hours == 0:  # `0pm`
        return _NO_SUCH_HOUR
    return hours if hours >= 12 else hours + 12


def at_period(reader: Reader) -> bool:
    """Does a period come next, such as `every 2d` or `daily`?"""
    return bool(reader.sees(EVERY) or reader.sees(_DAILY))


def period(reader: Reader) -> int | None:
    """Take `every 2d`, `each day` or `toutes les 12h`, if that comes next. Return its minutes."""
    reader.expect(lambda: [_("every")])
    if reader.takes(_DAILY):
        return DAY
    if not reader.takes(EVERY):
        return None
    for unit, spellings in _UNITS.items():
        if unit != MONTH and reader.takes(_pattern(f"(?:{spellings}){_END}")):
            return minutes_in(reader, unit)
    if reader.sees(_PARTS[MONTH]) or reader.sees(_pattern(_UNITS[MONTH] + _END)):
        raise Refusal(_("Months are not all as long."), _("Give it in days, such as `30d`."))
    return length(reader, shortest=1)


def at_time(reader: Reader) -> bool:
    """Does a length or a moment come next?"""
    patterns = (*_PARTS.values(), *_SET_PHRASES, _NAMED_HOUR, _DAY)
    return bool(reader.sees_keyword("until")) or any(map(reader.sees, patterns))


def span(reader: Reader, keyword: str = "until", shortest: int = 0) -> Span:
    """Take a length (`8h`), or a moment after that keyword (`until 22:00`).

    What can only be a moment, such as `noon`, needs no keyword.
    """
    if reader.keyword(keyword) or _at_moment(reader):
        return _moment(reader)
    reader.filler(f"{DURING} in dans de")
    minutes = length(reader, shortest)
    is_whole_days = minutes > 0 and minutes % DAY == 0
    if is_whole_days and keyword == "at" and reader.keyword("at"):  # `in 3 days at 8h`
        return Span(hour_of_day(reader), until=True, day=words.day(reader.state.clock + minutes))
    return Span(minutes)


def _at_moment(reader: Reader) -> bool:
    """Can what comes next only be a moment? `10pm` can, but `10h` may be a length."""
    if reader.sees(_DAY) or reader.sees(_NAMED_HOUR):
        return True
    start = reader.at
    is_a_date = dates.day(reader, coming=True) is not None
    is_a_moment = is_a_date or bool(reader.takes(_CLOCK) and reader.sees(_HALF_OF_DAY))
    reader.at = start
    return is_a_moment


def _moment(reader: Reader) -> Span:
    """Take a date and any hour; or else an hour, with any day such as `tomorrow` on either side."""
    day = dates.day(reader, coming=True)  # with no year, the next time that the date comes round
    if day is not None:
        has_hour = reader.keyword("at") or reader.sees(_CLOCK) or reader.sees(_NAMED_HOUR)
        return on_day(reader, day, hour_of_day(reader) if has_hour else MORNING)
    named_day = reader.takes(_DAY)
    if named_day:
        reader.keyword("at")
    hour = hour_of_day(reader)
    named_day = named_day or reader.takes(_DAY)
    if not named_day:
        return Span(hour, until=True)
    day = _number_of(reader, named_day)
    return on_day(reader, day, _in_that_part_of_the_day(reader, hour, named_day))


def _number_of(reader: Reader, named_day: re.Match[str]) -> int:
    """Return the campaign's day for `day 12`, `tomorrow` or `the day after tomorrow`."""
    now = reader.state.clock
    if named_day["number"]:
        furthest = words.day(now + limits.PASSAGE - DAY)
        return reader.within(named_day["number"], _("a day"), 1, furthest)
    return words.day(now) + (2 if named_day["after"] else 1)


def _in_that_part_of_the_day(reader: Reader, hour: int, named_day: re.Match[str]) -> int:
    """Return 20:00 for `tomorrow evening 8h`. Refuse `tomorrow morning 20h`."""
    is_too_early = bool(named_day["night"]) and hour < NOON
    is_too_late = bool(named_day["am"]) and hour >= NOON
    # An hour up to 4:00 is not moved to the afternoon: `tomorrow night 2h` is refused below.
    if is_too_early and hour > 4 * HOUR:
        return hour + 12 * HOUR
    if is_too_early or is_too_late:
        raise reader.refuse(_("That hour is not in that part of the day."))
    return hour


def on_day(reader: Reader, day: int, hour: int) -> Span:
    """Return the time until that minute of that day. Refuse one that is past, or too far off."""
    now = reader.state.clock
    moment = (day - 1) * DAY + hour  # days are counted from 1
    if moment - now > limits.PASSAGE:
        raise too_long()
    if moment <= now:
        raise Refusal(
            _("That moment is past: it is {when}.", when=words.when(now)),
            _("`undo` or `fix` changes the past."),
        )
    return Span(hour, until=True, day=day)
