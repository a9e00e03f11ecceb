"""The fields of `set` and `learn`, which write on a character's sheet.

A draft is a line in the making. `@declares` lists the fields that are asked for to make one, and
`@opens` turns a stored request back into a draft, so that the GM can fix it. In a field's value, a
star marks one of the sheet's numbers, as against a trait: `*hunger`.

A `Voice` is the campaign's state, with the way to name its characters. `crowd` gives the two fields
of `all except Ana`, and `called` their values. `fitting` lists the names that a word may be short
for.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from attrs import frozen

from events.ids import CharacterId
from replay.state import Character
from tracker import words
from tracker.features.game import game_of
from tracker.features.sheets.blanks import TraitValue, usual_values, value_of
from tracker.features.sheets.fields import (
    field_or_trait,
    fields_for,
    fields_of,
    tracks_turned_off,
    trait_value,
)
from tracker.features.sheets.rules import AddTrait, SetLevel, SetNumber, SetTrait
from tracker.i18n import N_, _
from tracker.language import amounts, terms
from tracker.language.drafts.draft import ALL, Draft, Value, keyword_value
from tracker.language.drafts.fields import Field, called, crowd, declares, opens
from tracker.language.drafts.kinds import AMOUNT, Kind, Name, OneCharacter, Option, Typed
from tracker.language.reader import Reader
from tracker.language.registry import profile_of
from tracker.text import fitting
from tracker.voice import Voice

_MOST_OPTIONS = 21  # values that are offered for one number
_LOWEST_OPTION = -5


@frozen
class OnTheSheet(Kind):
    """One of some characters' traits, or a number that they may have, even if they lack it."""

    owners: Sequence[Character]

    @property
    def traits(self) -> list[str]:
        return list(dict.fromkeys(trait for owner in self.owners for trait in owner.traits))

    def placeholder(self, voice: Voice) -> str:
        return _("FIELD")

    def options(self, voice: Voice) -> Sequence[Option]:
        options = [Option(trait, trait) for trait in self.traits]
        state = voice.state
        each_ones = [fields_for(state, owner) for owner in self.owners]
        turned_off = tracks_turned_off(state)
        for key in fields_of(state):
            if key not in turned_off and all(key in theirs for theirs in each_ones):
                options.append(Option(keyword_value(key), words.capital(voice.term(key))))
        return options

    def read(self, reader: Reader) -> Value:
        """Take the name of a trait or of a number. After `force`, it may be a new trait."""
        keys = list(fields_of(reader.state))
        if not self.owners:
            raise reader.wanted(_("a name"))
        spellings = [*self.traits, *map(reader.voice.spelled, keys)]
        is_known = reader.sees_keyword(*keys) or fitting(reader.peek(), spellings)
        if "force" in reader.prefixes and not is_known:
            return (terms.new_name(reader, _("a trait's name")),)
        is_field, name = field_or_trait(reader, keys, self.traits, self.owners[0])
        return (keyword_value(name) if is_field else name,)


def _owners(voice: Voice, draft: Draft) -> list[Character]:
    """The characters whom the draft names: one by one, by their group, or as `all`."""
    state = voice.state
    names = draft.every("who")
    ids: list[CharacterId] = []
    for name in names:
        if name == ALL:
            ids += [each.id for each in state.party]
        else:
            ids += state.members_of(name)
    return [each for each in state.characters.values() if each.id in ids or each.name in names]


def _value_or_none(reader: Reader, trait: str) -> None:
    """Take a trait's value, or the `none` that removes the trait."""
    if not reader.keyword("none"):
        trait_value(reader, trait)


def new_value(voice: Voice, name: str) -> Kind:
    """The kind of field for the new value of that trait or number, with the values to offer."""
    state = voice.state
    if not name:  # what to change is not chosen yet
        return AMOUNT
    if name.startswith("*"):
        field = fields_of(state)[name.removeprefix("*")]
        lowest = max(field.lowest, _LOWEST_OPTION)
        values = [str(n) for n in range(lowest, min(field.highest + 1, lowest + _MOST_OPTIONS))]
        takes = partial(
            amounts.amount, what=_("a number"), lowest=field.lowest, highest=field.highest
        )
        return Typed(shown_as=N_("VALUE"), takes=takes, usual=lambda: values)
    values = usual_values(state, name)
    if name not in game_of(state).characteristics(state.ruleset):
        values.append(voice.spelled("none"))
    return TraitValue(
        shown_as=N_("VALUE"), takes=partial(_value_or_none, trait=name), usual=lambda: values
    )


@declares("set")
def set_(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield from crowd(draft)
    yield Field("field", _("Change what?"), OnTheSheet(_owners(voice, draft)))
    kind = new_value(voice, draft.one("field"))
    yield Field("value", _("New value"), kind, placeholder=_("VALUE"))


@declares("learn")
def learn(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Who learns, which trait, and its value. Traits that others have are offered.

    No value is asked for in a game that reads this command itself, since its rules give one.
    """
    state = voice.state
    traits = list(state.ruleset.traits)
    already_theirs: list[str] = []
    for character in state.characters.values():
        traits += character.traits
        if character.name == draft.one("who"):
            already_theirs += character.traits
    offered = [trait for trait in dict.fromkeys(traits) if trait not in already_theirs]
    yield Field("who", _("Who?"), OneCharacter())
    yield Field("trait", _("Which trait?"), Name(offered), placeholder=_("TRAIT"))
    if "learn" not in profile_of(state).parsers:
        yield Field("value", _("Value"), value_of(state, draft.one("trait")))


@opens
def open_number(voice: Voice, request: SetNumber | SetLevel) -> Draft:
    who = called(voice, request.who)
    return Draft.of("set", **who, field=keyword_value(request.field), value=request.value)


@opens
def open_trait(voice: Voice, request: SetTrait) -> Draft:
    value = voice.spelled("none") if request.value is None else request.value
    return Draft.of("set", **called(voice, request.who), field=request.trait, value=value)


@opens
def open_new_trait(voice: Voice, request: AddTrait) -> Draft:
    who = voice.state.characters[request.who].name
    return Draft.of("learn", who=who, trait=request.trait, value=request.value)
