"""The kinds of field that a command may have: a character, a number, a time, free text, and so on.

Each kind knows how its value is read from a line, how it is written in one, which options to offer
for it, and how it is drawn on a card, which is the screen's form for a command. A value is a tuple
of strings: see `draft.py`.

A kind reads with the same functions as the commands' grammars. So whatever can be typed in a line
can also be given as the reply to a question.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it. A `Voice`
is a state of the campaign, with the names and terms in which to word it. A grammar is the function
that reads one command's line. `bare` puts a text in lower case, without accents.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar, Literal, NamedTuple

from attrs import Factory, frozen

from events.base import DAY, HOUR
from replay.spelling import bare
from replay.state import Character, State
from tracker import limits, words
from tracker.engine.request import Selection, Span
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language import amounts, marks, names, prose, terms, times
from tracker.language.drafts.draft import ALL, Value, keyword_value
from tracker.language.one_name import LITTLE
from tracker.language.reader import Reader, typeable
from tracker.language.vocabulary import vocabulary_of
from tracker.text import fitting
from tracker.voice import Voice

# How a card draws a field.
Control = Literal[
    "one",  # buttons, of which one is chosen
    "several",  # buttons, of which several may be
    "blank",  # a blank to type in, with buttons for the usual values
    "switch",  # a checkbox
    "faces",  # a pad, for the faces that the dice show
    "pairs",  # rows of a name and a number
    "line",  # the card waits for the GM to give another line
    "none",  # not at all
]

_PLAIN_NAME = re.compile(r"[^\W\d_]{2,}[0-9]*")  # letters, then any number: `Ana`, `Bandit2`
_PLUS = re.compile(r"\+(?!\s*[0-9])")  # between two traits, and not the sign of `+2`


@frozen
class Option:
    """A value that can be tapped, or completed."""

    value: str
    label: str
    is_secret: bool = False  # a hidden NPC, whom the line would show to the players
    stands_alone: bool = False  # where several may be chosen, no other goes with this one
    family: str = ""  # where several may be chosen, it replaces any other of the same family
    detail: str = ""  # beside its label on a card, such as a trait's value
    folded_as: str = ""  # if it is rare: the label of the button that shows it on a card


class DiceCaption(NamedTuple):
    """What a card says beside the dice of one side."""

    dice: str  # "4 dice", or "2d8 + 1d4"
    traits: str = ""  # "Physique 3 + Lance 2"
    others: str = ""  # whatever else weighs on the roll: "− hunger 1"
    goes_again_on: int | None = None  # the face on which the first die is thrown again
    is_thrown_again: bool = False  # this is such a further throw


class Kind:
    """What all kinds of field have. The defaults suit a name that is chosen among buttons."""

    control: ClassVar[Control] = "one"
    takes_any_words: ClassVar[bool] = False  # a reply is the value, whatever it holds
    # For a kind that takes any words: a reply with a number in it may also fill later fields, as
    # `arrows 20` fills a thing and its count.
    may_go_on: ClassVar[bool] = False
    ends_the_line: ClassVar[bool] = False  # it takes all the rest of the line
    adds_up: ClassVar[bool] = False  # a line may give its value in several pieces, which add up

    @property
    def dice_to_throw(self) -> tuple[int, ...]:
        """The sides of each die, for a kind that holds the faces of a roll."""
        return ()

    def throwing(self, voice: Voice) -> DiceCaption:
        """Say which dice to throw and why, for a kind that holds the faces of a roll."""
        return DiceCaption(words.dice_count(len(self.dice_to_throw)))

    def placeholder(self, voice: Voice) -> str:
        """Return what stands for it in a usage line, as WHO does in `hit WHO N`."""
        return _("NAME")

    def options(self, voice: Voice) -> Sequence[Option]:
        """Return the values to offer, as buttons or for completion."""
        return ()

    def read(self, reader: Reader) -> Value:
        """Take its value from a line or a reply, or raise a Refusal."""
        raise NotImplementedError

    def write(self, voice: Voice, value: Value) -> str:
        """Return the value as a line holds it."""
        return ", ".join(written_name(voice, name) for name in value)


def written_name(voice: Voice, name: str) -> str:
    """Write a name as a line must hold it: in quotes, if it could be taken for something else."""
    if name.startswith("*"):  # a keyword in place of a name: see `keyword_value`
        return voice.spelled(name.removeprefix("*"))
    if _PLAIN_NAME.fullmatch(name) and not _has_another_meaning(voice.state, name):
        return name
    typed = typeable(name)
    has_quotes = typed != name
    return typed if has_quotes else f'"{name}"'


def _has_another_meaning(state: State, name: str) -> bool:
    """Is the name also a word of the language, or what the players call someone else?"""
    vocabulary = vocabulary_of(state.ruleset)
    word = bare(name)
    return (
        word in vocabulary.any_keyword
        or word in vocabulary.by_spelling
        or word in LITTLE
        or word in amounts.IN_WORDS
        or name in state.known_as.values()
    )


# Characters.


def _anyone(character: Character) -> bool:
    return True


@frozen
class OneCharacter(Kind):
    """Exactly one character."""

    among: Callable[[Character], bool] = _anyone  # those that are offered

    def options(self, voice: Voice) -> Sequence[Option]:
        """Offer the living player characters first, and the dead last."""
        cast = filter(self.among, voice.state.characters.values())
        ranked = sorted(cast, key=lambda each: (each.dead, not each.player))
        return [Option(each.name, each.name, is_secret=each.secret) for each in ranked]

    def read(self, reader: Reader) -> Value:
        # `then` says that a trait may follow the name, as in `Ana phy`, and is no part of it.
        return (names.character(reader, then="traits").name,)


@frozen
class Characters(Kind):
    """Names, groups and `all`, in the order in which they were given."""

    among: Callable[[Character], bool] = _anyone
    control: ClassVar[Control] = "several"

    def placeholder(self, voice: Voice) -> str:
        return _("WHO")

    def options(self, voice: Voice) -> Sequence[Option]:
        state = voice.state
        options = [*OneCharacter(self.among).options(voice)]
        if any(map(self.among, state.party)):
            options.insert(0, Option(ALL, words.capital(voice.spelled("all"))))
        for name, group in state.groups.items():
            members = [state.characters[who] for who in group.members]
            if any(map(self.among, members)):
                is_secret = all(member.secret for member in members)
                options.append(Option(name, name, is_secret=is_secret))
        return options

    def read(self, reader: Reader) -> Value:
        subject = reader.subject
        if subject:  # the names came before the command, as in `Ana eats`
            reader.subject = None
            return _as_names(reader.state, subject.called)
        value = []
        for given in names.as_given(reader):
            if given is None:  # `all`
                value.append(ALL)
            elif isinstance(given, str):  # a group
                value.append(given)
            else:
                value.append(reader.state.characters[given].name)
        return tuple(value)


def _as_names(state: State, called: Selection) -> Value:
    everyone = [ALL] if called.everyone else []
    return (*everyone, *(state.characters[who].name for who in called.named), *called.groups)


@frozen
class Exceptions(Kind):
    """Those who are left out of `all`, or of a group."""

    out_of: Value  # the names that came before `except`
    control: ClassVar[Control] = "several"

    def placeholder(self, voice: Voice) -> str:
        return _("WHO")

    def options(self, voice: Voice) -> Sequence[Option]:
        state = voice.state
        members = []
        for name in self.out_of:
            if name == ALL:
                members += [character.id for character in state.party]
            else:
                members += state.members_of(name)
        return OneCharacter(lambda character: character.id in members).options(voice)

    def read(self, reader: Reader) -> Value:
        return Characters().read(reader)


# Other names.


@frozen
class Known(Kind):
    """One of the campaign's own names, such as a clock's, or else one of some keywords."""

    names: Sequence[str]
    keywords: Sequence[str] = ()

    def options(self, voice: Voice) -> Sequence[Option]:
        options = [Option(name, name) for name in self.names]
        for key in self.keywords:
            options.append(Option(keyword_value(key), words.capital(voice.spelled(key))))
        return options

    def read(self, reader: Reader) -> Value:
        if key := reader.keyword(*self.keywords):
            return (keyword_value(key),)
        return (terms.pick(reader, _("a name"), self.names, N_("Nothing is called “{typed}”.")),)


@frozen
class Name(Kind):
    """The name of a place, a thing or anyone, which may be a new one."""

    known: Sequence[str] = ()  # those that are offered, and whose words need no quotes
    control = "blank"
    takes_any_words = True

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(name, name) for name in self.known]

    def read(self, reader: Reader) -> Value:
        for phrase, end in reader.phrases():
            if any(bare(phrase) == bare(name) for name in self.known):
                reader.move_to(end)
                return (phrase,)
        return (terms.new_name(reader, _("a name")),)


@frozen
class Traits(Kind):
    """Some of one character's traits: `Physique+Lance`."""

    names: Sequence[str]
    control = "several"

    def placeholder(self, voice: Voice) -> str:
        return _("TRAITS")

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(name, name) for name in self.names]

    def read(self, reader: Reader) -> Value:
        traits = list(Known(self.names).read(reader))
        # Another trait follows if there is a `+`, or if the next word is the start of one.
        while reader.takes(_PLUS) or (reader.peek() and fitting(reader.peek(), self.names)):
            traits += Known(self.names).read(reader)
        return tuple(traits)

    def write(self, voice: Voice, value: Value) -> str:
        return "+".join(written_name(voice, trait) for trait in value)


