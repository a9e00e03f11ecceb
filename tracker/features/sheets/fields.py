"""The numbers that a character's sheet can hold besides traits, and reading them from a line.

A gauge, such as hunger, moves as time passes. A track is a kind of hit points. Those come from the
campaign's ruleset, and features register any other number with `sheet_fields`.

`same` finds a name whatever its case and accents.
"""

import re

from attrs import frozen

from events.registry import Registry
from replay.state import Character, State
from tracker import limits, words
from tracker.features.game import game_of
from tracker.i18n import N_, _
from tracker.language import amounts, terms
from tracker.language.reader import Reader
from tracker.language.registry import Where, profile_of
from tracker.text import same

_LIFE = "life health vie vigor vigour"  # words that people try for hit points
# A tier (a named level of a trait) as it is printed: `9+`, or `9+ (élevé)`.
_PRINTED_TIER = re.compile(r"(?P<digits>[0-9]+)\+(?![0-9])(?:\s*\((?P<name>[^()]*)\))?")
# What a number is, for those whose names do not say it.
_MEANINGS = {
    "pool": N_("How many dice they throw for any roll, in place of traits."),
    "xp": N_("Experience points, which are spent to raise traits."),
    "effort": N_("Effort points, which are spent to roll again."),
}


@frozen
class SheetNumber:
    """One such number: its bounds, who may have it, and how it is shown."""

    key: str
    lowest: int = 0
    highest: int = limits.NUMBER
    players: bool = True  # whether a player character may have it
    npcs: bool = True  # whether an NPC may
    on_a_new_sheet: bool = True  # whether `pc` and `npc` take it
    with_the_traits: bool = False  # shown beside the traits; otherwise its feature shows it
    blank: str = "–"  # how it reads when the sheet has none
    adding: str = ""  # a hint that names the command which adds to it, marked for translation
    is_a_cap: bool = False  # it is the most that they may have of something, and is worded as such
    tried: str = ""  # other words that a GM may type for it, separated by spaces
    # Says which campaigns have it. By default, those whose game lists it do.
    where: Where | None = None


FIELDS = Registry[str, SheetNumber]()


def sheet_fields(*fields: SheetNumber) -> None:
    FIELDS.add({field.key: field for field in fields})


def meaning_of(key: str) -> str:
    """A sentence that explains that number, or nothing if its name is enough."""
    return _(_MEANINGS[key]) if key in _MEANINGS else ""


def fields_of(state: State) -> dict[str, SheetNumber]:
    """Every number of this campaign, by key: what `set` and `why` can name, besides traits."""
    fields = {}
    for gauge in state.ruleset.gauges:
        fields[gauge.key] = SheetNumber(
            gauge.key, gauge.lowest, gauge.highest, npcs=False, on_a_new_sheet=False
        )
    for track in state.ruleset.tracks:
        fields[track.key] = SheetNumber(
            track.key,
            adding=N_("`heal` adds, and `hit` takes away."),
            tried="" if track.optional else _LIFE,
        )
    for key in game_of(state).numbers:
        fields[key] = FIELDS[key]
    for field in FIELDS.values():
        if field.where and field.where(state):
            fields[field.key] = field
    return fields


def fields_for(state: State, character: Character) -> dict[str, SheetNumber]:
    """Those of the campaign's numbers that this character has, or may be given."""
    turned_off = tracks_turned_off(state)
    theirs = {}
    for key, field in fields_of(state).items():
        is_allowed = field.players if character.player else field.npcs
        # A follower is an NPC who has gauges, which other NPCs may not.
        if (is_allowed or key in character.gauges) and key not in turned_off:
            theirs[key] = field
    return theirs


def tracks_turned_off(state: State) -> set[str]:
    """The keys of the kinds of hit points that wait for a setting to turn them on."""
    return set(state.ruleset.track_keys) - {track.key for track in state.tracks}


def is_track(state: State, key: str) -> bool:
    return key in state.ruleset.track_keys


def field_value(reader: Reader, field: SheetNumber, lowest: int | None = None) -> int:
    """Take a value within that number's bounds. `lowest` replaces its lower bound."""
    what = _("a value for {field}", field=reader.voice.term(field.key))
    return amounts.amount(reader, what, field.lowest if lowest is None else lowest, field.highest)


def trait_value(reader: Reader, trait: str) -> int:
    """Take a trait's value: a number or, in a game that names its levels, such a name.

    Such a game prints a value as `9+`, which is taken too.
    """
    levels = reader.profile.levels
    what = _("a value for {field}", field=trait)
    if levels and (printed := reader.takes(_PRINTED_TIER)):
        value = reader.within(printed["digits"], what, 0, limits.DICE)
        # The name in brackets must be that of the number before it.
        if printed["name"] and levels.get(same(printed["name"], levels) or "") != value:
            raise reader.refuse(_("“{typed}” is not a tier.", typed=printed[0]))
        return value
    if reader.at_number or not levels:
        return reader.number(what, -limits.DICE, limits.DICE)
    unknown = N_("“{typed}” is not a tier.")
    level = terms.adjective(reader, levels) or terms.pick(reader, what, levels, unknown)
    return levels[level]


def trait_reading(state: State, value: int) -> tuple[str, str]:
    """Return a trait's value as the game prints it, and its level's name: ("9+", "élevé").

    In a game that names no levels, that is ("3", "").
    """
    levels = profile_of(state).levels
    if not levels:
        return words.number(value), ""
    names = {number: name for name, number in levels.items()}
    return f"{value}+", names.get(value, "")


def field_or_trait(
    reader: Reader, fields: list[str], traits: list[str], owner: Character
) -> tuple[bool, str]:
    """Take the name of a number or of a trait, which may be cut short.

    Return (True, its key) for one of those `fields`, and (False, its name) for a trait.
    """
    if not reader.at_quote and (field := reader.keyword(*fields)):
        return True, field
    # Each field's key, by its word in the GM's language. A trait of the same name comes first.
    spellings = {
        reader.voice.spelled(field): field
        for field in fields
        if not same(reader.voice.spelled(field), traits)
    }
    name = terms.trait(reader, owner, [*traits, *spellings], _("a trait or a gauge"))
    return name in spellings, spellings.get(name, name)
