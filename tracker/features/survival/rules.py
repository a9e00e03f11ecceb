"""Gauges, the meals that restore them, and the party's supplies."""

from attrs import frozen

from events.codec import Draft, Payload
from events.dice import Modifier
from events.ruleset import Nature
from events.survival import GaugeShifted, MealTaken, Stocked
from replay.state import Character, State
from tracker.engine.outcome import Code, Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import (
    ForSeveral,
    Request,
    from_format_1,
    since_format_1,
    stored,
    upcast,
)
from tracker.features.crowd import less_the_dead, players_among, unless_dead
from tracker.features.hooks import penalties
from tracker.text import fitting, near, same

_SLIP = 0.75  # how alike two words must be for one to be taken for a slip


class Against(Code):
    NEAR_MISS = "near_miss"
    NOT_ENOUGH = "not_enough_supply"


@since_format_1("consume")
@frozen
class Consume(ForSeveral):
    gauge: str
    amount: int

    open_to_players = True


@stored("shift_gauge")
@frozen
class ShiftGauge(ForSeveral):
    gauge: str
    amount: int


@upcast("shift_morale", 1)
def _as_any_gauge(old: Payload) -> list[Draft]:
    return [("shift_gauge", 1, from_format_1(old) | {"gauge": "morale"})]


@frozen
class Delivery:
    supply: str
    amount: int
    adds: bool


@since_format_1("stock")
@frozen
class Stock(Request):
    deliveries: tuple[Delivery, ...]

    is_play = False


@decides(Consume)
def consume(state: State, request: Consume, dice: Dice) -> Outcomes:
    """Each point restored uses one of the supply, once it is stocked. Nobody goes above the top."""
    gauge = state.ruleset.gauge(request.gauge)
    diners = less_the_dead(request.who, players_among(state, request.who))
    yield from unless_dead(diners)
    portions = {c.id: min(request.amount, gauge.highest - c.gauges[gauge.key]) for c in diners}
    supply = gauge.supply_key if gauge.supply_key in state.supplies else None
    needed, left = sum(portions.values()), state.supplies[supply] if supply else 0
    if supply and needed > left:
        yield Against.NOT_ENOUGH(supply=supply, needed=needed, left=left)
    for who, points in portions.items():
        if points:
            before, used = state.characters[who].gauges[gauge.key], min(points, left)
            left -= used
            yield MealTaken(
                who, gauge.key, before, before + points, state.clock, supply, used, left
            )


@decides(ShiftGauge)
def shift_gauge(state: State, request: ShiftGauge, dice: Dice) -> Outcomes:
    gauge = state.ruleset.gauge(request.gauge)
    for character in players_among(state, request.who):
        before = character.gauges[gauge.key]
        after = max(gauge.lowest, min(gauge.highest, before + request.amount))
        if after != before:
            yield GaugeShifted(character.id, gauge.key, before, after, state.clock)


@decides(Stock)
def change_stock(state: State, request: Stock, dice: Dice) -> Outcomes:
    supplies, keys = dict(state.supplies), state.ruleset.staples
    for delivery in request.deliveries:
        name = same(delivery.supply, [*supplies, *keys])
        if name is None:
            yield from unless_a_slip(delivery.supply, [*supplies, *keys])
        name = keys.get(name or "", name or delivery.supply)
        before = supplies.get(name)
        after = delivery.amount + (before or 0) if delivery.adds else delivery.amount
        if after < 0:
            yield Against.NOT_ENOUGH(supply=name, needed=-delivery.amount, left=before or 0)
        supplies[name] = max(0, after)
        if supplies[name] != before:
            yield Stocked(name, before, supplies[name])


def unless_a_slip(new: str, known: list[str]) -> Outcomes:
    """A new name that comes close to a known one is more likely a slip."""
    if close := near(new, known, _SLIP) or fitting(new, known):
        yield Against.NEAR_MISS(text=new, supply=close[0])


def whole_name(typed: str, known: list[str]) -> str:
    """The supply or domain that `typed` is the start of, if just one is, and it is no slip."""
    if not same(typed, known) and (plural := same(f"{typed}s", known)):
        return plural
    cut = fitting(typed, known)
    return cut[0] if len(cut) == 1 and not near(typed, known, _SLIP) else typed


@penalties(10)
def gauge_penalties(state: State, character: Character, nature: Nature) -> list[Modifier]:
    """The gauges below 0 that count for this kind of roll: all of them, or only the worst."""
    counting = (gauge.key for gauge in state.ruleset.gauges if nature in gauge.penalises)
    low = [Modifier(key, value) for key in counting if (value := character.gauges.get(key, 0)) < 0]
    if low and state.settings["penalties"] == "worst":
        return [min(low, key=lambda modifier: modifier.value)]
    return low
