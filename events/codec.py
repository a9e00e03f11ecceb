"""Frozen classes to stored rows and back, strictly.

A row is a stable name, a version and a JSON payload. No Python path is ever stored, so classes
can move. When a class changes shape, its version goes up and one upcast converts the step.
"""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from cattrs.errors import ForbiddenExtraKeysError
from orjson import dumps, loads

from events.strict import C, converter

T = TypeVar("T")
Row = tuple[str, int, str]
Upcast = Callable[[dict[str, Any]], dict[str, Any]]


class Unreadable(Exception):
    """A stored row is not what its name and version promise."""


class Codec(Generic[T]):
    """The classes of one family, each under its stored name."""

    def __init__(self) -> None:
        self.classes: dict[str, type[T]] = {}
        self._labels: dict[type, tuple[str, int]] = {}
        self._upcasts: dict[tuple[str, int], Upcast] = {}
        self._readers: dict[str, dict[int, Callable[[Any, Any], T]]] = {}

    def stored(self, name: str, version: int = 1) -> Callable[[C], C]:
        """Class decorator: give a class the name that it keeps in every file."""

        def register(cls: C) -> C:
            self.classes[name], self._readers[name] = cls, {}
            self._labels[cls] = name, version
            return cls

        return register

    def upcast(self, name: str, version: int) -> Callable[[Upcast], Upcast]:
        """Function decorator: turn a payload of `version` into one of the next version."""

        def register(step: Upcast) -> Upcast:
            self._upcasts[name, version] = step
            return step

        return register

    def encode(self, value: T) -> Row:
        """Every field is written, defaults too: otherwise a new default would rewrite old rows."""
        name, version = self._labels[type(value)]
        return name, version, dumps(value, default=vars).decode()

    def decode(self, rows: Iterable[Row]) -> list[T]:
        values, readers = [], self._readers
        try:
            for name, version, payload in rows:
                read = readers[name].get(version) or self._reader(name, version)
                values.append(read(loads(payload), None))
        except (AttributeError, ForbiddenExtraKeysError, KeyError, TypeError, ValueError) as error:
            raise Unreadable(f"{name} v{version}: {error}") from error
        return values

    def _reader(self, name: str, version: int) -> Callable[[Any, Any], T]:
        cls = self.classes[name]
        read: Callable[[Any, Any], T] = converter.get_structure_hook(cls)
        if version != self._labels[cls][1]:
            step, read_next = self._upcasts[name, version], self._reader(name, version + 1)
            read = lambda payload, kind: read_next(step(payload), kind)  # noqa: E731
        self._readers[name][version] = read
        return read
