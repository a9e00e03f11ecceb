"""Impact, healing, maxima and being out, called as plain functions."""

import attrs
import pytest

from events.cast import CharacterCreated
from events.frame import RuleChanged
from events.ruleset import Track
from events.sheets import FieldSet
from events.vigueur import CameRound, ImpactTaken, MaximumChanged, VigueurRegained, WentOut
from events.wounds import Died
from tests.tracker.features.marks import in_full
from tests.tracker.features.spec import ANA, WOLF, Given, kinds, pc, these, wolf
from tracker.engine.outcome import Impossible, Openly
from tracker.engine.request import Selection, Who
from tracker.features.frame.rules import ChangeRule
from tracker.features.sheets.rules import SetLevel, SetTrait
from tracker.features.vigueur.rules import AgainstVigueur, Heal, Hit, Tally, maxima

MENTAL_ON = RuleChanged("mental", "off", "on")


def test_a_players_hit_points_are_public_whatever_the_line_and_an_npcs_are_not():
    assert in_full(Given(pc(vigueur=2), wolf()), Hit(these(ANA, WOLF), "vigueur", 2, "fall")) == [
        Openly(ImpactTaken(ANA, "vigueur", 2, 2, 0, "fall")),
        ImpactTaken(WOLF, "vigueur", 2, 5, 3, "fall"),
        Openly(WentOut(ANA)),
    ]


def test_healing_brings_one_round():
    assert in_full(Given(pc(vigueur=0), WentOut(ANA)), Heal(these(ANA), "vigueur", 1)) == [
        Openly(VigueurRegained(ANA, "vigueur", 0, 1)),
        Openly(CameRound(ANA)),
    ]


def test_healing_adds_up_to_the_maximum():
    given = Given(pc(vigueur=3))
    assert [given.when(Heal(these(ANA), "vigueur", n))[0].after for n in (3, 9)] == [6, 11]


def test_healing_is_of_the_track_that_is_named():
    assert Given(pc(vigueur=5, mental=2), MENTAL_ON).when(Heal(these(ANA), "mental", 9)) == [
        VigueurRegained(ANA, "mental", 2, 7)
    ]


def test_what_an_effort_gives_back_is_marked_so():
    tally = Tally(Given(wolf(), ImpactTaken(WOLF, "vigueur", 2, 5, 3)).state)
    assert list(tally.regain(tally.state.characters[WOLF], 2, by_effort=True)) == [
        VigueurRegained(WOLF, "vigueur", 3, 5, by_effort=True)
    ]


def test_what_moves_nothing_leaves_no_event():
    assert Given(pc()).when(Heal(these(ANA), "vigueur", 2)) == []
    assert Given(pc(vigueur=0), WentOut(ANA)).when(Hit(these(ANA), "vigueur", 2, "")) == []


def test_the_dead_are_passed_over_in_a_group_and_objected_to_by_name():
    given, group = Given(pc(), wolf(), Died(WOLF)), Who((ANA, WOLF), Selection(groups=("Both",)))
    assert [event.who for event in given.when(Hit(group, "vigueur", 1, ""))] == [ANA]
    assert kinds(given.when(Hit(these(WOLF), "vigueur", 9, ""))) == ["dead", ImpactTaken]


def test_a_track_puts_one_out_only_while_it_counts():
    request = Hit(these(ANA), "mental", 7, "")
    assert kinds(Given(pc()).when(request)) == ["mental_off", ImpactTaken]
    assert kinds(Given(pc(), MENTAL_ON).when(request)) == [ImpactTaken, WentOut]


def test_a_sheet_without_the_track_can_not_be_hit_on_it():
    with pytest.raises(Impossible) as refused:
        Given(wolf(), MENTAL_ON).when(Hit(these(WOLF), "mental", 1, ""))
    assert refused.value.objection == AgainstVigueur.NO_TRACK(WOLF, term="mental", field="mental")


