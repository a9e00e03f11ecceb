"""The screen in a browser: hurried hands, lost connections, and cards."""

import re
import time
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from tests.phones import Phone
from tests.search import usually
from tests.support import posix_only
from tests.tracker.gm_screen.gm import Tapping, crowd, screen
from tests.tracker.prompt.terminal import Terminal


@pytest.fixture
def gm(browser, table):
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        yield gm
        assert gm.errors == []


def lines(table):
    table.campaign.catch_up()
    return [operation.line for operation in table.campaign.lines_after(3)]


def test_send_neither_drops_nor_makes_a_correction_that_waits_for_yes(table, gm):
    table.play("hit itz 1")
    gm.has_logged("hit itz 1")
    gm.type("fix 3 hit yao 2")
    gm.tap("Send")
    assert lines(table) == ["hit itz 1"]
    gm.reply("Yes")
    assert lines(table) == ["hit itz 1", "fix 3 hit yao 2"]


SWIM = "roll itz phy+lance vs 2 dilemme hit 1 = 5 1 1 2 2 3: swim"
FIXES = [
    ("hit itz 1: a fall", ["2"], {}, "hit Itzili 2: a fall"),
    ("hit itz 1: a fall", ["Itzili", "Yaotl"], {}, "hit Yaotl 1: a fall"),
    (
        "roll itz phy vs 1 = 5 1 1: swim",
        ["2", "3", "4"],
        {},
        "roll Itzili Physique vs 1 = 2 3 4: swim",
    ),
    (
        SWIM,
        [],
        {"Against": 3},
        "roll Itzili Physique+Lance vs 3 dilemme hit 1 = 5 1 1 2 2 3: swim",
    ),
    (
        "secret roll itz phy vs 1 = 5 1 1: take the toll key",
        [],
        {"What it is for": "take the keep key"},
        "secret roll Itzili Physique vs 1 = 5 1 1: take the keep key",
    ),
    ("hit itz 1: a fall", [], {"Cause": " "}, "hit Itzili 1:"),
]


@pytest.mark.parametrize(("old", "taps", "blanks", "new"), usually(FIXES[3:4], otherwise=FIXES))
def test_a_fix_changes_one_value_and_keeps_the_others(table, gm, old, taps, blanks, new):
    table.play(old)
    gm.tap("Change entry 3", "Fix")
    gm.reply(*taps)
    gm.fill(blanks)
    gm.play()
    gm.reply("Yes")
    assert len(lines(table)) == 2 and table.campaign.entry(3).text == new


@pytest.mark.full_only
def test_an_attack_shows_what_it_remembers_and_that_can_be_changed(table, gm):
    table.play("npc Wolf pool 2 vigueur 9", "give itz spear", "give itz axe")
    table.play("attack itz phy+lance with spear vs wolf = 1 1 1 1 1 / 1 1")
    table.play("fight itz wolf")
    gm.on("Itzili", "Attack")
    gm.page.wait_for_selector("#pad")
    chosen = gm.page.locator('#card [aria-pressed="true"]')
    remembered = chosen.evaluate_all("(chips) => chips.map((chip) => chip.dataset.value)")
    assert {"Physique", "Lance", "spear", "Wolf"} <= set(remembered)
    gm.reply("axe")
    gm.faces("1 1 1 1 1 2 2")
    assert lines(table)[-1] == "attack Itzili Physique+Lance with axe vs Wolf = 1 1 1 1 1 / 2 2"


@pytest.mark.full_only
def test_a_tap_in_a_blank_shows_values_to_tap(table, gm):
    gm.on("Itzili", "Roll")
    gm.reply("Physique")
    gm.press(gm.blank("Modifier"))
    gm.reply("−1", "Simple 1", "5", "5")
    assert lines(table) == ["roll Itzili Physique -1 vs 1 = 5 5"]


@pytest.mark.full_only
def test_a_sheet_has_room_for_any_number_of_traits(table, gm):
    gm.tap("Add a character")
    gm.fill({"Name": "Mira", "Physique": 1, "Esprit": 2, "Présence": 3})
    for n, name in enumerate(("Arc", "Nage", "Chant", "Forge"), start=1):
        gm.fill({f"Other traits {n}": name, f"Other traits {n}, value": 1})
    gm.play()
    assert lines(table)[0].endswith("Arc 1 Nage 1 Chant 1 Forge 1")


