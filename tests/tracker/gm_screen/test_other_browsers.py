"""A short evening by taps, in Firefox and in WebKit."""

import time

import pytest

from tests.support import program
from tests.tracker.gm_screen.gm import DOUBLE_TAP, screen
from tests.tracker.web.browsers import FirefoxPhone, WebKitPhone, firefox, webkit

pytestmark = pytest.mark.full_only

FIND = """
    const [label, within] = arguments;
    const isNamed = (e) =>
        [e.getAttribute("aria-label"), e.dataset.value, e.dataset.face, e.textContent.trim()]
            .includes(label);
    const isInView = (e) => e.getClientRects().length && !e.closest("details:not([open]) > div");
    return [...document.querySelectorAll(`${within} :is(button, summary)`)].find(
        (e) => isNamed(e) && isInView(e) && !e.disabled) || null"""
FITS = """
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth <= innerWidth && scrollHeight <= innerHeight"""
WATCH_FOR_ERRORS = """
    window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));"""


@pytest.fixture(params=["firefox", "webkit"])
def window(request, table):
    table.play("session", "place Town", "route Town to Oasis 4h", "stock rations 20 water 20")
    table.play("npc Wolf x2 pool 2 vigueur 9")
    with screen(table.path) as link:
        if request.param == "firefox":
            with firefox(program("firefox-esr", "firefox")) as driver:
                opened = FirefoxPhone(driver, link)
                driver.set_window_rect(width=1280, height=900)
                yield opened
        else:
            with webkit(program("xvfb-run"), program("WebKitWebDriver")) as driver:
                driver.set_window_rect(width=1280, height=900)
                yield WebKitPhone(driver, link)


def test_a_short_evening(table, window):
    def tap(within, *labels):
        for label in labels:
            time.sleep(DOUBLE_TAP)
            window.until(FIND, label, within).click()
            window.until("return !document.body.hasAttribute('aria-busy')")

    def latest_line():
        table.campaign.catch_up()
        return table.campaign.last.line

    window.run(WATCH_FOR_ERRORS)
    tap('article[aria-label="Itzili"]', "Roll")
    tap("#asking", "Physique", "Difficile 2")
    assert window.run(FITS)
    tap("#pad", "5", "5", "1")
    assert latest_line() == "roll Itzili Physique vs 2 = 5 5 1"

    tap("#tab", "Start the fight", "More: Wolves", "Move up", "Next turn")
    table.reopen()
    assert table.status["fight"]["order"] == ["Itzili", "Wolves", "Yaotl"]
    tap("#order", "Hit")
    tap("#asking", "2")
    assert latest_line() == "hit Itzili 2"
    hit = table.campaign.last.entry
    tap("#tab", "End the fight")

    tap("#party", "Itzili")
    tap("#pane", "Change: Physique, 3", "4")
    assert latest_line() == 'set Itzili "Physique" 4'
    tap("#pane", "Close")

    tap("#log", f"Change entry {hit}", "Fix")
    tap("#asking", "3", "See what changes", "Fix")
    assert latest_line() == f"fix {hit} hit Itzili 3"

    tap("#tabs", "Road")
    window.until("return document.querySelector('#tab .road-place')").click()
    tap("#tab", "Set out")
    assert latest_line().startswith("travel to Oasis")
    window.shows("Day 1, 12:00")
    assert window.run(FITS) and window.run("return errors") == []
