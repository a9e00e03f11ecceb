"""Commands that bring characters in, name them, and take them out."""

import re

from tracker import limits
from tracker.engine.request import Request
from tracker.features.cast.returning import BringBack
from tracker.features.cast.rules import (
    Create,
    CreateNpc,
    CreatePc,
    Dismiss,
    MakeGroup,
    Rename,
    SetPresence,
)
from tracker.features.crowd import those
from tracker.features.sheets.creation import read_sheet
from tracker.features.world import subjects
from tracker.features.world.rules import RenameTopic
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import names, one_name, terms
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.plurals import singular
from tracker.refusal import Refusal
from tracker.text import fitting, same

_WAVE = re.compile(r"[x×]([0-9]+)(?!\w)", re.IGNORECASE)
# `Vieux Loup`, `Jean le Borgne`: with nothing after them, capitalised words need no quotes.
_ONLY_A_NAME = re.compile(
    r"(?=.{,100}$)[A-ZÀ-Ý][^\W\d]*"
    r"(?:\s+(?:(?:de|du|des|le|la|of|the)\s+|[dl]')*[A-ZÀ-Ý][^\W\d]*)+\s*$"
)
_WAVE_FIRST = re.compile(r"([0-9]+)\s?[x×]?\s+(?=\S)", re.IGNORECASE)


@command(
    "pc pj", "sheets", N_("pc NAME TRAIT VALUE…"),
    N_("Add a player character: every characteristic, then the other traits."),
)  # fmt: skip
def pc(reader: Reader) -> Create:
    return CreatePc(*read_sheet(reader, _given_name(reader, _("a name")), player=True))


@command(
    "npc pnj", "sheets", N_("npc NAME [x3] [TRAIT VALUE…][: TEXT]"),
    N_("Add an NPC: with no numbers, a flat pool or a full sheet. x3 adds three, as a group."),
    tried="monster enemy monstre ennemi",
)  # fmt: skip
def npc(reader: Reader) -> Create:
    count = reader.takes(_WAVE_FIRST)
    is_long = reader.sees(_ONLY_A_NAME) and not fitting(
        reader.text[reader.at :].split()[1].rstrip(":"), reader.state.ruleset.traits
    )
    name = reader.up_to_colon() if is_long else _given_name(reader, _("a name"))
    if count and count[1] != "1":  # `npc 3 Pillards`
        name = singular(name, reader.state.language)
    count = count or reader.takes(_WAVE)
    wave = reader.within(count[1], _("a number of NPCs"), 1, limits.CHARACTERS) if count else None
    return CreateNpc(*read_sheet(reader, name, player=False), wave)


@command(
    "rename renomme", "sheets", N_("rename NAME NEW"),
    N_("Change a name. The whole history follows."), N_('rename itz "Itzili la Brave"'),
)  # fmt: skip
def rename(reader: Reader) -> Request:
    if topic := subjects.topic_or_quest(reader):
        reader.filler("to en as")
        return RenameTopic(topic, subjects.checked(reader, reader.up_to_colon(_("the new name"))))
    character = names.character(reader, "text")
    reader.filler("to en as")
    return Rename(character.id, _given_name(reader, _("the new name")))


@command(
    "dismiss retire", "sheets", N_("dismiss WHO"),
    N_("Take characters off the screen. Their past stays."), N_("dismiss pillards"),
)  # fmt: skip
def dismiss(reader: Reader) -> Dismiss:
    return Dismiss(names.who(reader))


@command(
    "group groupe", "sheets", N_("group NAME WHO"),
    N_("Give several characters one name."), N_("group scouts itz yao"),
)  # fmt: skip
def group(reader: Reader) -> MakeGroup:
    name = _given_name(reader, _("a name"))
    return MakeGroup(names.who(reader), name)


@command(
    "away absent absente", "sheets", N_("away WHO"),
    N_("A player is missing: their gauges stand still, and `all` leaves them out."), N_("away yao"),
)  # fmt: skip
def away(reader: Reader) -> SetPresence:
    return SetPresence(names.who(reader), away=True)


@command(
    "back retour", "sheets", N_("back WHO"),
    N_("The player is back; or someone dismissed is, as they were."), N_("back yao"),
)  # fmt: skip
def back(reader: Reader) -> Request:
    ids = []
    reader.filler("de du of")
    while who := one_name.dismissed(reader):
        ids.append(who)
        reader.keyword("and")
    if ids:
        return BringBack(tuple(dict.fromkeys(ids)))
    called = names.who(reader)
    if hidden := next((c for c in those(reader.state, called) if c.secret), None):
        raise still_hidden(hidden.name)
    return SetPresence(called, away=False)


def still_hidden(name: str) -> Refusal:
    return Refusal(
        _("{name} is there, but hidden from the players.", name=name),
        _("`reveal` shows the entry that brought them; `log {name}` finds it.", name=name),
    )


def _given_name(reader: Reader, what: str) -> str:
    name = terms.new_name(reader, what)
    reserved = (word for key in ("all", "except", "none") for word in SPELLINGS[key])
    if same(name, (*reserved, *reader.profile.difficulties)):
        raise Refusal(_("“{name}” is a reserved word.", name=name), _("Choose another name."))
    return name
