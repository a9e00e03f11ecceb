"""Reading values out of a parsed TOML or JSON file, with a clear refusal for each mistake.

A refusal names the file, the key and what was expected, as in “winter.toml, `gauges.cold.start`:
expected a whole number”.

`bare` drops case and accents, and `near` lists those that a typo may mean.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from attrs import Factory, define

from events.base import DAY, HOUR
from replay.spelling import bare
from tracker import limits, words
from tracker.i18n import N_, _
from tracker.language.reader import short
from tracker.refusal import Refusal
from tracker.text import clean, near

T = TypeVar("T")

_KINDS: dict[type, str] = {
    str: N_("some text"),
    int: N_("a whole number"),
    float: N_("a number"),
    bool: N_("true or false"),
    list: N_("a list"),
    dict: N_("a table of keys"),
}
# `12` or `-29.5`. The group is the decimal part.
_QUOTED_NUMBER = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,20})?")
# Weeks, days, hours and minutes, each optional: `1w 2d`, `1.5h`, `90m` or `1h30`.
# Minutes need no unit if they are two digits just after the `h`.
_DURATION = re.compile(
    r"(?:([0-9]{1,3}) ?w)? ?(?:([0-9]{1,4}) ?[dj])? ?"
    r"(?:([0-9]{1,5}(?:\.[0-9]+)?) ?h)? ?(?:([0-9]{1,7}) ?(?:min|m|(?<=h[0-9][0-9])))?"
)


def mistake(file: str, where: str, expected: str, way_out: str = "") -> Refusal:
    """Make the refusal for a mistake in a file. `where` is a key or a row, and may be empty."""
    place = ", ".join(part for part in (file, where) if part)
    message = words.labelled(place, _("expected {what}", what=expected))
    hint = _("Nothing was changed.")
    if way_out:
        hint = f"{way_out} {hint}"
    return Refusal(f"{message}.", hint)


def _unquoted(text: str) -> int | float | str | None:
    """Return the number that a text such as "12" holds, None if it is empty, or else the text."""
    found = _QUOTED_NUMBER.fullmatch(text)
    if not found:
        return text or None
    return float(text) if found[1] else int(text)


def _minutes_in(text: str) -> int | None:
    """Read a length of time such as `8h`, `1d 6h` or `6:30`, if it is one."""
    found = _DURATION.fullmatch(bare(text).replace(":", "h"))
    if not found or not any(found.groups()):
        return None
    counts_and_units = zip(found.groups(), (7 * DAY, DAY, HOUR, 1), strict=True)
    return round(sum(float(count) * unit for count, unit in counts_and_units if count))


@define
class Keys:
    """One table of keys in a file, such as `[gauges.cold]`, with a checked reader for each type.

    It remembers which keys were asked for, so that `check_no_other` can refuse the rest.
    """

    file: str  # its name, for messages
    path: str  # the keys that lead here, such as "gauges.cold."
    values: Mapping[str, Any]
    quotes_numbers: bool = False  # "12" may stand for 12, as in another program's export
    _asked_for: list[str] = Factory(list)

    def wrong(self, key: str, expected: str) -> Refusal:
        """Make the refusal for a mistake in that key."""
        return mistake(self.file, f"`{self.path}{short(key)}`", expected)

    def maybe(self, key: str, kind: type[T]) -> T | None:
        """Read a value of that type, or None if the key is missing. An int passes as a float."""
        self._asked_for.append(key)
        value = self.values.get(key)
        if self.quotes_numbers and kind in (int, float) and isinstance(value, str):
            value = _unquoted(value)
        if kind is float and type(value) is int and abs(value) < 1e15:  # so it stays exact
            value = float(value)
        if value is not None and type(value) is not kind:
            raise self.wrong(key, _(_KINDS[kind]))
        return value

    def get(self, key: str, kind: type[T]) -> T:
        """Read a value of that type, which must be there."""
        value = self.maybe(key, kind)
        if value is None:
            raise self.wrong(key, _(_KINDS[kind]))
        return value

    def number(self, key: str, lowest: int, highest: int, default: int | None = None) -> int:
        """Read a whole number within those bounds. With no `default`, it must be there."""
        value = self.maybe(key, int)
        if value is None:
            value = default
        if value is None or not lowest <= value <= highest:
            expected = N_("a whole number from {lowest} to {highest}")
            raise self.wrong(key, _(expected, lowest=lowest, highest=highest))
        return value

    def name(self, key: str) -> str:
        """Read a short text, which must be there."""
        return self.as_name(key, self.get(key, str))

    def as_name(self, key: str, text: str) -> str:
        """Tidy a text that came from that key, and refuse it if it is empty or too long."""
        name = " ".join(clean(text).split())
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise self.wrong(key, _("a name of at most {n} characters", n=limits.NAME_LENGTH))
        return name

    def choice(self, key: str, choices: Sequence[T], default: T | None = None) -> T:
        """Read one of the choices, ignoring case and accents. `true` is "on", `false` is "off"."""
        self._asked_for.append(key)
        value = self.values.get(key, default)
        if isinstance(value, bool):
            value = "on" if value else "off"
        for choice in choices:
            if bare(str(choice)) == bare(str(value)):
                return choice
        raise self.wrong(key, words.choices(f'"{choice}"' for choice in choices))

    def minutes(self, key: str, shortest: int = 1) -> int:
        """Read a length of time, such as "8h", as a number of minutes."""
        self._asked_for.append(key)
        minutes = _minutes_in(str(self.values.get(key)))
        if minutes is None or not shortest <= minutes <= limits.PASSAGE:
            raise self.wrong(key, _('a time such as "8h", "90m" or "2d"'))
        return minutes

    def part(self, key: str) -> "Keys":
        """Read the table under that key. If it is missing, it is an empty one."""
        return self._under(short(key), self.maybe(key, dict) or {})

    def listed(self, key: str, most: int = 1_000) -> "Keys":
        """Read a list, as a table whose keys are its positions: "1", "2" and so on."""
        items = self.maybe(key, list) or []
        if len(items) > most:
            raise self.wrong(key, _("a list of at most {n}", n=most))
        return self._under(key, {str(n): item for n, item in enumerate(items, 1)})

    def _under(self, key: str, values: Mapping[str, Any]) -> "Keys":
        return Keys(self.file, f"{self.path}{key}.", values, self.quotes_numbers)

    def parts(self, key: str, most: int = 1_000) -> "list[Keys]":
        """Read a list of tables."""
        items = self.listed(key, most)
        return [items.part(position) for position in items]

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def check_no_other(self, *others: str) -> None:
        """Refuse any key that has not been asked for and is not among `others`."""
        known = list(dict.fromkeys([*self._asked_for, *others]))
        for key in self.values.keys() - known:
            likely = words.choices(near(key, known) or known, most=20)
            raise self.wrong(key, _("another key: {keys}", keys=likely))
