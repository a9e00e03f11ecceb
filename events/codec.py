"""Turning frozen classes into stored rows and back, strictly.

A row is a stable name, a version and a JSON payload. No Python path is ever stored, so classes can
move. When a class changes shape, its version goes up, and `events/upcasts/` gains a step: an
upcast, which turns the old payload into the new.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from orjson import dumps, loads

from events.registry import Registry
from events.strict import MISSHAPEN, converter

T = TypeVar("T")
C = TypeVar("C", bound=type)
Row = tuple[str, int, str]  # name, version and JSON
Payload = dict[str, Any]  # that JSON, parsed
OldRow = tuple[str, int, Payload]  # a row on its way to today's shape
Upcast = Callable[[Payload], Payload | list[OldRow]]
Steps = Mapping[tuple[str, int], Upcast]  # by the name and version that each one reads


# For each class, the function that cattrs makes to build one from a payload, and its reverse.
_structurer_of: Callable[[type], Callable[[Payload, type], Any]] = cache(
    converter.get_structure_hook
)
_unstructurer_of: Callable[[type], Callable[[Any], Payload]] = cache(converter.get_unstructure_hook)


class Unreadable(Exception):
    """A stored row is not what its name and version promise."""


class Codec(Generic[T]):
    """The classes of one family, events or requests, each under its stored name."""

    def __init__(self, steps: Iterable[Steps] = ()) -> None:
        self.labels = Registry[type[T], tuple[str, int]]()  # each class's name and version
        self._classes = Registry[tuple[str, int], type[T]]()
        self._upcasts = Registry[tuple[str, int], Upcast]()
        for some in steps:
            self._upcasts.add(some)

    def stored(self, name: str, version: int = 1) -> Callable[[C], C]:
        """Class decorator: give a class the name that it keeps in every file."""

        def register(cls: C) -> C:
            is_taken = any(name == other for other, _version in self._classes)
            if is_taken or (name, version) in self._upcasts:
                raise ValueError(f"registered twice: {name}")
            self._classes.add({(name, version): cls})
            self.labels.add({cls: (name, version)})
            return cls

        return register

    def name_of(self, kind: type[T]) -> str:
        """The name under which that class is stored."""
        name, _version = self.labels[kind]
        return name

    def knows(self, name: str, version: int) -> bool:
        """Can a row of that name and version be read?"""
        return (name, version) in self._classes or (name, version) in self._upcasts

    def encode(self, value: T) -> Row:
        """The row to store for a value.

        Every field is written, defaults too: otherwise a new default would rewrite old rows.
        """
        kind = type(value)
        name, version = self.labels[kind]
        payload = _unstructurer_of(kind)(value)
        return name, version, dumps(payload).decode()

    def decode(self, rows: Iterable[Row]) -> list[T]:
        """The values that these rows hold, in today's shape. An old row may give several."""
        values: list[T] = []
        for name, version, payload in rows:
            try:
                if cls := self._classes.get((name, version)):
                    structure = _structurer_of(cls)
                    values.append(structure(loads(payload), cls))
                else:
                    values += self._upcast_and_build(name, version, loads(payload))
            except MISSHAPEN as error:
                raise Unreadable(f"{name} v{version}: {error}") from error
        return values

    def _upcast_and_build(self, name: str, version: int, payload: Payload) -> list[T]:
        """Take an old payload through its upcasts, one version at a time, and build the result."""
        if cls := self._classes.get((name, version)):
            return [converter.structure(payload, cls)]
        upcast = self._upcasts[name, version]
        newer = upcast(payload)
        if not isinstance(newer, list):
            return self._upcast_and_build(name, version + 1, newer)
        values = []
        for row in newer:  # the type was renamed, or split
            values += self._upcast_and_build(*row)
        return values
