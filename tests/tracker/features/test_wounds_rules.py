"""Wounds, conditions, and the road from dying to dead, called as plain functions."""

import pytest

from events.dice import Modifier
from events.fight import FightOrdered, Turn, TurnBegan
from events.frame import RuleChanged, SceneStarted
from events.gear import HoldingChanged, LoadChanged, ThingDescribed
from events.rolls import DebtIncurred, DebtSettled, Rolled, Stakes
from events.survival import Stocked
from events.vigueur import CameRound, WentOut
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    Died,
    FellDying,
    Stabilised,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from tests.tracker.features.marks import in_full, secret
from tests.tracker.features.spec import ANA, BO, WOLF, Given, kinds, pc, these, wolf
from tracker.engine.outcome import Follows, Openly
from tracker.features.frame.rules import StartScene
from tracker.features.wounds.conditions import Afflict
from tracker.features.wounds.rules import (
    AgainstWounds,
    Cure,
    GiveWound,
    Kill,
    Stabilise,
    Treat,
    condition_modifiers,
    healing_and_ending,
    inflict,
    leave_dying,
    left_dying,
    wound_penalties,
)

BITE, CUT = Wounded(ANA, 3, "light", "bite"), Wounded(ANA, 4, "light", "cut")
GASH, DYING = Wounded(ANA, 5, "serious", "gash"), FellDying(ANA, 6)
FEVER = ConditionBegan(ANA, 6, "Fever", -1, None)


def treated(wound, heals_at=720):
    return WoundTreated(wound.who, wound.wound, wound.text, heals_at)


def healed(wound, at=480):
    return WoundHealed(wound.who, wound.wound, wound.severity, wound.text, at)


def owed(*events, severity="serious", count=1):
    request = GiveWound(these(ANA), severity, "", count, entry=9)
    return [o for o in Given(pc(), *events).when(request) if isinstance(o, DebtIncurred)]


def test_a_wound_is_given_to_each():
    assert Given(pc(), wolf()).when(GiveWound(these(ANA, WOLF), "light", "burn", entry=9)) == [
        Wounded(ANA, 9, "light", "burn"),
        Wounded(WOLF, 9, "light", "burn"),
    ]


def test_each_serious_wound_after_the_first_owes_a_test():
    assert owed(BITE) == owed(GASH, severity="light") == []
    assert owed(count=3) == [DebtIncurred(ANA, 9, "endure", 2), DebtIncurred(ANA, 9, "endure", 3)]
    assert [debt.wounds for debt in owed(GASH, count=2)] == [2, 3]


def test_a_first_serious_wound_that_is_the_price_of_a_roll_owes_no_test():
    assert list(inflict(Given(pc()).state, GASH)) == [GASH]


def test_no_test_is_owed_by_the_dead_or_with_penalties_off():
    assert owed(GASH, Died(ANA)) == owed(GASH, RuleChanged("penalties", "worst", "off")) == []


def test_a_test_that_only_a_secret_wound_explains_is_secret():
    assert [debt.secret for debt in owed(secret(GASH), count=2)] == [True, False]
    assert [debt.secret for debt in owed(secret(GASH), GASH)] == [False]


def test_treating_starts_the_healing_of_light_wounds_once():
    given = Given(pc(), BITE, CUT, GASH)
    assert given.when(Treat(these(ANA), "")) == [treated(BITE), treated(CUT)]
    assert given.when(Treat(these(ANA), "Cut")) == [treated(CUT)]
    assert given.after(Treat(these(ANA), "cut")).when(Treat(these(ANA), "")) == [treated(BITE)]


def test_a_treatment_is_as_secret_as_its_wound():
    assert in_full(Given(pc(), BITE, secret(CUT)), Treat(these(ANA), "")) == [
        Follows(False),
        treated(BITE),
        Follows(True),
        treated(CUT),
    ]


def test_a_secret_treatment_is_for_the_secret_wounds_if_there_are_any():
    request = Treat(these(ANA), "", secret=True)
    assert Given(pc(), BITE, secret(CUT)).when(request) == [treated(CUT)]
    assert Given(pc(), BITE).when(request) == [treated(BITE)]


def test_each_patient_who_is_treated_uses_up_one_thing():
    given = Given(pc(), pc(BO), BITE, CUT, Stocked("salve", None, 5))
    assert given.when(Treat(these(ANA, BO), "", "salve"))[2:] == [Stocked("salve", 5, 4)]


