"""In a browser: the screen fits a laptop and a tablet, stays calm, and satisfies axe-core.

VEILLEE_AXE names the `axe.min.js` of the npm package axe-core.
"""

import os
from pathlib import Path

import pytest

from tests.support import skip_for_want_of
from tests.tracker.gm_screen.gm import TABLET, Tapping, crowd, screen

MOST_BUTTONS = 55  # with six characters and no fight. Think twice before going past 70
# A column's list juts out by 3 px, to leave room for its shadows.
OVERFLOWING = """[...document.querySelectorAll("html, #top, main > section, .figure, #dock")]
    .filter((e) => e.scrollWidth > e.clientWidth + 4 || e.scrollHeight > e.clientHeight + 1)
    .map((e) => e.id || e.getAttribute("aria-label") || e.tagName)"""
CHARACTERS_IN_VIEW = """[...document.querySelectorAll("#party .figure")].filter((figure) => {
    const { left, right, bottom } = figure.getBoundingClientRect();
    return figure.contains(document.elementFromPoint((left + right) / 2, bottom - 2));
}).length"""
BUTTONS_IN_VIEW = """[...document.querySelectorAll("button, summary, a")].filter((each) =>
    !each.closest("#log") && each.checkVisibility()
        && each.getBoundingClientRect().top < innerHeight).length"""
AXE = "axe.run({iframes: false, resultTypes: ['violations']}).then((all) => all.violations)"
# Each is reached from the one before: what must then be there, and the taps.
VIEWS = (
    ("#order", ()),
    (".sheet-head", ("Mira",)),
    ("#pane [data-follows]:not(.sheet-head)", ("Notes",)),
    (".supplies", ("Stock",)),
    (".road-day", ("Road", "Routine")),
    (".road-charts", ("Charts",)),
    (".players-ways", ("World", "Players")),
    (".cue-steps", ("Prep", "ambush")),
    (".recap-formats", ("Recap",)),
    ("#card", ("Close", "Add a character")),
    ("#pad", ("Cancel", "Secret", "Roll", "Physique", "Difficile 2", "5")),
    ("#past", ("Cancel", "The past")),
    ("[role=dialog]", ("Back to now", "Everything else…")),
)


@pytest.fixture
def link(table):
    table.play("session")
    crowd(table)
    with screen(table.path) as opened:
        yield opened


def test_six_characters_fit_with_no_page_scroll_and_few_buttons(browser, table, link):
    laptop, tablet = Tapping(browser, link), Tapping(browser, link, **TABLET)
    for gm in (laptop, tablet):
        assert gm.page.evaluate(OVERFLOWING) == []
        gm.on("Itzili", "Attack")
        assert gm.page.evaluate(OVERFLOWING) == []
        assert gm.page.evaluate(CHARACTERS_IN_VIEW) == 6
        gm.reply("Cancel")
    laptop.page.set_viewport_size({"width": 1024, "height": 768})
    assert laptop.page.evaluate(OVERFLOWING) == []

    laptop.page.set_viewport_size({"width": 1366, "height": 768})
    table.play("fight end")
    laptop.page.wait_for_selector(".fight-start")
    assert laptop.page.evaluate(BUTTONS_IN_VIEW) <= MOST_BUTTONS
    assert laptop.errors == tablet.errors == []


@pytest.mark.parametrize("scheme", ["light", pytest.param("dark", marks=pytest.mark.full_only)])
def test_axe_finds_nothing_serious(browser, link, scheme):
    if not (axe := os.environ.get("VEILLEE_AXE")):
        skip_for_want_of("axe-core (VEILLEE_AXE)")
    gm = Tapping(browser, link, color_scheme=scheme, reduced_motion="reduce")
    found = []

    def check(view):
        gm.page.wait_for_selector(view)
        gm.page.wait_for_timeout(200)  # for a piece that is fetched after the tap
        if not gm.page.evaluate("'axe' in window"):
            gm.page.evaluate(Path(axe).read_text(encoding="utf-8"))
        for violation in gm.page.evaluate(AXE):
            if violation["impact"] in ("serious", "critical"):
                nodes = [(node["html"], node["failureSummary"]) for node in violation["nodes"]]
                found.append((view, violation["id"], nodes[:3]))

    for view, taps in VIEWS:
        gm.tap(*taps)
        check(view)
    gm.page.goto(gm.page.url.split("/c/")[0] + "/")
    check(".home-form")
    assert found == []
