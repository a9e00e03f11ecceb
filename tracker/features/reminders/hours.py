"""Reading the hour of a reminder: `at 6h`, `in the evening` or `le soir à 9h`.

To *take* words is to read them and move past them.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
"""

import re
from typing import NamedTuple

from events.base import HOUR
from tracker.i18n import _
from tracker.language import times
from tracker.language.reader import Reader

_NOON = 12 * HOUR
_DUSK = 18 * HOUR
_END_OF_THE_NIGHT = 5 * HOUR

# The hour that each part of the day stands for, unless the line gives another.
_PARTS_OF_THE_DAY = {
    "dawn|sunrise|daybreak|aubes?": 6 * HOUR,
    "mornings?|matins?": times.MORNING,
    "noon|midday|midis?": _NOON,
    "afternoons?|apr[èe]s[- ]midis?": 14 * HOUR,
    "dusk|sunset|nightfall|cr[ée]puscules?": _DUSK,
    "evenings?|soirs?": 20 * HOUR,
    "nights?|nuits?": 22 * HOUR,
    "midnight|minuit": 0,
}
ANY_PART_OF_THE_DAY = "|".join(_PARTS_OF_THE_DAY)
_PATTERNS = {
    re.compile(rf"(?:{spellings})(?![\w'-])", re.IGNORECASE): minute
    for spellings, minute in _PARTS_OF_THE_DAY.items()
}
# The `in the` of `in the evening`, or the `à l'` of `à l'aube`.
_BEFORE_A_PART = re.compile(r"(?:at|in\s+the|le|la|au|dans\s+la)\s+|(?:[aà]\s+)?l'", re.IGNORECASE)
# How an hour begins, after `at`.
_AN_HOUR = re.compile(r"[0-9]|(?:noon|midday|midi|midnight|minuit)\b", re.IGNORECASE)
# What can only be an hour, even with no `at`: `9h30`, `9 o'clock`, `21:00` or `9pm`.
_ONLY_AN_HOUR = re.compile(
    r"[0-9]{1,2}(?:h[0-9]{0,2}|\s(?:h|heures?|o'clock)|:[0-9]{2}(?:[ap]m)?|\s?[ap]\.?m\.?)(?!\w)",
    re.IGNORECASE,
)


class Hour(NamedTuple):
    """A time of day, as far as the line has said."""

    minute: int  # since midnight
    is_exact: bool  # or else it only stands for a part of the day
    is_after_midnight: bool = False  # `tonight at 2h` is tomorrow


NIGHT = Hour(22 * HOUR, is_exact=False)


def part_of_the_day(reader: Reader) -> Hour | None:
    """Take `morning` or `soir`, if that comes next."""
    for pattern, minute in _PATTERNS.items():
        if reader.takes(pattern):
            return Hour(minute, is_exact=False)
    return None


def hour(reader: Reader, so_far: Hour | None) -> Hour | None:
    """Take an hour if one comes next, and if it adds to what the line has said `so_far`.

    So `in the evening` may be followed by `at 9h`, but nothing may follow an exact hour.
    """
    if so_far and so_far.is_exact:
        return None
    start = reader.at
    # First try an exact hour: `at 9h`, or `9h30` alone. An `at` that ends the line is read as one
    # too, so that the missing hour is refused.
    if reader.keyword("at"):
        is_an_hour = reader.done or reader.sees(_AN_HOUR)
    else:
        is_an_hour = reader.sees(_ONLY_AN_HOUR)
    if is_an_hour:
        return _placed_in_its_part(reader, so_far, times.hour_of_day(reader))
    reader.at = start
    # Otherwise go back, and try a part of the day: `at dawn`, `in the evening` or `soir`.
    has_a_lead = reader.takes(_BEFORE_A_PART)
    may_be_the_text = not has_a_lead and reader.peek().istitle()  # as “Night market” is
    if not so_far and not may_be_the_text:
        part = part_of_the_day(reader)
        if part:
            return part
    reader.at = start
    return None


def _placed_in_its_part(reader: Reader, part: Hour | None, minute: int) -> Hour:
    """Place an hour in the part of the day that was named: in the evening, 9h is 21:00.

    After dusk, a small hour belongs to the next day. An afternoon hour in the morning is refused.
    """
    if not part:
        return Hour(minute, is_exact=True)
    if part.minute >= _DUSK and minute < _END_OF_THE_NIGHT:
        return Hour(minute, is_exact=True, is_after_midnight=True)  # `tonight at 2h`
    if part.minute > _NOON and minute < _NOON:
        return Hour(minute + 12 * HOUR, is_exact=True)  # `in the afternoon at 3h` is 15:00
    if part.minute < _NOON and minute > _NOON:
        raise reader.refuse(_("That hour is not in that part of the day."))
    return Hour(minute, is_exact=True)
