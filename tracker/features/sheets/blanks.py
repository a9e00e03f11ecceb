"""The fields of a new character sheet, which the drafts of `pc`, `npc` and `follower` share.

A draft is a line in the making. A sheet has traits, which are rolled, and numbers, such as hit
points. The characteristics are the traits that every full sheet must give. An NPC may have a flat
pool instead: one number of dice for every roll.

The fields are named `trait-Physique`, `number-pool` and so on. `others` holds the traits that the
game does not list, each followed by its value: ("Lance", "2", "Survie", "1").

Some games name a trait's levels: `élevé` stands for 9, which is printed `9+`.

A `Voice` is the campaign's state, with the way to name its characters. A `Reader` goes through the
typed line: `sees` only looks ahead, and `takes` also moves on.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from attrs import frozen

from replay.state import State
from tracker import words
from tracker.features.game import game_of
from tracker.features.sheets import creation
from tracker.features.sheets.fields import (
    fields_of,
    meaning_of,
    tracks_turned_off,
    trait_reading,
    trait_value,
)
from tracker.i18n import N_, _
from tracker.language import terms
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, Need
from tracker.language.drafts.kinds import (
    AMOUNT,
    Kind,
    Name,
    Option,
    Pairs,
    Typed,
    Words,
    written_name,
)
from tracker.language.reader import Reader, typeable
from tracker.language.registry import profile_of
from tracker.refusal import Refusal
from tracker.voice import Voice

_BETWEEN = re.compile("[=/;]")  # as in `phy=2`, or `4/2/1`
_COLON_AND_NUMBER = re.compile(r":\s*[+-]?[0-9]")  # as in `phy: 2`
_MOST_OPTIONS = 21  # values that are offered for one trait
_LOW_VALUES = 6  # that are offered for a trait which starts at 1 and has hardly any limit


class NewName(Name):
    """The name on a sheet, which may be several words with no quotes."""

    may_go_on = True  # a reply such as `Bran 4 2 1` goes on to fill the later fields

    def read(self, reader: Reader) -> Value:
        return (creation.name_on_a_sheet(reader) or terms.new_name(reader, _("a name")),)


class _Description(Words):
    """A caption, which is put in quotes if it could be read as traits."""

    def needs_quotes(self, voice: Voice, text: str) -> bool:
        return creation.looks_like_a_sheet(text) or super().needs_quotes(voice, text)


def description() -> Field:
    """A new character's caption. `aged 12` stays words, and is not taken for a trait."""
    return Field("caption", _("Description"), _Description(), need="optional")


def usual_values(state: State, trait: str) -> list[str]:
    """The game's names for a trait's levels, or else the numbers that its book allows."""
    if levels := profile_of(state).levels:
        return list(levels)
    allowed = game_of(state).values(state.ruleset, trait)
    if allowed[0] > 0 and len(allowed) > _MOST_OPTIONS:
        allowed = allowed[:_LOW_VALUES]  # of 1 to 99, offer 1 to 6
    # Of −99 to 99, offer −10 to 10.
    nearest_to_zero = sorted(allowed, key=abs)[:_MOST_OPTIONS]
    return [str(value) for value in sorted(nearest_to_zero)]


class TraitValue(Typed):
    """A trait's value. A level is offered as the game prints it: "9+ (élevé)"."""

    def options(self, voice: Voice) -> Sequence[Option]:
        levels = profile_of(voice.state).levels
        options = []
        for value in self.usual():
            label = value
            if value in levels:
                label = words.annotated(*trait_reading(voice.state, levels[value]))
            options.append(Option(value, label))
        return options


def value_of(state: State, trait: str) -> Kind:
    """The kind of field that holds that trait's value. `trait` is empty if it is not yet known."""
    takes = partial(trait_value, trait=trait or _("a trait's name"))
    return TraitValue(shown_as=N_("VALUE"), takes=takes, usual=partial(usual_values, state, trait))


def _compact_value_of(state: State, trait: str) -> Kind:
    """Like `value_of`, for a sheet's row of traits. Levels are offered as `9+`, so that all fit."""
    levels = profile_of(state).levels
    if not levels:
        return value_of(state, trait)
    # `trait_reading` gives a pair, such as ("9+", "élevé").
    readings = [trait_reading(state, value)[0] for value in levels.values()]
    return Typed(
        shown_as=N_("VALUE"), takes=partial(trait_value, trait=trait), usual=lambda: readings
    )


