"""Which line brings a hidden NPC on, under which name, and what stays secret until then."""

from events.cast import Appeared, CharacterCreated, Dismissed, Grouped
from events.frame import Noted
from events.vigueur import CameRound, WentOut
from events.wounds import Wounded
from tests.tracker.features.marks import secret
from tests.tracker.features.spec import ANA, WOLF, Given, pc, these, wolf
from tracker.engine.request import Selection, Who
from tracker.engine.secrecy.hidden import (
    brought_on,
    hidden_from_players,
    names_for_players,
    wave_of_stem,
)
from tracker.features.gear.rules import Trade
from tracker.features.travel.rules import PassTime
from tracker.features.wounds.rules import Kill
from tracker.games.midjatt.rules import Narrate

SPIES = (4000, 4001, 4002)
ALL_SPIES = Who(SPIES, Selection(groups=("spies",)))


def spies(*then, numbered=3):
    made = (CharacterCreated(who, f"Spy{n}", False) for n, who in enumerate(SPIES, 1))
    return Given(pc(), *map(secret, (*made, Grouped("Spies", SPIES, numbered))), *then).state


def cuts(*ids):
    return [Wounded(who, 9, "light", "cut") for who in ids]


def test_a_public_line_brings_on_the_hidden_whom_it_names_once_each():
    assert brought_on(spies(), Kill(these(ANA, 4001)), cuts(ANA, 4001, 4001)) == [4001]
    assert brought_on(spies(), Narrate(4001, True, ""), cuts(4001)) == [4001]


def test_a_secret_event_brings_nobody_on():
    assert brought_on(spies(), Kill(these(4001)), map(secret, cuts(4001))) == []


def test_time_brings_nobody_on():
    assert brought_on(spies(), PassTime("wait", None), cuts(4001)) == []


def test_a_group_of_which_the_players_know_nobody_comes_on_whole():
    assert brought_on(spies(), Kill(ALL_SPIES), cuts(*SPIES)) == list(SPIES)


def test_a_group_of_which_they_know_one_keeps_the_others_hidden():
    assert brought_on(spies(Appeared(4000, "Spy1")), Kill(ALL_SPIES), cuts(*SPIES)) == []


def test_so_does_a_group_whose_known_member_left_in_secret():
    state = spies(Appeared(4000, "Spy1"), secret(Dismissed(4000, "Spy1")))
    assert brought_on(state, Kill(ALL_SPIES), cuts(4001, 4002)) == []


def test_a_hidden_giver_comes_on_though_the_line_is_for_others():
    assert brought_on(spies(), Trade(these(ANA), (), 4002), cuts(ANA, 4002)) == [4002]


def test_a_wave_is_found_by_its_plural_in_either_language():
    state = Given(Grouped("Wolves", (), 1), Grouped("Chevaux", (), 1), Grouped("Foxs", (), 1)).state
    found = [wave_of_stem(state, stem).name for stem in ("Wolf", "Cheval", "Fox")]
    assert (found, wave_of_stem(state, "Rat")) == (["Wolves", "Chevaux", "Foxs"], None)


def test_a_wave_is_numbered_as_the_players_meet_it():
    assert list(names_for_players(spies(), [4002, 4000])) == ["Spy1", "Spy2"]
    assert list(names_for_players(spies(Appeared(4002, "Spy5")), [4000, 4001])) == ["Spy6", "Spy7"]


def test_a_name_that_no_wave_numbered_is_kept():
    state = spies(CharacterCreated(5000, "Spy", False), CharacterCreated(6000, "R2", False))
    assert list(names_for_players(state, [5000, 6000])) == ["Spy", "R2"]
    assert list(names_for_players(spies(numbered=0), [4002])) == ["Spy3"]


def test_whatever_happens_to_a_hidden_npc_is_secret():
    state, seen = spies(), [*cuts(ANA), WentOut(ANA), Noted("Rain.")]
    unseen = [*cuts(4000), WentOut(4000)]
    assert hidden_from_players(state, seen + unseen, {4000}) == [*seen, *map(secret, unseen)]
    assert hidden_from_players(state, seen + unseen, set()) == seen + unseen


def test_getting_up_is_as_secret_as_the_fall():
    up = CameRound(WOLF)
    seen, unseen = Given(wolf(), WentOut(WOLF)), Given(wolf(), secret(WentOut(WOLF)))
    assert hidden_from_players(seen.state, [up], set()) == [up]
    assert hidden_from_players(unseen.state, [up], set()) == [secret(up)]
