"""Reading a new character's sheet, and the values that sheets hold."""

import re

from tracker import limits, words
from tracker.commands import names
from tracker.commands.reader import Reader
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.gauges import FULL, GAUGES, LOWEST
from tracker.text import fitting, near, same

_WAVE = re.compile(r"[x×]([0-9]+)(?!\w)", re.IGNORECASE)
_RANGES = dict.fromkeys(GAUGES, (LOWEST, FULL)) | {
    "pool": (1, limits.DICE),
    "bonus": (-limits.DICE, limits.DICE),
}
_NPCS_ONLY = ("pool", "bonus")


def field_value(reader: Reader, field: str, lowest: int = 0) -> int:
    what = _("a value for {field}").format(field=words.term(field))
    return reader.number(what, *_RANGES.get(field, (lowest, limits.NUMBER)))


def trait_value(reader: Reader, trait: str) -> int:
    """A number or, in a game that names its levels, such a name."""
    levels = reader.profile.levels
    what = _("a value for {field}").format(field=trait)
    if reader.at_number or not levels:
        return reader.number(what, -limits.DICE, limits.DICE)
    return levels[
        names.pick(
            reader, what, levels, lambda typed: _("“{typed}” is not a tier.").format(typed=typed)
        )
    ]


def read_sheet(reader: Reader, player: bool) -> r.Create:
    profile = reader.profile
    name = names.new_name(reader, _("a name"))
    wave = None
    if not player and (times := reader.takes(_WAVE)):
        wave = reader.within(times[1], _("a number of NPCs"), 1, limits.CHARACTERS)
    fields = [f for f in profile.numbers if not (player and f in _NPCS_ONLY)]
    standard = [*profile.characteristics, *profile.starting_traits]
    traits: dict[str, int] = {}
    numbers: dict[str, int] = {}
    while True:
        reader.expect(lambda: (trait for trait in standard if trait not in traits))
        if field := reader.keyword(*fields):
            _check_once(words.term(field), field in numbers)
            numbers[field] = field_value(reader, field, lowest=int(field in ("vigueur", "mental")))
        elif reader.done:
            break
        else:
            trait = _trait_name(reader, standard)
            _check_once(trait, same(trait, traits) is not None)
            traits[trait] = trait_value(reader, trait)
    _check_whole(reader, name, traits, numbers, player)
    ordered = {trait: traits[trait] for trait in standard if trait in traits} | traits
    return r.Create(name, player, wave, ordered, numbers)


def _trait_name(reader: Reader, standard: list[str]) -> str:
    """One of the game's own traits, which may be cut short, or else a new one."""
    for phrase, end in reader.phrases():
        if trait := same(phrase, standard):
            reader.move_to(end)
            return trait
    typed = names.new_name(reader, _("a trait's name"))
    fits = fitting(typed, standard)
    return names.only(typed, fits, standard, str) if fits else typed


def _check_once(name: str, repeated: bool) -> None:
    if repeated:
        raise Refusal(_("{trait} is given twice.").format(trait=name), _("Give each value once."))


def _check_whole(
    reader: Reader, name: str, traits: dict[str, int], numbers: dict[str, int], player: bool
) -> None:
    """Every characteristic, unless an NPC has a flat pool."""
    missing = [trait for trait in reader.profile.characteristics if trait not in traits]
    if missing and "pool" not in numbers:
        message = (
            _("{name} still needs {traits}.") if player else _("{name} needs a pool, or {traits}.")
        )
        slips = [(typed, close[0]) for typed in traits if (close := near(typed, missing))]
        hint = _("For example: {example}").format(
            example=_(reader.profile.examples["pc" if player else "npc"])
        )
        if slips:
            hint = _("Is “{typed}” a slip for {trait}?").format(
                typed=slips[0][0], trait=slips[0][1]
            )
        raise Refusal(message.format(name=name, traits=words.listing(missing)), hint)
