"""Commands that write on sheets."""

import re

from replay.state import Character
from tracker.commands import amounts, dice, names, terms
from tracker.commands.grammar.creation import field_value, read_sheet, trait_value
from tracker.commands.reader import Reader
from tracker.commands.registry import command
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS, spelled
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules.games import GAMES
from tracker.rules.gauges import GAUGES
from tracker.rules.supplies import whole_name
from tracker.rules.vigueur import TRACKS
from tracker.text import fitting, fold, same

_VALUE = r"(?:(?:to|[aà])\s+)?(?:[+-]\s*[0-9]+|\"[^\"]*\"|(?:tr[eè]s\s+)?[^\s,]+)"
_FIELD_AND_VALUE = re.compile(
    rf"(?:\"[^\"]*\"|«[^»]*»|[^\s,]+)(?:[\s,]+{_VALUE})?\s*$", re.IGNORECASE
)


@command(
    "pc pj", "sheets", N_("pc NAME TRAIT VALUE…"),
    N_("Add a player character: every characteristic, then the other traits."),
)  # fmt: skip
def pc(reader: Reader) -> r.Create:
    return read_sheet(reader, player=True)


@command(
    "npc pnj", "sheets", N_("npc NAME [x3] TRAIT VALUE…"),
    N_("Add an NPC, with a flat pool or a full sheet. x3 adds three, and a group for them."),
)  # fmt: skip
def npc(reader: Reader) -> r.Create:
    return read_sheet(reader, player=False)


def fields_of(reader: Reader) -> list[str]:
    """What `set` and `why` can name, besides traits."""
    return [*GAUGES, *reader.profile.numbers, *(["effort"] if "effort" in reader.features else [])]


def field_or_trait(
    reader: Reader, fields: list[str], traits: list[str], owner: Character
) -> tuple[bool, str]:
    """Whether the next word names a field, and which field or trait it is."""
    if not reader.at_quote and (field := reader.keyword(*fields)):
        return True, field
    spellings = {spelled(field): field for field in fields if not same(spelled(field), traits)}
    name = terms.trait(reader, owner, [*traits, *spellings], _("a trait or a gauge"))
    return name in spellings, spellings.get(name, name)


@command(
    "set écris", "sheets", N_("set WHO FIELD VALUE"),
    N_("Write a trait, a gauge or another number. `force set` adds a trait; `none` removes one."),
    N_("set itz hunger -1"),
)  # fmt: skip
def set_(reader: Reader) -> r.Request:
    fields, cast = fields_of(reader), reader.state.characters
    known = [trait for character in cast.values() for trait in character.traits]

    def at_field() -> bool:
        phrases = (phrase for phrase, _end in reader.phrases())
        at_keyword = reader.sees_keyword(*fields) and reader.bare_word not in reader.roster.exact
        return bool(at_keyword or reader.sees(_FIELD_AND_VALUE)) or any(
            same(p, known) for p in phrases
        )

    who = names.who(reader, until=at_field)
    traits = list({fold(trait): trait for id in who.ids for trait in cast[id].traits}.values())
    typed = reader.peek()
    is_known = any(fold(typed) in SPELLINGS[field] for field in fields) or fitting(
        typed, [*traits, *map(spelled, fields)]
    )
    is_new = bool(typed) and not is_known and not reader.at_number
    if "force" in reader.prefixes and is_new:
        is_field, name = False, terms.new_name(reader, _("a trait's name"))
    else:
        try:
            is_field, name = field_or_trait(reader, fields, traits, cast[who.ids[0]])
        except Refusal as refusal:
            raise Refusal(refusal.message, refusal.hint, forceable=is_new) from None
    reader.takes(dice.EQUALS)
    reader.filler("to a")
    _check_no_sign(reader, name, is_field)
    if is_field:
        return r.SetField(who, name, field_value(reader, name))
    return r.SetTrait(who, name, None if reader.keyword("none") else trait_value(reader, name))