# Numbers and times.


@frozen
class Typed(Kind):
    """A number, a time or the like. Its value is the text that stands for it, such as `1d 6h`."""

    shown_as: str  # its placeholder, marked for translation
    takes: Callable[[Reader], object]  # reads it from a line. Only the text that it takes is kept
    usual: Callable[[], Iterable[str]] = tuple  # gives the values to offer: by default, none
    control = "blank"

    def placeholder(self, voice: Voice) -> str:
        return _(self.shown_as)

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(value, value) for value in self.usual()]

    def read(self, reader: Reader) -> Value:
        start = reader.at
        self.takes(reader)
        return (reader.text[start : reader.at].strip(" ,"),)

    def write(self, voice: Voice, value: Value) -> str:
        return " ".join(value)


def _usual_numbers() -> Iterable[str]:
    return map(str, (*range(1, 13), 15, 20))


def _usual_changes() -> Iterable[str]:
    return ("-3", "-2", "-1", "+1", "+2", "+3")


def _usual_lengths() -> Iterable[str]:
    usual = (10, 30, HOUR, 2 * HOUR, 4 * HOUR, 8 * HOUR, DAY, 2 * DAY, 3 * DAY, 5 * DAY, 7 * DAY)
    return map(words.duration, usual)


def _usual_hours() -> Iterable[str]:
    return (words.hour(hour * HOUR) for hour in (6, 7, 8, 12, 14, 18, 20, 22))


