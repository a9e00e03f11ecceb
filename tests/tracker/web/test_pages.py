"""The HTML recap and the live page, in real Chromium, on loopback."""

import re

import pytest
from playwright.sync_api import expect

from tests.search import some_of
from tests.support import ROOT
from tracker.recap.build import Options, build_recap
from tracker.views.status_json import status_json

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
    expect(page.locator("svg .line")).to_have_count(7)  # not morale, nor Yaotl's Vigueur
    assert (len(requests), errors, page.locator("img").count()) == (1, [], 0)


PHONE = {"viewport": {"width": 360, "height": 640}}
IN_VIEW = (
    "e => e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().bottom <= innerHeight"
)


@pytest.fixture
def demo(new_table):
    return new_table(*(ROOT / "tracker/demo/en.txt").read_text(encoding="utf-8").splitlines())


def test_each_step_of_the_slider_is_the_status_at_its_entry(browser, demo):
    page, _, errors = visit(browser, exported(demo), **PHONE)
    for chapter in build_recap(demo.campaign, "all", Options()).chapters:
        panel = page.locator(f"#session-{chapter.number} .standing")
        panel.locator("summary").click()
        ends = [chapter.beats[0].entries[0] - 1, *(beat.entries[1] for beat in chapter.beats)]
        for step, entry in some_of(enumerate(ends), one_in=4):
            panel.get_by_role("slider").fill(str(step))
            story = demo.campaign.story
            status = status_json(story.up_to(story.link_of(entry)).end.state)
            sheets = [sheet for sheet in status["characters"].values() if sheet["player"]]
            wanted = [n for sheet in sheets for n in (sheet["vigueur"], *sheet["gauges"].values())]
            shown = panel.locator(".cards .meter b").all_inner_texts()
            assert [int(re.split("[/ ]", text.replace("−", "-"))[0]) for text in shown] == wanted
            shared = " ".join(panel.locator(".cards .shared").all_inner_texts())
            for name, n in status["supplies"].items():
                assert (f"{name} {n}" in shared) == (n > 0 or name in ("rations", "water"))
            assert ("Still owed" in shared) == bool(status["owed"])
            parts = panel.locator("input, output, .cards > *").all()
            assert all(part.evaluate(IN_VIEW) for part in parts), step
    assert errors == []


def test_the_contents_lead_to_each_session_and_scene_and_one_prints_alone(browser, demo):
    page, _, errors = visit(browser, exported(demo), **PHONE)
    page.locator("#contents summary").last.click()
    page.locator("#contents").get_by_role("link", name="The temple gate").click()
    expect(page.get_by_role("heading", name="The temple gate")).to_be_in_viewport()
    page.locator("#session-2").get_by_role("link", name="Contents").click()
    page.locator("#contents").get_by_role("link", name="The Salt Road").click()
    expect(page.get_by_role("heading", name="The Salt Road")).to_be_in_viewport()
    expect(page.locator(".chart").first).to_be_hidden()
    page.evaluate("window.print = () => dispatchEvent(new Event('beforeprint')); 0")
    page.locator("#session-2").get_by_role("button", name="Print this session").click()
    page.emulate_media(media="print")
    expect(page.locator("#session-1")).to_be_hidden()
    expect(page.locator("#session-2 .chart").first).to_be_visible()
    assert errors == []


def test_charts_keep_the_dead_and_the_stock_and_go_by_entry_when_no_time_passes(browser, table):
    table.play("stock water 9", "session", "hit yao 2", "stock water -3", "morale yao -4")
    table.play("hit yao 3", "kill yao", "dismiss yao")
    page, _, _ = visit(browser, exported(table), **PHONE)
    assert page.locator("figcaption").all_inner_texts() == ["Yaotl (dead)", "Supplies"]
    assert page.locator(".chart p").all_inner_texts() == ["Vigueur 5", "Morale −2", "Water 6"]
    assert len(set(re.findall("H([0-9]+)", page.locator(".line").first.get_attribute("d")))) == 3
    expect(page.locator(".below")).to_have_count(1)
    table.play("wait 3d")
    page, _, _ = visit(browser, exported(table), **PHONE)
    assert page.locator(".chart").first.locator(".mark").all_text_contents() == [
        "day 2",
        "day 3",
        "day 4",
    ]


def test_the_recap_reads_on_a_phone_without_javascript(browser, evening):
    phone = {"viewport": {"width": 320, "height": 640}, "java_script_enabled": False}
    page, _, _ = visit(browser, exported(evening), **phone)
    expect(page.get_by_text("Itzili loses 4 Vigueur (a fall).")).to_be_visible()
    expect(page.locator("svg").first).to_be_visible()
    expect(page.get_by_role("slider")).to_be_hidden()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_recap_is_dark_on_a_dark_screen_and_white_in_print(browser, evening):
    page, _, _ = visit(browser, exported(evening), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 17, 16)")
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
        expect(page.locator(".beat").first).to_contain_text("+ GM 1 − hunger 1")
        assert "curse" not in page.content()
        evening.play("undo")
        expect(card).to_contain_text("7/11")
        expect(page.locator(".beat .dice")).to_have_count(0)
        assert (requests.count(url), errors, page.locator("img").count()) == (1, [], 0)

        page.get_by_role("link", name="Session 1").click()
        expect(page.get_by_text("Itzili loses 4 Vigueur (a fall).")).to_be_visible()
        assert "traitor" not in page.content()
        page.get_by_role("link", name="At the table").click()
        expect(card).to_be_visible()
    expect(page.get_by_text("Waiting for the GM's computer")).to_be_visible()
    page.close()


def test_the_tables_page_fills_a_tv_and_no_badge_breaks(browser, new_table, serving):
    table = new_table('pc "Xochiquetzal de la Montagne Bleue" phy 2 esp 2 pre 2', "away xoch")
    with serving(table.path) as url:
        page, _, _ = visit(browser, url, viewport={"width": 1920, "height": 1080})
        smallest = page.locator("dt").first.evaluate(
            "e => parseFloat(getComputedStyle(e).fontSize)"
        )
        assert smallest >= 20 and page.locator("main").bounding_box()["width"] > 1800
        assert page.locator(".badge").evaluate("e => e.getClientRects().length") == 1
        page.close()
