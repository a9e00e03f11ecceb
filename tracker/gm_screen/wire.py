"""Reading what a page sends. Anything misshapen is answered with a 400."""

from typing import Any, TypeVar

from cattrs.preconf.orjson import make_converter
from flask import abort, request

from events.strict import MISSHAPEN
from tracker.views.lines import Shown

T = TypeVar("T")


def _storable(value: Any, kind: type) -> int:
    """A number from a page, which must be one that SQLite can hold."""
    if not isinstance(value, int | str) or abs(int(value)) >= 2**63:
        raise ValueError(value)
    return int(value)


WIRE = make_converter()
WIRE.register_structure_hook(int, _storable)
# A question that comes back from a page has already shown its lines.
WIRE.register_structure_hook_func(lambda kind: kind == list[Shown], lambda value, kind: [])


def body_as(kind: type[T]) -> T:
    try:
        return WIRE.loads(request.get_data(), kind)
    except MISSHAPEN:
        abort(400)


def query_as(kind: type[T]) -> T:
    try:
        return WIRE.structure(request.args.to_dict(), kind)
    except MISSHAPEN:
        abort(400)
