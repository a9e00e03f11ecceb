"""`set` and `learn`, the commands that write on a character's sheet.

Each `@command` gives the command's English and French names, its section of `help`, and a summary.
Its function reads the rest of the typed line, and returns what is asked for.

A sheet has traits, which are rolled, and numbers. A track is a number that is a kind of hit points.

In a `@command`, `also` gives more spellings.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`roster.exact` holds the whole names of characters and groups. `bare` strips case and accents,
`same` finds a name whatever its case and accents, and `fitting` lists the names that a word may be
short for.
"""

import re

from events.ids import CharacterId
from replay.spelling import bare
from tracker.engine.objections import worded
from tracker.engine.request import Request, Who
from tracker.features.game import game_of
from tracker.features.sheets.fields import (
    SheetNumber,
    field_or_trait,
    field_value,
    fields_of,
    is_track,
    trait_value,
)
from tracker.features.sheets.rules import AddTrait, AgainstSheets, SetLevel, SetNumber, SetTrait
from tracker.i18n import N_, _
from tracker.language import amounts, names, terms
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Incomplete, Refusal
from tracker.text import fitting, same

# `to -1`, `9+ (élevé)`, `"very high"` or `très faible`.
_VALUE = (
    r"(?:(?:to|[aà])\s+)?(?:[+-]\s*[0-9]+|[0-9]+\+\s*\([^()]*\)|\"[^\"]*\"|(?:tr[eè]s\s+)?[^\s,]+)"
)
# All that is left of the line is one name, perhaps with a value: `Lance 2`.
_FIELD_AND_VALUE = re.compile(
    rf"(?:\"[^\"]*\"|«[^»]*»|[^\s,]+)(?:[\s,]+{_VALUE})?\s*$", re.IGNORECASE
)
_EQUALS = re.compile("=")


@command(
    names="set écris",
    section="sheets",
    summary=N_(
        "Write a trait, a gauge or another number. `force set` adds a trait; `none` removes one."
    ),
    example=N_("set itz hunger -1"),
    also="écrire",
    label=N_("Change"),
)
def set_(reader: Reader) -> Request:
    """Read `set itz hunger -1`, `set itz Lance 2` or `set itz Lance none`."""
    fields = fields_of(reader.state)
    who = _whose_sheets(reader, fields)
    is_a_number, name = _what_is_set(reader, fields, who)
    reader.takes(_EQUALS)
    reader.filler("to a")
    if not is_a_number:
        _check_no_sign(reader, _as_a_number(reader, trait=name))
        value = None if reader.keyword("none") else trait_value(reader, name)
        return SetTrait(who, name, value)
    field = fields[name]
    _check_no_sign(reader, field)
    value = field_value(reader, field)
    if is_track(reader.state, name):
        return SetLevel(who, name, value)
    return SetNumber(who, name, value, players_only=not field.npcs)


def _whose_sheets(reader: Reader, fields: dict[str, SheetNumber]) -> Who:
    """Take the characters' names, up to that of a trait or of one of those numbers."""
    cast = reader.state.characters.values()
    known_traits = [trait for character in cast for trait in character.traits]

    def at_what_is_set() -> bool:
        if reader.sees_keyword(*fields) and reader.bare_word not in reader.roster.exact:
            return True  # a number's keyword, as in `set itz hunger -1`
        if reader.sees(_FIELD_AND_VALUE):
            return True  # the line's last name and its value, as in `set itz Lance 2`
        # Or a trait that someone has, which may be several words.
        return any(same(phrase, known_traits) for phrase, _end in reader.phrases())

    return names.who(reader, until=at_what_is_set)


def _what_is_set(reader: Reader, fields: dict[str, SheetNumber], who: Who) -> tuple[bool, str]:
    """Take a name. Return (True, its key) for a number, and (False, its name) for a trait.

    A trait that none of those characters has is refused, unless the line is forced.
    """
    owners = [reader.state.characters[id] for id in who.ids]
    traits_by_spelling = {bare(trait): trait for owner in owners for trait in owner.traits}
    traits = list(traits_by_spelling.values())
    typed = reader.peek()
    spellings = [*traits, *map(reader.voice.spelled, fields)]
    is_known = reader.sees_keyword(*fields) or fitting(typed, spellings)
    is_new = bool(typed) and not is_known and not reader.at_number
    if is_new and "force" in reader.prefixes:
        return False, terms.new_name(reader, _("a trait's name"))
    try:
        return field_or_trait(reader, list(fields), traits, owners[0])
    # A line that only stops short is asked about. Any other refusal says if `force` would do.
    except Incomplete:
        raise
    except Refusal as refusal:
        raise Refusal(refusal.message, refusal.hint, forceable=is_new) from None


def _as_a_number(reader: Reader, trait: str) -> SheetNumber:
    """Describe a trait as a number, for `_check_no_sign`: its lowest value and how to raise it."""
    allowed = game_of(reader.state).values(reader.state.ruleset, trait)
    return SheetNumber(trait, lowest=allowed[0], adding=reader.profile.raising)


def _check_no_sign(reader: Reader, field: SheetNumber) -> None:
    """Refuse `+2` where no value is negative: it is surely meant to add, and `set` would not."""
    if field.lowest >= 0 and amounts.at_sign(reader):
        hint = _("Give the new value, with no sign.")
        raise Refusal(
            _("`set` writes a value, and does not add to one."), f"{hint} {_(field.adding)}".strip()
        )


@command(
    names="learn apprend",
    section="sheets",
    summary=N_("Add a trait: for PE in Système 33, at VALUE in the other games."),
    also="apprendre",
    label=N_("Learn a trait"),
)
def learn(reader: Reader) -> AddTrait:
    who, trait = new_trait(reader)
    return AddTrait(who, trait, trait_value(reader, trait))


def new_trait(reader: Reader) -> tuple[CharacterId, str]:
    """Take a character, and the name of a trait that they don't have yet."""
    character = names.character(reader, then="text")  # any words may follow the name
    trait = terms.new_name(reader, _("a trait's name"))
    if known := same(trait, character.traits):
        raise Refusal(*worded(reader.voice, AgainstSheets.ALREADY_KNOWN(character.id, trait=known)))
    return character.id, trait
