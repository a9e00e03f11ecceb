"""Reading a typed roll, up to its dice: who throws what, and against what.

In `roll itz phy+lance vs 2`, Itzili is the roller, `phy+lance` is her approach (the traits that she
uses), and 2 is the target. A target may also be a difficulty's name, or an opponent with an
approach of their own. `sides.py` reads an approach, and `clauses.py` what may come after the
target, such as a Dilemme (one more die, for a price).

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `roster.exact` holds the whole names of characters
and groups. `bare` strips case and accents, `same` finds a name whatever its case and accents,
`fitting` lists the names that a word may be short for, and `near` lists names that a word may be a
slip for.
"""

import re
from operator import attrgetter

import attrs

from events.ids import CharacterId
from events.rolls import Approach, RollKind
from replay.rolls import ROLES
from replay.spelling import bare
from replay.state import Character, State
from tracker import limits
from tracker.engine.request import Selection, Who
from tracker.features.dice.faces import EQUALS
from tracker.features.game import game_of
from tracker.features.rolls.clauses import pass_to_a_dilemme, weapon_of, with_clauses
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.sides import (
    CLAUSES,
    approach_of,
    at_target,
    at_trait,
    stance_of,
)
from tracker.features.rolls.together import RollTogether, rollers
from tracker.i18n import _
from tracker.language import amounts, names, one_name, terms
from tracker.language.reader import Reader, short
from tracker.refusal import Incomplete, Refusal
from tracker.text import fitting, near, same

# The `+` of `vs 12+`, but not that of `vs 12 +1`.
_PLUS_AFTER_TARGET = re.compile(r"\+(?=\s*(?:$|[^\s0-9]))")
_SLIP_LIKENESS = 0.75  # how like a difficulty's name a word must be, to pass for a slip


def read_roll(reader: Reader, kind: RollKind) -> Roll | RollTogether:
    """Read all of a roll but its dice. `kind` is its command, which has been read already."""
    roll = read_sides(reader, kind)
    if isinstance(roll, RollTogether) and not reader.done and reader.sees_keyword("dilemme"):
        raise Refusal(
            _("A Dilemme is one character's."),
            _("Type that character's roll on a line of its own."),
        )
    return roll


def read_sides(reader: Reader, kind: RollKind) -> Roll | RollTogether:
    """Like `read_roll`, but if several roll together, a Dilemme is left for the caller to read."""
    if kind in ("endure", "delicate"):  # `endure itz`: a name, with no traits and no target
        return Roll(kind, (Approach(names.character(reader).id),))
    # `then="traits"` says what may follow a name, as `phy` follows `itz` in `roll itz phy`.
    if kind == "attack":  # there is always a single attacker
        return _single_roll(reader, kind, names.character(reader, then="traits"))
    # `who` is the rollers, and `order` the characters and groups in the order in which they came.
    who, order = names.in_order(reader, until=lambda: no_other_roller(reader), then="traits")
    roller = reader.state.characters[who.ids[0]]
    # `called` is how the line named them. A group, or `all`, rolls together even with one member.
    is_named_alone = who.called == Selection(named=(roller.id,))
    if is_named_alone:
        return _single_roll(reader, kind, roller)
    return _group_roll(reader, kind, who, order)


def _single_roll(reader: Reader, kind: RollKind, roller: Character) -> Roll:
    """Read what follows the name of a single roller."""
    attacker_role, defender_role = ROLES
    approach = _approach_in_role(reader, kind, roller, attacker_role)
    weapon = weapon_of(reader, [approach]) if kind == "attack" else None
    if not _target_comes(reader):
        _check_no_target(reader)
        return with_clauses(reader, Roll(kind, (approach,)), weapon)

    _take_vs(reader, kind, roller)
    target = None if kind == "attack" else difficulty(reader, required=kind == "save")
    if target is not None:
        approach = _with_a_late_modifier(reader, approach)
        return with_clauses(reader, Roll(kind, (approach,), target=target), weapon)

    # There is no fixed target, so an opponent follows, as in `roll itz phy vs yao phy`.
    opponent = names.character(reader, then="traits")
    if opponent is roller:
        raise reader.refuse(_("{name} is on both sides.", name=roller.name))
    opposing = _approach_in_role(reader, kind, opponent, defender_role)
    # The roller is `favoured`: they win a tie, unless a later clause says otherwise.
    return with_clauses(reader, Roll(kind, (approach, opposing), favoured=approach.who), weapon)


