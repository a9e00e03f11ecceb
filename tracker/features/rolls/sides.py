"""Reading one side of a typed roll: its traits and its modifiers, as in `phy+lance -1 raw`.

A side names a base (a characteristic, such as Physique) and perhaps one other trait (a Talent, such
as Lance). In a game with no characteristics, the base is a skill. An NPC with a flat pool, which is
a plain number of dice, need name neither. `raw` leaves out all penalties.

A stance is the traits that a character last fought with, as attacker or as defender.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `same` finds a name whatever its case and accents,
and `fitting` lists the names that a word may be short for.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from events.rolls import Approach, RollKind
from replay.rolls import Stance
from replay.state import Character
from tracker import limits, words
from tracker.features.game import game_of
from tracker.i18n import _
from tracker.language import one_name, terms
from tracker.language.drafts.reading import read_draft
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader, did_you_mean
from tracker.refusal import Incomplete, Refusal, Suggestion
from tracker.text import fitting, same, starts

PLUS = re.compile(r"\+(?!\s*[0-9])")  # the `+` of `phy+lance`, but not that of `+1`
_WORD = re.compile(r"[^\W\d][\w'-]*")  # it begins with a letter: `lance`, `corps-à-corps`
# The keywords that may come after a side's traits.
CLAUSES = ("vs", "raw", "favour", "impact", "dilemme", "with")


class _Traits(NamedTuple):
    """The names of the traits that a side rolls with."""

    base: str | None = None
    other: str | None = None


def approach_of(
    reader: Reader, kind: RollKind, character: Character, stance: Stance | None = None
) -> Approach:
    """Read that character's traits and modifiers. Given a `stance`, its traits are used instead."""
    base, trait = _traits_of_stance(reader, stance) if stance else _traits(reader, character)
    if kind == "save" and trait:
        raise Refusal(
            _("A Sauvegarde uses the characteristic alone."),
            _("Leave the Talent out; `+1` gives a bonus die."),
        )
    modifier = 0
    raw = False
    while True:
        if reader.at_signed:
            modifier += reader.number(_("a modifier"), -limits.DICE, limits.DICE)
        elif reader.keyword("raw"):
            raw = True
        else:
            return Approach(character.id, base=base, trait=trait, modifier=modifier, raw=raw)


def stance_of(reader: Reader, character: Character, role: str) -> Stance | None:
    """If this side of an attack names no trait, how it last fought in that role. Otherwise None."""
    if reader.sees(PLUS) or not _names_no_trait(reader, character):
        return None
    reader.expect(lambda: character.traits)
    return usual_stance(character, role)


def usual_stance(character: Character, role: str) -> Stance | None:
    """How they last fought in that role, or else in the other, if their sheet still allows it."""
    stance = character.stances.get(role) or next(iter(character.stances.values()), None)
    if not stance:
        return None
    if any(trait not in character.traits for trait in stance.traits):
        return None
    if not stance.traits and "pool" not in character.numbers:  # the flat pool that it used is gone
        return None
    return stance


def _traits_of_stance(reader: Reader, stance: Stance) -> _Traits:
    """That stance's traits, sorted into the base and the other."""
    characteristics = reader.state.ruleset.traits
    base = next((trait for trait in stance.traits if trait in characteristics), None)
    other = next((trait for trait in stance.traits if trait != base), None)
    return _Traits(base, other)


def _traits(reader: Reader, character: Character) -> _Traits:
    """Read the traits that the line names for that character, and refuse it if it lacks one."""
    characteristics = game_of(reader.state).characteristics(reader.state.ruleset)
    if not characteristics:
        return _Traits(base=_skill(reader, character))
    return _characteristic_and_talent(reader, character, characteristics)


def _characteristic_and_talent(
    reader: Reader, character: Character, characteristics: list[str]
) -> _Traits:
    """Read `phy`, `phy+lance` or `lance phy`. A flat pool needs no characteristic, nor a Talent."""
    bases = [trait for trait in character.traits if trait in characteristics]
    others = [trait for trait in character.traits if trait not in characteristics]
    others += _untrained_talents(reader, character, characteristics)

    if "pool" in character.numbers:
        # A flat pool: `wolf` alone is enough. After the `+` of `wolf +bite`, a trait must come.
        if not reader.takes(PLUS):
            reader.expect(lambda: character.traits)
            if _names_no_trait(reader, character):
                return _Traits()
        elif _names_no_trait(reader, character):
            raise _needs_characteristic(reader, character, bases)
        traits = _one_or_two_traits(reader, character, bases, others)
    else:
        if _names_no_trait(reader, character) or not bases:  # as in `roll Ana vs 2`
            raise _needs_characteristic(reader, character, bases)
        traits = _one_or_two_traits(reader, character, bases, others)
        if not traits.base:  # a Talent alone, as in `roll Ana lance`
            raise _needs_characteristic(reader, character, bases)
    _check_no_third_trait(reader)
    return traits


def _check_no_third_trait(reader: Reader) -> None:
    if reader.sees(PLUS):
        raise Refusal(
            _("A roll takes one characteristic and at most one other trait."),
            _("Choose one; `+1` gives a bonus."),
        )