def test_what_is_used_up_lightens_the_load():
    salve = ThingDescribed("salve", weight=1000), HoldingChanged(ANA, "salve", 0, 1)
    outcomes = Given(pc(capacity=5), BITE, *salve).when(Treat(these(ANA), "", "salve"))
    assert kinds(outcomes) == [WoundTreated, HoldingChanged, LoadChanged]


@pytest.mark.parametrize("line", [Treat(these(ANA), "burn"), Cure(these(ANA), None, "burn")])
def test_a_wound_that_is_not_there_is_objected_to(line):
    assert in_full(Given(pc(), BITE), line) == [AgainstWounds.NO_SUCH_WOUND(ANA, text="burn")]
    assert Given().when(line) == []


def test_a_cure_finds_a_wound_by_its_severity_and_anything_by_its_name():
    given = Given(pc(), BITE, CUT, GASH, FEVER)
    assert given.when(Cure(these(ANA), "serious", "")) == [healed(GASH)]
    assert given.when(Cure(these(ANA), None, "Cut")) == [healed(CUT)]
    assert given.when(Cure(these(ANA), None, "fever")) == [ConditionEnded(ANA, 6, "Fever", 480)]
    assert given.when(Cure(these(ANA), None, "")) == []


def test_a_cure_passes_over_whoever_is_well():
    assert Given(pc(), pc(BO), BITE).when(Cure(these(BO, ANA), "light", "")) == [healed(BITE)]


def test_a_cure_prefers_a_wound_that_is_as_secret_as_itself():
    public, hidden = (Cure(these(ANA), "light", "", secret=s) for s in (False, True))
    assert in_full(Given(pc(), secret(BITE), CUT), public) == [Follows(False), healed(CUT)]
    assert in_full(Given(pc(), BITE, secret(CUT)), hidden) == [Follows(True), healed(CUT)]
    assert in_full(Given(pc(), secret(BITE)), public) == [Follows(True), healed(BITE)]


def test_a_cure_waives_one_test_of_its_own_wound():
    debts = (DebtIncurred(ANA, entry, "endure") for entry in (4, 5, 5))
    assert Given(pc(), GASH, GASH, *debts).when(Cure(these(ANA), "serious", "")) == [
        healed(GASH),
        DebtSettled(ANA, 5, "endure"),
    ]


def test_a_condition_lasts_as_long_as_it_is_told_to():
    given = Given(pc())
    assert given.when(Afflict(these(ANA), "Fever", -1, None, entry=6)) == [FEVER]
    assert given.when(Afflict(these(ANA), "Fever", -1, 90, "social", entry=6)) == [
        ConditionBegan(ANA, 6, "Fever", -1, 570, "social")
    ]


def test_a_condition_can_be_given_for_the_scene():
    assert Given(pc()).when(
        Afflict(these(ANA), "dazed", -1, None, for_the_scene=True, entry=6)
    ) == [ConditionBegan(ANA, 6, "dazed", -1, None, for_the_scene=True)]


def test_rounds_are_counted_from_this_turn_and_need_a_fight():
    order = (Turn("P1000", ANA), Turn("Wolf", WOLF))
    fight = FightOrdered(order, ()), TurnBegan(3, 1, order[1], (WOLF,))
    request = Afflict(these(ANA), "Fever", -1, None, rounds=3, entry=6)
    [began] = Given(pc(), wolf(), *fight).when(request)
    assert (began.last_round, began.turn) == (6, order[1].key)
    assert Given(pc()).when(request) == ["no_rounds", FEVER]


@pytest.mark.parametrize(
    ("old", "is_secret", "ended"),
    [
        (FEVER, False, [ConditionEnded(ANA, 6, "Fever", 480)]),
        (FEVER, True, []),
        (secret(FEVER), False, [ConditionEnded(ANA, 6, "Fever", 480, secret=True)]),
        (secret(FEVER), True, [ConditionEnded(ANA, 6, "Fever", 480, secret=True)]),
    ],
)
def test_a_condition_replaces_itself_unless_that_would_tell(old, is_secret, ended):
    request = Afflict(these(ANA), "fever", -2, None, secret=is_secret)
    assert Given(pc(), old).when(request)[:-1] == ended


def test_a_new_scene_ends_the_conditions_that_were_for_the_last():
    dazed = ConditionBegan(ANA, 7, "dazed", -1, None, for_the_scene=True)
    assert Given(pc(), FEVER, secret(dazed)).when(StartScene("Ford", entry=8)) == [
        secret(ConditionEnded(ANA, 7, "dazed", 480)),
        SceneStarted(8, "Ford"),
    ]


