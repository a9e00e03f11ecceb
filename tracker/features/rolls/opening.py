"""Turning a roll's request back into a draft: a form with a value in each field.

That is how the GM corrects a roll, and how a request is written out as a line. `drafts.py` declares
the fields. Each value is a tuple of strings, which is empty for a field that is left blank.

A side is one character's part in a roll, and an `Approach` is the traits and modifiers that they
roll with. A Dilemme is one more die, for a price.

A `Voice` is the campaign's state, with the way to name its characters. `called` gives the values of
the fields that say whom a line is for.
"""

from collections.abc import Sequence

from events.rolls import Approach
from replay.rolls import usual_weapon
from tracker.engine.request import Who
from tracker.features.dice.face_fields import face_values
from tracker.features.dice.notation import notation_of
from tracker.features.rolls.price_fields import price_values
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.side_fields import OPPONENT, ROLLER, Role
from tracker.features.rolls.together import RollTogether
from tracker.language.drafts.draft import NONE, Draft, Value
from tracker.language.drafts.fields import called, opens
from tracker.language.drafts.order import names_in_order
from tracker.voice import Voice


@opens
def open_roll(voice: Voice, request: Roll) -> Draft:
    faces = face_values(notation_of(voice.state), request.dice)
    return Draft(request.kind, roll_values(voice, request) | faces)


@opens
def open_together(voice: Voice, request: RollTogether) -> Draft:
    rolls = [
        Roll(request.kind, (approach,), request.target, impact=request.impact)
        for approach in request.approaches
    ]
    faces = face_values(notation_of(voice.state), request.dice)
    return Draft(request.kind, shared_values(voice, request.who, rolls) | faces)


def roll_values(voice: Voice, roll: Roll) -> dict[str, Value]:
    """The values of all that roll's fields but the dice."""
    sides = [voice.state.characters[who] for who in roll.about]
    roller = sides[0]
    values = {"who": (roller.name,), **_side_values(ROLLER, roll.approaches[0])}
    if len(sides) > 1:
        opponent = sides[1]
        values["target"] = (opponent.name,)
        values |= _side_values(OPPONENT, roll.approaches[1])
        if roll.favoured != roller.id:  # it goes without saying that the roller wins a tie
            values["favour"] = (opponent.name if roll.favoured == opponent.id else NONE,)
    elif roll.target is not None:
        values["target"] = (str(roll.target),)
    if roll.kind == "attack":
        values |= _weapon_values(voice, roll)
    if roll.impact is not None:
        values["impact"] = (str(roll.impact),)
    if roll.dilemme:
        values |= price_values(voice, roll.dilemme, sides)
    return values


def shared_values(voice: Voice, who: Who, rolls: Sequence[Roll]) -> dict[str, Value]:
    """The values of all the fields but the dice, for several who each make the same roll."""
    state = voice.state
    # An NPC with a flat number of dice has no base trait, so take it from someone who has one.
    roll_with_a_trait = next((roll for roll in rolls if roll.approaches[0].base), rolls[0])
    order = [roll.about[0] for roll in rolls]
    # The names go in the order of the dice, so they replace those that `called` gives.
    names = names_in_order(state, who.called, order, lambda group: list(state.members_of(group)))
    return roll_values(voice, roll_with_a_trait) | called(voice, who) | {"who": names}


def _side_values(role: Role, approach: Approach) -> dict[str, Value]:
    """The values of one side's own fields: its traits, its modifier, and `raw` (no penalties)."""
    return {
        f"{role.prefix}traits": tuple(trait for trait in (approach.base, approach.trait) if trait),
        f"{role.prefix}modifier": (f"{approach.modifier:+}",) if approach.modifier else (),
        f"{role.prefix}raw": ("raw",) if approach.raw else (),
    }


def _weapon_values(voice: Voice, roll: Roll) -> dict[str, Value]:
    """The values of an attack's two weapon fields.

    `none` is for a side that chose to fight without the weapon that is remembered for it. A side
    that no longer has that weapon made no such choice, so its field is left blank.
    """
    values: dict[str, Value] = {}
    have_lost_theirs = {missing.who for missing in roll.missing}
    weapons = roll.weapons or ("", "")
    for role, who, weapon in zip((ROLLER, OPPONENT), roll.about, weapons, strict=True):
        usual = usual_weapon(voice.state.characters[who], role.name)
        if not weapon and usual and who not in have_lost_theirs:
            weapon = NONE
        values[f"{role.prefix}weapon"] = (weapon,) if weapon else ()
    return values
