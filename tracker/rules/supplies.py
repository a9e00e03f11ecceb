"""Meals, morale, the party's supplies and its routine."""

from events import survival
from tracker.rules import requests as r
from tracker.rules.gauges import FULL, LOWEST, SUPPLY_FOR
from tracker.rules.turn import Turn
from tracker.text import fitting, near, same

STAPLES = {"rations": "rations", "vivres": "rations", "water": "water", "eau": "water"}
_SLIP = 0.75  # how alike two words must be for one to be taken for a slip


def whole_name(typed: str, known: list[str]) -> str:
    """The supply or domain that `typed` is the start of, if just one is, and it is no slip."""
    if not same(typed, known) and (plural := same(f"{typed}s", known)):
        return plural
    cut = fitting(typed, known)
    return cut[0] if len(cut) == 1 and not near(typed, known, _SLIP) else typed


def stock_name(turn: Turn, typed: str, known: list[str]) -> str:
    """The known supply or domain that is meant, or a new one. A near miss is neither."""
    if name := same(typed, known):
        return name
    slips, cut = near(typed, known, _SLIP), fitting(typed, known)
    if slips or cut:
        turn.object("near_miss", text=typed, supply=(slips or cut)[0])
    return typed


def stock(turn: Turn, request: r.Stock) -> None:
    supplies = dict(turn.state.supplies)
    for delivery in request.deliveries:
        name = stock_name(turn, delivery.supply, [*supplies, *STAPLES])
        name = STAPLES.get(name, name)
        before = supplies.get(name)
        after = delivery.amount + (before or 0) if delivery.adds else delivery.amount
        if after < 0:
            turn.object("not_enough_supply", supply=name, needed=-delivery.amount, left=before or 0)
        supplies[name] = max(0, after)
        if supplies[name] != before:
            turn.emit(survival.Stocked(name, before, supplies[name]))


def consume(turn: Turn, request: r.Consume) -> None:
    """Each point restored uses one of the supply, once it is stocked. Nobody goes above +2."""
    gauge, supply = request.gauge, SUPPLY_FOR[request.gauge]
    portions = []
    for character in turn.living(request.who, turn.players(request.who)):
        portions.append((character, min(request.amount, FULL - character.gauges[gauge])))
    needed, left = sum(points for _character, points in portions), turn.state.supplies.get(supply)
    if left is not None and needed > left:
        turn.object("not_enough_supply", supply=supply, needed=needed, left=left)
    for character, points in portions:
        if points:
            before, used = character.gauges[gauge], min(points, left or 0)
            drawn_on, left = (None, None) if left is None else (supply, left - used)
            meal = gauge, before, before + points, turn.state.clock, drawn_on, used, left or 0
            turn.emit(survival.MealTaken(character.id, *meal))


def shift_morale(turn: Turn, request: r.ShiftMorale) -> None:
    for character in turn.players(request.who):
        before = character.gauges["morale"]
        after = max(LOWEST, min(FULL, before + request.amount))
        if after != before:
            turn.emit(
                survival.MoraleShifted(character.id, "morale", before, after, turn.state.clock)
            )


def set_routine(turn: Turn, request: r.SetRoutine) -> None:
    state, activity = turn.state, request.activity
    if (request.hours, request.limit) != (
        state.routine.get(activity, ()),
        state.meal_limits.get(activity),
    ):
        turn.emit(survival.RoutineSet(activity, request.hours, request.limit))
