"""Gauges, meals and the stock, called as plain functions."""

import pytest

from events.dice import Modifier
from events.frame import RuleChanged
from events.gear import HoldingChanged, ThingDescribed, ThingNamed
from events.sheets import FieldSet
from events.survival import GaugeShifted, MealTaken, Stocked
from events.wounds import Died
from tests.tracker.features.marks import in_full
from tests.tracker.features.spec import ANA, BO, WOLF, Given, kinds, pc, these, wolf
from tracker import limits
from tracker.engine.outcome import Impossible
from tracker.engine.request import Selection, Who
from tracker.features.gear.packs import AgainstThings
from tracker.features.survival.rules import Consume, Delivery, ShiftGauge, Stock, gauge_penalties

RATIONS = Stocked("rations", None, 5)


def hungry(*events):
    return Given(pc(), pc(BO), FieldSet(ANA, "hunger", 2, -1), *events)


def eat(amount, thing=""):
    return Consume(these(ANA), "hunger", amount, thing)


def meal(before, after, supply=None, used=0, left=0, own=False):
    return MealTaken(ANA, "hunger", before, after, 480, supply, used, left, own)


def stock(supply, amount, adds=True):
    return Stock((Delivery(supply, amount, adds),))


def short(supply, needed, left):
    return AgainstThings.NOT_ENOUGH(supply=supply, needed=needed, left=left)


def test_meals_are_free_until_the_party_has_had_supplies():
    assert hungry().when(eat(2)) == [meal(-1, 1)]


def test_each_point_uses_a_unit_and_whoever_is_full_takes_none():
    assert hungry(Stocked("rations", None, 3)).when(Consume(these(BO, ANA), "hunger", 9)) == [
        meal(-1, 2, "rations", 3, 0)
    ]


def test_a_meal_that_the_stock_can_not_cover_is_objected_to_then_fills_all_the_same():
    assert in_full(hungry(Stocked("rations", None, 1)), eat(3)) == [
        short("rations", 3, 1),
        meal(-1, 2, "rations", 1, 0),
    ]
    assert hungry(Stocked("rations", None, 0)).when(eat(1))[1:] == [meal(-1, 0, "rations")]


def test_ones_own_pack_goes_before_the_stock():
    given = hungry(Stocked("rations", None, 2), HoldingChanged(ANA, "rations", 0, 1))
    assert given.when(eat(3)) == [
        meal(-1, 0, "rations", 1, 0, own=True),
        meal(0, 2, "rations", 2, 0),
    ]


def test_nobody_eats_from_anothers_pack():
    given = hungry(HoldingChanged(BO, "rations", 0, 9))
    assert in_full(given, Consume(these(ANA, BO), "hunger", 2)) == [
        short("rations", 2, 0),
        meal(-1, 1, "rations", own=True),
    ]


def test_other_food_goes_before_rations():
    given = hungry(RATIONS, Stocked("figs", None, 2), ThingDescribed("figs", ("hunger",)))
    assert given.when(eat(3)) == [meal(-1, 1, "figs", 2, 0), meal(1, 2, "rations", 1, 4)]


def test_a_meal_of_one_thing_takes_only_that():
    figs = Stocked("figs", None, 2), ThingDescribed("figs", ("hunger",))
    assert hungry(RATIONS, *figs).when(eat(1, "ration")) == [meal(-1, 0, "rations", 1, 4)]
    assert in_full(hungry(RATIONS, *figs), eat(3, "fig"))[0] == short("figs", 3, 2)


def test_naming_the_usual_supply_keeps_a_meal_free_and_naming_another_does_not():
    assert hungry().when(eat(1, "rations")) == [meal(-1, 0)]
    assert in_full(hungry(), eat(1, "figs"))[0] == short("figs", 1, 0)


def test_feeding_the_dead_is_objected_to():
    assert kinds(hungry(Died(ANA)).when(eat(1))) == ["dead", MealTaken]


def test_the_dead_of_a_group_are_not_fed():
    given = hungry(FieldSet(BO, "hunger", 2, -1), Died(BO))
    assert given.when(Consume(Who((ANA, BO), Selection(everyone=True)), "hunger", 1)) == [
        meal(-1, 0)
    ]


