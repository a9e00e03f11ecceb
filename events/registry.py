"""The three kinds of table in which features register their parts. Each refuses a duplicate."""

from collections.abc import Callable, Iterable, Iterator, Mapping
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
    """One handler for each subclass of `base`.

    Used as a decorator, it reads the class from the handler's annotations. So
    `def noted(voice: Voice, event: Noted)` is filed under `Noted`, and can't be misfiled.
    """

    def __init__(self, base: type[K]) -> None:
        self._base = base

    def __call__(self, handler: F) -> F:
        self.add(dict.fromkeys(handled_by(handler, self._base), handler))
        return handler


def handled_by(handler: Callable[..., Any], base: type[K]) -> tuple[type[K], ...]:
    """The classes that a handler takes: `(Died, Fled)`, for `def f(state, event: Died | Fled)`.

    They come from its first parameter that is annotated with subclasses of `base`.
    """
    for name, annotation in handler.__annotations__.items():
        kinds = get_args(annotation) or (annotation,)  # the members of a union, or one class
        if name != "return" and all(_is_below(kind, base) for kind in kinds):
            return kinds
    raise TypeError(f"{handler.__name__} takes no kind of {base.__name__}")


def _is_below(kind: object, base: type) -> bool:
    """Is it a subclass of `base`, and not `base` itself?"""
    return isinstance(kind, type) and base in kind.__mro__[1:]


class Hook(Generic[V]):
    """Functions that all get their turn. As a decorator, it adds one.

    `order` has the names of those whose turn matters, as in `Hook(order="first second")`. Any other
    follows them, by the alphabet, so that nothing hangs on which module was imported first.

    Where a hook is about an entry's events, `@hook.only_for(Wounded, Died)` adds a function that is
    not even called for an entry that has none of those.
    """

    def __init__(self, order: str = "") -> None:
        self.order = order.split()
        self.named = Registry[str, V]()
        self._in_turn: dict[str, V] = {}
        self._wanted: dict[str, tuple[type, ...]] = {}  # by name, for those added by `only_for`
        self._called_for: dict[frozenset[type], list[V]] = {}  # what `called_for` has worked out

    def add(self, name: str, value: V) -> None:
        self.named.add({name: value})
        names = dict.fromkeys([*self.order, *sorted(self.named)])
        self._in_turn = {name: self.named[name] for name in names if name in self.named}
        self._called_for.clear()

    def __call__(self: "Hook[F]", function: F) -> F:
        self.add(function.__name__, function)
        return function

    def only_for(self: "Hook[F]", *kinds: type) -> Callable[[F], F]:
        def register(function: F) -> F:
            self._wanted[function.__name__] = kinds
            return self(function)

        return register

    def __iter__(self) -> Iterator[V]:
        return iter(self._in_turn.values())

    def called_for(self, events: Iterable[object]) -> list[V]:
        """The functions to call, in turn, for an entry that has those events."""
        present = frozenset(map(type, events))
        if present not in self._called_for:
            self._called_for[present] = [
                function
                for name, function in self._in_turn.items()
                if self._is_wanted_for(name, present)
            ]
        return self._called_for[present]

    def _is_wanted_for(self, name: str, present: frozenset[type]) -> bool:
        """Is the function of that name to be called, when those kinds of event are present?"""
        if name not in self._wanted:
            return True
        return any(issubclass(kind, self._wanted[name]) for kind in present)