def _levels_note(state: State) -> str:
    """Say what the worst and the best levels are called, and what a trait starts at."""
    worst, *_between, best = profile_of(state).levels.values()
    usual, _name = trait_reading(state, game_of(state).starting_value or worst)
    return _(
        "From {worst} to {best}. One that is left empty is {usual}.",
        worst=words.annotated(*trait_reading(state, worst)),
        best=words.annotated(*trait_reading(state, best)),
        usual=usual,
    )


class OtherTraits(Pairs):
    """Traits that the game does not list, as in `Lance 2 Survie 1`."""

    adds_up = True  # a line may give these traits here and there, among its other fields

    def placeholder(self, voice: Voice) -> str:
        return f"{_('TRAIT')} {_('VALUE')}…"

    def read(self, reader: Reader) -> Value:
        """Take one trait and its value, which is empty if the line stops before it."""
        reader.keyword("and")
        trait = _other_trait(reader)
        _pass_to_the_value(reader)
        if reader.done:
            return (trait, "")
        return (trait, *self.number.read(reader))

    def write(self, voice: Voice, value: Value) -> str:
        traits = value[::2]
        numbers = value[1::2]
        written = []
        for trait, number in zip(traits, numbers, strict=True):
            if trait:
                written.append(f"{_written_trait(voice, trait)} {number}".strip())
        return " ".join(written)


def _number_ahead(reader: Reader) -> str | None:
    """Take the word for one of a sheet's numbers, if it comes next, and return its key.

    An NPC's sheet may hold every number that a player's may.
    """
    return creation.number_ahead(reader, creation.on_a_new_sheet(reader.state, player=False))


def _other_trait(reader: Reader) -> str:
    """Take the name of a trait, unless it is something that has a field of its own."""
    state = reader.state
    keys = (*fields_of(state), *state.ruleset.meals, "none")
    trait = ""
    if not (reader.sees_keyword(*keys) or _number_ahead(reader)):
        trait = creation.trait_name(reader)
    if not trait or trait in state.ruleset.traits:
        raise Refusal(_("Expected {what}.", what=_("a trait's name")), reader.form)
    return trait


def _written_trait(voice: Voice, trait: str) -> str:
    """A trait's name for a line: in quotes if it could be taken for a number's, as `Vig` could."""
    written = written_name(voice, trait)
    with suppress(Refusal):
        _other_trait(Reader(written, voice.state))  # refuses what would not be read back as a trait
        return written
    return f'"{trait}"' if written == trait else written


def _lead(state: State, trait: str) -> str:
    """What a line has before the value of one of the game's own traits: its name.

    That is in quotes if it is also the word for a number.
    """
    names_a_number = Reader(trait, state).sees_keyword(
        *fields_of(state), *state.ruleset.meals, "add"
    )
    return f'"{trait}"' if names_a_number else typeable(trait)


def _pass_to_the_value(reader: Reader) -> None:
    """Take the sign of `phy=2` or `phy: 2`."""
    if _COLON_AND_NUMBER.match(reader.plain, reader.at):
        reader.drop_colon()
    reader.takes(_BETWEEN)