@pytest.mark.parametrize(
    ("before", "is_secret", "falls"),
    [
        ([], False, True),
        ([], True, True),
        ([DYING], False, False),
        ([Died(ANA)], False, False),
        ([secret(DYING)], True, False),
        ([secret(DYING)], False, True),
    ],
)
def test_a_failed_test_leaves_one_dying_if_that_is_news(before, is_secret, falls):
    ana = Given(pc(), *before).state.characters[ANA]
    outcomes = leave_dying(ana, Rolled(9, Stakes("endure"), (), secret=is_secret))
    assert list(outcomes) == ([FellDying(ANA, 9)] if falls else [])


def test_stabilising_is_for_the_dying_and_is_as_secret_as_their_fall():
    request = Stabilise(these(ANA, BO))
    assert in_full(Given(pc(), pc(BO), DYING), request) == [Follows(False), Stabilised(ANA)]
    assert in_full(Given(pc(), secret(DYING)), request) == [Follows(True), Stabilised(ANA)]


def test_only_force_brings_back_the_dead():
    given = Given(pc(), pc(BO), WentOut(ANA), Died(ANA))
    assert given.when(Stabilise(these(ANA))) == ["dead"]
    assert given.when(Stabilise(these(ANA, BO), force=True)) == [
        "dead",
        Stabilised(ANA),
        CameRound(ANA),
    ]


def test_one_dies_once():
    assert Given(pc(), wolf(), Died(ANA)).when(Kill(these(ANA, WOLF))) == [Died(WOLF)]


def test_a_death_waives_its_own_tests_each_as_secretly_as_it_was_owed():
    own = DebtIncurred(WOLF, 4, "endure"), secret(DebtIncurred(WOLF, 5, "endure"))
    others = DebtIncurred(ANA, 6, "endure"), DebtIncurred(WOLF, 7, "consequence")
    assert in_full(Given(pc(), wolf(), *own, *others), Kill(these(WOLF))) == [
        Died(WOLF),
        Openly(DebtSettled(WOLF, 4, "endure")),
        Openly(secret(DebtSettled(WOLF, 5, "endure"))),
    ]


def test_secret_wounds_weigh_apart_from_the_others():
    state = Given(pc(), BITE, BITE, secret(CUT), GASH).state
    assert list(wound_penalties(state, state.characters[ANA], "physical", True)) == [
        Modifier("light_wounds", -2),
        Modifier("light_wounds", -1, secret=True),
        Modifier("serious_wounds", -2),
    ]
    assert list(wound_penalties(state, state.characters[ANA], "physical", False)) == []


def test_a_condition_weighs_on_rolls_of_its_nature():
    shy, lame = (ConditionBegan(ANA, 7, "hex", -2, None, n) for n in ("social", "physical"))
    state = Given(pc(), FEVER, secret(shy), lame, ConditionBegan(ANA, 8, "wet", 0, None)).state
    assert list(condition_modifiers(state, state.characters[ANA], "social", False)) == [
        Modifier("condition", -1, "Fever"),
        Modifier("condition", -2, "hex", secret=True),
    ]


@pytest.mark.parametrize(("end", "is_due"), [(719, False), (720, True), (721, True)])
def test_wounds_heal_and_conditions_end_on_the_minute_as_secretly_as_they_came(end, is_due):
    hexed = secret(ConditionBegan(ANA, 7, "hex", -2, 720))
    state = Given(pc(), BITE, secret(CUT), treated(CUT), FEVER, hexed).state
    due = [secret(healed(CUT, 720)), secret(ConditionEnded(ANA, 7, "hex", 720))]
    assert list(healing_and_ending(state, end)) == (due if is_due else [])


def test_the_dead_do_not_heal_and_the_revived_heal_no_earlier_than_now():
    overdue = pc(), BITE, treated(BITE, 400), Died(ANA)
    assert list(healing_and_ending(Given(*overdue).state, 600)) == []
    assert list(healing_and_ending(Given(*overdue, Stabilised(ANA)).state, 600)) == [healed(BITE)]


def test_time_that_passes_recalls_who_is_dying():
    state = Given(pc(), pc(BO), wolf(), DYING, secret(FellDying(WOLF, 7))).state
    assert list(left_dying(state, 600)) == [StillDying(ANA, 600), secret(StillDying(WOLF, 600))]