def _check_no_sign(reader: Reader, name: str, is_field: bool) -> None:
    """Where no value is negative, `+2` is surely meant to add, and `set` would not."""
    game = GAMES[reader.state.game]
    may_be_negative = name in (*GAUGES, "bonus") if is_field else game.values(name)[0] < 0
    if may_be_negative or not amounts.at_sign(reader):
        return
    hint = _("Give the new value, with no sign.")
    if is_field and name in TRACKS:
        hint += " " + _("`heal` adds, and `hit` takes away.")
    elif is_field and name == "xp":
        hint += " " + _("`xp` grants more.")
    elif not is_field and "raise" in reader.features:
        hint += " " + _("`raise` adds 1, for PE.")
    raise Refusal(_("`set` writes a value, and does not add to one."), hint)


@command(
    "rename renomme", "sheets", N_("rename NAME NEW"),
    N_("Change a name. The whole history follows."), N_('rename itz "Itzili la Brave"'),
)  # fmt: skip
def rename(reader: Reader) -> r.Rename:
    character = names.character(reader, "text")
    reader.filler("to en as")
    return r.Rename(character.id, terms.new_name(reader, _("the new name")))


@command(
    "dismiss retire", "sheets", N_("dismiss WHO"),
    N_("Take characters off the screen. Their past stays."), N_("dismiss pillards"),
)  # fmt: skip
def dismiss(reader: Reader) -> r.Dismiss:
    return r.Dismiss(names.who(reader))


@command(
    "group groupe", "sheets", N_("group NAME WHO"),
    N_("Give several characters one name."), N_("group scouts itz yao"),
)  # fmt: skip
def group(reader: Reader) -> r.MakeGroup:
    name = terms.new_name(reader, _("a name"))
    return r.MakeGroup(names.who(reader), name)


@command(
    "away absent absente", "sheets", N_("away WHO"),
    N_("A player is missing: their gauges stand still, and `all` leaves them out."), N_("away yao"),
)  # fmt: skip
def away(reader: Reader) -> r.SetPresence:
    return r.SetPresence(names.who(reader), away=True)


@command("back retour", "sheets", N_("back WHO"), N_("The player is back."), N_("back yao"))
def back(reader: Reader) -> r.SetPresence:
    return r.SetPresence(names.who(reader), away=False)


@command("xp pe", "sheets", N_("xp WHO N"), N_("Grant PE."), N_("xp all 2"))
def xp(reader: Reader) -> r.GrantXp:
    return r.GrantXp(
        *names.with_amount(reader, lambda: amounts.amount(reader, _("a number of PE")))
    )


@command(
    "raise améliore", "sheets", N_("raise NAME TRAIT [mentor COST]"),
    N_("Spend PE to raise a characteristic or a Talent by 1."), N_("raise itz lance mentor 2"),
)  # fmt: skip
def raise_(reader: Reader) -> r.Raise:
    character = names.character(reader, "traits")
    trait = terms.trait(reader, character, character.traits, _("a trait's name"))
    taught = trait not in reader.profile.characteristics and reader.keyword("mentor")
    return r.Raise(character.id, trait, reader.number(_("a number of PE")) if taught else None)


@command(
    "learn apprend", "sheets", N_("learn NAME TRAIT [VALUE]"),
    N_("Add a trait: for PE in Système 33, at VALUE in the other games."),
)  # fmt: skip
def learn(reader: Reader) -> r.Learn:
    character = names.character(reader, "text")
    trait = terms.new_name(reader, _("a trait's name"))
    if "xp" not in reader.features:
        return r.Learn(character.id, trait, trait_value(reader, trait))
    if reader.at_number:
        raise Refusal(
            _("A new Talent is learned at 1, for PE."),
            _("Leave the value out, or write it for free with `force set`."),
        )
    return r.Learn(character.id, trait, None)


@command(
    "lore connaissance connaissances", "sheets", N_("lore NAME DOMAIN ±N"),
    N_("Gain or spend connaissances."), N_("lore itz Nature +2"),
)  # fmt: skip
def lore(reader: Reader) -> r.ChangeLore:
    character = names.character(reader, "text")
    reader.expect(lambda: character.lore)
    domain = terms.new_name(reader, _("a domain"))
    if "force" not in reader.prefixes:
        domain = whole_name(domain, list(character.lore))
    return r.ChangeLore(character.id, domain, amounts.change(reader, _("a number of points")))