@pytest.mark.full_only
def test_the_keys_beside_a_trait_go_through_the_games_levels(browser, new_table):
    table = new_table(game="midjatt")
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        gm.tap("Add a character")
        gm.fill({"Name": "Mira", "Other traits 1": "Nage"})
        gm.reply("One more", "One more")
        gm.play()
    table.reopen()
    [mira] = table.campaign.state.players
    assert mira.traits["Nage"] == 9


def test_a_roll_that_was_set_aside_comes_back_in_one_tap(gm):
    gm.on("Itzili", "Roll")
    gm.reply("Physique", "Simple 1", "5")
    gm.on("Yaotl", "Hit")
    gm.reply("2")
    gm.tap("Itzili rolls", within="#set-aside")
    assert gm.page.input_value("#blank-faces") == "5"


def test_the_token_leaves_the_address_bar(gm):
    gm.page.reload()
    gm.sees("Itzili")
    assert "token" not in gm.page.url


@pytest.mark.parametrize("apart", usually([0.15], otherwise=[0.02, 0.15, 0.3]))
def test_a_double_tap_counts_once_whatever_slides_under_the_finger(table, gm, apart):
    table.play("fight all")

    def twice(label):
        box = gm.find(label).bounding_box()
        time.sleep(0.5)
        for touches in ([{"x": box["x"] + 8, "y": box["y"] + 8}], []) * 2:
            kind = "touchStart" if touches else "touchEnd"
            at = start + (apart if twice.taps > 1 else 0)
            time.sleep(max(0, at - time.time()))
            session.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, "timestamp": at}
            )
            twice.taps += 1

    session = gm.page.context.new_cdp_session(gm.page)
    gm.sees("Round 1")
    time.sleep(1)
    twice.taps, start = 0, time.time() + 0.6
    twice("Next turn")
    gm.sees("Round 1: Yaotl")
    gm.on("Itzili", "Hit")
    twice.taps, start = 0, time.time() + 0.6
    twice("3")
    gm.sees("8/11")
    assert lines(table) == ["fight all", "next", "hit Itzili 3"] and gm.line == ""


def test_a_half_typed_line_outlasts_a_tap_a_phone_and_a_reload(table, gm):
    gm.page.keyboard.type("note The bridge")
    gm.on("Yaotl", "Hit")
    gm.page.reload()
    gm.reply("2")
    Phone(table, "Itzili").tap("note", text="I watch.")
    gm.sees("from Itzili's phone")
    gm.page.reload()
    assert gm.line == "note The bridge"
    gm.tap("Add a character")
    gm.fill({"Name": "Mira"})
    gm.page.reload()
    assert gm.blank("Name").input_value() == "Mira"


@pytest.mark.parametrize("begun", ["note ", ""], ids=["a line", "a reply"])
def test_a_half_typed_secret_is_still_secret_after_another_tap(table, gm, begun):
    gm.tap("Secret", *[] if begun else ["Note"])
    gm.page.keyboard.type(f"{begun}The priest lies.")
    gm.on("Yaotl", "Roll")
    gm.reply("Esprit", "Simple 1", "Roll for me")
    if not begun:
        gm.tap("Note · The priest lies.", within="#set-aside")
    gm.tap("Send")
    assert lines(table)[-1] == "secret note The priest lies."


def test_lines_typed_faster_than_they_are_answered_wait_in_the_box_until_one_is_refused(table, gm):
    with table.campaign.writing():  # so that the first has to wait
        for typed in ("hit itz", "2", "note One.", "hit nobody 1", "note Two."):
            gm.page.keyboard.type(typed)
            gm.page.keyboard.press("Enter")
        gm.sees("hit Itzili · 2", "#sending")
        assert gm.line == "note One. ⏎ hit nobody 1 ⏎ note Two. ⏎ "
    gm.sees("Nobody is called “nobody”.", "#answer")
    assert lines(table) == ["hit Itzili 2", "note One."] and gm.line == "note Two. ⏎ "
    gm.type("")
    assert lines(table)[-1] == "note Two." and gm.line == ""


