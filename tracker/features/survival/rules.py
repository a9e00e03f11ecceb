"""The rules for gauges, the meals that restore them, and the party's stock of supplies.

A gauge is a number such as hunger or morale. Below 0, it costs a penalty on rolls. A rule raises
`Impossible` for what can never be done, and yields an objection for what `force` may override.

A band is a part of the party with its own stock. Followers are the porters and beasts that travel
with it. A meal's menu is the things that it may take, and a `Larder` is a working copy of those.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session. `@weighs_on_a_roll` functions give a roll's modifiers.
"""

from collections.abc import Iterable, Iterator
from functools import partial

import attrs
from attrs import frozen

from events.dice import Modifier
from events.ids import CharacterId
from events.ruleset import Gauge, Nature
from events.supplies import SupplyUsed
from events.survival import GaugeShifted, MealTaken, Stocked
from replay.state import Character, State
from tracker import limits
from tracker.engine.outcome import Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Request, stored_request
from tracker.features.apart import each_in_their_band
from tracker.features.crowd import fed_among, less_the_dead, unless_dead
from tracker.features.game import gauge_of
from tracker.features.gear.packs import AgainstThings, known_thing, unless_a_slip
from tracker.features.hooks import weighs_on_a_roll
from tracker.features.survival.larder import (
    GaugeStep,
    Larder,
    covered_by,
    free_meal,
    menu_of,
    sources_here,
    together,
)
from tracker.plurals import same_or_plural


@stored_request("consume", version=3)
@frozen
class Consume(ForSeveral):
    """A meal, as in `eat all 2`."""

    gauge: str
    amount: int  # of points, for each
    thing: str = ""  # what is taken this once, instead of the usual supplies
    is_free: bool = False  # it takes nothing


@stored_request("shift_gauge")
@frozen
class ShiftGauge(ForSeveral):
    """Move a gauge by hand, as in `morale all -1`."""

    gauge: str
    amount: int


@frozen
class Delivery:
    """One supply of a `stock` line."""

    supply: str
    amount: int
    adds: bool  # the amount is added to the count; otherwise it becomes the count


@stored_request("stock", version=2)
@frozen
class Stock(Request):
    deliveries: tuple[Delivery, ...]

    is_play = False


@decides
def consume(state: State, request: Consume, dice: Dice) -> Outcomes:
    """Serve a meal to those characters, each from the supplies of their own band.

    Each point of the gauge uses one unit of its supply, unless the party has never stocked that
    supply. Nobody goes above the gauge's top.
    """
    gauge = gauge_of(state, request.gauge)
    # The dead of a group are skipped. A dead character who is named draws an objection.
    diners = less_the_dead(request.who, fed_among(state, request.who, gauge.key))
    yield from unless_dead(diners)
    yield from each_in_their_band(state, diners, partial(_meal, request, gauge))


def has_room(character: Character, gauge: Gauge) -> bool:
    """Do they have that gauge, and is it less than full?"""
    return character.gauges.get(gauge.key, gauge.highest) < gauge.highest


def _meal(request: Consume, gauge: Gauge, state: State, diners: list[Character]) -> Outcomes:
    """Serve the diners of one band: player characters first, then followers."""
    larder = Larder(state)
    supply, menu = _what_is_served(state, request, gauge)
    # `sources_here` gives the supplies that this place has in plenty.
    is_free = request.is_free or any(name in sources_here(state) for name in (supply, *menu))
    if is_free:
        menu = []  # it takes nothing, as water does at a well

    # How many points each diner gains: those asked for, or as many as they have room for.
    points = {
        diner.id: min(request.amount, gauge.highest - diner.gauges[gauge.key]) for diner in diners
    }
    players_need, follower_needs = _shared_units_needed(larder, gauge, menu, diners, points)
    needed = players_need + sum(follower_needs.values())
    left = larder.shared(menu)
    if menu and needed > left:
        yield AgainstThings.NOT_ENOUGH(supply=supply, needed=needed, left=left)
        # What follows an objection happens only if the GM forces the line.
        follower_needs = _fed_by_force(request, follower_needs, left - players_need)

    for diner in diners:
        gain = points[diner.id]
        if not (diner.player and gain):
            continue
        level = diner.gauges[gauge.key]
        if is_free:
            yield free_meal(diner.id, gauge.key, level, level + gain, state.clock)
        elif served := larder.serve(diner.id, gauge.key, level, gain, menu=menu, at=state.clock):
            yield from _with_all_its_points(served, level + gain)
        else:  # the supply was never stocked, or it has run out and the line is forced
            exhausted = supply if supply in menu else None
            yield _meal_of_nothing(state, diner, gauge, level + gain, exhausted)

    # Followers whose gauges move alike share one event. All of them eat from what is shared.
    yield from together(_follower_steps(state, gauge, follower_needs, points))
    yield from larder.draw(menu, sum(follower_needs.values()), state.clock, gauge.key)


def _what_is_served(state: State, request: Consume, gauge: Gauge) -> tuple[str, list[str]]:
    """Return the supply that the meal is said to take, and all the things that it may take."""
    menu = menu_of(state, gauge)
    if not request.thing:
        return gauge.supply_key or "", menu
    thing = known_thing(state, request.thing) or request.thing
    if thing == gauge.supply_key and not menu:
        return thing, []  # it was never stocked, so naming it does not make the meal cost any
    return thing, [thing]