@pytest.mark.parametrize(("amount", "after"), [(-1, -2), (2, 1), (9, 2), (-9, -4)])
def test_a_gauge_shifts_within_its_bounds(amount, after):
    assert hungry().when(ShiftGauge(these(ANA), "hunger", amount)) == [
        GaugeShifted(ANA, "hunger", -1, after, 480)
    ]


def test_a_gauge_at_the_top_stays_and_an_npc_has_none():
    assert hungry().when(ShiftGauge(these(BO), "hunger", 1)) == []
    with pytest.raises(Impossible, match="npc"):
        Given(wolf()).when(ShiftGauge(these(WOLF), "hunger", 1))


def test_a_stock_is_added_to_or_set():
    assert Given(RATIONS).when(stock("ration", 3)) == [Stocked("rations", 5, 8)]
    assert Given(RATIONS).when(stock("rations", -5)) == [Stocked("rations", 5, 0)]
    assert Given(RATIONS).when(stock("rations", 3, adds=False)) == [Stocked("rations", 5, 3)]
    assert Given(RATIONS).when(stock("rations", 5, adds=False)) == []


def test_two_deliveries_of_a_new_thing_add_up():
    request = Stock((Delivery("torches", 2, True), Delivery("torch", 1, True)))
    assert Given().when(request) == [Stocked("torches", None, 2), Stocked("torches", 2, 3)]


def test_taking_more_than_there_is_says_how_many_are_left():
    assert in_full(Given(RATIONS), stock("rations", -6))[0] == short("rations", 6, 5)
    assert in_full(Given(), stock("rope", -1)) == [short("rope", 1, 0), Stocked("rope", None, 0)]


def test_a_name_close_to_a_known_one_is_taken_for_a_slip():
    assert Given().when(stock("watter", 1)) == ["near_miss", Stocked("watter", None, 1)]


def test_a_stock_may_not_grow_past_the_limit_but_may_shrink_above_it():
    assert Given().when(stock("rope", limits.NUMBER)) == [Stocked("rope", None, limits.NUMBER)]
    with pytest.raises(Impossible) as refused:
        Given(RATIONS).when(stock("rations", limits.NUMBER))
    assert refused.value.objection == AgainstThings.TOO_MANY(n=limits.NUMBER)
    assert kinds(Given(Stocked("rope", None, 2 * limits.NUMBER)).when(stock("rope", -1))) == [
        Stocked
    ]


@pytest.mark.parametrize("limit", [1, 2])
def test_with_no_room_for_a_new_kind_the_known_ones_can_still_be_stocked(monkeypatch, limit):
    monkeypatch.setattr(limits, "THINGS", limit)
    given = Given(RATIONS, ThingNamed("rope"))
    assert given.when(stock("rope", 1)) == [Stocked("rope", None, 1)]
    with pytest.raises(Impossible) as refused:
        given.when(stock("figs", 0))
    assert refused.value.objection == AgainstThings.TOO_MANY_KINDS(n=limit)


def test_the_last_place_for_a_new_kind_can_be_taken(monkeypatch):
    monkeypatch.setattr(limits, "THINGS", 2)
    assert Given(RATIONS).when(stock("figs", 1)) == [Stocked("figs", None, 1)]


@pytest.mark.parametrize(
    ("rule", "nature", "penalised", "counted"),
    [
        ("sum", "physical", True, [Modifier("hunger", -1), Modifier("thirst", -3)]),
        ("worst", "physical", True, [Modifier("thirst", -3)]),
        ("worst", "social", True, [Modifier("morale", -2)]),
        ("worst", "physical", False, []),
    ],
)
def test_the_gauges_below_0_weigh_on_rolls_of_their_nature(rule, nature, penalised, counted):
    levels = {"thirst": -3, "fatigue": 0, "morale": -2}
    lowered = (FieldSet(ANA, gauge, 2, level) for gauge, level in levels.items())
    state = hungry(*lowered, RuleChanged("penalties", "worst", rule)).state
    assert gauge_penalties(state, state.characters[ANA], nature, penalised) == counted


def test_no_gauge_weighs_on_an_npc():
    state = Given(wolf()).state
    assert gauge_penalties(state, state.characters[WOLF], "physical", True) == []