def _approach_in_role(reader: Reader, kind: RollKind, character: Character, role: str) -> Approach:
    """Read one side's approach. In an attack, a side that names no trait fights as it last did."""
    stance = stance_of(reader, character, role) if kind == "attack" else None
    return approach_of(reader, kind, character, stance)


def _take_vs(reader: Reader, kind: RollKind, roller: Character | None) -> None:
    """Read `vs`, and refuse the line if no target follows. `roller` is None if several roll.

    `vs` may be left out where nothing else could be meant.
    """
    has_vs = reader.keyword("vs")
    if _target_is_missing(reader):
        if has_vs:
            reader.expect(lambda: _targets(reader, kind, roller))
        raise Incomplete(_("Expected {what}.", what=_("a target")), reader.form)
    # An attack needs no `vs` (`attack itz yao`), and nor does a fixed target (`roll itz phy 2`).
    if has_vs or kind == "attack" or at_target(reader):
        return
    # Some other word stands where `vs` should be, so the line is refused in one way or the other.
    if roller:
        _check_no_misspelt_trait(reader, roller)
    reader.one_of("vs")  # raises a refusal that says that `vs` was expected


def _target_is_missing(reader: Reader) -> bool:
    """Whether the line ends here, or goes on to its dice (`= 5 5 1`) or to `with a Dilemme`."""
    start = reader.at
    is_missing = bool(reader.done or reader.sees(EQUALS) or pass_to_a_dilemme(reader))
    reader.at = start  # `pass_to_a_dilemme` may have moved the reader past "with a"
    return is_missing


def _check_no_misspelt_trait(reader: Reader, roller: Character) -> None:
    """Refuse the line, with a suggestion, if the next word is nearly one of the roller's traits."""
    typed = reader.peek()
    if close := near(typed, roller.traits):
        message = _("{name} has no “{typed}” to use here.", name=roller.name, typed=short(typed))
        raise reader.meant(Refusal(message), typed, close)


def _targets(reader: Reader, kind: RollKind, roller: Character | None) -> list[str]:
    """For completion: the difficulties, then the NPCs, then the player characters."""
    targets = [] if kind == "attack" else list(reader.profile.difficulties)
    if roller and kind != "save":
        cast = sorted(reader.state.characters.values(), key=attrgetter("player"))
        targets += (each.name for each in cast if each is not roller and each.state == "ok")
    return targets


def _with_a_late_modifier(reader: Reader, approach: Approach) -> Approach:
    """Read any modifier after the target, as in `vs 2 +1`, and add it to the roller's approach."""
    while reader.at_signed:
        late = reader.number(_("a modifier"), -limits.DICE, limits.DICE)
        approach = attrs.evolve(approach, modifier=approach.modifier + late)
    return approach


def _target_comes(reader: Reader) -> bool:
    """Whether a target is to be read next: the game needs one, or the line gives one."""
    game = game_of(reader.state)
    if not game.has_targets:
        return False
    return game.needs_target or bool(reader.sees_keyword("vs")) or at_target(reader)


def _check_no_target(reader: Reader) -> None:
    """Refuse a `vs` in a game whose rolls take no target."""
    if reader.keyword("vs"):
        raise Refusal(
            _("In {game}, the skill itself sets the target.", game=reader.state.ruleset.title),
            _("For example: {example}", example=_(reader.profile.examples["roll"])),
        )


def no_other_roller(reader: Reader) -> bool:
    """Whether the list of rollers ends here, as it does after `bo` in `roll ana bo phy vs 2`.

    The list goes on at `and`, or at a word that is taken for a name. With a character called
    Philippe and a trait called Physique:

        roll ana philippe   goes on: the word is a whole name, and no trait has that name
        roll ana ph         ends: a word that begins both a name and a trait is the trait
        roll ana, ph        goes on: after a comma, such a word is the name
    """
    if reader.sees_keyword("and") or reader.bare_word == "&":
        return False
    traits = {trait for character in reader.state.characters.values() for trait in character.traits}
    is_whole_name = reader.bare_word in reader.roster.exact and not same(reader.peek(), traits)
    fits_a_name = is_whole_name or (one_name.at_name(reader) and not at_trait(reader, traits))
    if not fits_a_name:
        return True
    # Even a word that fits a name ends the list if it is a keyword, such as `impact`, or a target.
    return bool(reader.sees_keyword(*CLAUSES)) or at_target(reader)