def _shared_units_needed(
    larder: Larder,
    gauge: Gauge,
    menu: list[str],
    diners: list[Character],
    points: dict[CharacterId, int],
) -> tuple[int, dict[CharacterId, int]]:
    """Return the units that player characters need beyond their own packs, and each follower's."""
    players_need = 0
    follower_needs = {}
    for diner in diners:
        if diner.player:
            players_need += max(0, points[diner.id] - larder.carried(diner.id, menu))
        if diner.follower:
            units = points[diner.id] * diner.appetites.get(gauge.key, 1)
            if units:
                follower_needs[diner.id] = units
    return players_need, follower_needs


def _fed_by_force(
    request: Consume, needs: dict[CharacterId, int], left: int
) -> dict[CharacterId, int]:
    """Return the followers who eat when a meal is forced with too little, with their `needs`.

    They are those whom the `left` units can cover, and any whom the line names.
    """
    named = {who: needs[who] for who in request.who.called.named if who in needs}
    return covered_by(needs, left) | named


def _follower_steps(
    state: State, gauge: Gauge, followers: Iterable[CharacterId], points: dict[CharacterId, int]
) -> Iterator[GaugeStep]:
    for who in followers:
        level = state.characters[who].gauges[gauge.key]
        yield who, gauge.key, level, level + points[who], state.clock


def _meal_of_nothing(
    state: State, diner: Character, gauge: Gauge, after: int, supply: str | None
) -> MealTaken:
    """Return a meal that used no unit: `supply` has run out, or is None if it was never stocked."""
    return MealTaken(
        diner.id,
        gauge.key,
        before=diner.gauges[gauge.key],
        after=after,
        at=state.clock,
        supply=supply,
        used=0,
        left=0,
        # `own` says that the supply is one from their own pack, and not from the stock.
        own=supply is not None and supply not in state.band.stock,
    )


def _with_all_its_points(served: list[MealTaken | SupplyUsed], full: int) -> Outcomes:
    """Yield a meal's events, with the last portion raising the gauge to `full`.

    This matters only for a forced meal, which gives all its points even if supplies ran short.
    """
    portions = [event for event in served if isinstance(event, MealTaken)]
    last_portion = portions[-1]
    for event in served:
        if event is last_portion:
            yield attrs.evolve(last_portion, after=full)
        else:
            yield event


@decides
def shift_gauge(state: State, request: ShiftGauge, dice: Dice) -> Outcomes:
    """Move each character's gauge by that amount, within its bounds."""
    gauge = gauge_of(state, request.gauge)
    for character in fed_among(state, request.who, gauge.key):
        before = character.gauges[gauge.key]
        after = max(gauge.lowest, min(gauge.highest, before + request.amount))
        if after != before:
            yield GaugeShifted(character.id, gauge.key, before, after, state.clock)


@decides
def change_stock(state: State, request: Stock, dice: Dice) -> Outcomes:
    """Change the stock's counts, within the limits on kinds of thing and on how many of each.

    The limits apply to a new line only. An entry that is worked out again skips them.
    """
    outcomes = list(new_counts(state, request))
    not_lowered = [
        outcome
        for outcome in outcomes
        if isinstance(outcome, Stocked) and outcome.after >= (outcome.before or 0)
    ]
    new_kinds = {event.supply for event in not_lowered} - state.things.keys()
    # A campaign that is already over the limit may still restock the kinds that it has.
    room_for_kinds = max(0, limits.THINGS - len(state.things))
    if len(new_kinds) > room_for_kinds:
        raise Impossible(AgainstThings.TOO_MANY_KINDS(n=limits.THINGS))
    if any(event.after > limits.NUMBER for event in not_lowered):
        raise Impossible(AgainstThings.TOO_MANY(n=limits.NUMBER))
    return iter(outcomes)


def new_counts(state: State, request: Stock) -> Outcomes:
    """Yield each count that the line changes, after any objection to it. None goes below 0."""
    supplies = dict(state.band.stock)
    for delivery in request.deliveries:
        name = known_thing(state, delivery.supply) or same_or_plural(delivery.supply, supplies)
        if name is None:
            name = delivery.supply
            # Object if the new name looks like a known one mistyped.
            yield from unless_a_slip(name, [*supplies, *state.things, *state.ruleset.staples])
        before = supplies.get(name)
        after = delivery.amount
        if delivery.adds:
            after += before or 0
        if after < 0:
            yield AgainstThings.NOT_ENOUGH(supply=name, needed=-delivery.amount, left=before or 0)
        supplies[name] = max(0, after)
        if supplies[name] != before:
            yield Stocked(name, before, supplies[name])


@weighs_on_a_roll
def gauge_penalties(
    state: State, character: Character, nature: Nature, penalised: bool
) -> list[Modifier]:
    """Return the gauges below 0 that count for this kind of roll: all, or only the worst.

    `nature` is the roll's kind, such as physical. A roll that is not `penalised` gets none.
    """
    if not penalised:
        return []
    low = []
    for gauge in state.ruleset.gauges:
        level = character.gauges.get(gauge.key, 0)
        if level < 0 and nature in gauge.penalises:
            low.append(Modifier(gauge.key, level))
    if low and state.settings["penalties"] == "worst":
        return [min(low, key=lambda modifier: modifier.value)]
    return low