def _skill(reader: Reader, character: Character) -> str | None:
    """Read the one trait of a game with no characteristics. A ruleset's own dice need none."""
    if reader.state.ruleset.dice and _names_no_trait(reader, character):
        return None
    if reader.done and character.traits:
        raise _refusal_for_no_base(reader, character, list(character.traits))
    return terms.trait(reader, character, character.traits, _("a skill"))


def _names_no_trait(reader: Reader, character: Character) -> bool:
    return not at_trait(reader, character.traits) and _ends_a_side(reader)


def _one_or_two_traits(
    reader: Reader, character: Character, bases: list[str], others: list[str]
) -> _Traits:
    """Read one of the `bases`, one of the `others`, or one of each in either order."""

    def read_one(choices: list[str]) -> str:
        return terms.trait(reader, character, choices, _("a trait's name"))

    def read_second(choices: list[str]) -> str | None:
        if reader.takes(PLUS) or at_trait(reader, choices):
            return read_one(choices)
        return None

    # A word that fits neither list is read as a base, so that the refusal offers those.
    if bases and (fitting(reader.peek(), bases) or not fitting(reader.peek(), others)):
        base = read_one(bases)
        return _Traits(base, other=read_second(others))
    other = read_one(others)
    return _Traits(base=read_second(bases), other=other)


def _untrained_talents(
    reader: Reader, character: Character, characteristics: list[str]
) -> list[str]:
    """Other characters' Talents that the next two words may mean, and that this one lacks.

    If only Bo has Lance, `roll Ana phy+lan` gives ["Lance"], provided that the game has a rule for
    rolling untrained. An NPC's Talent must be typed in full, since the players will read its name.
    """
    if "untrained" not in reader.state.settings:
        return []
    next_words = _WORD.findall(reader.plain[reader.at :])[:2]
    unknown = [word for word in next_words if not fitting(word, character.traits)]
    borrowed = []
    for other in reader.state.characters.values():
        for trait in other.traits:
            if trait in characteristics or same(trait, character.traits):
                continue
            if other.player:
                is_meant = any(starts(word, trait) for word in unknown)
            else:
                is_meant = any(same(word, [trait]) for word in unknown)
            if is_meant:
                borrowed.append(trait)
    return borrowed


def at_trait(reader: Reader, traits: Collection[str]) -> bool:
    """Whether the next word is one of those traits.

    A word that could also be someone's name is the trait, unless a comma comes first.
    """
    if reader.sees_keyword(*CLAUSES) or at_target(reader):
        return False
    is_name = reader.after_comma and reader.roster.knows(reader.peek())
    return bool(fitting(reader.peek(), traits)) and not is_name


def _ends_a_side(reader: Reader) -> bool:
    """Whether what comes next is past a side's traits: a number, a clause, a name, or nothing."""
    word = reader.peek()
    at_number_or_clause = reader.at_number or reader.sees_keyword(*CLAUSES)
    if not word or at_number_or_clause:
        return True
    return bool(at_target(reader) or one_name.at_name(reader))


def at_target(reader: Reader) -> bool:
    """Whether a target that needs no `vs` comes next: a number with no sign, or a difficulty."""
    start = reader.at
    difficulty = terms.adjective(reader, reader.profile.difficulties)
    reader.at = start
    return bool(difficulty) or (reader.at_number and not reader.at_signed)


def _needs_characteristic(reader: Reader, character: Character, bases: list[str]) -> Refusal:
    """The refusal for a side with no characteristic, on the line or on its sheet."""
    if not bases:
        hint = _("`set {name} pool 3` gives some.", name=character.name)
        return Refusal(_("{name} has no dice.", name=character.name), hint)
    return _refusal_for_no_base(reader, character, bases)


def _refusal_for_no_base(reader: Reader, character: Character, bases: list[str]) -> Refusal:
    """Make the refusal for a side that names no base, and note what completion may offer.

    After a Talent, only the `bases` are offered. Otherwise all the character's traits are.
    """
    words_read = reader.text[: reader.at].split()
    has_talent = bool(words_read) and any(
        starts(words_read[-1], trait) for trait in character.traits
    )
    offered = bases if has_talent else list(character.traits)
    reader.expect(lambda: offered)
    message = _("{name}'s roll needs a trait.", name=character.name)
    hint = _("Put {choices} just after the name.", choices=words.choices(bases))
    if line := _with_traits_moved(reader, character, bases):
        question = did_you_mean([f"`{line}`"])
        return Refusal(message, hint, question=question, suggestions=[Suggestion(line, line)])
    return Incomplete(message, hint)


def _with_traits_moved(reader: Reader, character: Character, bases: list[str]) -> str:
    """Suggest the line with the roller's traits moved to just after their name, or return "".

    In `Bran attacks wolf phy spear`, the traits are Bran's if they can't be the wolf's.
    """
    if reader.done:
        return ""
    try:
        draft = read_draft(reader.voice, reader.text)
    except Refusal:
        return ""
    if draft.every("who") == (character.name,) and set(draft.every("traits")) & set(bases):
        return write(reader.voice, draft)
    return ""