def test_a_slow_reply_takes_no_other_tap_and_its_question_does_not_come_back(table, gm):
    gm.on("Itzili", "Hit")
    with table.campaign.writing():
        gm.press(gm.find("2", "#asking"))
        gm.sees("hit Itzili · 2", "#sending")
        gm.find("Roll", 'article[aria-label="Yaotl"]').click(force=True)
    gm.sees("this was not done: Roll", "#answer")
    assert lines(table) == ["hit Itzili 2"] and gm.page.inner_text("#asking") == gm.line == ""


def test_a_lost_answer_is_asked_for_again_and_nothing_is_doubled(table, gm):
    gm.page.route("**/say*", lambda route: (route.fetch(), route.abort()), times=1)
    gm.type("hit itz 1")
    assert lines(table) == ["hit itz 1"] and gm.line == ""


def test_with_the_server_gone_it_says_so_and_takes_nothing(browser, table):
    with screen(table.path) as link:
        gm = Tapping(browser, link)
    gm.sees("Veillée does not answer")
    gm.page.keyboard.type("hit itz 1\n")
    assert gm.find("Hit").is_disabled()
    gm.find("Hit").click(force=True)
    with screen(table.path, "--port", urlsplit(link).port):
        gm.page.locator("#gone").wait_for(state="hidden")
        assert lines(table) == [] and gm.line.startswith("hit itz 1")
        gm.tap("Send")
    assert lines(table) == ["hit itz 1"]


@pytest.mark.parametrize(
    "taken_up_by", ["a new tab", pytest.param("one that was open", marks=pytest.mark.full_only)]
)
def test_a_closed_tab_loses_neither_its_action_nor_its_text(table, gm, taken_up_by):
    context, link = gm.page.context, gm.page.url
    other = context.new_page()
    if taken_up_by == "one that was open":
        other.goto(link)
    gm.page.route("**/say*", lambda route: route.abort())
    gm.page.keyboard.type("hit itz 1\nnote Half a")
    gm.sees("hit itz 1", "#sending")
    gm.page.close()
    if taken_up_by == "a new tab":
        other.goto(link)
    other.get_by_text("10/11").first.wait_for()
    gm.page = other if taken_up_by == "a new tab" else context.new_page()
    gm.page.goto(link)
    assert lines(table) == ["hit itz 1"] and gm.line == "note Half a"


def test_bad_input_gets_the_prompts_message_and_the_line_back(table, gm):
    gm.type("hit nobody 2")
    gm.sees("Nobody is called “nobody”.", "#dock")
    assert gm.line == "hit nobody 2"


def test_tab_completes_and_up_recalls(table, gm):
    gm.page.keyboard.type("hit it")
    gm.page.keyboard.press("Tab")
    gm.page.wait_for_function("() => document.getElementById('line').value === 'hit Itzili '")
    gm.type("2")
    gm.page.keyboard.press("ArrowUp")
    assert gm.line == "hit Itzili 2"


def test_one_key_hides_every_secret_even_across_a_reload(table, gm):
    crowd(table)
    gm.sees("The guide lies.")
    gm.page.keyboard.press("F2")
    for _ in range(2):
        theirs = gm.page.frame_locator("#curtain iframe").locator("body")
        theirs.get_by_text("Mira").first.wait_for()
        assert not re.search("guide|Ombre|4/4", gm.page.inner_text("body") + theirs.inner_text())
        gm.page.reload()
    gm.page.keyboard.press("F2")
    gm.sees("The guide lies.")


