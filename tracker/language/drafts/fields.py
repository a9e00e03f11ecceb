"""How a command declares its fields, and how a request opens as a draft.

A draft is a command with values for some of its fields. A request is a line as it was understood
and stored; `fix` opens it as a draft, so that the GM can change one value.

A declaration is a function that yields the fields in the order in which a line has them. It is
given the draft so far, so that a later field may depend on an earlier one:

    @declares("tick")
    def tick(voice: Voice, draft: Draft) -> Iterator[Field]:
        yield Field("clock", _("Which clock?"), Name(names_of_the_clocks(voice.state)))
        yield Field("parts", _("How many parts?"), CHANGE, need="optional")

    @opens
    def open_tick(voice: Voice, request: TickClock) -> Draft:
        return Draft.of("tick", clock=request.name, parts=request.parts)

A `Voice` is a state of the campaign, with the names and terms in which to word it. A field's kind
says how its value, a tuple of strings, is read and written. A card is the screen's form for a
draft.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal

from attrs import evolve, frozen

from events.registry import ByType, Registry
from replay.spelling import bare
from replay.state import EVERYWHERE, State
from tracker.engine.request import Request, Selection, Who
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import ALL, WANTED, Draft, Value
from tracker.language.drafts.kinds import Characters, Exceptions, Fixed, Kind, Words
from tracker.language.reader import Reader
from tracker.language.registry import Command
from tracker.language.vocabulary import vocabulary_of
from tracker.voice import Voice

# The line can't do without a "needed" field. An "offered" one is asked for too, and may be skipped.
# An "optional" one is only on the card, or typed.
Need = Literal["needed", "offered", "optional"]


@frozen
class Field:
    """One thing that a command's line may give, such as whom it is for.

    The prompt asks for it as a question, and the screen draws it on the command's form, or card.
    """

    name: str  # its key among a draft's values
    label: str  # the question at the prompt. A card shows it without its question mark
    kind: Kind
    need: Need = "needed"
    lead: str = ""  # what the line has before it, such as `vs` or `=`
    default: Value = ()  # what it holds until the GM changes it, such as a remembered weapon
    suggested: Value = ()  # what Enter replies, when it is asked for
    note: str = ""  # a help, under its label
    placeholder: str = ""  # in the usage line, if not its kind's
    if_empty: str = ""  # what the line has in its place when it is empty, after its lead

    # Says whether the field comes next in a typed line, and takes any lead that it has there.
    # It is for a field that `lead` alone would not find, as when the lead may be typed cut short.
    comes_next: Callable[[Reader], bool] | None = None
    skipping: str = ""  # the label of a button that leaves it empty, where that means something
    is_drawn: bool = True  # False while it would mean nothing, as a weapon before its owner
    is_in_usage: bool = True  # False if another field stands for it in the usage line
    side: str = ""  # in a roll: the name of the character on whose row a card draws it
    short_label: str = ""  # on a card, if `label` is a whole sentence
    card_note: str | None = None  # on a card, if `note` only helps someone who types


Declaration = Callable[[Voice, Draft], Iterable[Field]]
DECLARATIONS = Registry[str, Declaration]()  # by a command's name

# For each type of request: a function that gives the draft whose line would be read as it.
# The voice that it is given has the state just before that line.
opens = ByType[Request, Callable[[Voice, Any], Draft]](Request)


def declares(*commands: str) -> Callable[[Declaration], Declaration]:
    """Return a decorator that registers a function as the declaration of those commands' fields."""

    def register(declaration: Declaration) -> Declaration:
        DECLARATIONS.add(dict.fromkeys(commands, declaration))
        return declaration

    return register


def declares_no_field(*commands: str) -> None:
    declares(*commands)(lambda voice, draft: ())


def command_of(draft: Draft, state: State) -> Command:
    return vocabulary_of(state.ruleset).by_spelling[bare(draft.command)]


def fields(voice: Voice, draft: Draft) -> list[Field]:
    """Return a draft's fields, in their order in its line.

    A line of play that has no free text of its own also gets a caption.
    """
    command = command_of(draft, voice.state)
    declared = list((command.declaration or DECLARATIONS[command.name])(voice, draft))
    has_words = any(field.kind.ends_the_line for field in declared)
    if command.takes_a_caption and not has_words:
        declared.append(caption())
    return declared


def field_named(voice: Voice, draft: Draft, name: str) -> Field | None:
    """Return the draft's field of that name, if it has one as it stands."""
    for field in fields(voice, draft):
        if field.name == name:
            return field
    return None


def caption(label: str = "", need: Need = "optional") -> Field:
    """Return the field for a caption: the words after a colon that say what a line is for.

    Nearly every line takes one, so the usage line shows only those that are given a label.
    """
    return Field("caption", label or _("What it is for"), Words(), need, is_in_usage=bool(label))


def keyword(key: str) -> Field:
    """Return the field for a word that is always there, as `none` is in `clock Siege none`."""
    return Field(key, "", Fixed(key), default=(key,))


def with_defaults(voice: Voice, draft: Draft) -> Draft:
    """Fill each field that has a default and no value yet. That may bring further fields."""
    for field in fields(voice, draft):
        if field.default and field.name not in draft.values:
            return with_defaults(voice, draft.filled(field.name, field.default))
    return draft


def is_missing(field: Field, draft: Draft) -> bool:
    """Must this field still be filled before the draft's line is whole?"""
    if draft.values.get(field.name) == WANTED:  # begun and not given, as by stopping at `vs`
        return True
    return field.need == "needed" and not draft.every(field.name)


def to_ask(voice: Voice, draft: Draft) -> Field | None:
    """Return the first field that is missing, or that is offered and has not been skipped."""
    for field in fields(voice, draft):
        is_on_offer = field.need == "offered" and field.name not in draft.values
        if is_missing(field, draft) or is_on_offer:
            return field
    return None


def opened(voice: Voice, request: Request) -> Draft:
    """Return a request as a draft, with every value in place and nothing left to ask."""
    draft = opens[type(request)](voice, request)
    if request.caption:
        draft = draft.filled("caption", (request.caption,))
    for field in fields(voice, draft):
        if field.name not in draft.values:
            is_fixed = isinstance(field.kind, Fixed)
            draft = draft.filled(field.name, field.default if is_fixed else ())
    return evolve(draft, secret=request.secret, force=request.force)


def crowd(draft: Draft, label: str = "", kind: Characters | None = None) -> Iterator[Field]:
    """Yield the two fields of `all except Ana`: `who`, and `but`."""
    kind = kind or Characters()
    yield Field("who", label or _("Who?"), kind)
    yield but(draft.every("who"))


def but(who: Value) -> Field:
    """Return the field for those who are left out of `who`. A usage line's WHO stands for both."""
    return Field(
        "but",
        _("Except"),
        Exceptions(who),
        need="optional",
        lead=spelled("except"),
        is_in_usage=False,
    )


def called(voice: Voice, who: Who) -> dict[str, Value]:
    """Turn whom a request is for into the values of the fields `who` and `but`.

    For `all except Ana`, that is `{"who": (ALL,), "but": ("Ana",)}`.
    """
    return {"who": named(voice, who.called), "but": named(voice, who.but) if who.but else ()}


def named(voice: Voice, selection: Selection) -> Value:
    """Return a selection as a field's value: `all`, then its characters' names, then its groups."""
    names = [ALL] if selection.everyone else []
    names += (voice.state.characters[who].name for who in selection.named)
    # `EVERYWHERE` is the group that `all` is stored as, when it reaches all of a split party.
    names += (ALL if group == EVERYWHERE else group for group in selection.groups)
    return tuple(names)
