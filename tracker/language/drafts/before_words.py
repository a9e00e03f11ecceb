"""Kinds of field for lines that name characters and go on with other words.

In `hit Ana Bo 2`, the names plainly stop at the number. In `give Ana rope`, nothing shows where
they stop, so these kinds take fewer names.

A kind says how a field's value, a tuple of strings, is read from a line and written in one. Its
`control` is how the screen draws it. A `Reader` is a cursor in the typed line. To *take* a word is
to read it and move past it.
"""

import re
from collections.abc import Iterator, Sequence

from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language import one_name
from tracker.language.drafts.draft import ALL, Draft, Value
from tracker.language.drafts.fields import Field
from tracker.language.drafts.kinds import Characters, Exceptions, Kind, Option
from tracker.language.reader import Reader
from tracker.voice import Voice

_TIMES = re.compile(r"[x×]([0-9]+)(?!\w)", re.IGNORECASE)  # `x3`


class JoinedNames(Characters):
    """Names that another name may follow, such as a thing's. Only a comma or `and` adds one."""

    def read(self, reader: Reader) -> Value:
        if reader.subject:  # the names came before the command, as in `Ana eats`
            return super().read(reader)
        found = _one_name(reader)
        while reader.keyword("and") or (reader.after_comma and one_name.at_name(reader)):
            found += _one_name(reader)
        return found

    def write(self, voice: Voice, value: Value) -> str:
        """Write the names with `all` first: `give Guide, all rope` would mean all of the rope."""
        everyone = [name for name in value if name == ALL]
        others = [name for name in value if name != ALL]
        return super().write(voice, (*everyone, *others))


class OneName(Characters):
    """One character, one group or `all`, because free text may follow."""

    control = "one"

    def placeholder(self, voice: Voice) -> str:
        return _("ONE")

    def read(self, reader: Reader) -> Value:
        return _one_name(reader)


class _OneException(Exceptions):
    """The one name that may follow `except`, where free text may follow that."""

    control = "one"

    def read(self, reader: Reader) -> Value:
        return _one_name(reader)


def _one_name(reader: Reader) -> Value:
    """Take `all`, a group or a character, and return it as a value of one whole name."""
    if reader.keyword("all"):
        return (ALL,)
    # `then` says what may follow the name: here, the GM's own words.
    found = one_name.character_or_group(reader, groups=True, then="text")
    if isinstance(found, str):  # a group's name, rather than a character's id
        return (found,)
    return (reader.state.characters[found].name,)


def one_of_a_crowd(draft: Draft, kind: OneName) -> Iterator[Field]:
    """Yield the two fields of `all except Ana`, for a grammar that reads them with `names.one`."""
    yield Field("who", _("Who?"), kind)
    exception = _OneException(draft.every("who"))
    yield Field("but", _("Except"), exception, need="optional", lead=spelled("except"))


class Times(Kind):
    """How many at once, as in `x3`. A plain 1 is the same as no number."""

    control = "blank"

    def placeholder(self, voice: Voice) -> str:
        return "xN"

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(str(count), str(count)) for count in range(1, 7)]

    def read(self, reader: Reader) -> Value:
        if found := reader.takes(_TIMES):
            return (found[0],)
        return (str(reader.number(_("a number"), 1)),)

    def write(self, voice: Voice, value: Value) -> str:
        [count] = value
        if count == "1":
            return ""
        return f"x{count}" if count.isdigit() else count


def how_many() -> Field:
    """Return the optional field for an `x3`."""
    return Field("count", _("How many"), Times(), need="optional", comes_next=_at_times)


def _at_times(reader: Reader) -> bool:
    return reader.sees(_TIMES) is not None