def _usual_spans() -> Iterable[str]:
    until_an_hour = [written_span(Span(hour * HOUR, until=True)) for hour in (6, 22)]
    return (*_usual_lengths(), *until_an_hour)


NUMBER = Typed(N_("N"), lambda reader: reader.number(_("a number"), -limits.NUMBER), _usual_numbers)
# An amount may also be a sum or dice, such as `1d4+1`. A change is an amount with a sign.
AMOUNT = Typed(N_("N"), lambda reader: amounts.amount(reader, _("an amount")), _usual_numbers)
CHANGE = Typed(N_("±N"), lambda reader: amounts.change(reader, _("a change")), _usual_changes)
LENGTH = Typed(N_("TIME"), times.length, _usual_lengths)
HOUR_OF_DAY = Typed(N_("HOUR"), times.hour_of_day, _usual_hours)
SPAN = Typed(N_("TIME|until HOUR"), times.span, _usual_spans)


def written_span(span: Span, keyword: str = "until") -> str:
    """Write the value of a `SPAN` field: `8h`, `until 22:00` or `until day 12 08:00`."""
    if not span.until:
        return words.duration(span.minutes)
    day = [_("day {n}", n=span.day)] if span.day else []
    return " ".join([spelled(keyword), *day, words.hour(span.minutes)])


# Keywords.


@frozen
class Choice(Kind):
    """One of a few keywords. Its value is the English key.

    If it `branches`, the later fields depend on it, and the usage line has a form for each.
    """

    keys: Sequence[str]
    labels: Mapping[str, str] = Factory(dict)  # by key, where the keyword itself would not do
    unwritten: Sequence[str] = ()  # keys that only choose the later fields, and have no keyword
    branches: bool = False

    def placeholder(self, voice: Voice) -> str:
        return "|".join(self.write(voice, (key,)) for key in self.keys if key not in self.unwritten)

    def options(self, voice: Voice) -> Sequence[Option]:
        return [
            Option(key, self.labels.get(key) or words.capital(voice.spelled(key)))
            for key in self.keys
        ]

    def read(self, reader: Reader) -> Value:
        return (reader.one_of(*(key for key in self.keys if key not in self.unwritten)),)

    def write(self, voice: Voice, value: Value) -> str:
        return " ".join(voice.spelled(key) for key in value if key not in self.unwritten)


