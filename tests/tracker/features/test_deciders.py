"""Each feature's rules, called as plain functions."""

import pytest

from events.advancement import TraitBought
from events.cast import Grouped
from events.effort import ConsequenceTold, EffortSpent
from events.frame import RuleChanged, SessionEnded
from events.gear import HoldingChanged, ThingDescribed, ThingPassed
from events.reminders import ReminderDue
from events.rolls import Approach, DebtIncurred, DebtSettled, Dilemme, DilemmePricePaid, Rolled
from events.sheets import FieldSet, TraitSet
from events.survival import MealTaken, Stocked
from events.travel import TimePassed
from events.vigueur import ImpactTaken, VigueurRegained, WentOut
from events.wounds import Wounded, WoundHealed
from tests.tracker.features.spec import ANA, BO, WOLF, Given, kinds, pc, these, wolf
from tracker.engine.outcome import Impossible
from tracker.engine.request import Span
from tracker.features.cast.rules import CreateNpc, CreatePc, Rename
from tracker.features.effort.rules import Consequence, Effort
from tracker.features.fight.rules import NextTurn, OrderFight
from tracker.features.frame.rules import ChangeRule, EndSession
from tracker.features.game import Faces
from tracker.features.gear.rules import Give, Lot
from tracker.features.reminders.rules import Remind
from tracker.features.rolls.rules import Roll
from tracker.features.sheets.rules import SetTrait
from tracker.features.survival.rules import Consume, Delivery, Stock
from tracker.features.travel.rules import PassTime
from tracker.features.vigueur.rules import Heal, Hit
from tracker.features.wounds.rules import Cure, GiveWound
from tracker.games.catchaluk.rules import ChangeLore
from tracker.games.systeme33.rules import Raise


def roll(successes, target=2, **more):
    dice = (Faces(result=successes),)
    return Roll("roll", (Approach(ANA, "Physique", "Lance"),), target, dice=dice, entry=5, **more)


def effort(successes):
    return Effort(ANA, 5, (Faces(result=successes),), entry=6)


def test_a_new_player_character_starts_full():
    [created] = Given().when(CreatePc("Ana", {"Physique": 3, "Esprit": 2}, {}, entry=1))
    assert (created.who, created.numbers["vigueur"], set(created.gauges.values())) == (ANA, 11, {2})


def test_a_wave_is_numbered_and_grouped():
    *rats, group = Given().when(CreateNpc("Rat", {}, {"pool": 2}, 2, entry=1))
    assert ([rat.name for rat in rats], group) == (
        ["Rat1", "Rat2"],
        Grouped("Rats", (1000, 1001), 2),
    )


def test_a_name_is_taken_whatever_its_case():
    with pytest.raises(Impossible):
        Given(pc(), wolf()).when(Rename(ANA, "wolf"))


def test_a_setting_that_does_not_change_leaves_no_event():
    assert Given().when(ChangeRule("hunger", 480)) == []
    assert Given().when(ChangeRule("hunger", 360)) == [RuleChanged("hunger", 480, 360)]


def test_a_trait_that_the_sheet_lacks_is_objected_to_then_written():
    assert Given(pc()).when(SetTrait(these(ANA), "Nage", 1)) == [
        "no_such_trait",
        TraitSet(ANA, "Nage", None, 1),
    ]


def test_a_pool_is_its_traits_less_its_penalties():
    [rolled] = Given(pc(), FieldSet(ANA, "hunger", 2, -2)).when(roll(2))
    assert (len(rolled.sides[0].pool.dice), rolled.sides[0].success) == (3, True)


def test_a_dilemmes_price_is_paid_on_a_failure_too():
    outcomes = Given(pc()).when(roll(0, dilemme=Dilemme(ANA, "hit", amount=2)))
    assert kinds(outcomes) == [Rolled, DilemmePricePaid, ImpactTaken]


def test_an_effort_rolls_again_and_a_consequence_is_owed():
    spent, again, owed = Given(pc()).after(roll(0)).when(effort(2))
    assert (spent, owed) == (EffortSpent(ANA, 6, None), DebtIncurred(ANA, 6, "consequence"))
    assert again.sides[0].success


def test_there_is_one_effort_a_scene():
    assert Given(pc()).after(roll(0), effort(0)).when(effort(2))[0] == "effort_spent"


