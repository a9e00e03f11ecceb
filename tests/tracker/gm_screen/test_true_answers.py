"""The screen asks for what is missing, offers what can be chosen, and says only what is so."""

import pytest

from tests.support import ITZILI, YAOTL
from tests.tracker.gm_screen.tab import drafts_in, options_in
from tests.tracker.gm_screen.test_log import read, shown_for
from tracker.language.drafts.draft import Draft


@pytest.fixture
def table(new_table):
    return new_table(ITZILI, YAOTL, "session")


def said(table, line):
    return read(shown_for(table, line))


def test_between_sessions_only_what_the_recap_tells_is_promised(table, tmp_path):
    weather = tmp_path / "weather.md"
    weather.write_text("# Weather\n\n| d2 | Sky |\n|---|---|\n| 1 | Sun |\n| 2 | Hail |\n")
    table.play("end")
    imported = said(table, f'import "{weather}"')
    assert "Weather" in imported and "next session" not in imported
    assert "next session" in said(table, "downtime 2d")
    assert "next session" in said(table, "stock rations +4")


def test_reveal_says_that_the_description_is_published(table):
    table.play("secret npc Ysolde: a hermit")
    text = said(table, f"reveal {table.campaign.last.entry}")
    assert "Ysolde (no numbers yet)" in text
    assert "The players can read the description too." in text


def test_a_cue_step_is_named_by_whom_it_adds(table):
    assert "Add NPCs (Brigand)" in said(table, "prep ambush: npc Brigand x3 pool 2")


def test_a_hidden_npc_can_be_revealed_from_the_fight_tab(table, tab):
    table.play("secret npc Wolf pool 2")
    wolf = list(table.campaign.state.characters)[-1]
    assert "reveal" in str(drafts_in(tab.get("pane/fighter_menu", who=wolf).text))


def test_two_supplies_with_no_amount_are_asked_for_one(tab):
    tab.tap(Draft.of("stock", verb="add"))
    tab.reply(blanks={"counts": ["rations", "", "water", ""]}, goes_on=True)
    assert "Put a number beside “rations”." in tab.card


def test_no_place_is_offered_as_a_way_to_itself(table, tab):
    table.play("place Ford", "route Ford to Mill 1d", "route Ford to Tower 2d")
    tab.tap(Draft.of("route", origin="Ford"))
    assert options_in(tab.card, "to") == ["Mill", "Tower"]
    tab.tap(Draft.of("travel", to="Mill"))
    assert options_in(tab.card, "via") == ["Tower"]