@frozen
class Switch(Kind):
    """A keyword that is there or not. Its value is that keyword's English key."""

    key: str
    control: ClassVar[Control] = "switch"

    def placeholder(self, voice: Voice) -> str:
        return voice.spelled(self.key)

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(self.key, voice.spelled(self.key))]

    def read(self, reader: Reader) -> Value:
        return (reader.one_of(self.key),)

    def write(self, voice: Voice, value: Value) -> str:
        return voice.spelled(self.key)


@frozen
class Fixed(Switch):
    """A keyword that is always there, and that no card draws."""

    control = "none"


# Names with numbers.


@frozen
class Pairs(Kind):
    """Names that each have a number, as in `rope 2, arrows 20`.

    Its value has each in turn: `("rope", "2", "arrows", "20")`. A number that is missing is empty.
    """

    known: Sequence[str] = ()
    number: Kind = AMOUNT
    control = "pairs"
    needs_its_numbers: ClassVar[bool] = False  # a name with no number beside it means nothing

    def placeholder(self, voice: Voice) -> str:
        return f"{_('NAME')} {self.number.placeholder(voice)}…"

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(name, name) for name in self.known]

    def read(self, reader: Reader) -> Value:
        parts: list[str] = []
        while True:
            parts += Name(self.known).read(reader)
            if not amounts.at_amount(reader):  # a name with no number ends the list
                return (*parts, "")
            parts += self.number.read(reader)
            if not parts[-1] or not _at_another_name(reader):
                return tuple(parts)

    def write(self, voice: Voice, value: Value) -> str:
        written = []
        for name, number in zip(value[::2], value[1::2], strict=True):
            if name:
                written.append(f"{written_name(voice, name)} {number}".strip())
        return ", ".join(written)


def _at_another_name(reader: Reader) -> bool:
    begins_with_a_letter = reader.peek()[:1].isalpha()
    return begins_with_a_letter and reader.bare_word not in reader.vocabulary.any_keyword


# The rest of the line.


class Words(Kind):
    """The GM's own words, after a colon, for a grammar that reads them with `prose.text`."""

    control = "blank"
    takes_any_words = True
    ends_the_line = True

    def placeholder(self, voice: Voice) -> str:
        return _(": TEXT")

    def read(self, reader: Reader) -> Value:
        if not reader.at_colon:
            raise reader.wanted(_("a colon"))
        return (prose.text(reader),)

    def needs_quotes(self, voice: Voice, text: str) -> bool:
        return prose.needs_quotes(text, voice.state)

    def write(self, voice: Voice, value: Value) -> str:
        """Write the text after a colon, in quotes if it looks like more of the line.

        A text with a mark such as `(secret)` gets no quotes. That mark hides nothing, so the line
        must be refused, and quotes would let it through.
        """
        text = " ".join(value)
        if self.needs_quotes(voice, text) and not marks.is_in(text):
            text = f"«{text}»" if prose.holds_a_quote(text) else f'"{text}"'
        return f": {text}"


@frozen
class Text(Kind):
    """The GM's own words, for a grammar that takes the rest of the line just as it is."""

    after_a_colon: bool = True
    shown_as: str = N_("TEXT")
    control = "blank"
    takes_any_words = True
    ends_the_line = True

    def placeholder(self, voice: Voice) -> str:
        return f": {_(self.shown_as)}" if self.after_a_colon else _(self.shown_as)

    def read(self, reader: Reader) -> Value:
        if self.after_a_colon and not reader.at_colon:
            raise reader.wanted(_("a colon"))
        return (reader.rest(),)

    def write(self, voice: Voice, value: Value) -> str:
        """Write the text, after a colon if the grammar wants one.

        A text that begins with a colon or a comma always gets one, or reading would skip that sign.
        """
        text = " ".join(value)
        return f": {text}" if self.after_a_colon or text[0] in ":," else text


@frozen
class AnotherLine(Kind):
    """The line that a `fix`, an `insert` or a `prep` holds. It is a draft of its own."""

    after_a_colon: bool = False
    control = "line"
    ends_the_line = True

    def placeholder(self, voice: Voice) -> str:
        return f": {_('LINE')}" if self.after_a_colon else _("LINE")

    def read(self, reader: Reader) -> Value:
        if self.after_a_colon and not reader.at_colon:
            raise reader.wanted(_("a colon"))
        return (reader.rest(),)

    def write(self, voice: Voice, value: Value) -> str:
        return f": {value[0]}" if self.after_a_colon else value[0]
