"""Walking a file's keys, so that any mistake names the file, the key and what was expected."""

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
    str: N_("some text"), int: N_("a whole number"), float: N_("a number"),
    bool: N_("true or false"), list: N_("a list"), dict: N_("a table of keys"),
}  # fmt: skip
_QUOTED_NUMBER = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,20})?")
_DURATION = re.compile(
    r"(?:([0-9]{1,3}) ?w)? ?(?:([0-9]{1,4}) ?[dj])? ?"
    r"(?:([0-9]{1,5}(?:\.[0-9]+)?) ?h)? ?(?:([0-9]{1,7}) ?(?:min|m|(?<=h[0-9][0-9])))?"
)


def mistake(file: str, where: str, expected: str, way_out: str = "") -> Refusal:
    what = _("expected {what}", what=expected)
    message = words.labelled(", ".join(filter(None, (file, where))), what)
    return Refusal(f"{message}.", " ".join(filter(None, (way_out, _("Nothing was changed.")))))


@define
class Keys:
    file: str
    path: str
    values: Mapping[str, Any]
    quotes_numbers: bool = False  # as another program's export may
    _taken: list[str] = Factory(list)

    def wrong(self, key: str, expected: str) -> Refusal:
        return mistake(self.file, f"`{self.path}{short(key)}`", expected)

    def maybe(self, key: str, kind: type[T]) -> T | None:
        self._taken.append(key)
        value = self.values.get(key)
        if self.quotes_numbers and kind in (int, float) and isinstance(value, str):
            quoted = _QUOTED_NUMBER.fullmatch(value)
            value = (float if quoted[1] else int)(value) if quoted else value or None
        if kind is float and type(value) is int and abs(value) < 1e15:
            value = float(value)
        if value is not None and type(value) is not kind:
            raise self.wrong(key, _(_KINDS[kind]))
        return value

    def get(self, key: str, kind: type[T]) -> T:
        if (value := self.maybe(key, kind)) is None:
            raise self.wrong(key, _(_KINDS[kind]))
        return value

    def number(self, key: str, lowest: int, highest: int, default: int | None = None) -> int:
        value = self.maybe(key, int)
        value = default if value is None else value
        if value is None or not lowest <= value <= highest:
            expected = N_("a whole number from {lowest} to {highest}")
            raise self.wrong(key, _(expected, lowest=lowest, highest=highest))
        return value

    def name(self, key: str) -> str:
        return self.as_name(key, self.get(key, str))

    def as_name(self, key: str, text: str) -> str:
        name = " ".join(clean(text).split())
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise self.wrong(key, _("a name of at most {n} characters", n=limits.NAME_LENGTH))
        return name

    def choice(self, key: str, choices: Sequence[T], default: T | None = None) -> T:
        self._taken.append(key)
        value = self.values.get(key, default)
        if isinstance(value, bool):
            value = "on" if value else "off"
        for choice in choices:
            if bare(str(choice)) == bare(str(value)):
                return choice
        raise self.wrong(key, words.choices(f'"{choice}"' for choice in choices))

    def minutes(self, key: str, shortest: int = 1) -> int:
        self._taken.append(key)
        found = _DURATION.fullmatch(bare(str(self.values.get(key))).replace(":", "h"))
        parts = zip(found.groups() if found else (), (7 * DAY, DAY, HOUR, 1), strict=False)
        given = [float(count) * unit for count, unit in parts if count]
        minutes = round(sum(given)) if given else -1
        if not shortest <= minutes <= limits.PASSAGE:
            raise self.wrong(key, _('a time such as "8h", "90m" or "2d"'))
        return minutes

    def part(self, key: str) -> "Keys":
        return self._under(short(key), self.maybe(key, dict) or {})

    def listed(self, key: str, most: int = 1_000) -> "Keys":
        """A list, as keys that count from 1."""
        items = self.maybe(key, list) or []
        if len(items) > most:
            raise self.wrong(key, _("a list of at most {n}", n=most))
        return self._under(key, {str(n): item for n, item in enumerate(items, 1)})

    def _under(self, key: str, values: Mapping[str, Any]) -> "Keys":
        return Keys(self.file, f"{self.path}{key}.", values, self.quotes_numbers)

    def parts(self, key: str, most: int = 1_000) -> "list[Keys]":
        items = self.listed(key, most)
        return [items.part(n) for n in items]

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def __iter__(self) -> Iterator[str]:
        return iter(self.values)

    def check_no_other(self, *others: str) -> None:
        known = list(dict.fromkeys([*self._taken, *others]))
        for key in self.values.keys() - known:
            likely = words.choices(near(key, known) or known, 20)
            raise self.wrong(key, _("another key: {keys}", keys=likely))
