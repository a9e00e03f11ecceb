"""What becomes of a roll when the GM corrects the past. No die is ever thrown again.

If an earlier entry is corrected, the roll stands (`@stands`): it keeps its pool, its faces and its
result, and a `Doubt` flags it if it would now be played differently. If the roll's own line is
fixed and gives no dice, it is refitted (`@refits`) with the faces that were recorded.

In both, `played` is the events that the entry had before, and a "fresh" pool is one worked out from
the corrected past.

A pool is the dice that one side throws. Its terms are named modifiers: `sizing` holds those that
decide the dice, and `bonuses` those that are added to the result.
"""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import attrs

from events.base import Event
from events.dice import Modifier
from events.rolls import Pool, Rolled, Side
from replay.state import State
from tracker.engine.outcome import AgainstAnyLine, Doubt, Impossible, Outcomes
from tracker.engine.registry import first, refits, stands
from tracker.features.dice.rules import AgainstDice
from tracker.features.dice.standing import as_recorded
from tracker.features.game import Faces, game_of
from tracker.features.gear.packs import Packs
from tracker.features.rolls.rules import (
    AgainstRolls,
    Roll,
    check_playable,
    set_up,
    unless_able,
    what_follows,
)
from tracker.features.rolls.together import RollTogether, for_show, rollers


@stands
def roll_stands(state: State, request: Roll, played: Sequence[Event]) -> Outcomes:
    """Yield the roll as it was played, a `Doubt` for each difference, and the roll's effects."""
    yield from unless_able(state, request)  # objections, such as that a side is now dead
    rolled = first(Rolled, played)
    stakes, pools = set_up(state, request)  # what it is against, and each side's fresh pool
    assert rolled, "a roll that was played has its dice"
    # A usual weapon that was missing when the roll was played may be in their hands now.
    for missing in request.missing:
        if Packs(state).held(missing.who, missing.weapon):
            yield Doubt(AgainstRolls.WEAPON_HELD(missing.who, supply=missing.weapon))
    sides = []
    for side, fresh in zip(rolled.sides, pools, strict=True):
        yield from doubts_on(side.pool, fresh)
        sides.append(attrs.evolve(side, pool=as_played(side.pool, fresh)))
    target_moved = (stakes.target or 0) - (rolled.stakes.target or 0)
    if target_moved:
        yield Doubt(AgainstRolls.ROLL_DIFFERS(pools[0].who, [Modifier("target", target_moved)]))
    yield from what_follows(state, request, Rolled(rolled.roll, rolled.stakes, tuple(sides)))


@refits
def with_the_recorded_dice(state: State, request: Roll, played: Sequence[Event]) -> Roll:
    """Give a retyped roll the faces that were recorded, unless the new line has its own."""
    sides = _sides(played)
    if request.dice or not sides:
        return request
    stakes, pools = set_up(state, request)
    check_playable(stakes, pools)
    return attrs.evolve(request, dice=recorded_faces(state, pools, sides))


@stands
def rolls_stand(state: State, request: RollTogether, played: Sequence[Event]) -> Outcomes:
    """Keep a roll by several, such as `roll all phy vs 2`, as one standing roll for each roller.

    The entry is flagged if its rollers would now differ, as when a correction adds to the party.
    """
    rolls = request.rolls(state)  # one for each roller of the line who is still in the campaign
    # `about` is the ids of a roll's sides. Here each roll has one side, so it is `(roller,)`.
    recorded = {event.about: event for event in played if isinstance(event, Rolled)}
    rollers_then = {roll.about[0] for roll in rolls}
    rollers_now = rollers(state, request.who)
    someone_has_no_recorded_roll = any(roll.about not in recorded for roll in rolls)
    if rollers_now != rollers_then or someone_has_no_recorded_roll:
        yield Doubt(AgainstAnyLine.CAST_DIFFERS())
    for roll in rolls:
        if roll.about in recorded:
            outcomes = roll_stands(state, roll, [recorded[roll.about]])
            # A roller may be dead or dying without the players knowing. So that they don't guess,
            # `for_show` replaces the objection to that roll with an alert for the GM alone.
            yield from for_show(state, roll, outcomes)


@refits
def each_with_the_recorded_dice(
    state: State, request: RollTogether, played: Sequence[Event]
) -> RollTogether:
    """Give a retyped roll of several the recorded faces, unless the new line has its own."""
    sides = _sides(played)
    if request.dice or not sides:
        return request
    set_ups = [set_up(state, roll) for roll in request.rolls(state)]
    every_pool = []
    for stakes, pools in set_ups:
        check_playable(stakes, pools)
        every_pool.append(pools[0])
    return attrs.evolve(request, dice=recorded_faces(state, every_pool, sides))


def _sides(played: Sequence[Event]) -> list[Side]:
    return [side for event in played if isinstance(event, Rolled) for side in event.sides]


def recorded_faces(
    state: State, pools: Sequence[Pool], played: Sequence[Side]
) -> tuple[Faces, ...]:
    """The recorded faces for each pool. Raises `Impossible` if they don't fit.

    A character keeps their own. Someone who was not in the roll takes those of the next side that
    is no longer in it.
    """
    own = {side.pool.who: side for side in played}
    others = [side for side in played if all(side.pool.who != pool.who for pool in pools)]
    faces = []
    for pool in pools:
        if pool.who in own:
            side = own[pool.who]
        elif others:
            side = others.pop(0)
        else:
            raise Impossible(AgainstDice.DICE_NEEDED())
        # The faces fit if there are as many dice as before, and the game's `read` accepts them.
        dice_then = len(side.pool.dice)
        dice_now = len(pool.dice)
        check_faces = partial(game_of(state).read, pool)
        faces.append(as_recorded(side.throw, was=dice_then, now=dice_now, read=check_faces))
    return tuple(faces)


def doubts_on(played: Pool, fresh: Pool) -> Outcomes:
    """Yield a doubt if the pool that was played would now be made otherwise."""
    if terms := _difference(played, fresh):
        yield Doubt(AgainstRolls.ROLL_DIFFERS(played.who, terms))


def _difference(played: Pool, fresh: Pool) -> list[Modifier]:
    """The terms by which a pool would now differ. Whether they are secret makes no difference."""
    moved: Counter[tuple[str, str]] = Counter()
    for term in fresh.sizing + fresh.bonuses:
        moved[term.kind, term.name] += term.value
    for term in played.sizing + played.bonuses:
        moved[term.kind, term.name] -= term.value
    return [Modifier(kind, value, name) for (kind, name), value in moved.items() if value]


def as_played(played: Pool, fresh: Pool) -> Pool:
    """The pool that was played, in which any term that has since been made secret is secret too."""
    if not _difference(played, fresh):
        # Both pools have the same terms, and the fresh one already says which are secret today.
        return fresh
    hidden = {(term.kind, term.name) for term in fresh.sizing + fresh.bonuses if term.secret}

    def with_secrets_marked(terms: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        return tuple(
            attrs.evolve(term, secret=True) if (term.kind, term.name) in hidden else term
            for term in terms
        )

    return Pool(
        played.who,
        played.dice,
        with_secrets_marked(played.sizing),
        with_secrets_marked(played.bonuses),
    )
