"""What the players see of rolls.

Each `sight` gives a row of the manual's table (what it is, and what they see of it) and a function.
The function gets an event and the state as the players know it, and returns their version of the
event.

A pool is the dice that one side throws. Its terms are named modifiers: `sizing` holds those that
decide the dice, and `bonuses` those that are added to the result.
"""

import attrs

from events.base import Event
from events.dice import UNKNOWN_DIE, Modifier, Throw
from events.rolls import (
    AdvantageGained,
    AdvantageLost,
    DebtIncurred,
    DebtSettled,
    DilemmePricePaid,
    Pool,
    Rolled,
    Side,
    Stakes,
)
from replay.state import State
from tracker.engine.secrecy.sight import of_anyone_known, sight

VEILED = Throw(by="veiled", faces=(), again=(), result=0)  # in place of an NPC's dice
_OF_THE_SHEET = ("trait", "skill", "untrained", "pool", "bonus")  # kinds of term from the sheet


def without_what_would_tell(event: Rolled, known: State) -> Event:
    """That roll, less the numbers that would give away an NPC's sheet or a secret wound."""
    stakes = event.stakes
    sides = tuple(_side_as_seen(side, known) for side in event.sides)
    roller = sides[0]
    if stakes.kind == "endure":  # a roll to survive wounds
        # Its target depends on how many wounds there are, so the target and the degree go.
        stakes = Stakes(stakes.kind)
        sides = (attrs.evolve(roller, degree=0),)
    elif roller.throw is VEILED:  # an NPC rolls: the target and the damage are left out
        stakes = Stakes(stakes.kind, favoured=stakes.favoured, weapons=stakes.weapons)
    return Rolled(event.roll, stakes, sides, event.effort)


def without_the_count_of_wounds(event: DebtIncurred, known: State) -> Event | None:
    """A test that a known character owes, less the number of wounds, as some may be secret."""
    is_known = event.who in known.characters
    return DebtIncurred(event.who, event.debt, event.what) if is_known else None


def _side_as_seen(side: Side, known: State) -> Side:
    """One side as the players see it. Of an NPC's, they see only how it went."""
    who = side.pool.who
    if known.is_player(who):
        return attrs.evolve(side, pool=as_seen(side.pool))
    no_dice = Pool(who, dice=(), sizing=(), bonuses=())
    return Side(no_dice, VEILED, score=0, success=side.success, degree=side.degree)


def as_seen(pool: Pool) -> Pool:
    """A player's pool as they see it: how many dice, but not which, since a d4 means a wound."""
    return Pool(
        pool.who,
        dice=tuple(UNKNOWN_DIE for _die in pool.dice),
        sizing=_with_secrets_merged(pool.sizing),
        bonuses=_with_secrets_merged(pool.bonuses),
    )


def _with_secrets_merged(terms: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Add secret modifiers into the GM's own, so that the sum is right and no cause is named.

    A secret −1 for poison and the GM's +2 are shown as the GM's +1. A "d4" term, which is a serious
    wound's smaller die, is left out.
    """
    shown = [term for term in terms if term.kind != "d4"]
    gms_total = sum(term.value for term in shown if term.secret or term.kind == "gm")
    shown = [term for term in shown if not term.secret and term.kind != "gm"]
    if gms_total:
        of_the_sheet = [term for term in shown if term.kind in _OF_THE_SHEET]
        # The GM's modifier has its usual place, just after the terms that come from the sheet.
        shown.insert(len(of_the_sheet), Modifier("gm", gms_total))
    return tuple(shown)


sight(
    "A roll",
    "Their own faces, and who won. No kind of dice, as a d4 means a wound; "
    "a secret modifier is shown as yours",
    without_what_would_tell,
)
sight("A test owed", "Not how many wounds owe it", without_the_count_of_wounds)
_PRICES_AND_ADVANTAGES = (DilemmePricePaid, AdvantageGained, AdvantageLost, DebtSettled)
sight(
    "Prices and advantages",
    "Those of anyone they have met",
    of_anyone_known,
    *_PRICES_AND_ADVANTAGES,
)
