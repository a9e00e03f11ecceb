"""Commands that bring characters in, name them, and take them out.

A wave is several NPCs made by one line.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `after_a_name` has the forms that may follow a character's name, and `tried`
has words that only get a hint. A `Reader` is a cursor on the line: `at` is its position, `sees`
looks ahead, `takes` moves past a match, `filler` skips one of some little words, `subject` is a
name typed before the command, and `roster` knows the characters' names. `same` finds the name that
differs only by case or accents.
"""

import re

from replay.state import Character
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
from tracker.features.sheets.creation import name_on_a_sheet, read_sheet, rewritten
from tracker.features.sheets.rules import FillSheet
from tracker.features.world import subjects
from tracker.features.world.rules import RenameTopic
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS, spelled
from tracker.language import names, one_name, terms
from tracker.language.reader import Reader, did_you_mean
from tracker.language.registry import command
from tracker.plurals import singular
from tracker.refusal import Refusal
from tracker.text import same

WAVE = re.compile(r"[x×]([0-9]+)(?!\w)", re.IGNORECASE)  # the `x3` of `Pillard x3`
WAVE_FIRST = re.compile(r"([0-9]+)\s?[x×]?\s+(?=\S)", re.IGNORECASE)  # the `3 ` of `3 Pillards`


@command(
    names="pc pj",
    section="sheets",
    summary=N_("Add a player character: every characteristic, then the other traits."),
    tried="character player add create personnage perso joueur ajoute ajouter cree creer",
    label=N_("Add a character"),
)
def pc(reader: Reader) -> Create:
    """Read `pc Itzili phy 3 Lance 2`."""
    name = name_on_a_sheet(reader) or _given_name(reader, _("the character's name"))
    sheet = read_sheet(reader, name, player=True)
    return CreatePc(name, sheet.traits, sheet.numbers)


@command(
    names="npc pnj",
    section="sheets",
    summary=N_(
        "Add an NPC: with no numbers, a flat pool or a full sheet. x3 adds three, as a group. "
        "`add` is for one who is already here."
    ),
    tried="monster enemy monstre ennemi",
    label=N_("Add NPCs"),
)
def npc(reader: Reader) -> Request:
    """Read `npc Pillard x3 pool 4`, or `npc Bandit add pool 3` for one who is already here."""
    if not reader.sees(WAVE_FIRST) and (known := npc_before_add(reader)):
        reader.keyword("add")
        sheet = read_sheet(reader, known.name, player=False)
        return FillSheet(known.id, sheet.traits, sheet.numbers)
    name, wave = name_and_wave(reader, _("the NPC's name"))
    if not wave and not reader.done:
        # `npc Bandit pool 3`, when Bandit exists, was probably meant to have an `add`.
        namesake = reader.roster.sheet_of(name)
        if namesake and not namesake.player and not reader.is_in_the_past:  # not in a correction
            raise _already_here(reader, namesake.name)
    sheet = read_sheet(reader, name, player=False)
    return CreateNpc(name, sheet.traits, sheet.numbers, wave)


def _already_here(reader: Reader, name: str) -> Refusal:
    """The refusal of a second NPC of that name. It suggests the same line with `add`."""
    question = _("{name} is already here. Add these numbers to their sheet?", name=name)
    adding = rewritten(reader, spelled("add"), add="add")
    hint = did_you_mean([f"`{adding[0].line}`"]) if adding else reader.form
    message = _("{name} is already here.", name=name)
    return Refusal(message, hint, question=question, suggestions=adding)


def name_and_wave(reader: Reader, what: str) -> tuple[str, int | None]:
    """Read `Pillard x3` or `3 Pillards`, and return ("Pillard", 3). With no count, it is None."""
    count = reader.takes(WAVE_FIRST)
    name = name_on_a_sheet(reader) or _given_name(reader, what)
    if count and count[1] != "1":
        name = singular(name, reader.state.language)
    count = count or reader.takes(WAVE)  # or else the count follows the name
    if not count:
        return name, None
    return name, reader.within(count[1], _("a number of NPCs"), 1, limits.CHARACTERS)