@frozen
class Sheet:
    """Makes the fields of a draft's sheet. A line may give them in any order, after the name."""

    voice: Voice
    draft: Draft

    @property
    def has_traits(self) -> bool:
        """Does the draft give any trait yet?"""
        standard = (f"trait-{trait}" for trait in self.voice.state.ruleset.traits)
        return any(map(self.draft.every, (*standard, "others")))

    def numbers(self, keys: Sequence[str], offered: Collection[str] = ()) -> Iterator[Field]:
        """A field for each of those numbers: hit points, a pool, an appetite and the like.

        The GM is asked for those that are `offered`, and may skip them.
        """
        voice = self.voice
        turned_off = tracks_turned_off(voice.state)
        for key in keys:
            is_a_meal = key in voice.state.ruleset.meals
            yield Field(
                f"number-{key}",
                words.capital(voice.spelled(key) if is_a_meal else voice.term(key)),
                AMOUNT,
                need="offered" if key in offered else "optional",
                lead=voice.spelled(key),
                comes_next=partial(self._takes_number, key),
                note=self._note_on(key),
                is_drawn=key not in turned_off,
            )

    def _note_on(self, key: str) -> str:
        """Say that the number is worked out from the traits, as Vigueur is, or what it means."""
        is_worked_out = any(each.key == key and each.maximum for each in self.voice.state.tracks)
        if is_worked_out and (self.draft.command == "pc" or self.has_traits):
            return _("Left empty, it is worked out from the traits.")
        return meaning_of(key)

    def traits(self, are_needed: bool) -> Iterator[Field]:
        """A field for each of the game's own traits.

        `are_needed` applies only to characteristics. In a game that names its levels, a player
        character is asked for each trait even so, and may leave it at its starting value.
        """
        state = self.voice.state
        characteristics = game_of(state).characteristics(state.ruleset)
        has_levels = bool(profile_of(state).levels)
        if_not_needed: Need = "offered" if has_levels and self.draft.command == "pc" else "optional"
        note = _levels_note(state) if has_levels else ""
        for trait in state.ruleset.traits:
            is_needed = are_needed and trait in characteristics
            yield Field(
                f"trait-{trait}",
                trait,
                _compact_value_of(state, trait),
                need="needed" if is_needed else if_not_needed,
                lead=_lead(state, trait),
                note=note,
                comes_next=partial(self._takes_trait, trait),
                is_in_usage=is_needed,
            )
            note = ""  # only the first has it

    def others(self, need: Need) -> Iterator[Field]:
        """The field for unlisted traits; and one for the last trait's value, if it has none yet."""
        state = self.voice.state
        held = (trait for character in state.characters.values() for trait in character.traits)
        known = [trait for trait in dict.fromkeys(held) if trait not in state.ruleset.traits]
        traits_help = profile_of(state).traits_help
        yield Field(
            "others",
            _("Other traits"),
            OtherTraits(known, _compact_value_of(state, "")),
            need=need,
            note=_(traits_help) if traits_help else "",
            card_note=_("One on each row: its name, then its value."),
            comes_next=self._knows_whose_it_is,
        )
        given = self.draft.values.get("others", ())
        if given:
            last_trait, last_value = given[-2:]
            if last_trait and not last_value:
                yield Field("value", last_trait, value_of(state, last_trait))

    def _knows_whose_it_is(self, reader: Reader) -> bool:
        """Does the draft say whose sheet it is? Until then, no word is taken for a trait."""
        return bool(self.draft.every("name") or self.draft.every("who"))

    def _takes_number(self, key: str, reader: Reader) -> bool:
        """Say whether the line gives that number next and, if so, move on to its value."""
        start = reader.at
        if self._knows_whose_it_is(reader):
            found = reader.keyword(key) or _number_ahead(reader)
            if found == key:
                _pass_to_the_value(reader)
                return True
        reader.at = start
        return False

    def _takes_trait(self, trait: str, reader: Reader) -> bool:
        """Say whether the line gives that trait next and, if so, move on to its value.

        A number with no name is for the first characteristic that has none yet.
        """
        if not self._knows_whose_it_is(reader):
            return False
        start, state = reader.at, reader.state
        reader.takes(_BETWEEN)
        # A number with no name counts after some trait, as in `pc Bran phy 4 2 1`, or in a row with
        # one number for each characteristic, as in `pc Bran 4 2 1`.
        if reader.at_number and (self.has_traits or creation.bare_numbers(reader)):
            return trait in game_of(state).characteristics(state.ruleset)
        with suppress(Refusal):
            if creation.trait_name(reader) == trait:
                _pass_to_the_value(reader)
                return True
        reader.at = start
        return False


def npc_sheet(
    sheet: Sheet, keys: Sequence[str], offered: Collection[str], others: Need
) -> Iterator[Field]:
    """The fields of an NPC's sheet: the numbers in `keys`, the game's traits, then any others.

    Once it has one trait it needs every characteristic, unless it has a flat pool. The GM is asked
    for the numbers that are `offered`, and `others` says whether they are asked for other traits.
    """
    yield from sheet.numbers(keys, offered)
    yield from sheet.traits(are_needed=sheet.has_traits and not sheet.draft.every("number-pool"))
    yield from sheet.others(others)


def numbers_on_a_sheet(state: State, player: bool, draft: Draft) -> list[str]:
    """The keys of the numbers that a new sheet may hold, with a flat pool first.

    One that is meant for players is listed for an NPC only if the draft already gives it.
    """
    every = creation.on_a_new_sheet(state, player)
    keys = [
        key for key, field in every.items() if player or field.npcs or draft.every(f"number-{key}")
    ]
    return sorted(keys, key=lambda key: key != "pool")


def sheet_values(
    state: State, traits: Mapping[str, int], numbers: Mapping[str, int]
) -> dict[str, Value]:
    """A request's traits and numbers, as the values of those fields."""
    values: dict[str, Value] = {f"number-{key}": (str(n),) for key, n in numbers.items()}
    values["others"] = ()
    for trait, value in traits.items():
        if trait in state.ruleset.traits:
            values[f"trait-{trait}"] = (str(value),)
        else:
            values["others"] += (trait, str(value))
    return values
