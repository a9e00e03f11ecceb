"""The cattrs converter for stored records: nothing is coerced, added or left out.

To structure, in cattrs's words, is to build a value from parsed JSON. A hook does that for one
type, and a hook factory makes the hook for each type that it is asked about. Every replay runs
through here.
"""

import sys
from collections.abc import Callable
from functools import lru_cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs
from cattrs import Converter
from cattrs.errors import CattrsError
from cattrs.gen import make_dict_structure_fn_from_attrs
from cattrs.preconf.orjson import make_converter

from events.ids import CharacterId, EntryId, Id

Structure = Callable[[Any, Any], Any]

LONGEST_KEY = 16  # characters. A longer text is taken for prose, which seldom comes twice
# What structuring raises for a payload of the wrong shape. The first is for a `Literal`.
MISSHAPEN = (CattrsError, AttributeError, LookupError, TypeError, ValueError)

converter = make_converter(detailed_validation=False)


def _exactly(value: Any, kind: type) -> Any:
    """The value, if it has just that type. Left alone, cattrs would turn "false" into True."""
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not {kind.__name__}")
    return value


def _number(value: Any, kind: type) -> int:
    """The value, if it is an int: cattrs would turn 2.7 into 2.

    Equal numbers share one object, since a long journey repeats the same ids and minutes. Python
    does that by itself for small ones.
    """
    if type(value) is not int:
        raise TypeError(f"{value!r} is not int")
    return value if value < 256 else _shared_int(value)


def _text(value: Any, kind: type) -> str:
    """The value, if it is a str. Short ones are interned, as keys like "hunger" recur."""
    if type(value) is not str:
        raise TypeError(f"{value!r} is not str")
    return sys.intern(value) if len(value) <= LONGEST_KEY else value


# Given a number, the cache returns the equal one that it saw first.
_shared_int: Callable[[int], int] = lru_cache(maxsize=1_024)(int)
converter.register_structure_hook(bool, _exactly)
for _kind in (int, EntryId, Id, CharacterId):  # ids are listed too, to spare cattrs two calls
    converter.register_structure_hook(_kind, _number)
converter.register_structure_hook(str, _text)


def _is_optional(kind: Any) -> bool:
    """Is it `X | None`?"""
    return get_args(kind)[1:] == (NoneType,) and get_origin(kind) in (Union, UnionType)


def _optional(kind: Any, converter: Converter) -> Structure:
    """The hook for `X | None`."""
    item = get_args(kind)[0]
    hook = converter.get_structure_hook(item)
    return lambda value, kind: None if value is None else hook(value, item)


def _is_sequence(kind: Any) -> bool:
    """Is it `tuple[X, ...]`?"""
    return get_args(kind)[1:] == (...,) and get_origin(kind) is tuple


def _sequence(kind: Any, converter: Converter) -> Structure:
    """The hook for `tuple[X, ...]`. It takes only a list, where cattrs would also take a string."""
    item = get_args(kind)[0]
    hook = converter.get_structure_hook(item)

    def structure(values: Any, kind: Any) -> tuple[Any, ...]:
        if type(values) is not list:
            raise TypeError(f"{values!r} is no list")
        return tuple([hook(value, item) for value in values]) if values else ()

    return structure


def with_containers(converter: Converter) -> None:
    """Speed up `X | None` and `tuple[X, ...]`: cattrs would look up X's hook for each value."""
    converter.register_structure_hook_factory(_is_optional, _optional)
    converter.register_structure_hook_factory(_is_sequence, _sequence)


with_containers(converter)


@converter.register_structure_hook_factory(attrs.has)
def _record(cls: type) -> Structure:
    """The hook for an attrs class. A payload must have exactly the class's fields.

    That goes even for one with a default: a row that has lost `secret` is not thereby public.
    """
    fields = [field.evolve(default=attrs.NOTHING) for field in attrs.fields(cls)]
    fields.sort(key=lambda field: field.kw_only)  # as a call needs them: the positional ones first
    structure: Structure = make_dict_structure_fn_from_attrs(fields, cls, converter)
    count = len(fields)

    def whole(payload: Any, kind: Any) -> Any:
        if len(payload) != count:
            raise ValueError(f"{cls.__name__} has other fields: {list(payload)}")
        return structure(payload, kind)

    return whole
