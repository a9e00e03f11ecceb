"""The three kinds of table in which features register their parts. Each refuses a duplicate."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, TypeVar, get_args

K = TypeVar("K")
V = TypeVar("V")
F = TypeVar("F", bound=Callable[..., Any])


class Registry(dict[K, V]):
    """A dict in which no key is given twice."""

    def __setitem__(self, key: K, value: V) -> None:
        self.add({key: value})

    def add(self, entries: Mapping[K, V]) -> None:
        if twice := entries.keys() & self.keys():
            raise ValueError(f"registered twice: {twice}")
        self.update(entries)


class ByType(Registry[type[K], F]):
    """One handler for each subclass of `base`. As a decorator, it reads the class off the handler:
    `def noted(voice: Voice, event: Noted)` is filed under `Noted`, so it can't be misfiled.
    """

    def __init__(self, base: type[K]) -> None:
        self._base = base

    def __call__(self, handler: F) -> F:
        self.add(dict.fromkeys(handled_by(handler, self._base), handler))
        return handler


def handled_by(handler: Callable[..., Any], base: type[K]) -> tuple[type[K], ...]:
    """The subclass of `base`, or the union of them, that one of its parameters is declared as."""
    for name, annotation in handler.__annotations__.items():
        kinds = get_args(annotation) or (annotation,)
        if name != "return" and all(_is_below(kind, base) for kind in kinds):
            return kinds
    raise TypeError(f"{handler.__name__} takes no kind of {base.__name__}")


def _is_below(kind: object, base: type) -> bool:
    """Is it a subclass of `base`, and not `base` itself?"""
    return isinstance(kind, type) and base in kind.__mro__[1:]


class Hook(Generic[V]):
    """Functions that all get their turn. As a decorator, it adds one.

    Those whose turn matters are named in `order`. Any other follows them, by the alphabet, so that
    nothing hangs on which module was imported first.
    """

    def __init__(self, order: str = "") -> None:
        self.order = order.split()
        self.named = Registry[str, V]()
        self._in_turn: list[V] = []

    def add(self, name: str, value: V) -> None:
        self.named.add({name: value})
        names = dict.fromkeys([*self.order, *sorted(self.named)])
        self._in_turn = [self.named[name] for name in names if name in self.named]

    def __call__(self: "Hook[F]", function: F) -> F:
        self.add(function.__name__, function)
        return function

    def __iter__(self) -> Iterator[V]:
        return iter(self._in_turn)
