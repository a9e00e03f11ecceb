"""Gauges, the meals that restore them, and the party's supplies."""

from attrs import frozen

from events.dice import Modifier
from events.ruleset import Nature
from events.survival import GaugeShifted, MealTaken, Stocked
from replay.state import Character, State
from tracker import limits
from tracker.engine.outcome import Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Request, stored_request
from tracker.features.crowd import fed_among, less_the_dead, unless_dead
from tracker.features.game import gauge_of
from tracker.features.gear.packs import AgainstThings, known_thing, unless_a_slip
from tracker.features.hooks import weighs_on_a_roll
from tracker.features.survival.larder import Larder, Portion, menu_of
from tracker.plurals import same_or_plural


@stored_request("consume", version=2)
@frozen
class Consume(ForSeveral):
    gauge: str
    amount: int
    thing: str = ""  # what is taken this once


@stored_request("shift_gauge")
@frozen
class ShiftGauge(ForSeveral):
    gauge: str
    amount: int


@frozen
class Delivery:
    supply: str
    amount: int
    adds: bool


@stored_request("stock", version=2)
@frozen
class Stock(Request):
    deliveries: tuple[Delivery, ...]

    is_play = False


@decides
def consume(state: State, request: Consume, dice: Dice) -> Outcomes:
    """Each point uses one unit, once the party has ever had any. Nobody goes above the top."""
    gauge, larder = gauge_of(state, request.gauge), Larder(state)
    diners = less_the_dead(request.who, fed_among(state, request.who))
    yield from unless_dead(diners)
    wanted = {c.id: min(request.amount, gauge.highest - c.gauges[gauge.key]) for c in diners}
    thing = request.thing and (known_thing(state, request.thing) or request.thing)
    menu, supply = menu_of(state, gauge), thing or gauge.supply_key or ""
    if thing and (menu or thing != gauge.supply_key):
        menu = [thing]
    needed = sum(max(0, points - larder.carried(who, menu)) for who, points in wanted.items())
    if menu and needed > (left := larder.in_stock(menu)):
        yield AgainstThings.NOT_ENOUGH(supply=supply, needed=needed, left=left)
    nothing = Portion(
        supply if supply in menu else None,
        0,
        0,
        own=supply not in state.band.stock and supply in menu,
    )
    for who, points in wanted.items():
        level = state.characters[who].gauges[gauge.key]
        full, portions = level + points, larder.serve(who, menu, points) or [nothing]
        for portion in portions if points else ():
            after = full if portion is portions[-1] else level + portion.used
            yield MealTaken(who, gauge.key, level, after, state.clock, *portion)
            level = after


@decides
def shift_gauge(state: State, request: ShiftGauge, dice: Dice) -> Outcomes:
    gauge = gauge_of(state, request.gauge)
    for character in fed_among(state, request.who):
        before = character.gauges[gauge.key]
        after = max(gauge.lowest, min(gauge.highest, before + request.amount))
        if after != before:
            yield GaugeShifted(character.id, gauge.key, before, after, state.clock)


@decides
def change_stock(state: State, request: Stock, dice: Dice) -> Outcomes:
    """The limits apply to a new line only. An entry that is worked out again skips them."""
    outcomes = list(new_counts(state, request))
    grown = [o for o in outcomes if isinstance(o, Stocked) and o.after >= (o.before or 0)]
    if len({event.supply for event in grown} - state.things.keys()) > max(
        0, limits.THINGS - len(state.things)
    ):
        raise Impossible(AgainstThings.TOO_MANY_KINDS(n=limits.THINGS))
    if any(event.after > limits.NUMBER for event in grown):
        raise Impossible(AgainstThings.TOO_MANY(n=limits.NUMBER))
    return iter(outcomes)


def new_counts(state: State, request: Stock) -> Outcomes:
    supplies = dict(state.band.stock)
    for delivery in request.deliveries:
        name = known_thing(state, delivery.supply) or same_or_plural(delivery.supply, supplies)
        if name is None:
            name = delivery.supply
            yield from unless_a_slip(name, [*supplies, *state.things, *state.ruleset.staples])
        before = supplies.get(name)
        after = delivery.amount + (before or 0) if delivery.adds else delivery.amount
        if after < 0:
            yield AgainstThings.NOT_ENOUGH(supply=name, needed=-delivery.amount, left=before or 0)
        supplies[name] = max(0, after)
        if supplies[name] != before:
            yield Stocked(name, before, supplies[name])


@weighs_on_a_roll
def gauge_penalties(
    state: State, character: Character, nature: Nature, penalised: bool
) -> list[Modifier]:
    """The gauges below 0 that count for this kind of roll: all of them, or only the worst."""
    counting = (
        gauge.key for gauge in state.ruleset.gauges if penalised and nature in gauge.penalises
    )
    low = [Modifier(key, value) for key in counting if (value := character.gauges.get(key, 0)) < 0]
    if low and state.settings["penalties"] == "worst":
        return [min(low, key=lambda modifier: modifier.value)]
    return low
