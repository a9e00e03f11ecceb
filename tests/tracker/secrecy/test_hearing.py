"""The players' state is folded only from what they see."""

from events.frame import Noted
from events.reminders import ReminderSet
from events.rolls import Approach
from events.sheets import FieldSet
from events.wounds import Wounded
from tests.tracker.features.marks import secret
from tests.tracker.features.spec import ANA, WOLF, Given, pc, wolf
from tracker.engine.secrecy.hearing import hear
from tracker.features.game import Faces
from tracker.features.rolls.rules import Roll


def heard(known, *events):
    told = []
    hear(known, events, told.append)
    return told


def test_the_players_fold_what_follows_a_secret_and_not_the_secret():
    known = Given().state
    hear(known, [secret(wolf()), ReminderSet(2, "ambush", 600), pc()])
    assert known == Given(pc()).state


def test_they_fold_only_the_part_that_they_see():
    known = Given().state
    hear(known, [wolf()])
    assert (known.characters[WOLF].name, known.characters[WOLF].numbers) == ("Wolf", {})


def test_a_listener_is_left_to_fold_what_it_is_told():
    known = Given().state
    assert heard(known, secret(Noted("A trap.")), pc()) == [pc()]
    assert not known.characters


def test_only_a_listener_is_given_rolls():
    roll = Roll("roll", (Approach(ANA, "Physique"),), 2, dice=(Faces(result=2),), entry=5)
    [rolled], known = Given(pc()).when(roll), Given(pc()).state
    hear(known, [rolled, Wounded(ANA, 5, "light", "")])
    assert (known.last_roll, len(known.characters[ANA].wounds)) == (None, 1)
    assert [told.roll for told in heard(known, rolled, secret(rolled))] == [5]


def test_a_sheet_is_heard_of_only_if_it_is_a_players():
    own, npcs = FieldSet(ANA, "armour", None, 1), FieldSet(WOLF, "armour", None, 1)
    assert heard(Given(pc(), wolf()).state, npcs, own) == [own]


def test_a_wound_is_heard_of_only_once_they_have_met():
    bite = Wounded(WOLF, 4, "light", "bite")
    assert (heard(Given(wolf()).state, bite), heard(Given().state, bite)) == ([bite], [])
