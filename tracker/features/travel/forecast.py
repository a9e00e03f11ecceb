"""Working out what the road ahead holds, if the party travels on and nothing is restocked.

It runs the same march as `travel` does, and reads its events without storing them. A gauge is a
number such as hunger: below 0, it costs a penalty on rolls. Times are minutes on the game's clock.
`outlook.py` puts the result into words.

A band is the part of the party that the table is following, and its routine is its hours for meals
and sleep. `state.fed` is its player characters with their followers, such as porters.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import attrs
from attrs import frozen

from events.base import DAY
from events.followers import FollowersFared
from events.ids import CharacterId, Id
from events.survival import GaugeMoved
from events.travel import MealMissed
from replay.state import State
from tracker import limits
from tracker.features.gear.burden import Weights, overloaded_among, with_the_stock
from tracker.features.gear.packs import load_of
from tracker.features.routes.timetable import stages_left, time_for
from tracker.features.routes.ways import stages_of
from tracker.features.survival.larder import Taken, all_taken, menu_of
from tracker.features.travel.march import March
from tracker.features.travel.pace import days_left
from tracker.features.travel.passage import Plan
from tracker.features.wounds.conditions import shifts_until

# With no length given, a forecast goes this far past the end of the supplies, up to a year.
_DAYS_BEYOND = 7
_MOST_DAYS = 365


class Milestone(NamedTuple):
    """The first minute at which a character's gauges fall to some level, and which of them do."""

    at: int
    gauges: list[str]


class Spell(NamedTuple):
    """A stretch of time during which someone carries too much."""

    start: int
    end: int | None  # None if it lasts to the end of the forecast


@frozen
class Ailment:
    """A condition or a wound that costs a penalty, from that minute on."""

    at: int
    name: str  # empty for a wound
    secret: bool


@frozen
class Forecast:
    """What would happen between now and the minute `end`."""

    end: int
    shortages: dict[str, MealMissed]  # by supply: the first meal that it can't cover
    left: dict[str, int]  # by supply: all that counts as it, in any pack, at the end
    carriers: dict[str, list[CharacterId]]  # by supply: who still has their own when it falls short
    penalised: dict[CharacterId, Milestone]  # when a gauge first goes below 0
    ailments: dict[CharacterId, list[Ailment]]
    at_lowest: dict[CharacterId, Milestone]  # when a gauge first reaches the bottom of its scale
    moves: list[GaugeMoved]  # the player characters', in order, from where each gauge stands now
    taken: list[Taken]  # all that meals and the routine use, in order
    too_heavy: dict[CharacterId, Spell]  # only the first spell of each


def forecast(state: State, minutes: int | None, way: Sequence[Id] | None = None) -> Forecast:
    """Foresee that many minutes of travel, by that way or else by the one that the band is on.

    A way is a list of places, and the forecast ends at its last. With no way and no length,
    it looks a week past the day when the supplies should end.
    """
    stages = stages_left(state) if way is None else stages_of(state, way)
    if stages:
        minutes = min(minutes or limits.PASSAGE, time_for(state, stages))
    if minutes is None:
        days_of_supplies = math.ceil(max(days_left(state).values(), default=0))
        minutes = min(_MOST_DAYS, days_of_supplies + _DAYS_BEYOND) * DAY
    march = Plan(state, "travel", stages).march(state.clock + minutes, stop_when_short=False)

    moves = _levels_now(state) + [event for event in march.events if isinstance(event, GaugeMoved)]
    # Followers' gauges move by shared events, and not by a `GaugeMoved` each.
    with_followers = moves + _followers_below_zero(march)
    # By gauge: the level that counts as its bottom, and the one at which a penalty begins.
    # A gauge that stops at 0 gets a bottom of -1, and so is never reported as reaching it.
    lowest = {gauge.key: min(-1, gauge.lowest) for gauge in state.ruleset.gauges}
    first_penalty = dict.fromkeys(lowest, -1)
    # Going backwards, the earliest shortage of a supply is the one that is kept.
    shortages = {missed.supply: missed for missed in reversed(march.shortages)}
    taken = list(all_taken(march.events))
    return Forecast(
        end=march.clock,
        shortages=shortages,
        left=_supplies_left(state, march),
        carriers={supply: _carriers(state, missed, taken) for supply, missed in shortages.items()},
        penalised=_first_to_reach(with_followers, first_penalty),
        ailments=_ailments(state, march.clock),
        at_lowest=_first_to_reach(with_followers, lowest),
        moves=[move for move in moves if state.is_player(move.who)],
        taken=taken,
        too_heavy=_too_heavy(state, taken),
    )


def _levels_now(state: State) -> list[GaugeMoved]:
    """Return where each traveller's gauges stand now, as moves that change nothing."""
    return [
        GaugeMoved(character.id, gauge, before=level, after=level, at=state.clock)
        for character in state.fed
        for gauge, level in character.gauges.items()
    ]