def test_the_log_loads_as_it_is_scrolled_and_is_searched_and_rewound(table, gm):
    with table.campaign.writing():
        table.play("hit itz 4", *(f"note Line {n}." for n in range(100)), "heal itz 4")
    gm.sees("Line 99.", "#log")
    assert gm.page.locator(".entry").count() <= 60
    while not gm.page.get_by_text("Line 0.").count():
        gm.page.evaluate("document.getElementById('log').scrollTop = 0")
    gm.page.locator("#search").fill("itzili hit")
    gm.page.wait_for_function("() => document.querySelectorAll('.entry').length === 1")
    gm.tap("The past")
    gm.page.keyboard.press("ArrowLeft")
    gm.sees("7/11", "#party")
    assert gm.find("Hit").is_disabled() and gm.find("Undo").is_disabled()
    gm.tap("Back to now")
    gm.sees("11/11", "#party")
    assert gm.find("Undo").is_enabled()


@pytest.mark.full_only
def test_the_recap_is_copied(browser, table):
    table.play("session", "note A storm.")
    with screen(table.path) as link:
        gm = Tapping(browser, link, permissions=["clipboard-read", "clipboard-write"])
        gm.tap("End session", "Markdown")
        gm.page.frame_locator("#pane iframe").get_by_text("# Session 1").wait_for()
        gm.tap("Copy")
        assert "A storm." in gm.page.evaluate("navigator.clipboard.readText()")


@pytest.mark.full_only
def test_the_demos_pointers_stay_dismissed(browser):
    with screen() as link:
        gm = Tapping(browser, link)
        gm.tap("Demo", "Got it", "Got it")
        gm.page.reload()
        gm.sees("Violet is secret")
        assert gm.page.locator("#pointers li").count() == 2


@posix_only
def test_the_prompt_opens_it_and_each_sees_the_others_lines(browser, table):
    with Terminal("play", table.path, BROWSER="true") as terminal:
        terminal.enter("screen", "It closes with this prompt.")
        link = re.search(r"http://\S+?token=[\w-]{32}", terminal.text.replace("\n", ""))[0]
        gm = Tapping(browser, link)
        gm.type("hit itz 1")
        terminal.until("#3 hit itz 1")
        terminal.enter("hit yao 2", "10 → 8")
        gm.sees("8/10")
        gm.tap("Players")
        gm.page.keyboard.press("Escape")
        gm.type("serve 0")
        with urlopen(re.search(r"http://\S+", gm.page.inner_text("#shown"))[0], timeout=30) as page:
            assert "Itzili" in page.read().decode()
        gm.tap("Players")
        gm.sees("● connected")
        terminal.ready()
        assert terminal.leaves("\x04")
    gm.sees("Veillée does not answer")


@pytest.mark.full_only
def test_a_card_that_was_set_aside_keeps_what_it_held(gm):
    gm.tap("Add NPCs")
    gm.fill({"Name": "Ghoul"})
    gm.on("Itzili", "Hit")
    gm.reply("1")
    gm.has_logged("hit Itzili 1")
    gm.press(gm.page.locator("[data-resume]"))
    assert gm.blank("Name").input_value() == "Ghoul"


@pytest.mark.full_only
def test_the_usual_order_comes_after_the_names_that_were_tapped(table, gm):
    table.play("npc Ghoul pool 2")
    gm.sees("Ghoul", "#tab")
    gm.press(gm.page.get_by_role("checkbox", name="In the fight: Ghoul"))
    gm.tap("Start a fight")
    gm.reply("Ghoul", "Yaotl", "All")
    gm.play()
    table.reopen()
    assert table.status["fight"]["order"] == ["Ghoul", "Yaotl", "Itzili"]


def test_turning_the_secret_switch_off_frees_the_line_that_is_being_asked_about(table, gm):
    gm.tap("Secret")
    gm.on("Itzili", "Hit")
    gm.tap("Secret")
    gm.reply("1")
    assert lines(table) == ["hit Itzili 1"]


@pytest.mark.full_only
def test_a_tap_on_a_place_forecasts_and_another_sets_out(table, gm):
    table.play("place Town", "route Town to Oasis 2d", "route Town to Ford 1d")
    table.play("route Ford to Oasis 2d", "stock rations 30 water 30")
    gm.tap("Road")
    gm.press(gm.page.locator(".road-place", has_text="Oasis"))
    gm.sees("Via Ford", "#tab")
    gm.tap("Charts")
    gm.page.wait_for_selector(".road-charts")
    assert lines(table)[-1].startswith("stock") and gm.page.locator(".curve.way-2").count() == 5
    gm.tap("Set out")
    assert lines(table)[-1] == "travel to Oasis"
    table.play("place Town")
    gm.page.locator(".road-place", has_text="Oasis").wait_for()  # it is no longer chosen


