"""Folds for what rolls leave behind: each character's latest roll, advantages, debts and stances.

An Effort is a character's second try at their latest roll. An advantage is won by a fine roll, and
lasts for the scene.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A side is one character's part in a roll. Impact is damage.
"""

from typing import TYPE_CHECKING

from attrs import define

from events import rolls
from events.cast import Dismissed
from events.frame import SceneStarted
from events.ids import CharacterId, EntryId
from events.vigueur import ImpactTaken
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import Character, State


ROLES = ("attacker", "defender")


@define
class LatestRoll:
    """A character's latest roll and what it did: all that an Effort needs to take it back."""

    rolled: rolls.Rolled
    scene: int  # its number
    victim: CharacterId | None = None  # whom it hit
    lost: int = 0  # the hit points that the victim lost
    left_dying: bool = False  # this character fell dying after it
    has_consequence: bool = False  # the GM has told the price of the Effort


@define
class Stance:
    """How someone went about their latest attack, or their latest defence."""

    traits: tuple[str, ...]
    weapon: str | None  # "" after `with none`; None if the other role's weapon serves


@define
class Debt:
    """Something that is still owed: the consequence of an Effort, or a test to endure a wound."""

    id: EntryId  # the entry that incurred it
    who: CharacterId
    what: rolls.Owed
    wounds: int  # for a test: the serious wounds borne when it fell due
    secret: bool


@folds
def rolled(state: "State", event: rolls.Rolled) -> None:
    """Note the table's last roll, and the latest roll of each side."""
    # `roll` is the id of the entry that rolled. When several roll together, their events share it,
    # and only the first is kept. An Effort shares it too, but replaces the roll.
    is_a_new_roll = not state.last_roll or state.last_roll.roll != event.roll
    if is_a_new_roll or event.effort:
        state.last_roll = event
    for side in event.sides:
        character = state.characters[side.pool.who]
        latest = character.latest
        if event.effort is None:
            character.latest = LatestRoll(event, state.scene.number)
        elif latest and latest.rolled.roll == event.roll:
            # The opponent of an Effort may have rolled since, and then keeps that later roll.
            character.latest = LatestRoll(event, latest.scene, left_dying=latest.left_dying)


@folds
def dealt_by_a_roll(state: "State", event: ImpactTaken) -> None:
    """Note a hit on the latest roll of each side that made it, so that an Effort can undo it."""
    rolled = _roll_that_dealt(state, event)
    if rolled is None:
        return
    for side in rolled.sides:
        character = state.characters.get(side.pool.who)
        if character and character.latest and character.latest.rolled.roll == event.roll:
            character.latest.victim = event.who
            character.latest.lost = event.before - event.after


def _roll_that_dealt(state: "State", hit: ImpactTaken) -> rolls.Rolled | None:
    """The roll that a hit came from, or None if it came from no roll that the state still has.

    It is usually the table's last roll. But if Ana and Bo rolled together, only Ana's was kept as
    that, so the roll that hurt Bo is found on his own sheet.
    """
    rolled = state.last_roll
    if rolled is None:
        return None
    victims_latest = state.characters[hit.who].latest
    if hit.who not in rolled.about and victims_latest:
        rolled = victims_latest.rolled
    return rolled if rolled.roll == hit.roll else None


@folds
def advantage_gained(state: "State", event: rolls.AdvantageGained) -> None:
    state.advantages[event.who] = state.advantages.get(event.who, 0) + 1


@folds
def advantage_lost(state: "State", event: rolls.AdvantageLost) -> None:
    held = state.advantages.pop(event.who, 0)
    if held > 1:
        state.advantages[event.who] = held - 1


@folds
def advantages_end(state: "State", event: SceneStarted) -> None:
    state.advantages.clear()


@folds
def debt_incurred(state: "State", event: rolls.DebtIncurred) -> None:
    state.debts.append(Debt(event.debt, event.who, event.what, event.wounds, event.secret))


@folds
def debt_settled(state: "State", event: rolls.DebtSettled) -> None:
    owed = [debt for debt in state.debts if (debt.id, debt.who) == (event.debt, event.who)]
    if owed:  # wounds from one line share a debt's id, and each event settles only one of them
        state.debts.remove(owed[0])


@folds
def roller_dismissed(state: "State", event: Dismissed) -> None:
    state.advantages.pop(event.who, None)
    state.debts = [debt for debt in state.debts if debt.who != event.who]
    if state.last_roll and state.last_roll.sides[0].pool.who == event.who:
        state.last_roller = event.name


@folds
def attack_remembered(state: "State", event: rolls.Rolled) -> None:
    """Remember each side's traits and weapon, for an attack that names none.

    A secret attack is not remembered: the next public one would give it away.
    """
    if event.stakes.kind != "attack" or event.effort or event.secret:
        return
    weapons = event.stakes.weapons or ("", "")
    for role, side, weapon in zip(ROLES, event.sides, weapons, strict=True):
        # `sizing` is the terms that decided the dice, of which only the traits are wanted.
        traits = tuple(term.name for term in side.pool.sizing if term.kind == "trait")
        _remember(state.characters[side.pool.who], role, traits, weapon)


@folds
def strike_remembered(state: "State", event: rolls.Attacked) -> None:
    """Remember the traits of an attack that deals no Impact, in the same way. It has no weapon."""
    if event.secret:
        return
    for role, who, traits in zip(ROLES, event.about, event.traits, strict=False):
        _remember(state.characters[who], role, traits, weapon="")


def _remember(character: "Character", role: str, traits: tuple[str, ...], weapon: str) -> None:
    """Set a character's stance in one role, attacker or defender. `weapon` is "" for none.

    If Ana usually has a spear and now fights with no weapon, both of her roles forget the spear.
    """
    if weapon:
        character.stances[role] = Stance(traits, weapon)
    elif usual := usual_weapon(character, role):
        for stance in character.stances.values():
            if stance.weapon == usual:
                stance.weapon = None
        character.stances[role] = Stance(traits, weapon="")
    else:  # there is no weapon to remember and none to forget, so only the traits change
        earlier = character.stances.get(role)
        character.stances[role] = Stance(traits, earlier.weapon if earlier else None)


def usual_weapon(character: "Character", role: str) -> str:
    """The weapon that they last had in that role, or else in the other. Empty if there is none."""
    for stance in (character.stances.get(role), *character.stances.values()):
        if stance and stance.weapon is not None:
            return stance.weapon
    return ""
