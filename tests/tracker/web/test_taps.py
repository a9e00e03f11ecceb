"""A tap counts exactly once, and what a player types or reads stays where it is."""

import pytest
from playwright.sync_api import expect

from tests.tracker.web.browsers import ChromiumPhone
from tests.tracker.web.test_phones import lines_by_players


@pytest.fixture
def phone(table, serving, browser):
    table.play("pc Nenetl phy 1 esp 3 pre 2", "set all hunger -3", "set all thirst -3")
    table.play("give itz 9 arrows", "session One")
    with serving(table.path):
        phone = ChromiumPhone(browser, serving.links["Itzili"], (390, 844))
        yield phone
        phone.page.close()


def tap_twice(phone, label, gap):
    """The second lands on whatever may have slid there. The page's own clock is set for it."""
    button = phone.page.get_by_role("button", name=label, exact=True)
    button.scroll_into_view_if_needed()
    button.evaluate(
        """async (button, gap) => {
            const { x, y, width, height } = button.getBoundingClientRect();
            const at = { clientX: x + width / 2, clientY: y + height / 2 };
            const tap = (part) => part.dispatchEvent(
                new MouseEvent("click", { ...at, bubbles: true, cancelable: true }));
            const now = Date.now, began = now();
            tap(button);
            await new Promise((then) => setTimeout(then, 700));
            Date.now = () => began + gap;
            for (const slid of document.querySelectorAll("[data-act]")) tap(slid);
            Date.now = now;
        }""",
        gap,
    )
    phone.page.wait_for_timeout(400)


def test_after_a_lost_answer_the_next_meal_still_counts(table, phone):
    phone.page.route("**/act", lambda route: (route.fetch(), route.abort()), times=1)
    phone.tap("Eat")
    phone.shows("You eat")
    table.play("scene Later")
    phone.shows("Later")
    phone.page.wait_for_timeout(500)
    phone.tap("Eat")
    expect(phone.page.locator("#sheet")).to_contain_text("Hunger−1")
    assert lines_by_players(table) == ["eat Itzili 1"] * 2


def test_a_tap_with_no_answer_is_named_and_sent_again_and_takes_no_other(table, phone):
    phone.page.route("**/act", lambda route: (route.fetch(), route.abort()))
    phone.tap("arrows ×9", "Give to Yaotl")
    expect(phone.page.locator("#sending")).to_contain_text("Give to Yaotl (arrows)")
    eat = phone.page.get_by_role("button", name="Eat")
    expect(eat).to_be_disabled()
    phone.page.wait_for_timeout(500)
    eat.click(force=True)
    phone.shows("this was not done: Eat")
    phone.page.unroute("**/act")
    phone.shows("You give 1 arrow to Yaotl.")
    assert lines_by_players(table) == ["give Yaotl arrows 1 from Itzili"]


def test_an_answer_that_comes_after_an_undo_says_so(table, phone):
    phone.page.route("**/act", lambda route: (route.fetch(), route.abort()))
    phone.tap("Eat")
    expect(phone.page.locator("#sheet")).to_contain_text("Hunger−2")
    table.campaign.catch_up()
    table.door.news.tell()
    table.play("undo")
    phone.page.unroute("**/act")
    phone.shows("the GM has since taken it back")
    assert table.sheet("Itzili")["hunger"] == -3


def test_an_undo_does_not_announce_an_old_gift_again(table, phone):
    for thing in ("rope", "net"):
        table.play(f"give itz {thing}")
        expect(phone.page.locator("#said")).to_contain_text(thing)
    table.play("undo")
    expect(phone.page.locator("#news")).not_to_contain_text("net")
    assert "rope" not in phone.page.locator("#said").text_content()


def test_a_half_typed_note_outlasts_a_closed_tab(phone):
    phone.type("#note", "I saw")
    link, context = phone.page.url, phone.page.context
    phone.page.close()
    phone.page = context.new_page()
    phone.page.goto(link)
    expect(phone.page.locator("#note")).to_have_value("I saw")


@pytest.mark.parametrize("gap", [pytest.param(150, marks=pytest.mark.full_only), 350])
def test_a_double_tap_on_a_roll_does_nothing_else(table, phone, gap):
    table.play("ask itz phy vs 1")
    phone.type("#note", "half a th")
    tap_twice(phone, "Roll for me", gap)
    assert lines_by_players(table) == ["roll Itzili Physique vs 1 = ?"]


