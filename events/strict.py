"""The cattrs converter for stored records: nothing is coerced, and no unknown key is let by."""

from collections.abc import Callable
from functools import lru_cache
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

import attrs
from cattrs.gen import make_dict_structure_fn
from cattrs.preconf.orjson import make_converter
from orjson import dumps, loads

Hook = Callable[[Any, Any], Any]
C = TypeVar("C", bound=type)

_PLAIN = (bool, int, str)
_HOOK = """
def structure(payload, _):
    if not ({checks}):
        return field_by_field(payload, cls)
    {nested}
    record = new(cls)
    set_dict(record, payload)
    return record
"""

converter = make_converter(forbid_extra_keys=True, detailed_validation=False)


def _exactly(kind: type) -> Hook:
    """Left alone, cattrs would turn 2.7 into 2 and "false" into True."""

    def structure(value: Any, _: Any) -> Any:
        if type(value) is not kind:
            raise TypeError(f"{value!r} is not {kind.__name__}")
        return value

    return structure


for _kind in _PLAIN:
    converter.register_structure_hook(_kind, _exactly(_kind))


def _is_tuple(kind: object) -> bool:
    return get_origin(kind) is tuple


@converter.register_structure_hook_factory(_is_tuple)
def _sequence(kind: Any) -> Hook:
    """`tuple[X, ...]`. cattrs would take a string or a mapping for one."""
    item = get_args(kind)[0]
    hook, only_item = converter.get_structure_hook(item), {item}

    def structure(values: Any, _: Any) -> tuple[Any, ...]:
        if type(values) is not list:
            raise TypeError(f"{values!r} is not a list")
        if only_item.issuperset(map(type, values)):
            return tuple(values)
        return tuple([hook(value, item) for value in values])

    return structure


@converter.register_structure_hook_factory(attrs.has)
def _record(cls: type) -> Hook:
    """Most of a replay's time is spent here, so the hook is compiled, as cattrs' own are.

    A payload with exactly the keys and types that were written becomes the instance's `__dict__`,
    as in unpickling; hence no slots on stored classes. Any other goes to cattrs' hook, which
    accepts it or says what is wrong.
    """
    fields = attrs.fields(cls)
    scope: dict[str, Any] = {
        "cls": cls,
        "field_by_field": make_dict_structure_fn(cls, converter),
        "new": object.__new__,
        # The root class of the family owns the `__dict__` slot, which `frozen` does not guard.
        "set_dict": vars(cls.__mro__[-2])["__dict__"].__set__,
    }
    checks, nested = [f"len(payload) == {len(fields)}"], []
    for field in fields:
        value = f"payload[{field.name!r}]"
        if isinstance(field.type, UnionType):
            scope[f"types_{field.name}"] = get_args(field.type)
            checks.append(f"type({value}) in types_{field.name}")
        elif field.type in _PLAIN:
            checks.append(f"type({value}) is {field.type.__name__}")
        else:
            scope[f"hook_{field.name}"] = converter.get_structure_hook(field.type)
            empty = f"() if {value} == [] else " if _is_tuple(field.type) else ""
            nested.append(f"{value} = {empty}hook_{field.name}({value}, None)")
    exec(_HOOK.format(checks=" and ".join(checks), nested="; ".join(nested)), scope)
    hook: Hook = scope["structure"]
    return hook


def recurs(cls: C) -> C:
    """Class decorator: the same value comes up again and again, so it is structured once."""
    hook = converter.get_structure_hook(cls)
    from_json = lru_cache(maxsize=1024)(lambda text: hook(loads(text), cls))
    converter.register_structure_hook(cls, lambda payload, _: from_json(dumps(payload)))
    return cls
