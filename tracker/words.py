"""Small things put into words: numbers, times and lists."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from events.base import DAY, HOUR
from events.calendar import Calendar
from replay.calendar import date_of, day_number
from tracker.i18n import NN_, _, ngettext

_PUNCTUATED = re.compile(r"""(?:[.!?…。！？][\s"'”’»)\]]*|[,;:])$""")
_calendar: ContextVar[Calendar | None] = ContextVar("calendar", default=None)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def hour(clock: int) -> str:
    return f"{clock % DAY // HOUR:02}:{clock % HOUR:02}"


def day(clock: int) -> int:
    return clock // DAY + 1


@contextmanager
def dated_by(calendar: Calendar | None) -> Iterator[None]:
    """Like the language, the calendar holds within the block and nowhere else."""
    token = _calendar.set(calendar)
    try:
        yield
    finally:
        _calendar.reset(token)


def date(clock: int) -> str:
    """day 12, or 29 Frost 311"""
    if not (calendar := _calendar.get()):
        return _("day {n}", n=day(clock))
    today = date_of(calendar, day(clock))
    if isinstance(called := day_number(calendar, today), int):
        called = f"{called} {calendar.months[today.month].name}"
    return f"{called} {number(today.year)}"


def short_date(clock: int) -> str:
    """day 12, or 29 Frost"""
    return date(clock).rpartition(" ")[0] if _calendar.get() else date(clock)


def when(clock: int) -> str:
    return f"{date(clock)}, {hour(clock)}"


def duration(minutes: int) -> str:
    """A length of time, as it is typed: 1d 6h, 1h30, 45m."""
    days, hours, rest = minutes // DAY, minutes % DAY // HOUR, minutes % HOUR
    parts = [_("{days}d", days=days)] if days else []
    if hours:
        parts.append(f"{hours}h{rest:02}" if rest else f"{hours}h")
    elif rest or not days:
        parts.append(_("{minutes}m", minutes=rest))
    return " ".join(parts)


def every(minutes: int) -> str:
    """French has one word for days, and another for hours and minutes."""
    if minutes == DAY:
        return _("every day")
    time = duration(minutes)
    return _("every {days}", days=time) if minutes >= DAY else _("every {time}", time=time)


def duration_in_full(minutes: int) -> str:
    """1 day and 6 hours"""
    units = (
        (NN_("{n} day", "{n} days"), minutes // DAY),
        (NN_("{n} hour", "{n} hours"), minutes % DAY // HOUR),
        (NN_("{n} minute", "{n} minutes"), minutes % HOUR),
    )
    return listing(ngettext(*forms, count) for forms, count in units if count)


def listing(items: Iterable[str], most: int = 8) -> str:
    """A, B and C. A long list is cut short."""
    items = list(items)
    if len(items) > most + 1:
        items[most:] = [_("{n} more", n=len(items) - most)]
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])


def choices(items: Iterable[str], most: int = 12) -> str:
    """A, B or C."""
    items = list(items)
    if len(items) > most + 1:
        return _(
            "{first} or {last}",
            first=", ".join(items[:most]),
            last=_("{n} more", n=len(items) - most),
        )
    if len(items) < 2:
        return "".join(items)
    return _("{first} or {last}", first=", ".join(items[:-1]), last=items[-1])


def labelled(label: str, text: str) -> str:
    """`label: text`, with the language's own spacing."""
    return _("{label}: {text}", label=label, text=text)


def annotated(text: str, *notes: str) -> str:
    """`text (a, b)`. Empty notes are left out."""
    return f"{text} ({', '.join(filter(None, notes))})" if any(notes) else text


def marked(text: str, secret: bool) -> str:
    """For the GM's eyes: what the players don't see says so."""
    mark = f"[{_('secret')}] "
    return mark + text.removeprefix(mark) if secret else text


def both_names(name: str, known_as: str | None) -> str:
    """For the GM's eyes: a name that the players don't know, and the one that they do."""
    if known_as is None:
        return name
    return _("{name} [secret name; to the players: {known}]", name=name, known=known_as)


def instead(truth: str, believed: str) -> str:
    return marked(_("{truth} (to the players: {believed})", truth=truth, believed=believed), True)


def clauses(parts: Iterable[str]) -> str:
    return _("; ").join(parts)


def dice_count(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count)


def stop(text: str) -> str:
    """End a sentence, unless the user's own words already do."""
    return text if _PUNCTUATED.search(text[-8:]) else f"{text}."
