"""The kinds of field for a thing and for how many of it, which several commands' forms share.

A draft is a line in the making: a command, with values for some of its fields. A `Kind` says what
to offer for a field (`options`), how to `read` it from a typed line, and how to `write` it back. A
value is a tuple of strings, in which `ALL` stands for "everything" or "all of it". A lot is a thing
with its count.

A `Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, `takes` moves past a
match, `subject` is a name typed before the command, and `roster` knows the characters' names. An
"offered" field is asked for but may be skipped; an "optional" one is not asked for. A field's
`lead` is what the line has before it.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from attrs import evolve, frozen

from tracker import words
from tracker.features.gear import counts, naming
from tracker.features.gear.packs import known_thing
from tracker.features.gear.rules import Lot
from tracker.i18n import _
from tracker.language import amounts
from tracker.language.drafts.draft import ALL, Draft, Value
from tracker.language.drafts.fields import Field
from tracker.language.drafts.kinds import AMOUNT, Kind, Option, Pairs, written_name
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.voice import Voice


def written_thing(voice: Voice, name: str) -> str:
    """Write a thing's name so that a line reads it back as that thing.

    It is in quotes if it could be taken for a character, a count or another thing cut short.
    """
    written = written_name(voice, name)
    if written != name:  # it is in quotes already
        return written
    reader = Reader(name, voice.state)
    with suppress(Refusal):
        read_back = naming.thing(reader, voice.state.things)
        is_itself = read_back in (name, known_thing(voice.state, name))
        if is_itself and not reader.roster.knows(name):
            return name
    return f'"{name}"'


def _written_lot(voice: Voice, name: str, count: str) -> str:
    """Write `everything`, `all rope`, `rope 2`, or just `rope` if the count is empty."""
    if name == ALL:
        return _("everything")
    if count == ALL:
        return f"{voice.spelled('all')} {written_thing(voice, name)}"
    return f"{written_thing(voice, name)} {count}".strip()


@frozen
class ThingName(Kind):
    """A thing's name, which may be a new one."""

    known: Sequence[str]  # those that are offered, by their keys
    are_held: bool = False  # the `known` things are in someone's pack, so may be typed cut short
    until: Collection[str] = ()  # words that end its name
    or_everything: bool = False  # "everything" is offered too
    all_of_it: bool = False  # write `all rope`: a count of "all" comes first, unlike `rope 2`
    control = "blank"
    takes_any_words = True
    may_go_on = True  # a reply such as `arrows 20` fills the next field too

    def placeholder(self, voice: Voice) -> str:
        return _("THING")

    def options(self, voice: Voice) -> Sequence[Option]:
        options = [Option(name, name) for name in dict.fromkeys(map(voice.supply, self.known))]
        if self.or_everything and options:
            options.append(Option(ALL, words.capital(_("everything"))))
        return options

    def read(self, reader: Reader) -> Value:
        if reader.takes(counts.EVERYTHING):
            return (ALL,)
        if reader.sees(counts.ALL_OF) or amounts.in_words(reader):
            raise reader.wanted(_("a thing"))
        thing = naming.thing(reader, self.known if self.are_held else None, self.until)
        return (reader.voice.supply(thing),)

    def write(self, voice: Voice, value: Value) -> str:
        return _written_lot(voice, value[0], ALL if self.all_of_it else "")


@frozen
class Count(Kind):
    """How many of a thing: a number, dice, or all."""

    or_all: bool = False  # "all" is offered too
    control = "blank"

    def placeholder(self, voice: Voice) -> str:
        return _("N")

    def options(self, voice: Voice) -> Sequence[Option]:
        options = list(AMOUNT.options(voice))
        if self.or_all:
            options.append(Option(ALL, words.capital(voice.spelled("all"))))
        return options

    def read(self, reader: Reader) -> Value:
        if reader.peek() == ALL:
            return (reader.word(""),)
        if reader.takes(counts.ALL_OF) or reader.keyword("all"):
            return (ALL,)
        if times := reader.takes(naming.TIMES):  # `x3`
            return (times[1],)
        if amounts.in_words(reader):
            return (str(amounts.amount(reader, _("a number of things"))),)
        return AMOUNT.read(reader)

    def write(self, voice: Voice, value: Value) -> str:
        """Write the number. `all` is left to `ThingName`, which writes it before the thing."""
        return "" if value == (ALL,) else value[0]


