"""Reading lengths of time and hours of the day."""

import re

from events.base import DAY, HOUR
from tracker import limits
from tracker.commands.reader import Reader
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules.requests import Span


def _unit(spellings: str, tail: str = "") -> re.Pattern[str]:
    return re.compile(rf"([0-9]+)\s*(?:{spellings})(?![^\W0-9]|['-]){tail}", re.IGNORECASE)


_DAYS = _unit("days?|jours?|d|j")
_HOURS = _unit("hours?|heures?|h", r"(?:([0-9]+)(?![\w.]))?")
_MINUTES = _unit("minutes?|mins?|mn|m")
_HOUR_OF_DAY = re.compile(r"([0-9]{1,2})(?:\s?h([0-9]{2})?|:([0-9]{2}))(?![\w:])", re.IGNORECASE)


def length(reader: Reader, shortest: int = 0) -> int:
    """8h, 90m, 1h30, 3d or 1d 6h, in minutes."""
    parts = []
    if days := reader.takes(_DAYS):
        parts.append((days[1], DAY))
    if hours := reader.takes(_HOURS):
        parts += [(hours[1], HOUR), (hours[2] or "0", 1)]
    if not (hours and hours[2]) and (rest := reader.takes(_MINUTES)):
        parts.append((rest[1], 1))
    if not parts:
        raise _not_a_length(reader)
    minutes = sum(int(digits.lstrip("0")[:20] or 0) * unit for digits, unit in parts)
    if minutes > limits.PASSAGE:
        raise Refusal(_("One line covers at most ten years."), _("Split it into several lines."))
    if minutes < shortest:
        raise reader.refuse(_("That time must be at least one minute."))
    return minutes


def _not_a_length(reader: Reader) -> Refusal:
    hint = _("Write it like 8h, 90m, 1h30 or 1d 6h.")
    if reader.sees(re.compile("-")):
        return Refusal(_("Time can't be negative."), _("`undo` or `fix` changes the past."))
    if reader.at_number:
        return Refusal(_("“{typed}” has no unit.", typed=reader.peek()[:20]), hint)
    return Refusal(reader.wanted(_("a length of time")).message, hint)


def hour_of_day(reader: Reader) -> int:
    """22:00 or 22h, in minutes since midnight."""
    match = reader.sees(_HOUR_OF_DAY)
    hours, minutes = (int(match[1]), int(match[2] or match[3] or 0)) if match else (0, 0)
    if not match or minutes >= HOUR or hours * HOUR + minutes > DAY:
        raise Refusal(
            reader.wanted(_("an hour of the day")).message, _("Write it like 22:00 or 22h.")
        )
    reader.move_to(match.end())
    return (hours * HOUR + minutes) % DAY


def span(reader: Reader, keyword: str = "until", shortest: int = 0) -> Span:
    if reader.keyword(keyword):
        return Span(hour_of_day(reader), until=True)
    return Span(length(reader, shortest))
