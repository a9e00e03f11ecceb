"""The HTML recap and the live page, in real Chromium, on loopback."""

import pytest
from playwright.sync_api import expect

ATTACK = "<img src=x onerror=alert(1)></script>"


@pytest.fixture
def evening(table):
    table.play("session One", f"scene {ATTACK}", f"note {ATTACK} {'long' * 60}", "hit itz 4 a fall")
    table.play(f"wound itz light {ATTACK}", "wait 1d", "secret note a traitor")
    return table


def visit(browser, url, **options):
    """The page, with every request and complaint that it makes."""
    page, requests, errors = browser.new_page(**options), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", errors.append)
    page.on("console", errors.append)
    page.goto(url)
    return page, requests, errors


def exported(table):
    path = table.path.with_suffix(".html")
    path.write_text(table.recap("html"), encoding="utf-8")
    return path.as_uri()


def test_the_slider_replays_the_session_in_one_self_contained_file(browser, evening):
    page, requests, errors = visit(browser, exported(evening))
    card = page.locator(".cards .card").first
    expect(card).to_contain_text("−1 !")
    page.get_by_role("slider").fill("1")
    expect(card).to_contain_text("11/11")
    expect(page.locator("output")).to_contain_text(ATTACK)
    page.get_by_role("slider").press("ArrowRight")
    expect(card).to_contain_text("7/11")
    expect(page.locator("svg .line")).to_have_count(10)
    assert (len(requests), errors, page.locator("img").count()) == (1, [], 0)


def test_the_recap_reads_on_a_phone_without_javascript(browser, evening):
    phone = {"viewport": {"width": 320, "height": 640}, "java_script_enabled": False}
    page, _, _ = visit(browser, exported(evening), **phone)
    expect(page.get_by_text("Itzili loses 4 Vigueur (a fall).")).to_be_visible()
    expect(page.locator("svg").first).to_be_visible()
    expect(page.get_by_role("slider")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_recap_is_dark_on_a_dark_screen_and_white_in_print(browser, evening):
    page, _, _ = visit(browser, exported(evening), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(26, 23, 21)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_role("slider")).to_be_hidden()


def test_the_live_page_follows_the_prompt_without_a_reload(browser, evening, serving):
    with serving(evening.path) as url:
        page, requests, errors = visit(browser, url)
        card = page.locator(".card").first
        expect(card).to_contain_text("7/11")
        evening.play("secret condition itz curse -1", "roll itz phy +2 vs 1 dilemme hit 2 = 5 5 5")
        expect(card).to_contain_text("5/11")
        expect(page.locator(".beat")).to_contain_text("+ GM 1 − hunger 1")
        assert "curse" not in page.content()
        evening.play("undo")
        expect(card).to_contain_text("7/11")
        expect(page.locator(".beat")).to_have_count(0)
        assert (requests.count(url), errors, page.locator("img").count()) == (1, [], 0)

        page.get_by_role("link", name="Session 1").click()
        expect(page.get_by_text("Itzili loses 4 Vigueur (a fall).")).to_be_visible()
        assert "traitor" not in page.content()
        page.get_by_role("link", name="At the table").click()
        expect(card).to_be_visible()
    expect(page.get_by_text("Waiting for the GM's computer")).to_be_visible()
    page.close()
