"""Frozen classes to stored rows and back, strictly.

A row is a stable name, a version and a JSON payload. No Python path is ever stored, so classes can
move. When a class changes shape, its version goes up and one upcast converts the step.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from orjson import dumps, loads

from events.strict import MISSHAPEN, converter

T = TypeVar("T")
C = TypeVar("C", bound=type)
Row = tuple[str, int, str]
Payload = dict[str, Any]
Draft = tuple[str, int, Payload]  # a row on its way to today's shape
Upcast = Callable[[Payload], Payload | list[Draft]]


_hook_for: Callable[[type], Callable[[Payload, type], Any]] = cache(converter.get_structure_hook)
_unstructurer_of: Callable[[type], Callable[[Any], Payload]] = cache(converter.get_unstructure_hook)


class Unreadable(Exception):
    """A stored row is not what its name and version promise."""


class Codec(Generic[T]):
    """The classes of one family, each under its stored name."""

    def __init__(self) -> None:
        self.labels: dict[type[T], tuple[str, int]] = {}
        self._classes: dict[tuple[str, int], type[T]] = {}
        self._upcasts: dict[tuple[str, int], Upcast] = {}

    def stored(self, name: str, version: int = 1) -> Callable[[C], C]:
        """Class decorator: give a class the name that it keeps in every file."""

        def register(cls: C) -> C:
            self.labels[cls], self._classes[name, version] = (name, version), cls
            return cls

        return register

    def upcast(self, name: str, version: int) -> Callable[[Upcast], Upcast]:
        """Function decorator: one step on from a payload of that name and version.

        It returns the next version's payload or, to rename or split a type, the new rows.
        """

        def register(step: Upcast) -> Upcast:
            self._upcasts[name, version] = step
            return step

        return register

    def knows(self, name: str, version: int) -> bool:
        return (name, version) in self._classes or (name, version) in self._upcasts

    def encode(self, value: T) -> Row:
        """Every field is written, defaults too: otherwise a new default would rewrite old rows."""
        return *self.labels[type(value)], dumps(_unstructurer_of(type(value))(value)).decode()

    def decode(self, rows: Iterable[Row]) -> list[T]:
        values: list[T] = []
        for name, version, payload in rows:
            try:
                if cls := self._classes.get((name, version)):
                    values.append(_hook_for(cls)(loads(payload), cls))
                else:
                    values += self._structured(name, version, loads(payload))
            except MISSHAPEN as error:
                raise Unreadable(f"{name} v{version}: {error}") from error
        return values

    def _structured(self, name: str, version: int, payload: Payload) -> list[T]:
        if cls := self._classes.get((name, version)):
            return [converter.structure(payload, cls)]
        step = self._upcasts[name, version](payload)
        drafts = step if isinstance(step, list) else [(name, version + 1, step)]
        return [value for draft in drafts for value in self._structured(*draft)]