def test_a_consequence_settles_the_debt():
    outcomes = Given(pc()).after(roll(0), effort(0)).when(Consequence(ANA, "mud"))
    assert outcomes == [ConsequenceTold(ANA, "mud"), DebtSettled(ANA, 6, "consequence")]


def test_impact_stops_at_0_and_puts_one_out():
    outcomes = Given(wolf()).when(Hit(these(WOLF), "vigueur", 9, ""))
    assert outcomes == [ImpactTaken(WOLF, "vigueur", 9, 5, 0, "", None), WentOut(WOLF)]


def test_healing_stops_at_the_maximum():
    assert Given(pc(vigueur=10)).when(Heal(these(ANA), "vigueur", 5)) == [
        VigueurRegained(ANA, "vigueur", 10, 11, False)
    ]


def test_the_second_serious_wound_owes_a_test():
    given = Given(pc(), Wounded(ANA, 4, "serious", ""), game="catchaluk")
    assert given.when(GiveWound(these(ANA), "serious", "", entry=5))[1:] == [
        DebtIncurred(ANA, 5, "endure", 2)
    ]


def test_a_cure_removes_one_wound():
    given = Given(pc(), Wounded(ANA, 4, "light", "bite"), Wounded(ANA, 5, "light", "cut"))
    assert given.when(Cure(these(ANA), "light", "")) == [WoundHealed(ANA, 4, "light", "bite", 480)]


def test_a_meal_uses_no_more_than_fills():
    given = Given(pc(), FieldSet(ANA, "hunger", 2, 1), Stocked("rations", None, 5))
    assert given.when(Consume(these(ANA), "hunger", 3)) == [
        MealTaken(ANA, "hunger", 1, 2, 480, "rations", 1, 4)
    ]


def test_a_stock_can_not_go_below_0():
    outcomes = Given(Stocked("water", None, 1)).when(Stock((Delivery("water", -2, adds=True),)))
    assert outcomes == ["not_enough_supply", Stocked("water", 1, 0)]


def test_whoever_keeps_watch_tires_and_the_sleeper_does_not():
    given = Given(pc(), pc(BO), RuleChanged("survival", "off", "on"))
    *ticks, _passed = given.when(PassTime("sleep", Span(480), these(ANA)))
    assert [tick.who for tick in ticks if tick.gauge == "fatigue"] == [BO]


def test_a_reminder_falls_due_on_the_way():
    given = Given().after(Remind(Span(60), "torch", entry=1))
    assert kinds(given.when(PassTime("wait", Span(59)))) == [TimePassed]
    assert kinds(given.when(PassTime("wait", Span(60)))) == [ReminderDue, TimePassed]


def test_a_characteristic_costs_twice_its_new_value():
    assert Given(pc(xp=7)).when(Raise(ANA, "Présence", None)) == [
        TraitBought(ANA, "Présence", 2, 4, 3, False)
    ]
    assert Given(pc(xp=3)).when(Raise(ANA, "Présence", None))[0] == "not_enough_xp"


def test_connaissances_stop_at_the_cap():
    [changed] = Given(pc(lore=3), game="catchaluk").when(ChangeLore(ANA, "Nature", 5))
    assert changed.after == 3


def test_a_thing_that_is_handed_over_leaves_one_pack_for_another():
    given = Given(pc(), pc(BO), HoldingChanged(ANA, "ropes", 0, 3))
    assert given.when(Give(these(BO), (Lot("rope", 2),), ANA)) == [
        HoldingChanged(ANA, "ropes", 3, 1),
        ThingPassed("ropes", 2, ANA, BO),
        HoldingChanged(BO, "ropes", 0, 2),
    ]


@pytest.mark.parametrize(("count", "dice"), [(10, 5), (11, 4), (20, 4), (21, 3)])
def test_each_capacity_that_a_load_exceeds_costs_a_point(count, dice):
    given = Given(
        pc(capacity=10), ThingDescribed("salt", weight=1000), HoldingChanged(ANA, "salt", 0, count)
    )
    assert len(given.when(roll(2))[0].sides[0].pool.dice) == dice


def test_the_next_turn_skips_whoever_is_out():
    given = Given(pc(), wolf(), WentOut(WOLF)).after(OrderFight(these(ANA, WOLF), (ANA, WOLF)))
    [turn] = given.when(NextTurn())
    assert (turn.round, turn.actors) == (2, (ANA,))


def test_a_session_ends_once():
    assert Given().when(EndSession()) == [SessionEnded()]
    assert Given(SessionEnded()).when(EndSession()) == []