def npc_before_add(reader: Reader) -> Character | None:
    """Take the name in `npc bandit add pool 3`, and return that NPC.

    On any other line, take nothing.
    """
    start = reader.at
    # Try the next several words as a name, longest first, each with the position of its end. Then
    # try the next word alone, which comes with no position.
    for phrase, end in [*reader.phrases(), (reader.peek(), None)]:
        known = reader.roster.sheet_of(phrase)
        if not known or known.player:
            continue
        if end:
            reader.move_to(end)
        else:
            reader.word("")  # pass over that word
        if not reader.done and reader.sees_keyword("add"):
            return known
        reader.at = start
    return None


@command(
    names="rename renomme",
    section="sheets",
    summary=N_("Change a name. The whole history follows."),
    example=N_('rename itz "Itzili la Brave"'),
    label=N_("Rename"),
)
def rename(reader: Reader) -> Request:
    """Read `rename itz to Itzili`. It also renames a place, a topic or a quest."""
    if topic := subjects.topic_or_quest(reader):
        reader.filler("to en as")
        return RenameTopic(topic, _topics_name(reader))
    character = names.character(reader, then="text")  # free text, the new name, comes next
    reader.filler("to en as")
    return Rename(character.id, _given_name(reader, _("the new name")))


def _topics_name(reader: Reader) -> str:
    """Take a topic's new name: all the words up to a colon.

    A name that is wholly in quotes keeps any other quotes inside it.
    """
    quoted = reader.peek() if reader.at_quote else ""
    typed = reader.up_to_colon(_("the new name"))
    name = subjects.checked(reader, typed)
    is_wholly_quoted = bool(quoted) and quoted == typed[1:-1]
    return quoted if is_wholly_quoted else name


@command(
    names="dismiss retire",
    section="sheets",
    summary=N_("Take characters off the screen. Their past stays."),
    example=N_("dismiss pillards"),
    label=N_("Leaves the story"),
)
def dismiss(reader: Reader) -> Dismiss:
    return Dismiss(names.who(reader))


@command(
    names="group groupe",
    section="sheets",
    summary=N_("Give several characters one name."),
    example=N_("group scouts itz yao"),
    label=N_("Make a group"),
)
def group(reader: Reader) -> MakeGroup:
    name = _given_name(reader, _("a name"))
    return MakeGroup(names.who(reader), name)


@command(
    names="away absent absente",
    section="sheets",
    summary=N_("A player is missing: their gauges stand still, and `all` leaves them out."),
    example=N_("away yao"),
    after_a_name="away absent absente absents absentes",
    label=N_("Player is away"),
)
def away(reader: Reader) -> SetPresence:
    return SetPresence(names.who(reader), away=True)


@command(
    names="back retour",
    section="sheets",
    summary=N_("The player is back; or someone dismissed is, as they were."),
    example=N_("back yao"),
    after_a_name="back revient reviennent",
    label=N_("Is back"),
)
def back(reader: Reader) -> Request:
    """Read `back yao`: names of the dismissed if there are any, or else of absent players."""
    ids = []
    reader.filler("de du of")
    # After `yao back`, the names came first, so none is looked for among the dismissed.
    while not reader.subject and (who := one_name.dismissed(reader)):
        ids.append(who)
        reader.keyword("and")
    if ids:
        return BringBack(tuple(dict.fromkeys(ids)))
    called = names.who(reader)
    for character in those(reader.state, called):
        if character.secret:
            raise still_hidden(character.name)
    return SetPresence(called, away=False)


def still_hidden(name: str) -> Refusal:
    """The refusal of a line that would bring in an NPC who is already here, in secret."""
    return Refusal(
        _("{name} is there, but hidden from the players.", name=name),
        _("`reveal` shows the entry that brought them; `log {name}` finds it.", name=name),
    )


def _given_name(reader: Reader, what: str) -> str:
    """Take a new name. Words that a line needs for itself, such as `all`, are refused."""
    name = terms.new_name(reader, what)
    reserved = (word for key in ("all", "except", "none") for word in SPELLINGS[key])
    if same(name, (*reserved, *reader.profile.difficulties)):
        raise Refusal(_("“{name}” is a reserved word.", name=name), _("Choose another name."))
    return name
