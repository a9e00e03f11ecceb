"""In a browser: a line that waits in the box keeps its secrecy, and never answers a question."""

import pytest
from playwright.sync_api import expect

from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.test_page import lines


@pytest.fixture
def gm(browser, table):
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        gm.page.focus("#line")
        yield gm
        assert gm.errors == []


def enter(gm, *typed, is_secret=False):
    for line in typed:
        gm.page.set_checked("#secret", is_secret)
        gm.page.focus("#line")
        gm.page.keyboard.press("End")
        gm.page.keyboard.type(line)
        gm.page.keyboard.press("Enter")


def settle(gm, left=""):
    expect(gm.page.locator("#line")).to_have_value(left)
    gm.page.wait_for_selector("body:not([aria-busy])")


def test_each_keeps_the_secrecy_that_it_had_at_enter(table, gm):
    with table.campaign.writing():  # so that the first has to wait
        enter(gm, "note One.")
        enter(gm, "note Plot.", "status", is_secret=True)
        enter(gm, "roll itz phy vs 1 =")
        enter(gm, "2 3 4", is_secret=True)
        enter(gm, "note Two.")
        assert gm.line.startswith("secret note Plot. ⏎ secret status ⏎ roll itz")
        assert gm.line.endswith(" = ⏎ secret 2 3 4 ⏎ note Two. ⏎ ")
        gm.page.check("#secret")
    settle(gm)
    assert lines(table) == [
        "note One.",
        "secret note Plot.",
        "secret roll Itzili Physique vs 1 = 2 3 4",
        "note Two.",
    ]
    assert gm.page.is_checked("#secret")


def test_one_that_is_refused_comes_back_secret(table, gm):
    with table.campaign.writing():
        enter(gm, "note One.")
        enter(gm, "hit nobody 1", is_secret=True)
    settle(gm, "secret hit nobody 1")
    gm.sees("Nobody is called", "#answer")


@pytest.mark.parametrize("how", ["typed", "tapped", "cancelled"])
def test_they_stop_at_a_question_and_outlast_it(table, gm, how):
    waiting = "note One. ⏎ note Two. ⏎ "
    with table.campaign.writing():
        enter(gm, "note Zero.", "hit itz", "note One.", "note Two.")
    gm.page.wait_for_selector("body.has-a-card")
    assert gm.line == f" ⏎ {waiting}"
    if how == "typed":
        gm.type("2")
    else:
        if how == "tapped":
            gm.reply("2")
        else:
            gm.page.keyboard.press("Escape")
        settle(gm, waiting)
        gm.page.press("#line", "Enter")
    settle(gm)
    hits = [] if how == "cancelled" else ["hit Itzili 2"]
    assert lines(table) == ["note Zero.", *hits, "note One.", "note Two."]


def test_they_stop_at_a_fix_that_needs_a_yes(table, gm):
    gm.type("hit itz 1")
    gm.type("hit itz 1")
    with table.campaign.writing():
        enter(gm, "note Zero.", "fix 3 hit itz 3", "note One.", "note Two.")
    gm.page.wait_for_selector("body.has-a-card")
    gm.page.press("#line", "Enter")
    gm.reply("Yes")
    settle(gm, "note One. ⏎ note Two. ⏎ ")
    table.reopen()
    assert table.campaign.story.entry_at(3).text == "hit itz 3"


def test_a_secret_one_that_is_asked_about_stays_secret(table, gm):
    with table.campaign.writing():
        enter(gm, "note Zero.")
        enter(gm, "roll itz phy vs 1 =", is_secret=True)
    gm.page.wait_for_selector("body.has-a-card")
    gm.reply("2", "3", "4")
    assert lines(table) == ["note Zero.", "secret roll Itzili Physique vs 1 = 2 3 4"]
