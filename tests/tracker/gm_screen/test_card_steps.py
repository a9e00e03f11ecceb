"""When a card plays, who throws its dice, and what becomes of one that is left unfinished."""

import pytest
from playwright.sync_api import expect

from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import Tab, options_in
from tests.tracker.gm_screen.test_card_doing import CATCHALUK_SHEET, main_button, text_of
from tracker.gm_screen.desks import Desks
from tracker.language.drafts.draft import ALL, Draft

ROLL = Draft.of("roll", who="Itzili", traits="Physique", target=2)


def test_a_wound_waits_for_its_button_and_a_hit_says_that_it_does_not(tab):
    tab.tap(Draft.of("wound", who="Itzili"))
    assert "data-at-once" not in tab.card
    assert tab.choose("severity", "light")["stored"] == []
    assert tab.play(text="a bite")["stored"] == ["wound Itzili light: a bite"]
    tab.tap(Draft.of("hit", who="Itzili"))
    assert 'data-value="2" aria-pressed="false" data-at-once' in tab.card


def test_enter_plays_a_whole_card_but_never_throws(tab):
    tab.tap(Draft.of("give", who="Itzili"))
    assert tab.reply(blanks={"thing": ["rope"]}, goes_on=True)["stored"] == ["give Itzili rope"]
    tab.tap(ROLL)
    assert tab.reply(blanks={"caption": ["climb"]}, goes_on=True)["stored"] == []
    assert main_button(tab) == "Roll for me"


def test_a_dilemme_has_its_pad_before_its_price_and_all_else_comes_above_the_pad(tab):
    tab.tap(ROLL)
    tab.choose("dilemme", "dilemme")
    parts = ["field-caption", "field-faces", "field-dilemme", "field-price", "pad"]
    assert sorted(parts, key=lambda part: tab.card.index(f'id="{part}"')) == parts
    assert text_of(tab.card).count("In your words") == 1
    assert tab.choose("faces", "5 1 1 1")["stored"] == []
    [line] = tab.play(price_text="the rope")["stored"]
    assert line.endswith('dilemme "the rope" = 5 1 1 1')


def test_a_players_roll_can_be_asked_of_their_phone_and_an_npcs_cannot(table, tab):
    tab.send("npc Wolf pool 2")
    assert "data-ask-phone" not in tab.tap(Draft.of("roll", who="Wolf"))["asking"]
    assert "data-ask-phone" in tab.tap(ROLL)["asking"]
    tab.reply(blanks={"caption": ["climb"]}, asks_their_phone=True)
    assert options_in(tab.card, "who") == [ALL, "Itzili", "Yaotl"]
    assert tab.play()["stored"] == ["ask Itzili Physique vs 2: climb"]


@pytest.mark.parametrize("counts", [["water", "", "", ""], ["water", "", "rations", "2"]])
def test_a_supply_with_no_count_is_asked_for_one(tab, counts):
    tab.tap(Draft("stock"), wants_its_card=True)
    tab.play(counts=counts)
    assert tab.question["mistakes"] == {"counts": "Put a number beside “water”."}


def test_in_a_fight_the_other_side_and_real_weapons_come_first(table, tab):
    table.play("session", "npc Wolf x2 pool 2 vigueur 6", "npc Hermit pool 1", "fight all wolves")
    table.play("item spear impact 2", "give itz rope", "give itz spear")
    tab.look()
    tab.tap(Draft.of("attack", who="Itzili"))
    assert options_in(tab.card, "target") == ["Wolf1", "Wolf2"]
    assert options_in(tab.card, "weapon") == ["spear", "*none"]
    assert 'data-unfold="target*"' in tab.card and 'data-unfold="weapon*"' in tab.card


def test_a_fix_names_its_entry_and_says_that_it_is_not_done_yet(tab):
    tab.send("note The ford.")
    tab.tap(Draft.of("fix", entry=3))
    assert "Fixing “The ford”" in text_of(tab.card) and main_button(tab) == "See what changes"
    tab.play(text="The bridge.")
    assert "Nothing is changed yet." in tab.card and "#3" not in tab.card


def test_a_fix_of_a_strike_asks_for_its_harm_only_if_that_is_new(new_table):
    table = new_table(f"pc Ana {CATCHALUK_SHEET}", "session", game="catchaluk")
    table.play(
        "npc Wolf pool 1", "npc Bear pool 1", "attack Ana Corps vs Wolf = total 16 / total 2"
    )
    with Desks(table.path) as desks:
        tab = Tab(table, desks)
        for victim, is_asked in (("Wolf", False), ("Bear", True)):
            said = tab.send(f"fix 5 attack Ana Corps vs {victim} = total 15 / total 2")
            assert said["question"] and ("What does it do" in said["shown"]) == is_asked


def test_a_line_that_is_typed_over_a_card_sets_it_aside(tab):
    tab.send("hit itz")
    said = tab.reply("wait 5m")
    assert said["sets_aside"] and "Dropped" not in said["shown"]


@pytest.mark.full_only
def test_chips_and_previews_are_set_aside_and_letters_go_to_the_card(browser, table):
    table.play("session", "hit itz 1")
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        gm.tap("Change entry 4", "Fix", within="#log")
        gm.reply("3", "See what changes")
        gm.on("Yaotl", "Roll")
        gm.reply("Physique", "Simple 1")
        gm.page.keyboard.type("climb 2 walls")
        gm.on("Itzili", "Roll")
        gm.reply("Esprit")
        gm.page.reload()
        gm.tap("Yaotl rolls · climb 2 walls", within="#set-aside")
        gm.faces("5 1")
        gm.has_logged("roll Yaotl Physique vs 1 = 5 1: climb 2 walls")
        gm.press(gm.page.locator("[data-resume]", has_text="Fixing"))
        gm.reply("Fix", "Fix")  # the roll came since, so the preview is shown afresh
        gm.has_logged("hit Itzili 3")
        expect(gm.page.locator("[data-resume]")).to_have_text(["Itzili rolls"])
        assert gm.errors == []
