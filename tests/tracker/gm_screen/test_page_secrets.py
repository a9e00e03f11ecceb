"""In a browser: nothing reaches the players by one tap, and F2 works wherever the focus is."""

import pytest

from tests.search import usually
from tests.tracker.gm_screen.gm import Tapping, screen


@pytest.fixture
def gm(browser, table):
    table.play("session", "note They cross.", "secret note A plot.", "prep ambush: scene Arrows")
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        yield gm
        assert gm.errors == []


FRAMES = [("Recap",), ("Recap", "Markdown"), ("Players", "What they see")]


@pytest.mark.parametrize("taps", usually(FRAMES[:1], otherwise=FRAMES))
def test_f2_works_after_a_click_inside_a_frame(gm, taps):
    gm.tap(*taps)
    gm.page.frame_locator("#pane iframe").get_by_text("They cross.").first.wait_for()
    gm.page.locator("#pane iframe").click()
    gm.page.keyboard.press("F2")
    gm.page.locator("main").wait_for(state="hidden")
    gm.page.frame_locator("#curtain iframe").get_by_text("They cross.").first.click()
    gm.page.keyboard.press("F2")
    gm.sees("Itzili", "main")


def test_a_tap_on_a_cue_between_sessions_asks_first(table, gm):
    gm.tap("End session", "Prep")
    gm.tap("Play", within="#tab")
    gm.sees("would start a session")
    gm.page.keyboard.press("Escape")
    table.reopen()
    assert table.campaign.state.session.ended


def test_after_insert_after_a_tap_goes_there_under_the_switch(table, gm):
    gm.tap("Change entry 4", "Insert after", "Secret", "Note")
    gm.type("Yaotl flees")
    gm.reply("Yes")
    table.reopen()
    assert table.campaign.story.entry_at(5).text == "secret note Yaotl flees"
    assert not gm.find("Secret").is_checked()
