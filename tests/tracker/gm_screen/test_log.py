"""The log reads as the evening's story, and offers buttons where a terminal says what to type."""

import html
import re
from pathlib import Path

import pytest

from tests.support import ITZILI, YAOTL
from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import drafts_in, panes_in
from tracker.door.answers import Done
from tracker.gm_screen import drawing, evening
from tracker.gm_screen.mentions import KnownNames
from tracker.language.drafts.draft import Draft
from tracker.views.lines import NOTICE, EntryAnswer, Line
from tracker.voice import voiced

CASES = Path(__file__).parents[2] / "cases"
ON_REQUEST = re.compile(
    r'<details id="menu.*?</details>|<p class="log-typed">.*?</p>'
    r'|<span class="for-typists">.*?</span>|<span class="unseen">.*?</span>',
    re.DOTALL,
)
# A backtick, a line to type, dice in brackets, a secret's mark in words, or an entry's number.
A_TERMINALS = re.compile(r"`|<code>|\[[0-9>]+\]|\[secr|\[nom secret|[ >(]#[0-9]")
JOURNEY = ("stock rations 60 water 4", "routine drink 7h 13h 20h", "travel 3d")


@pytest.fixture
def table(new_table):
    return new_table(ITZILI, YAOTL, "session")


def in_sight(markup):
    """The markup, less what shows only on request."""
    return ON_REQUEST.sub("", markup)


