"""A fight's order on the GM's screen, in a browser: what only a mouse, a finger or a key shows."""

import pytest
from playwright.sync_api import expect

from tests.tracker.gm_screen.gm import Tapping, screen

JAGUARS = 'npc "Guerrier jaguar d\'élite de la garde du grand temple" x6 pool 2 vigueur 2'


@pytest.fixture
def link(table):
    table.play("npc Wolf x2 pool 2 vigueur 2", "fight yao wolves itz", "next")
    with screen(table.path) as opened:
        yield opened


def middle_of(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def grip(gm, name):
    return gm.page.get_by_role("button", name=f"Move {name}")


def has_order(gm, *names):
    """Wait until the page shows that order, in which it is still the wolves' turn."""
    for place, name in enumerate(names):
        expect(gm.page.locator("#order > li").nth(place)).to_have_attribute("data-turn", name)
    expect(gm.page.locator("#order > [aria-current]")).to_have_attribute("data-turn", "Wolves")


def test_a_turn_is_moved_by_mouse_by_keyboard_and_by_its_menu(browser, table, link):
    gm = Tapping(browser, link)
    entries = len(table.log)
    gm.page.mouse.move(**middle_of(grip(gm, "Itzili")))
    gm.page.mouse.down()
    top = middle_of(grip(gm, "Yaotl"))
    gm.page.mouse.move(top["x"], top["y"] - 10, steps=3)
    gm.page.mouse.up()
    has_order(gm, "Itzili", "Yaotl", "Wolves")

    grip(gm, "Itzili").press("ArrowDown")
    has_order(gm, "Yaotl", "Itzili", "Wolves")
    expect(grip(gm, "Itzili")).to_be_focused()

    gm.page.locator("#order").get_by_label("More: Wolves").click()
    gm.page.get_by_role("button", name="Move up").click()
    has_order(gm, "Yaotl", "Wolves", "Itzili")
    table.reopen()
    assert len(table.log) == entries + 3
    assert gm.errors == []


def test_on_a_tablet_a_finger_drags_and_a_long_name_keeps_its_number(browser, link):
    gm = Tapping(browser, link, size=(768, 1024), has_touch=True, is_mobile=True)
    start, end = middle_of(grip(gm, "Yaotl")), middle_of(grip(gm, "Itzili"))
    finger = gm.page.context.new_cdp_session(gm.page)
    for kind, points in ("touchStart", [start]), ("touchMove", [end]), ("touchEnd", []):
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    has_order(gm, "Wolves", "Itzili", "Yaotl")

    gm.type(JAGUARS)
    gm.page.locator("#tab").get_by_role("button", name="Add to the fight").click()
    names = gm.page.locator("#order > li:last-child .members .name")
    expect(names).to_have_count(6)
    for name in names.all():
        assert name.evaluate("name => name.firstChild.scrollWidth > name.firstChild.clientWidth")
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
    assert gm.errors == []
