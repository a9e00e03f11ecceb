"""The cattrs converter for stored records: nothing is coerced, added or left out."""

from collections.abc import Callable
from typing import Any, get_args, get_origin

import attrs
from cattrs.errors import CattrsError
from cattrs.gen import make_dict_structure_fn
from cattrs.preconf.orjson import make_converter

Structure = Callable[[Any, Any], Any]

# What structuring raises for a payload of the wrong shape. The first is for a `Literal`.
MISSHAPEN = (CattrsError, AttributeError, LookupError, TypeError, ValueError)

converter = make_converter(detailed_validation=False)


def _exactly(value: Any, kind: type) -> Any:
    """Left alone, cattrs would turn 2.7 into 2 and "false" into True."""
    if type(value) is not kind:
        raise TypeError(f"{value!r} is not {kind.__name__}")
    return value


for _kind in (bool, int, str):
    converter.register_structure_hook(_kind, _exactly)


def _is_tuple(kind: Any) -> bool:
    return get_origin(kind) is tuple


@converter.register_structure_hook_factory(_is_tuple)
def _sequence(kind: Any) -> Structure:
    """`tuple[X, ...]`. cattrs would take a string or a mapping for one."""
    item = get_args(kind)[0]
    hook = converter.get_structure_hook(item)
    return lambda values, _: tuple([hook(value, item) for value in _exactly(values, list)])


@converter.register_structure_hook_factory(attrs.has)
def _record(cls: type) -> Structure:
    """Every field must be there, even one with a default: without `secret`, a row is not public."""
    names = attrs.fields_dict(cls).keys()
    structure: Structure = make_dict_structure_fn(cls, converter)

    def whole(payload: Any, kind: Any) -> Any:
        if payload.keys() != names:
            raise ValueError(f"{cls.__name__} has other fields: {payload.keys() ^ names}")
        return structure(payload, kind)

    return whole
