"""The GM is told of those whom the players believe to be standing, and who are not."""

import pytest

from events.cast import CharacterCreated, Dismissed, Grouped
from events.fight import FightOrdered
from events.noticing import SecretBore
from events.vigueur import WentOut
from events.wounds import Died, FellDying
from tests.tracker.features.marks import secret
from tests.tracker.features.spec import WOLF, Given, these, wolf
from tracker.engine.request import Selection, Who
from tracker.engine.secrecy.appearances import alerts, gone_unseen, left_out_of_a_group, seems_able
from tracker.features.frame.rules import Note
from tracker.features.travel.rules import PassTime
from tracker.features.wounds.rules import Kill

ONE, TWO = 4000, 4001
GUARDS = Who((ONE, TWO), Selection(groups=("Guards",)))
LEFT = Dismissed(WOLF, "Wolf")


def left_out(fate, events, line=None):
    made = (CharacterCreated(ONE, "Guard1", False), CharacterCreated(TWO, "Guard2", False))
    state = Given(*made, Grouped("Guards", (ONE, TWO), 2), secret(fate)).state
    return list(left_out_of_a_group(state, line or Kill(GUARDS), events))


@pytest.mark.parametrize(
    ("events", "seems"),
    [
        ([wolf()], True),
        ([secret(wolf())], True),
        ([wolf(), secret(WentOut(WOLF))], True),
        ([wolf(), WentOut(WOLF)], False),
        ([wolf(), Died(WOLF)], False),
        ([secret(wolf()), secret(WentOut(WOLF))], False),
        ([secret(wolf()), secret(Died(WOLF))], False),
    ],
)
def test_someone_seems_able_until_the_players_see_them_fall(events, seems):
    assert seems_able(Given(*events).state.characters[WOLF]) == seems


def test_only_someone_known_who_left_in_secret_is_gone_unseen():
    assert gone_unseen(Given(wolf(), secret(LEFT)).state, [WOLF, ONE]) == {WOLF: "Wolf"}
    assert gone_unseen(Given(wolf(), LEFT).state, [WOLF]) == {}
    assert gone_unseen(Given(secret(wolf()), secret(LEFT)).state, [WOLF]) == {}


@pytest.mark.parametrize(
    ("fate", "truth"), [(WentOut(WOLF), "out"), (FellDying(WOLF, 4), "dying"), (LEFT, "gone")]
)
def test_a_secret_fate_gives_a_secret_alert_and_a_public_one_none(fate, truth):
    assert list(alerts(Given(wolf(), secret(fate)).state, [WOLF], True)) == [
        secret(SecretBore("Wolf", truth, True))
    ]
    assert list(alerts(Given(wolf(), fate).state, [WOLF], True)) == []


def test_someone_who_is_well_gives_no_alert():
    assert list(alerts(Given(wolf()).state, [WOLF], True)) == []


@pytest.mark.parametrize(("fate", "truth"), [(Died(TWO), "dead"), (Dismissed(TWO, "G"), "gone")])
def test_a_line_that_visibly_misses_one_of_a_group_gives_an_alert(fate, truth):
    assert left_out(fate, [Died(ONE)]) == [secret(SecretBore("Guard2", truth, False))]


def test_nobody_is_missed_if_the_line_is_seen_to_reach_all_or_none():
    assert left_out(WentOut(TWO), [Died(ONE), Died(TWO)]) == []
    assert left_out(WentOut(TWO), [secret(Died(ONE))]) == []


def test_a_place_in_a_fights_order_counts_as_being_reached():
    assert left_out(Died(TWO), [Died(ONE), FightOrdered((), ((ONE, TWO),))]) == []
    assert len(left_out(Died(TWO), [FightOrdered((), ((ONE,),))])) == 1


@pytest.mark.parametrize(
    "line",
    [
        Kill(Who((ONE,), GUARDS.called, but=Selection((TWO,)))),
        Kill(Who((ONE,), GUARDS.called, but=Selection(groups=("Guards",)))),
        Kill(these(ONE)),
        PassTime("sleep", None, GUARDS),
        Note("Rain."),
    ],
)
def test_nobody_is_missed_by_a_line_that_was_not_for_them(line):
    assert left_out(Died(TWO), [Died(ONE)], line) == []


def test_the_alert_comes_with_the_answer_to_the_line(new_table):
    table = new_table("npc Guard x2 vigueur 3", "secret dismiss guard2")
    assert "[secret] Guard2 (dismissed) is left out" in table.play("hit guards 1")