def _followers_below_zero(march: March) -> list[GaugeMoved]:
    """Return a move for each follower whom one of the march's shared events leaves below 0."""
    moves = []
    for event in march.events:
        if isinstance(event, FollowersFared) and event.after < 0:
            for who in event.crowd:
                moves.append(GaugeMoved(who, event.gauge, event.before, event.after, event.at))
    return moves


def _supplies_left(state: State, march: March) -> dict[str, int]:
    """Count what remains after the march, of each supply that the routine takes."""
    larder = march.larder  # the march's own copy of the stock and the packs
    left = {thing: larder.shared([thing]) for thing in state.band.uses}
    for gauge in state.ruleset.meals.values():
        if menu := march.menus[gauge.key]:  # all that can be eaten or drunk for that gauge
            in_packs = sum(larder.carried(character.id, menu) for character in state.party)
            left[gauge.supply_key or ""] = larder.shared(menu) + in_packs
    return left


def _carriers(state: State, missed: MealMissed, taken: list[Taken]) -> list[CharacterId]:
    """The player characters whose packs still hold food of that kind when the meal falls short."""
    held: Counter[Id] = Counter()
    for gauge in state.ruleset.meals.values():
        if gauge.supply_key != missed.supply:
            continue
        menu = menu_of(state, gauge)
        for character in state.party:
            held[character.id] = sum(character.items.get(thing, 0) for thing in menu)
        for each in taken:
            if each.thing in menu and each.at <= missed.at:
                held[each.holder] -= each.used
    return [character.id for character in state.party if held[character.id] > 0]


def _ailments(state: State, end: int) -> dict[CharacterId, list[Ailment]]:
    """List what weighs on each traveller's rolls now, and each condition that will by `end`."""
    found: dict[CharacterId, list[Ailment]] = {}
    for character in state.fed:
        ailments = []
        for condition in character.conditions:
            if condition.modifier < 0:
                ailments.append(Ailment(state.clock, condition.name, condition.secret))
        if state.is_on("penalties"):
            for wound in character.wounds:
                ailments.append(Ailment(state.clock, name="", secret=wound.secret))
        found[character.id] = ailments
    for shift in shifts_until(state, end):
        becomes_a_penalty = shift.before >= 0 and shift.after < 0
        if shift.who in found and becomes_a_penalty:
            found[shift.who].append(Ailment(shift.at, shift.name, shift.secret))
    return found


def on_short_rations(state: State, limit: int | None) -> State:
    """Return the state as it would be if no meal of the routine gave more than `limit` points."""
    if not limit:
        return state
    rationed = attrs.evolve(state.band, meal_limits=dict.fromkeys(state.ruleset.meals, limit))
    bands = [rationed if band is state.band else band for band in state.bands]
    return attrs.evolve(state, bands=bands)


def _too_heavy(state: State, taken: list[Taken]) -> dict[CharacterId, Spell]:
    """Find the first spell during which each traveller carries too much.

    A load falls as supplies are used, and rises only when the stock is refilled at a source.
    """
    carriers = state.fed
    stock_is_carried = state.is_on("burden")
    own: Weights = {character.id: load_of(state, character.items) for character in carriers}

    def overloaded(stock_weight: int) -> set[CharacterId]:
        shared_out = stock_weight if stock_is_carried else 0
        return overloaded_among(state, with_the_stock(carriers, own, shared_out))

    stock_weight = load_of(state, state.band.stock)
    heavy = overloaded(stock_weight)
    spells = dict.fromkeys(heavy, Spell(state.clock, end=None))
    for at, taken_at_once in groupby(taken, attrgetter("at")):
        is_refilled = False
        for each in taken_at_once:
            weight = load_of(state, {each.thing: each.used})
            if state.is_stock(each.holder):
                stock_weight -= weight
            else:
                own[CharacterId(each.holder)] -= weight
            if each.used < 0:  # a refill is recorded as a negative use
                is_refilled = True
        if not (heavy or is_refilled):
            continue  # nobody carried too much, and no load has grown
        were_heavy = heavy
        heavy = overloaded(stock_weight)
        for who in were_heavy - heavy:
            if not spells[who].end:  # it is their first spell that ends here
                spells[who] = Spell(spells[who].start, end=at)
        # A spell begins for whoever is overloaded, unless they have already had one.
        # In a `|` of two dicts, the value on the right is the one that is kept.
        spells = dict.fromkeys(heavy, Spell(at, end=None)) | spells
    return spells


def _first_to_reach(
    moves: list[GaugeMoved], levels: dict[str, int]
) -> dict[CharacterId, Milestone]:
    """For each character, find when a gauge is first at or below its level in `levels`."""
    reached: dict[CharacterId, Milestone] = {}
    for move in moves:
        if move.after > levels[move.gauge]:
            continue
        if move.who not in reached:
            reached[move.who] = Milestone(move.at, gauges=[])
        milestone = reached[move.who]
        if milestone.at == move.at and move.gauge not in milestone.gauges:
            milestone.gauges.append(move.gauge)
    return reached