def test_turning_a_track_on_or_off_settles_who_is_out():
    given = Given(pc(mental=0), wolf())
    assert given.when(ChangeRule("mental", "on"))[1:] == [WentOut(ANA)]
    given.after(ChangeRule("mental", "on"))
    assert given.when(ChangeRule("mental", "off"))[1:] == [CameRound(ANA)]


def test_blows_in_one_line_add_up():
    tally = Tally(Given(wolf()).state)
    beast = tally.state.characters[WOLF]
    blows = [*tally.take(beast, 2), *tally.take(beast, 2, roll=7), *tally.regain(beast, 1)]
    assert blows == [
        ImpactTaken(WOLF, "vigueur", 2, 5, 3),
        ImpactTaken(WOLF, "vigueur", 2, 3, 1, roll=7),
        VigueurRegained(WOLF, "vigueur", 1, 2),
    ]
    assert (tally.level(beast), tally.hurt) == (2, [beast, beast])


def test_maxima_need_every_trait_and_are_at_least_1():
    ruleset = Given().state.ruleset
    assert maxima(ruleset, {"Physique": 4, "Esprit": 3}) == {"vigueur": 13, "mental": 10}
    assert maxima(ruleset, {"Physique": 0, "Esprit": -1}) == {"vigueur": 5, "mental": 1}
    assert maxima(ruleset, {"Esprit": 3}) == {}


def test_a_track_with_no_formula_has_no_maximum_to_work_out():
    assert maxima(attrs.evolve(Given().state.ruleset, tracks=(Track("luck", {}),)), {}) == {}


@pytest.mark.parametrize(
    ("value", "outcomes"),
    [
        (6, []),
        (0, [FieldSet(ANA, "vigueur", 6, 0), WentOut(ANA)]),
        (11, [FieldSet(ANA, "vigueur", 6, 11)]),
        (12, ["above_maximum", MaximumChanged(ANA, "vigueur", 11, 12, 12)]),
    ],
)
def test_a_players_level_is_written_up_to_the_maximum(value, outcomes):
    assert Given(pc(vigueur=6)).when(SetLevel(these(ANA), "vigueur", value)) == outcomes


def test_the_objection_to_a_level_above_the_maximum_says_whose_and_which():
    objection = in_full(Given(pc()), SetLevel(these(ANA), "vigueur", 12))[0]
    assert objection == AgainstVigueur.ABOVE_MAXIMUM(ANA, maximum=11, term="vigueur")


def test_an_npcs_maximum_rises_with_no_objection():
    assert Given(wolf()).when(SetLevel(these(WOLF), "vigueur", 8)) == [
        MaximumChanged(WOLF, "vigueur", 5, 8, 8)
    ]


def test_a_first_level_gives_a_maximum_of_at_least_1():
    assert Given(CharacterCreated(ANA, "Ana", True)).when(SetLevel(these(ANA), "vigueur", 0)) == [
        MaximumChanged(ANA, "vigueur", None, 1, 0),
        WentOut(ANA),
    ]


def test_writing_on_a_track_that_is_off_is_objected_to():
    assert kinds(Given(pc()).when(SetLevel(these(ANA), "mental", 3))) == ["mental_off", FieldSet]


@pytest.mark.parametrize(
    ("level", "maximum", "physique", "after"),
    [(5, 11, 4, (12, 6)), (5, 11, 1, (9, 5)), (11, 11, 1, (9, 9)), (2, 2, 1, (1, 1))],
)
def test_a_maximum_that_rises_lifts_the_level_and_one_that_falls_caps_it(
    level, maximum, physique, after
):
    given = Given(pc(vigueur=level, vigueur_max=maximum))
    assert given.when(SetTrait(these(ANA), "Physique", physique))[1:] == [
        MaximumChanged(ANA, "vigueur", maximum, *after)
    ]


def test_the_trait_that_completes_a_sheet_gives_only_the_tracks_that_it_lacks():
    given = Given(attrs.evolve(wolf(), traits={"Physique": 3}))
    assert given.when(SetTrait(these(WOLF), "Esprit", 2))[2:] == [
        MaximumChanged(WOLF, "mental", None, 7, 7)
    ]
