"""Reading the weapons of an attack: those that the line names, or else those that are remembered.

A side's choice is a thing's name, "" for `with none`, or None where the line says nothing.
"""

from collections.abc import Sequence

import attrs

from replay.rolls import ROLES, usual_weapon
from replay.state import Character, State
from tracker.features.gear.packs import Packs, impact_with
from tracker.features.rolls.rules import MissingWeapon, Roll

NamedWeapon = str | None


def armed(state: State, roll: Roll, own: NamedWeapon, at_the_end: Sequence[str]) -> Roll:
    """Return that attack with each side's weapon: the one named, or else the one last used.

    A side that no longer holds the one last used fights without, which is noted in `missing`. `own`
    is the weapon typed just after the attacker's traits. `at_the_end` are those typed after both
    sides.
    """
    sides = [state.characters[who] for who in roll.about]
    choices = _choices(state, sides, own, at_the_end)
    weapons = []
    missing = []
    for role, side, choice in zip(ROLES, sides, choices, strict=True):
        usual = usual_weapon(side, role)
        if choice is not None:
            weapons.append(choice)
        elif usual and not Packs(state).held(side.id, usual):
            weapons.append("")
            missing.append(MissingWeapon(side.id, usual))
        else:
            weapons.append(usual)
    return attrs.evolve(
        roll, weapons=tuple(weapons) if any(weapons) else (), missing=tuple(missing)
    )


def _choices(
    state: State, sides: list[Character], own: NamedWeapon, at_the_end: Sequence[str]
) -> tuple[NamedWeapon, NamedWeapon]:
    """The attacker's choice and the defender's.

    Weapons at the end of the line are in that order, unless the first can only be the defender's.
    """
    if not at_the_end:
        return own, None
    first = at_the_end[0]
    if own is not None:  # the attacker's is already given, so this one is the defender's
        return own, first
    second = at_the_end[1] if len(at_the_end) > 1 else None
    attacker, defender = sides
    if first:
        is_the_defenders = first in defender.items and first not in attacker.items
    else:  # a lone `with none` is the defender's if only they have a weapon to go without
        has_one_to_forget = bool(usual_weapon(defender, "defender"))
        is_the_defenders = has_one_to_forget and second is None and _is_unarmed(state, attacker)
    return (second, first) if is_the_defenders else (first, second)


def _is_unarmed(state: State, attacker: Character) -> bool:
    """Whether they carry no weapon, and none is remembered for them."""
    holds_one = any(impact_with(state, thing) is not None for thing in attacker.items)
    return not (holds_one or usual_weapon(attacker, "attacker"))
