"""Reading a new character's sheet, and the values that sheets hold."""

import re

from tracker import limits, words
from tracker.commands import amounts, terms
from tracker.commands.reader import Reader, did_you_mean
from tracker.i18n import LANGUAGES, N_, _
from tracker.keywords import spelled
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.cast import ambiguous
from tracker.rules.gauges import FULL, GAUGES, LOWEST
from tracker.text import fitting, near, same

_WAVE = re.compile(r"[x×]([0-9]+)(?!\w)", re.IGNORECASE)
_WAVE_FIRST = re.compile(r"([0-9]+)\s?[x×]?\s+(?=\S)", re.IGNORECASE)
_RANGES = dict.fromkeys(GAUGES, (LOWEST, FULL)) | {
    "pool": (1, limits.DICE),
    "bonus": (-limits.DICE, limits.DICE),
}
_NPCS_ONLY = ("pool", "bonus")
_TRIED_FOR = dict.fromkeys(("life", "health", "vie", "vigor", "vigour"), "vigueur") | dict.fromkeys(
    ("damage", "dmg", "degat", "degats"), "impact"
)
# `pc Itzili: phy 3 …` gives a sheet, and no caption.
_SHEET_AFTER_COLON = re.compile(
    r":\s+(?:\S+\s+){1,2}(?:[+-]?[0-9]+|faible|[ée]lev[ée]e?|interm\w+|tr[èe]s)(?:[\s,]|$)", re.I
)


def field_value(reader: Reader, field: str, lowest: int = 0) -> int:
    what = _("a value for {field}", field=words.term(field))
    return amounts.amount(reader, what, *_RANGES.get(field, (lowest, limits.NUMBER)))


def trait_value(reader: Reader, trait: str) -> int:
    """A number or, in a game that names its levels, such a name."""
    levels = reader.profile.levels
    what = _("a value for {field}", field=trait)
    if reader.at_number or not levels:
        return reader.number(what, -limits.DICE, limits.DICE)
    unknown = N_("“{typed}” is not a tier.")
    return levels[terms.adjective(reader, levels) or terms.pick(reader, what, levels, unknown)]


def read_sheet(reader: Reader, player: bool) -> r.Create:
    profile = reader.profile
    count = None if player else reader.takes(_WAVE_FIRST)
    name, wave = terms.new_name(reader, _("a name")), None
    if count and count[1] != "1":  # `npc 3 Pillards`
        name = name.removesuffix("s")
    if not player and (count := count or reader.takes(_WAVE)):
        wave = reader.within(count[1], _("a number of NPCs"), 1, limits.CHARACTERS)
    if reader.at_colon and _SHEET_AFTER_COLON.match(reader.plain, reader.at):
        reader.drop_colon()
    fields = [f for f in profile.numbers if not (player and f in _NPCS_ONLY)]
    standard = [*profile.characteristics, *profile.starting_traits]
    traits: dict[str, int] = {}
    numbers: dict[str, int] = {}
    while True:
        reader.expect(lambda: (trait for trait in standard if trait not in traits))
        if field := reader.keyword(*fields) or _field_cut_short(reader, fields, standard):
            _check_once(words.term(field), field in numbers)
            numbers[field] = field_value(reader, field, lowest=int(field in ("vigueur", "mental")))
        elif reader.done:
            break
        elif not reader.keyword("and"):
            trait = _trait_name(reader, standard)
            _check_once(trait, same(trait, traits) is not None)
            traits[trait] = _value_or_quotes(reader, trait)
    ordered = {trait: traits[trait] for trait in standard if trait in traits} | traits
    sheet = r.Create(name, player, wave, ordered, numbers)
    _check_whole(reader, sheet)
    return sheet


def _field_cut_short(reader: Reader, fields: list[str], standard: list[str]) -> str | None:
    """`vig` is Vigueur. A word that only looks like a field makes no trait, unless it is quoted."""
    typed, every = reader.bare_word, {spelled(f, tongue): f for f in fields for tongue in LANGUAGES}
    if len(typed) < 2 or fitting(typed, standard):
        return None
    if len(typed) > 2 and len(cut := {every[name] for name in fitting(typed, every)}) == 1:
        reader.word("")
        return cut.pop()
    meant = _TRIED_FOR.get(typed) or next((every[slip] for slip in near(typed, every, 0.85)), None)
    if meant in fields:
        hint = did_you_mean([f"`{spelled(meant)}`"])
    elif reader.sees_keyword(*GAUGES, *_NPCS_ONLY) or typed in ("hp", "pv", "pdv"):
        hint = _("`set` writes a gauge. `help pc` and `help npc` show what a sheet holds.")
    else:
        return None
    raise Refusal(
        _("“{typed}” is not something that this sheet holds.", typed=reader.peek()),
        f"{hint} " + _("In quotes, it would be a trait's name."),
    )


def _trait_name(reader: Reader, standard: list[str]) -> str:
    """One of the game's own traits, which may be cut short, or else a new one."""
    for phrase, end in reader.phrases():
        if trait := same(phrase, standard):
            reader.move_to(end)
            return trait
    typed = terms.new_name(reader, _("a trait's name"))
    fits = fitting(typed, standard)
    if len(fits) > 1:
        raise ambiguous(typed, fits)
    return fits[0] if fits else typed


def _value_or_quotes(reader: Reader, trait: str) -> int:
    """A second word where the value should be is most often the rest of a name."""
    if reader.peek()[:1].isalpha() and not reader.profile.levels:
        message = reader.wanted(_("a value for “{trait}”", trait=trait)).message
        raise Refusal(message, _('Put quotes round a name with spaces: "Vieux Loup".'))
    return trait_value(reader, trait)


def _check_once(name: str, repeated: bool) -> None:
    if repeated:
        raise Refusal(_("{trait} is given twice.", trait=name), _("Give each value once."))


def _check_whole(reader: Reader, sheet: r.Create) -> None:
    """Every characteristic, unless an NPC has a flat pool."""
    missing = [trait for trait in reader.profile.characteristics if trait not in sheet.traits]
    if not missing or "pool" in sheet.numbers:
        return
    message = (
        N_("{name} still needs {traits}.")
        if sheet.player
        else N_("{name} needs a pool, or {traits}.")
    )
    example = reader.profile.examples["pc" if sheet.player else "npc"]
    hint = _("For example: {example}", example=_(example))
    for typed in sheet.traits:
        if close := near(typed, missing):
            hint = _("Is “{typed}” a slip for {trait}?", typed=typed, trait=close[0])
    raise Refusal(_(message, name=sheet.name, traits=words.listing(missing)), hint)