@frozen
class MoreThings(Pairs):
    """The things that follow a line's first, each after a comma.

    Its value is flat, as in ("rope", "2", "torches", "5").
    """

    first: ThingName = ThingName(())  # the kind of the line's first thing, whose rules these follow
    adds_up = True  # each thing that is read is added to those that the field holds

    def placeholder(self, voice: Voice) -> str:
        return _("THING") + " " + _("N") + "…"

    def options(self, voice: Voice) -> Sequence[Option]:
        return [option for option in self.first.options(voice) if option.value != ALL]

    def read(self, reader: Reader) -> Value:
        reader.keyword("and")
        held = self.first.known if self.first.are_held else None
        return _pair(reader.voice, counts.lot(reader, held, self.first.until))

    def write(self, voice: Voice, value: Value) -> str:
        pairs = zip(value[::2], value[1::2], strict=True)
        return "".join(f", {_written_lot(voice, name, count)}" for name, count in pairs if name)


def lot_fields(
    draft: Draft, label: str, thing: ThingName, prefix: str = "", lead: str = "", then: str = ""
) -> Iterator[Field]:
    """Yield the three fields of `arrows 20, rope 2`: `thing`, `count` and `more`.

    A command with two lists, as in `rope 2 for arrows 20`, calls this twice. For the second list,
    `prefix` goes before its fields' names, and `lead` is the word that begins it (`for`). For the
    first, `then` is the second's prefix: once a field with that prefix is filled, the first list
    takes no more.
    """
    name = draft.one(f"{prefix}thing")
    count = draft.one(f"{prefix}count")
    second_list_has_begun = _has_begun(draft, then)

    # Each `at_…` function says whether a typed line goes on with its field. The second list may be
    # `for arrows 20` or `for 20 arrows`, so its thing or its count may be the one to take `for`.
    def takes_the_lead(reader: Reader) -> bool:
        """Move past a word such as `for`, which is among the words that end a thing's name."""
        return reader.bare_word in thing.until and bool(reader.word(""))

    def at_its_thing(reader: Reader) -> bool:
        lead_is_still_due = lead and not count
        if lead_is_still_due:
            return takes_the_lead(reader)
        # A name that was typed before the command must first find a field of its own.
        return not reader.subject and reader.bare_word not in thing.until

    def at_its_count(reader: Reader) -> bool:
        if lead:
            takes_the_lead(reader)
        has_its_count = f"{prefix}count" in draft.values
        return not (has_its_count or second_list_has_begun)

    def at_another(reader: Reader) -> bool:
        """Does one more thing come next, as `rope 2` does in `arrows 20, rope 2`?"""
        at_a_keyword = reader.bare_word in thing.until or reader.sees(naming.OF)  # `of` or `from`
        list_has_ended = at_a_keyword or second_list_has_begun
        follows_other_words = reader.at > 0  # it is not the start of a reply
        return bool(name) and follows_other_words and not list_has_ended

    count_label, more_label = _labels(is_second_list=bool(prefix))
    kind = evolve(thing, all_of_it=count == ALL)
    yield Field(f"{prefix}thing", label, kind, lead=lead, comes_next=at_its_thing)
    if name == ALL:
        return  # "everything" has no count, and nothing can be added to it
    yield Field(
        f"{prefix}count",
        count_label,
        Count(or_all=thing.are_held),
        need="offered",
        comes_next=at_its_count,
    )
    yield Field(
        f"{prefix}more",
        more_label,
        MoreThings(number=Count(), first=thing),
        need="optional",
        comes_next=at_another,
    )


def _labels(is_second_list: bool) -> tuple[str, str]:
    """Return the labels of a list's `count` and `more` fields."""
    if is_second_list:
        return _("How many in exchange?"), _("Something else in exchange")
    return _("How many?"), _("Something else")


def _has_begun(draft: Draft, prefix: str) -> bool:
    """Is any field with that prefix filled? With no prefix, there is no second list to begin."""
    return bool(prefix) and any(field.startswith(prefix) for field in draft.values)


def _pair(voice: Voice, lot: Lot) -> tuple[str, str]:
    """Return a lot's name and its count, as a field holds them."""
    name = voice.supply(lot.thing) or ALL
    count = ALL if lot.count is None else str(lot.count)
    return name, count


def lot_values(voice: Voice, lots: Iterable[Lot], prefix: str = "") -> dict[str, Value]:
    """Return the values that those lots give to the fields of `lot_fields`."""
    parts = tuple(part for lot in lots for part in _pair(voice, lot))  # name, count, name, count…
    return {
        f"{prefix}thing": parts[:1],
        f"{prefix}count": parts[1:2],
        f"{prefix}more": parts[2:],
    }
