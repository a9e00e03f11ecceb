"""The command `attack`. A game with a rule for it reads it as a roll, and any other as a strike.

A strike is an attack in a game with no rule for damage: an ordinary roll that names its victim. An
`Approach` is the traits and modifiers that one side rolls with.

In a `@command`, `names` are its English and French words, `after_a_name` gives the forms that may
follow a name, and `tried` lists words that only get a hint.
"""

import attrs

from events.rolls import Approach
from replay.rolls import ROLES
from replay.state import Character, State
from tracker.engine.request import Request
from tracker.features.dice.faces import EQUALS, thrown
from tracker.features.dice.notation import notation_of
from tracker.features.game import game_of, has_dice
from tracker.features.rolls.clauses import pass_to_a_dilemme, with_clauses
from tracker.features.rolls.contest import difficulty
from tracker.features.rolls.grammar import with_dice
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.sides import approach_of, stance_of
from tracker.features.strikes.rules import Strike
from tracker.i18n import N_, _
from tracker.language import names
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Incomplete, Refusal

ATTACKER, DEFENDER = ROLES


@command(
    names="attack attaque",
    section="dice",
    summary=N_(
        "Roll to strike someone. If the game has no rule for damage, you then say what it does."
    ),
    example=N_("attack itz phy+lance vs pillard1 = 5 5 2 1 1 / ?"),
    after_a_name="attack attacks attaque",
    where=has_dice,
    ends_with="dice",
    tried="hits strikes stabs shoots frappe tire swing charge",
    infinitive="Attaquer",
)
def attack(reader: Reader) -> Request:
    if game_of(reader.state).has_attacks:
        return with_dice(reader, "attack")
    strike = read_strike(reader)
    return thrown(reader, strike, notation_of(reader.state).read, sides=len(strike.approaches))


def is_opposed_by_default(state: State) -> bool:
    """Whether the victim rolls too, when the line gives no difficulty.

    They do in a game where every roll needs something to be against.
    """
    game = game_of(state)
    return game.has_targets and game.needs_target


def read_strike(reader: Reader) -> Strike:
    """Read `itz corps+lance vs jaguar`, perhaps with `difficulty 12`, up to its dice."""
    attacker = names.character(reader, then="traits")  # the word after the name may be a trait
    approach = _approach(reader, attacker, ATTACKER)
    _check_no_weapon(reader)
    victim = _victim(reader, attacker)

    if reader.keyword("vs"):  # a second `vs`, or its synonym `difficulty`: `vs jaguar vs 12`
        roll = Roll("roll", (approach,), target=_difficulty(reader))
    elif is_opposed_by_default(reader.state):
        defence = _approach(reader, victim, DEFENDER)
        roll = Roll("roll", (approach, defence), favoured=attacker.id)
    else:
        roll = Roll("roll", (approach,))
    _check_no_weapon(reader)
    roll = with_clauses(reader, roll, weapon=None)
    return Strike(
        victim.id, roll.approaches, target=roll.target, favoured=roll.favoured, dilemme=roll.dilemme
    )


def _approach(reader: Reader, character: Character, role: str) -> Approach:
    """Read one side's traits and modifiers. A side that names no trait fights as it last did."""
    state = reader.state
    stance = stance_of(reader, character, role)  # how they last fought, if no trait is typed
    if game_of(state).characteristics(state.ruleset):
        return approach_of(reader, "roll", character, stance)

    # With no characteristics, a side has one skill, which is its base.
    has_default_dice = bool(stance or state.ruleset.dice)  # remembered, or standard in the game
    if not has_default_dice and reader.sees_keyword("vs"):  # `attack itz vs jaguar` names no skill
        raise Incomplete(_("{name}'s roll needs a trait.", name=character.name), reader.form)
    approach = approach_of(reader, "roll", character, stance)
    # `approach_of` puts a remembered skill in `trait`, as it is no characteristic. Move it to
    # `base`, which is what such a game rolls.
    return attrs.evolve(approach, base=approach.base or approach.trait, trait=None)


def _victim(reader: Reader, attacker: Character) -> Character:
    """Read `vs jaguar`. The `vs` may be left out."""
    reader.keyword("vs")
    if reader.sees(EQUALS):
        raise Incomplete(_("Expected {what}.", what=_("a target")), reader.form)
    victim = names.character(reader, then="traits")
    if victim is attacker:
        raise reader.refuse(_("{name} is on both sides.", name=attacker.name))
    return victim


def _difficulty(reader: Reader) -> int | None:
    """Read the number that the attack must reach, in a game that lets the GM give one."""
    if not game_of(reader.state).has_targets:
        raise Refusal(
            _("In {game}, the skill itself sets the target.", game=reader.state.ruleset.title),
            _("A modifier such as `+1` does the same job."),
        )
    return difficulty(reader, required=True)


def _check_no_weapon(reader: Reader) -> None:
    """Refuse `with lance`. `with a Dilemme` names no weapon, and is let through."""
    if not pass_to_a_dilemme(reader) and reader.sees_keyword("with"):
        raise Refusal(
            _("In {game}, a weapon changes no roll.", game=reader.state.ruleset.title),
            _("Put it in a caption, after a colon."),
        )