def read(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", in_sight(markup))).split())


def offers_in(markup):
    return drafts_in(in_sight(markup))


def drawn(tab, *lines):
    """The markup that the last of those lines adds to the log."""
    for line in lines:
        assert not tab.send(line).get("refused"), line
    return tab.update["entries"]


def shown_for(table, line):
    """Play a line. Return all that the screen would draw for it, in the log and under it."""
    campaign = table.campaign
    before = campaign.last.id
    answer = table.door.answer(line)
    if not isinstance(answer, Done) or campaign.last.id == before:
        return ""
    with voiced(campaign.state):
        added = evening.added_since(campaign, before) or []
        below = []
        for each in answer.shown:
            if added and isinstance(each, EntryAnswer):
                below += [line for line in each.lines if line.tone == NOTICE]
            elif not (isinstance(each, Line) and each.plain.startswith("> ")):
                below.append(each)
        module = drawing.pages._environment().get_template("screen/lines.html").module
        return drawing.entries(added) + str(module.lines(below))


def lines_of(case):
    for line in case.read_text(encoding="utf-8").splitlines():
        if line[:3] in ("#> ", "#< "):
            yield line[3:].partition(" => ")[0]
        elif line and not line.startswith("#"):
            yield line


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("folder", ["games", "rulesets", "expedition", "past", "secrets"])
def test_nothing_of_a_terminal_is_in_sight(new_table, monkeypatch, folder, lang):
    monkeypatch.chdir(CASES / folder)
    drawn_lines = 0
    for case in sorted((CASES / folder).glob("*.txt")):
        first = case.read_text(encoding="utf-8").splitlines()[0]
        table = new_table(game=first[2:].strip() if first.startswith("#:") else "s33", lang=lang)
        for line in lines_of(case):
            markup = in_sight(shown_for(table, line))
            drawn_lines += bool(markup)
            assert not A_TERMINALS.search(markup), (case.name, line, read(markup))
    assert drawn_lines > 20


def test_sessions_and_scenes_are_headings_and_a_note_is_prose(tab):
    assert "<h3>Salt</h3>" in drawn(tab, "session Salt")
    assert "<h3>The ford</h3>" in drawn(tab, "scene The ford")
    assert read(drawn(tab, "note The river is high.")) == "The river is high."


def test_a_roll_has_its_dice_and_its_outcome(tab):
    markup = drawn(tab, "roll itz phy vs 2 = 6>2 5 4")
    assert read(markup) == "Itzili Physique 3 6254 2 successes against 2 Compte Juste"
    assert markup.count("du-sort") == 2 and markup.count(" counts") == 2
    assert 'log-outcome good">Compte Juste' in markup


@pytest.mark.parametrize(("dice", "tone"), [("5 5 1 / 1 1", "good"), ("1 1 1 / 5 5", "bad")])
def test_a_win_has_the_colour_that_it_has_for_the_party(tab, dice, tone):
    markup = drawn(tab, "npc Wolf pool 2 vigueur 9 impact 1", f"attack itz phy vs wolf = {dice}")
    assert read(markup).startswith("Itzili attacks Wolf")
    assert re.findall(r'log-outcome (\w*)"', markup) == [tone]


def test_an_effort_shows_the_first_throw_as_dice(tab):
    markup = drawn(tab, "roll itz phy vs 1 = 2 1 3", "effort itz = 5 1 1")
    assert "At first 213 0 successes against 1 Échec" in read(markup)
    assert markup.count("first-throw") == 1 and markup.count('class="die ') == 6


def test_a_draw_has_its_die_and_its_row(tab, tmp_path):
    table = tmp_path / "weather.txt"
    table.write_text("Sun\nRain\nHail\nFog\n")
    markup = drawn(tab, f'import "{table}"', "draw weather = 2")
    assert 'data-shows="2" title="d4"' in markup and 'log-prose">Rain<' in markup


def test_a_change_is_good_or_bad_and_those_alike_share_a_row(tab):
    assert "log-change bad" in drawn(tab, "hit itz 2")
    assert "log-change good" in drawn(tab, "heal itz 1")
    assert read(drawn(tab, "xp all 2")) == "Itzili and Yaotl PE 0 → 2"


def test_the_time_shows_only_when_it_changes(tab):
    assert "08:00" not in read(drawn(tab, "note a"))
    assert "Day 1, 10:00" in read(drawn(tab, "wait 2h"))
    assert "10:00" not in read(drawn(tab, "note b"))
    # The first entry has the time, and so has the session's heading.
    assert re.findall(r"\d\d:00", read(tab.get("log").text)) == ["08:00", "08:00", "10:00"]


def test_a_long_journey_folds_its_routine_draws_and_no_alert(tab, tmp_path):
    table = tmp_path / "weather.txt"
    table.write_text("Sun\nRain\n")
    markup = drawn(tab, f'import "{table}"', "routine draw weather 9h", "force travel 12d")
    shown, folded = markup.split('<details class="log-folded">')
    assert "12 days of travel" in read(shown)
    assert folded.count("log-dated") + shown.count("log-prose") == 12
    assert "log-dated alert" not in folded


def test_the_gms_own_words_stay_as_they_are(tab):
    text = """Itzili's `rope` <b>, "[secret] x" Itzilis & #3 [6] for Yaotl"""
    markup = drawn(tab, f"note {text}")
    assert read(markup) == text
    assert [pane.split("=")[0] for pane in panes_in(markup)] == ["sheet?who", "sheet?who"]


def test_the_longest_name_opens_its_card(new_table):
    table = new_table(ITZILI, 'npc "Old Wolf" pool 2', "npc Old pool 1", "place Salt Lake")
    table.play("dismiss Old")
    pieces = list(KnownNames(table.campaign.state).split("Old Wolf, Old and Salt, at Salt Lake"))
    assert "".join(text for text, _pane in pieces) == "Old Wolf, Old and Salt, at Salt Lake"
    linked = {text: pane for text, pane in pieces if pane}
    assert list(linked) == ["Old Wolf", "Old", "Salt Lake"]
    assert len(set(linked.values())) == 3
    assert all(pane.startswith("subject?id=") for pane in linked.values())


def test_a_secret_within_a_line_has_the_mark(tab):
    lines = ("secret condition itz cursed -1", "npc Guide pool 2", "secret rename guide Prince")
    markup = drawn(tab, *lines, "roll itz phy vs prince = 5 1 / 1 1")
    assert markup.count("log-hush") == 2 and "[" not in read(markup)
    assert "to the players: Guide" in read(markup)


def test_a_shortage_offers_the_stocks_card_until_time_passes(tab):
    assert """data-draft='{"command": "stock"}' data-card""" in drawn(tab, *JOURNEY)
    depth = tab.update["length"]
    drawn(tab, "note They dig.")
    assert drafts_in(tab.get("pane/still_offered", entry=depth).text) == [Draft("stock")]
    drawn(tab, "wait 1h")
    assert not drafts_in(tab.get("pane/still_offered", entry=depth).text)
    assert not offers_in(tab.get("log").text)


def test_only_a_success_is_drawn_as_one(tab):
    assert "added-up" not in drawn(tab, "roll itz phy vs 1 = 5 1 1")
    assert "added-up" in drawn(tab, "dice 2d6 = 1 2")


def test_undo_is_offered_only_while_it_would_undo_that_entry(tab):
    markup = drawn(tab, "secret npc Spy pool 1", "note The Spy waits.")
    assert offers_in(markup) == [Draft("undo")]
    drawn(tab, "note Later.")
    assert not offers_in(tab.get("log").text)


def test_a_long_wait_can_be_made_a_camp(table, tab):
    [camp] = offers_in(drawn(tab, "wait 3d"))
    tab.tap(camp)
    tab.reply("yes")
    assert "3 days in camp" in read(tab.get("log").text)


def test_a_notice_has_its_button_under_the_log(tab):
    drawn(tab, "npc Wolf pool 2", "fight itz, wolf")
    [join] = offers_in(tab.send("npc Bear pool 3")["shown"])
    assert "Order: Itzili, Wolf, Bear" in read(tab.tap(join)["update"]["entries"])


def test_an_undo_names_the_entry_in_words(tab):
    drawn(tab, "roll itz phy vs 1 = 5 1 1")
    assert read(tab.tap(Draft("undo"))["shown"]).startswith("Undone: Itzili · Physique 3 · ")
    assert "undone" in read(tab.get("log", words="roll").text)


def test_a_flagged_entry_says_why_and_offers_to_keep_it(tab):
    drawn(tab, "stock rations 2", "hunger all -1", "eat all")
    tab.send("fix 4 stock rations 0")
    tab.reply("yes")
    markup = tab.get("log").text
    assert "Not enough rations" in read(markup)
    assert offers_in(markup) == [Draft.of("fix", entry=6), Draft.of("keep", entry=6)]


def test_a_hint_says_what_to_type_only_to_a_gm_who_typed(tab):
    shown = tab.send("next")["shown"]
    assert "There is no fight." in read(shown) and "starts one" not in read(shown)
    assert '<span class="for-typists">Hint: <code>fight</code> and some' in shown


def test_in_a_browser_old_offers_go_and_typed_lines_are_shown_on_request(browser, table):
    table.play(*JOURNEY)
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        page = gm.page
        offer = page.locator("#log").get_by_role("button", name="Add to the stock")
        typed = page.locator("#log .log-typed").last
        offer.wait_for()
        assert not typed.is_visible()
        table.play("wait 1h")
        offer.wait_for(state="detached")
        gm.tap("Show each entry as a typed line too")
        page.reload()
        typed.wait_for()
        assert typed.inner_text().endswith(" wait 1h")
        assert gm.errors == []
