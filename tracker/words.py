"""Small things put into words, in the present language: numbers, times and lists.

A `clock` is a moment of game time, in minutes since the midnight that begins day 1.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from events.base import DAY, HOUR
from events.calendar import Calendar
from replay.calendar import date_of, day_number
from tracker.i18n import NN_, _, ngettext

# The end of a text that needs no full stop: `Run!`, `“Run.”` or `as follows:`.
_PUNCTUATED = re.compile(r"""(?:[.!?…。！？][\s"'”’»)\]]*|[,;:])$""")
_calendar: ContextVar[Calendar | None] = ContextVar("calendar", default=None)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def number(value: int) -> str:
    """Write a number, with a true minus sign if it is negative."""
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def hour(clock: int) -> str:
    """Write the time of day: `08:30`."""
    return f"{clock % DAY // HOUR:02}:{clock % HOUR:02}"


def day(clock: int) -> int:
    """Return the number of the day, counted from 1."""
    return clock // DAY + 1


@contextmanager
def dated_by(calendar: Calendar | None) -> Iterator[None]:
    """Within the block, write dates by that calendar. With none, days are only numbered."""
    token = _calendar.set(calendar)
    try:
        yield
    finally:
        _calendar.reset(token)


def date(clock: int) -> str:
    """Write a date: `29 Frost 311`, or `day 12` if there is no calendar."""
    calendar = _calendar.get()
    if not calendar:
        return _("day {n}", n=day(clock))
    today = date_of(calendar, day(clock))
    number_or_name = day_number(calendar, today)
    year = number(today.year)
    if isinstance(number_or_name, str):  # a leap day with a name of its own
        return f"{number_or_name} {year}"
    return f"{number_or_name} {calendar.months[today.month].name} {year}"


def short_date(clock: int) -> str:
    """Write a date without its year: `29 Frost`, or `day 12` if there is no calendar."""
    if not _calendar.get():
        return date(clock)
    day_and_month, _space, _year = date(clock).rpartition(" ")
    return day_and_month


def when(clock: int) -> str:
    """Write a date and its time: `day 12, 08:30`."""
    return f"{date(clock)}, {hour(clock)}"


def duration(minutes: int) -> str:
    """Write a length of time as it is typed: `1d 6h`, `1h30`, `45m`."""
    days, within_the_day = divmod(minutes, DAY)
    hours, rest = divmod(within_the_day, HOUR)
    parts = [_("{days}d", days=days)] if days else []
    if hours:
        parts.append(f"{hours}h{rest:02}" if rest else f"{hours}h")
    elif rest or not days:
        parts.append(_("{minutes}m", minutes=rest))
    return " ".join(parts)


def unbroken(text: str) -> str:
    """Keep each duration in a text, such as `1d 6h`, on one line of a page."""
    return re.sub(r"(?<=[0-9][dj]) (?=[0-9]+[hm])", "\N{NO-BREAK SPACE}", text)


def every(minutes: int) -> str:
    """Write how often something happens: `every day`, `every 2d`, `every 12h`.

    The last two are separate messages, since French has one word for days and another for hours.
    """
    if minutes == DAY:
        return _("every day")
    time = duration(minutes)
    return _("every {days}", days=time) if minutes >= DAY else _("every {time}", time=time)


def duration_in_full(minutes: int) -> str:
    """Write a length of time in words: `1 day and 6 hours`."""
    units = (
        (NN_("{n} day", "{n} days"), minutes // DAY),
        (NN_("{n} hour", "{n} hours"), minutes % DAY // HOUR),
        (NN_("{n} minute", "{n} minutes"), minutes % HOUR),
    )
    return listing(ngettext(*forms, count) for forms, count in units if count)


def listing(items: Iterable[str], most: int = 8) -> str:
    """Write `A, B and C`. A long list stops after `most` items, and says how many more it has."""
    items = list(items)
    if len(items) > most + 1:  # "1 more" would take as much room as the item itself
        items[most:] = [_("{n} more", n=len(items) - most)]
    if len(items) < 2:
        return "".join(items)
    return _("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])


def choices(items: Iterable[str], most: int = 12) -> str:
    """Write `A, B or C`. A long list stops after `most` items, and says how many more it has."""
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
    """Write `text (a, b)`. Empty notes are left out."""
    given = [note for note in notes if note]
    if not given:
        return text
    return f"{text} ({', '.join(given)})"


def marked(text: str, secret: bool) -> str:
    """Put `[secret]` before a text that the players don't see, unless it is there already."""
    if not secret:
        return text
    word = _("secret")
    mark = f"[{word}] "
    return mark + text.removeprefix(mark)


def both_names(name: str, known_as: str | None) -> str:
    """Write a character's true name for the GM, with the other that the players know, if any."""
    if known_as is None:
        return name
    return _("{name} [secret name; to the players: {known}]", name=name, known=known_as)


def unmarked(text: str) -> list[tuple[str, str | None]]:
    """Split a text at what `marked` and `both_names` put in it, for a page that draws a mark there.

    Each piece comes with the words of the mark that follows it: "" for a plain `[secret]`, and None
    for the last piece, which no mark follows. So "Ana [secret] falls" gives
    `[("Ana ", ""), ("falls", None)]`.
    """
    if "[" not in text:
        return [(text, None)]
    # Word a mark round a stand-in name, to learn how this language opens and closes one. In
    # English, `opening` is "[secret name; to the players: " and `closing` is "]".
    opening, _slot, closing = both_names("", "\0").lstrip().partition("\0")
    plain_mark = marked("", secret=True)
    a_mark = f"{re.escape(plain_mark)}|{re.escape(opening)}(.*?){re.escape(closing)}"
    pieces: list[tuple[str, str | None]] = []
    start = 0
    for found in re.finditer(a_mark, text):
        known_as = _("to the players: {known}", known=found[1]) if found[1] else ""
        pieces.append((text[start : found.start()], known_as))
        start = found.end()
    return [*pieces, (text[start:], None)]


def instead(truth: str, believed: str) -> str:
    """Write a true value for the GM, with the one that the players believe in its place."""
    both = _("{truth} (to the players: {believed})", truth=truth, believed=believed)
    return marked(both, secret=True)


def clauses(parts: Iterable[str]) -> str:
    """Join the parts with semicolons, in the language's own spacing."""
    return _("; ").join(parts)


def dice_count(count: int) -> str:
    return ngettext("{n} die", "{n} dice", count)


def stop(text: str) -> str:
    """End a sentence, unless the user's own words already do."""
    ending = text[-8:]  # enough for a stop and its closing quotes, and quick on a long text
    return text if _PUNCTUATED.search(ending) else f"{text}."
