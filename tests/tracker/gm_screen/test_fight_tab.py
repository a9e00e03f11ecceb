"""The Fight tab, by taps, with no browser."""

import html
import re
from urllib.parse import parse_qsl

import pytest

from tests.tracker.gm_screen.tab import Tab, drafts_in, views_in
from tracker.gm_screen.desks import Desks

WOLVES = "npc Wolf x3 pool 2 vigueur 20"


@pytest.fixture
def tab(tab):
    tab.send("session")
    return tab


def drawn(tab, view=""):
    return tab.get("pane/fight", **dict(parse_qsl(view))).text


def button(markup, label):
    """The draft of the first button with that label."""
    for tag in re.findall("<button .*?</button>", markup):
        if re.sub("<[^>]*>", "", tag) == label:
            return drafts_in(tag)[0]
    return None


def accents(markup):
    return re.findall('<button [^>]*class="main"[^>]*>(?:<svg.*?</svg>)?([^<]*)', markup)


def play(tab, *lines):
    for line in lines:
        assert not tab.send(line).get("refused"), line


def fight_of(table):
    table.reopen()
    return table.status["fight"]


def test_new_foes_are_ticked_so_that_one_tap_starts_the_fight(table, tab):
    play(tab, "npc Baker", "scene The road", WOLVES, "secret npc Spy pool 3")
    tab.tap(button(drawn(tab), "Start the fight"))
    assert fight_of(table)["order"] == ["Itzili", "Yaotl", "Wolves"]
    assert accents(drawn(tab)) == ["Next turn"]


def test_ticking_an_older_npc_puts_them_in_it(table, tab):
    play(tab, "npc Baker", "scene The road")
    assert button(drawn(tab), "Start the fight") is None
    [tick] = views_in(drawn(tab))
    tab.tap(button(drawn(tab, tick), "Foes first"))
    assert fight_of(table)["order"] == ["Baker", "Itzili", "Yaotl"]


def test_a_second_wave_joins_in_one_tap_and_a_hidden_one_says_that_it_is_shown(table, tab):
    play(tab, WOLVES, "fight yao wolves itz", "next", "secret npc Spy pool 3", "npc Bear x2 pool 3")
    assert button(drawn(tab), "Reveal and add").every("who") == ("Spy",)
    tab.tap(button(drawn(tab), "Add to the fight"))
    order = ["Yaotl", "Wolves", "Itzili", "Bears"]
    assert fight_of(table) == {"round": 1, "turn": "Wolves", "order": order}
    assert table.sheet("Spy")["secret"]


def test_the_next_wolfs_attack_is_one_tap_and_skips_the_fallen(tab):
    play(
        tab, WOLVES, "fight wolves all", "kill wolf2", "attack wolf1 vs yao phy = 1 1 / 2 successes"
    )
    [line] = tab.tap(button(drawn(tab), "Roll for me"))["stored"]
    assert line == "attack Wolf3 vs Yaotl Physique"
    assert button(drawn(tab), "Roll for me") is None


def test_with_real_dice_the_tool_still_throws_for_the_side_that_it_threw_for(tab):
    play(tab, WOLVES, "attack wolf1 vs yao phy = ? / 9 successes")
    draft = button(drawn(tab), "Real dice")
    assert (draft.one("who"), draft.one("faces"), draft.one("faces2")) == ("Wolf2", "?", "")


def test_no_attack_is_offered_out_of_turn_or_by_a_hidden_wolf(tab):
    play(tab, "npc Wolf x2 pool 2 vigueur 20", "fight wolves all", "secret npc Wolf x2 pool 2")
    play(tab, "attack wolf2 vs yao phy = 1 1 / 2 successes")
    assert button(drawn(tab), "Roll for me") is None
    play(tab, "next")
    assert button(drawn(tab), "Roll for me") is None
    play(tab, "next", "next")
    assert button(drawn(tab), "Roll for me").one("who") == "Wolf1"


def test_those_who_are_gone_are_marked_and_the_end_is_offered(tab):
    play(tab, WOLVES, "fight all wolves", "flee wolf1", "surrender wolf2")
    assert accents(drawn(tab)) == ["Next turn"]
    play(tab, "hit wolf3 20")
    marked = re.findall('<span>Wolf</span>(.).*?class="mark [^"]*" title="([^"]*)', drawn(tab))
    assert dict(marked) == {"1": "has fled", "2": "has surrendered", "3": "out"}
    assert accents(drawn(tab)) == ["End the fight"]


@pytest.mark.parametrize(
    "label", ["Flees", "Surrenders", "Dies", "Take out of the order", "Move up", "Give the turn"]
)
def test_each_way_out_in_a_rows_menu_is_one_entry(tab, label):
    play(tab, "npc Ogre pool 2 vigueur 5", "fight all ogre")
    query = html.unescape(re.findall('data-fighter="([^"]*)"', drawn(tab))[-1])
    menu = tab.get("pane/fighter_menu", **dict(parse_qsl(query))).text
    [line] = tab.tap(button(menu, label))["stored"]
    assert "Ogre" in line


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("midjatt", ["pc Ana", "attack ana agilite vs troll = 6 6 1"]),
        (
            "catchaluk",
            ["pc Ana cor 1 hab 2 per 2 int 2 con 2 soc 1", "attack ana cor vs troll vs 4 = 6"],
        ),
    ],
)
def test_a_winning_attack_leads_to_the_victims_wound(new_table, game, lines):
    table = new_table("npc Troll", *lines, game=game)
    with Desks(table.path, seed=1) as desks:
        tab = Tab(table, desks)
        [wound] = drafts_in(tab.get("pane/harm_of_a_strike").text)
        tab.tap(wound)
        tab.choose("severity", "light")
        assert tab.play()["stored"] == ["wound Troll light"]
        assert not drafts_in(tab.get("pane/harm_of_a_strike").text)


def test_a_tap_stays_small_with_twelve_foes_and_six_characters(tab):
    play(tab, *(f"pc {name} phy 2 esp 2 pre 2" for name in ("Ana", "Bran", "Cyril", "Dara")))
    play(tab, "npc Wolf x6 pool 3 vigueur 4", "npc Bandit x6 pool 3 vigueur 4")
    play(tab, "fight all wolves bandits")
    parts = tab.tap(button(drawn(tab), "Next turn"))["update"]["parts"]
    assert parts["tab"].count('class="fighter"') == 18
    assert sum(len(markup.encode()) for markup in parts.values()) < 50_000