@pytest.mark.full_only
def test_a_split_is_played_by_taps(table, gm):
    table.play("place Town", "route Town to Oasis 1d")
    gm.tap("Road")
    gm.press(gm.page.locator("#road-expedition > summary"))
    gm.tap("Split the party", within="#tab")
    gm.fill({"What is this band called": "Scouts"})
    gm.reply("Itzili")
    gm.play()
    gm.tap("Follow", "Send to…")
    gm.reply("Oasis")
    assert lines(table)[-3:] == ["split Scouts Itzili", "switch Yaotl", "send Scouts to Oasis"]


@pytest.mark.full_only
def test_a_clock_is_made_on_a_card_and_a_tap_fills_a_part(table, gm):
    gm.tap("Prep", "Add a clock")
    gm.fill({"Name": "Dark Ritual", "How many parts?": 6})
    gm.play()
    gm.tap("Fill a part")
    gm.page.locator("#tab .ring .on").wait_for()
    gm.tap("More for Dark Ritual", "Reveal", within="#tab")
    assert lines(table)[:2] == ['clock "Dark Ritual" 6', 'tick "Dark Ritual"']


@pytest.mark.full_only
def test_weight_that_nobody_carries_is_said(table, gm):
    table.play("follower Mule capacity 5", "item water weight 1", "stock water 9")
    gm.sees("Nobody carries 4", "#waiting")


@pytest.mark.full_only
def test_a_card_holds_the_start_of_a_value_that_was_typed(table, gm):
    gm.type("wait until")
    assert gm.blank("For how long?").input_value() == "until"
    gm.type("22h")
    assert lines(table) == ["wait until 22h"]


@pytest.mark.full_only
def test_a_typed_modifier_changes_the_count_of_dice(table, gm):
    gm.on("Itzili", "Roll")
    gm.reply("Physique", "Simple 1")
    gm.fill({"Modifier": "+1"})
    gm.sees("4 dice", "#asking")
    gm.reply("5", "1", "1", "2")
    assert lines(table) == ["roll Itzili Physique +1 vs 1 = 5 1 1 2"]


@pytest.mark.full_only
def test_a_card_that_is_written_waits_while_another_line_is_typed(table, gm):
    gm.tap("Note")
    gm.page.keyboard.type("The bridge")
    gm.sees("note The bridge", "#asking")
    gm.page.focus("#line")
    gm.type("hit itz 1")
    gm.press(gm.page.locator("#set-aside button").first)
    gm.play()
    assert lines(table) == ["hit itz 1", "note The bridge"]


def test_the_switch_makes_a_cues_line_secret_when_it_is_played(table, gm):
    gm.type("prep whisper:")
    gm.tap("Secret", "Note")
    gm.type("The king lies.")
    gm.type("cue whisper")
    assert lines(table)[0] == "prep whisper: secret note The king lies."
    assert "king" not in table.recap()


@pytest.mark.full_only
def test_a_fix_of_the_stock_has_one_place_for_its_count(table, gm):
    table.play("stock water +20")
    gm.tap("Change entry 3", "Fix")
    assert gm.blank("Water (0)").count() == 0
    gm.fill({"A new count 1, value": "+30"})
    gm.play()
    gm.reply("Yes")
    assert lines(table)[-1] == "fix 3 stock water +30"


@pytest.mark.full_only
def test_too_few_faces_stay_on_their_throw(table, gm):
    gm.page.route("**/card*", lambda route: route.abort())  # as if the GM were quicker than it
    gm.on("Itzili", "Roll")
    gm.reply("Physique", "Simple 1")
    gm.fill({"Modifier": "+1"})
    gm.reply("5", "1", "1")
    gm.sees("That makes 4 dice, and not 3.", "#asking")
    gm.reply("2")
    assert lines(table) == ["roll Itzili Physique +1 vs 1 = 5 1 1 2"]