def test_two_taps_half_a_second_apart_both_count_and_a_count_is_for_one_action(table, phone):
    phone.tap("arrows ×9")
    phone.page.locator("#things input").fill("3")
    for label in ("Give to Yaotl", "Give to Nenetl", "Drink", "Drink"):
        phone.tap(label)
        phone.page.wait_for_timeout(500)
        phone.until("return !kept.waiting")
    assert lines_by_players(table) == [
        "give Yaotl arrows 3 from Itzili",
        "give Nenetl arrows 1 from Itzili",
        *["drink Itzili 1"] * 2,
    ]


def test_an_open_request_follows_a_meal_and_keeps_its_faces(new_table, serving, browser):
    table = new_table("pc Ana cor 2 hab 2 per 2 int 2 con 2 soc 1", game="catchaluk")
    table.play("set ana hunger -2", "ask ana corps vs 8")
    with serving(table.path):
        phone = ChromiumPhone(browser, serving.links["Ana"])
        phone.shows("− hunger 2")
        phone.tap("7", "Eat")
        phone.shows("− hunger 1")
        expect(phone.page.locator(".slots .filled")).to_have_text("7")


def test_a_half_typed_note_outlasts_a_reload_and_a_recap_but_not_its_sending(table, phone):
    phone.type("#note", "I saw")
    phone.page.reload()
    phone.page.get_by_role("link", name="Session 1").click()
    phone.page.get_by_role("link", name="At the table").first.click()
    expect(phone.page.locator("#note")).to_have_value("I saw")
    phone.tap("Add the note")
    phone.shows("“I saw” — Itzili")
    phone.page.reload()
    expect(phone.page.locator("#note")).to_have_value("")


@pytest.mark.parametrize("selects", [True, False])
def test_a_new_roll_or_note_moves_nothing_under_a_reader(table, phone, selects):
    table.play(*(f"roll yao phy vs 1 = 5: try {n}" for n in range(4)), "note Old.")
    read = phone.page.get_by_text("try 1")
    read.evaluate("(text) => text.scrollIntoView({ block: 'center' })")
    if selects:
        read.select_text()
    before = read.bounding_box()["y"]
    table.play("roll yao phy vs 1 = 5: try again", f"note {'New. ' * 60}")
    phone.shows("New. New.")
    assert abs(read.bounding_box()["y"] - before) <= 1
    assert ("try 1" in phone.run("return String(getSelection())")) == selects


@pytest.mark.parametrize("fault", ["no script", "old syntax", "an update"])
def test_a_page_that_cannot_follow_says_so(table, phone, browser, fault):
    notice = "can't keep the page up to date"
    expect(phone.page.get_by_text(notice)).to_be_hidden()
    page = browser.new_page(java_script_enabled=fault != "no script", bypass_csp=True)
    if fault == "old syntax":
        markup = page.request.get(phone.page.url).text().replace("||=", "|||")
        page.route(
            phone.page.url, lambda route: route.fulfill(body=markup, content_type="text/html")
        )
    page.goto(phone.page.url)
    if fault == "an update":
        page.evaluate("() => { Idiomorph.morph = undefined }")
        table.play("note News.")
    expect(page.get_by_text(notice)).to_be_visible()
    expect(page.locator("#stuck")).to_have_css("opacity", "1")
    page.close()


def test_a_reload_neither_doubles_a_note_nor_forgets_a_dilemme(table, phone):
    table.play("ask itz phy vs 1 dilemme hit 1")
    phone.tap("Accept", "5")
    phone.type("#note", "Once.")
    phone.page.route("**/act", lambda route: route.fetch(), times=1)  # and never answered
    phone.tap("Add the note")
    phone.shows("“Once.” — Itzili")
    phone.page.reload()
    expect(phone.page.locator("#note")).to_have_value("")
    expect(phone.page.locator("[data-choice=true]")).to_have_attribute("aria-pressed", "true")
    expect(phone.page.locator(".pad:visible .filled")).to_have_text("5")


def test_a_request_takes_no_tap_as_it_arrives(table, phone):
    phone.run("page.addEventListener('patched', () => page.querySelector('.tool')?.click())")
    table.play("ask itz phy vs 1")
    expect(phone.page.locator(".tool")).to_be_enabled()
    assert lines_by_players(table) == []


def test_the_keys_stay_still_and_a_double_tap_folds_nothing_back(table, phone):
    table.play("ask itz phy+lance +3 vs 1")
    key = phone.page.locator("[data-face='6']")
    expect(key).to_be_enabled()
    before = key.bounding_box()
    phone.tap(*"6" * 8)
    assert key.bounding_box() == before
    phone.page.get_by_text("arrows ×9").dblclick()
    expect(phone.page.get_by_text("Give to Yaotl")).to_be_visible()
