"""More foes of a kind, who is taken for a foe, and the end of a fight: by taps, with no browser."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from tests.tracker.gm_screen.tab import Tab, blanks_in, options_in, views_in
from tests.tracker.gm_screen.test_fight_tab import accents, button, drawn, play
from tracker.gm_screen.desks import Desks
from tracker.language.drafts.draft import Draft
from tracker.recap.portraits import hue, letters

WOLVES = "npc Wolf x2 pool 3 vigueur 4"


@pytest.fixture
def tab(tab):
    tab.send("session")
    return tab


def menu(tab, place=-1):
    query = html.unescape(re.findall('data-fighter="([^"]*)"', drawn(tab))[place])
    return tab.get("pane/fighter_menu", **dict(parse_qsl(query))).text


def part(tab, name):
    return tab.get(f"pane/{name}").text


def test_more_of_these_have_the_same_numbers_and_all_their_hit_points(tab):
    play(tab, WOLVES, "hit wolf2 3")
    assert button(menu(tab), "They die").every("who") == ("Wolves",)
    tab.tap(button(menu(tab), "More of these"), wants_its_card=True)
    assert tab.play(count="2")["stored"] == ["npc Wolf x2 pool 3 vigueur 4"]


def test_more_of_a_hidden_foe_are_hidden(tab):
    play(tab, "secret npc Ogre pool 5")
    tab.tap(button(menu(tab), "More of these"), wants_its_card=True)
    assert tab.play()["stored"] == ["secret npc Ogre x1 pool 5"]


def test_the_form_offers_known_kinds_and_fills_in_their_numbers(tab):
    play(tab, WOLVES, "npc Bear x2 pool 5")
    tab.tap(Draft("npc"))
    assert options_in(tab.card, "name") == ["Bear", "Wolf"]
    assert not tab.choose("name", "Wolf").get("stored")
    assert blanks_in(tab.card)["number-vigueur"] == ["4"]
    tab.choose("name", "Bear")
    assert tab.play()["stored"] == ["npc Bear x1 pool 5"]


@pytest.mark.parametrize(
    ("given", "sheet"), [({}, "pool 3 vigueur 4"), ({"number-pool": "6"}, "pool 6")]
)
def test_a_typed_kind_gets_its_numbers_unless_others_are_given(tab, given, sheet):
    play(tab, WOLVES)
    tab.tap(Draft("npc"))
    assert tab.play(name="wolf", count="2", **given)["stored"] == [f"npc wolf x2 {sheet}"]


def test_someone_with_no_numbers_is_not_taken_for_a_foe(tab):
    play(tab, "npc Orsolya", WOLVES)
    assert button(drawn(tab), "Start the fight").every("who") == ("*all", "Wolves")


def test_the_button_says_that_a_hidden_foe_would_be_revealed(tab):
    play(tab, "secret npc Spy pool 3")
    [tick] = views_in(drawn(tab))
    assert accents(drawn(tab, tick)) == ["Reveal and start"]
    assert button(drawn(tab, tick), "Foes first") is None


def test_the_end_is_offered_once_time_has_passed_and_until_the_fight_goes_on(tab):
    play(tab, WOLVES, "wait 1h", "fight all wolves")
    assert button(part(tab, "waiting"), "End the fight") is None
    play(tab, "wait 8h", "note Dawn.")
    assert button(part(tab, "waiting"), "End the fight")
    play(tab, "next")
    assert button(part(tab, "waiting"), "End the fight") is None


def test_no_effort_is_offered_once_the_fight_has_ended(tab):
    play(tab, WOLVES, "fight all wolves", "roll itz phy vs 3 = 1 1 1")
    assert button(part(tab, "waiting"), "Effort: Itzili")
    play(tab, "fight end")
    assert button(part(tab, "waiting"), "Effort: Itzili") is None


def test_with_no_hit_points_a_foe_is_knocked_out_and_comes_round(new_table):
    table = new_table("session", "pc Ana", "npc Troll", "fight ana troll", game="midjatt")
    with Desks(table.path, seed=1) as desks:
        tab = Tab(table, desks)
        assert tab.tap(button(menu(tab), "Knocked out"))["stored"]
        assert accents(drawn(tab)) == ["End the fight"]
        assert tab.tap(button(menu(tab), "Comes round"))["stored"]
        assert accents(drawn(tab)) == ["Next turn"]


def test_a_serious_wound_is_cured_from_the_card_and_described_from_the_sheet(table, tab):
    play(tab, "wound itz serious: a bite")
    assert button(part(tab, "party"), "Cure").one("who") == "Itzili"
    who = re.search(r"sheet\?who=([0-9]+)", part(tab, "party"))[1]
    tab.tap(button(tab.get("pane/sheet", who=who).text, "Change the description"))
    assert blanks_in(tab.card)["text"] == ["a bite"]


def test_only_the_first_followers_card_tells_of_the_burden(tab):
    tab.tap(Draft("follower"))
    assert "turns on the burden rule" in tab.card
    tab.play(name="Mule")
    tab.tap(Draft("follower"))
    assert "turns on the burden rule" not in tab.card


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("la capitaine Orsolya", "Or"),
        ("L’ermite", "Er"),
        ("The Old Man", "Ol"),
        ("Lea", "Le"),
        ("loup1", "L1"),
        ("Guard 12", "G12"),
        ("47", "47"),
    ],
)
def test_a_portrait_has_the_letters_of_the_word_that_names_them(name, shown):
    assert letters(name) == shown


def test_a_wave_has_one_colour():
    assert hue("loup1") == hue("loup2") != hue("ours1")
