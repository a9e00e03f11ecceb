"""The `Draft`: a line in the making, which is a command with values for some of its fields.

A button holds a draft, and each tap or reply fills one field. Drafts are never changed in place.
"""

from collections.abc import Iterable
from typing import Any

from attrs import Factory, asdict, evolve, frozen

# A field's value. Most have one part; a list of names has several. With none, it is skipped.
Value = tuple[str, ...]
# The value of a field that the GM has begun and not given, as by stopping a line at its `vs`.
WANTED: Value = ("",)


def keyword_value(key: str) -> str:
    """Return the value for a keyword, such as `all`, in a field that could also hold a name.

    It begins with a star, which no name does.
    """
    return f"*{key}"


ALL = keyword_value("all")
NONE = keyword_value("none")


@frozen
class Draft:
    """`Draft.of("hit", who="Ana")` is `hit Ana …`, whose amount is still to be given."""

    command: str  # its English name
    values: dict[str, Value] = Factory(dict)  # by field. Names are whole, and have no quotes
    secret: bool = False  # its line begins with `secret`, which hides it from the players
    force: bool = False  # its line begins with `force`, which overrules the game's rules
    holder: "Draft | None" = None  # the `fix 3`, `insert 4` or `prep ambush:` that it goes inside
    had_words: bool = False  # the entry that it is to replace has a caption, or other words
    begun: str = ""  # if the typed line stopped within a value, its start: `until`, in `wait until`

    @classmethod
    def of(cls, command: str, /, **values: str | int | Iterable[str] | None) -> "Draft":
        """Make a draft from plain values, given by the names of their fields.

        None, or an empty text, skips a field. A field that is left out is still to be filled.
        """
        return cls(command, {name: _as_value(value) for name, value in values.items()})

    def one(self, field: str) -> str:
        """Return the value of a field that has one part, or else an empty text."""
        value = self.values.get(field)
        return value[0] if value else ""

    def every(self, field: str) -> Value:
        """Return all the parts of a field's value that are not empty."""
        return tuple(part for part in self.values.get(field, ()) if part)

    @property
    def data(self) -> dict[str, Any]:
        """The draft as plain data, less what is empty, for a page to hold and send back."""
        # Only a holder is a nested draft, so without one there is nothing to recurse into.
        whole = asdict(self, recurse=self.holder is not None)
        return {name: value for name, value in whole.items() if value}

    def filled(self, field: str, value: Value) -> "Draft":
        """Return a copy with that value in that field."""
        return evolve(self, values=self.values | {field: value})

    def forced(self) -> "Draft":
        """Return a copy whose whole line begins with `force`, before any holder."""
        if self.holder:
            return evolve(self, holder=self.holder.forced())
        return evolve(self, force=True)

    def without(self, field: str) -> "Draft":
        """Return a copy in which that field is still to be filled."""
        others = {name: value for name, value in self.values.items() if name != field}
        return evolve(self, values=others)


def _as_value(given: str | int | Iterable[str] | None) -> Value:
    if given is None or given == "":
        return ()
    if isinstance(given, (str, int)):
        return (str(given),)
    return tuple(given)


@frozen
class Act:
    """Something that can be done to a thing that is on show. The screen makes a button of it."""

    draft: Draft
    label: str = ""  # by default, its command's
