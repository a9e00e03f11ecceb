"""Frozen classes to stored rows and back, strictly.

A row is a stable name, a version and a JSON payload. No Python path is ever stored, so classes
can move. When a class changes shape, its version goes up and one upcast converts the step.
"""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import orjson
from cattrs.errors import ForbiddenExtraKeysError
from cattrs.preconf.orjson import make_converter

T = TypeVar("T")
C = TypeVar("C", bound=type)
Row = tuple[str, int, str]
Upcast = Callable[[dict[str, Any]], dict[str, Any]]


class Unreadable(Exception):
    """A stored row is not what its name and version promise."""


def _exactly(kind: type) -> Callable[[Any, Any], Any]:
    """Left alone, cattrs would turn 2.7 into 2 and "false" into True."""

    def check(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r} is not {kind.__name__}")
        return value

    return check


# Every field is written, defaults too: otherwise a new default would rewrite old events.
_converter = make_converter(forbid_extra_keys=True, detailed_validation=False)
for _kind in (bool, int, str):
    _converter.register_structure_hook(_kind, _exactly(_kind))


class Codec(Generic[T]):
    """The classes of one family, each under its stored name."""

    def __init__(self) -> None:
        self.classes: dict[str, type[T]] = {}
        self._labels: dict[type, tuple[str, int]] = {}
        self._upcasts: dict[tuple[str, int], Upcast] = {}
        self._readers: dict[tuple[str, int], Callable[[Any, Any], T]] = {}

    def stored(self, name: str, version: int = 1) -> Callable[[C], C]:
        """Class decorator: give a class the name that it keeps in every file."""

        def register(cls: C) -> C:
            self.classes[name] = cls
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
        name, version = self._labels[type(value)]
        return name, version, orjson.dumps(_converter.unstructure(value)).decode()

    def decode(self, name: str, version: int, payload: str) -> T:
        try:
            read = self._readers.get((name, version)) or self._reader(name, version)
            return read(orjson.loads(payload), None)
        except (AttributeError, ForbiddenExtraKeysError, KeyError, TypeError, ValueError) as error:
            raise Unreadable(f"{name} v{version}: {error}") from error

    def _reader(self, name: str, version: int) -> Callable[[Any, Any], T]:
        cls = self.classes[name]
        read: Callable[[Any, Any], T] = _converter.get_structure_hook(cls)
        if version != self._labels[cls][1]:
            step, read_next = self._upcasts[name, version], self._reader(name, version + 1)
            read = lambda payload, kind: read_next(step(payload), kind)  # noqa: E731
        self._readers[name, version] = read
        return read