def _group_roll(
    reader: Reader, kind: RollKind, who: Who, order: list[CharacterId | str]
) -> RollTogether:
    """Read what follows the names of several rollers, as in `roll all phy vs 2`."""
    members = _rollers_in_order(reader.state, who, order)
    shared = approach_of(reader, kind, _merged_sheet(members))
    target = None
    if _target_comes(reader):
        _take_vs(reader, kind, roller=None)
        target = difficulty(reader, required=False)
        if target is None:
            raise Refusal(
                _("Several roll together only against a fixed target."),
                _("Give a number, or type one line each."),
            )
        shared = _with_a_late_modifier(reader, shared)
    else:
        _check_no_target(reader)
    impact = None
    if kind == "save" and reader.keyword("impact"):
        impact = amounts.amount(reader, _("an Impact"))
    approaches = tuple(_own_approach(shared, member) for member in members)
    return RollTogether(who, kind, approaches, target=target, impact=impact)


def _rollers_in_order(state: State, who: Who, order: list[CharacterId | str]) -> list[Character]:
    """List those who roll, once each, in the order in which the line named them.

    In `order`, a number is a character's id and a string is a group's name.
    """
    able = rollers(state, who)
    ids: list[CharacterId] = []
    for named in order:
        if isinstance(named, int):
            ids.append(named)
        else:
            ids += state.groups[named].members
    return [state.characters[each] for each in dict.fromkeys(ids) if each in able]


def _merged_sheet(members: list[Character]) -> Character:
    """A stand-in who has the traits of them all, so that the line may name any of those.

    It has a flat pool (a number of dice that needs no trait) only if they all do.
    """
    # Of two spellings of one trait, the earlier member's is kept.
    spellings = {bare(trait): trait for member in reversed(members) for trait in member.traits}
    are_flat = all("pool" in member.numbers for member in members)
    return attrs.evolve(
        members[0],
        traits=dict.fromkeys(spellings.values(), 0),
        numbers={"pool": 0} if are_flat else {},
    )


def _own_approach(shared: Approach, member: Character) -> Approach:
    """Return the approach that all share, for one of the rollers.

    If they lack its base trait, such as Physique, and have a flat pool, they roll that instead.
    """
    has_a_flat_pool = "pool" in member.numbers  # a number of dice that needs no trait
    has_the_base_trait = same(shared.base or "", member.traits)
    if has_a_flat_pool and not has_the_base_trait:
        return attrs.evolve(shared, who=member.id, base=None)  # with no base, that pool is rolled
    return attrs.evolve(shared, who=member.id)


def difficulty(reader: Reader, required: bool) -> int | None:
    """Read a fixed target: a number, or the name of one of the game's difficulties.

    If there is none and it is not `required`, returns None, so that an opponent's name may be read.
    """
    difficulties = reader.profile.difficulties
    if not required and reader.at_quote and bare(reader.peek()) in reader.roster.exact:
        return None  # a character's name in quotes is an opponent, even if it is a difficulty's too
    reader.expect(lambda: difficulties)
    if name := terms.adjective(reader, difficulties):
        return difficulties[name]
    if reader.at_number:
        # A game that names its difficulties counts successes, of which at least 1 is needed.
        lowest = 1 if difficulties else -limits.DICE
        target = reader.number(_("a target"), lowest, limits.DICE)
        # The game Catchaluk writes a target of 12 as `12+`. That `+` adds nothing, so skip it.
        reader.takes(_PLUS_AFTER_TARGET)
        return target
    typed = reader.peek()
    close = fitting(typed, difficulties) or near(typed, difficulties, _SLIP_LIKENESS)
    cast = [character.name for character in reader.state.characters.values()]
    # Suggest the closest difficulty, unless the word may be the start of an opponent's name.
    if close and (required or not fitting(typed, cast)):
        refusal = Refusal(reader.wanted(_("a target")).message)
        raise reader.meant(refusal, typed, close[:1])
    if required:
        raise reader.wanted(_("a target"))
    return None
