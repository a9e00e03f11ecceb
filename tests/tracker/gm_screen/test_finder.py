"""The finder, and the keys."""

import html
import re

import pytest

from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import Tab, drafts_in, panes_in
from tracker.gm_screen.desks import Desks
from tracker.gm_screen.finding.phrases import PHRASES
from tracker.language.vocabulary import vocabulary_of


def found(tab, words):
    return tab.get("pane/finder", q=words).text


def test_a_gms_own_words_find_the_action(tab):
    meant = {
        "poison": "condition",
        "empoisonner": "condition",
        "posion": "condition",
        "xp": "xp",
        "weather": "draw",
        "Météo": "draw",
        "porter": "follower",
        "hire a mule": "follower",
        "money": "buy",
        "dégâts": "hit",
        "atack": "attack",
        "lancer un dé": "dice",
        "blessure grave yao": "wound",
        "soif": "thirst",
    }
    for words, command in meant.items():
        commands = [draft.command for draft in drafts_in(found(tab, words))]
        assert command in commands[: 6 if words == "money" else 1], (words, commands)


def test_names_and_numbers_are_filled_in(table, tab):
    table.play("npc Wolf x2 pool 3")
    for words, command, values in (
        ("heal itz", "heal", {"who": ("Itzili",)}),
        ("yao soigner", "heal", {"who": ("Yaotl",)}),
        ("sleep itz yao", "sleep", {"who": ("Itzili", "Yaotl")}),
        ("hit wolf2", "hit", {"who": ("Wolf2",)}),
    ):
        first = drafts_in(found(tab, words))[0]
        assert (first.command, first.values) == (command, values)

    attack = drafts_in(found(tab, "attack wolf1 itz"))[0]
    assert attack.values.pop("who") == ("Wolf1",)
    assert list(attack.values.values()) == [("Itzili",)]
    tab.tap(drafts_in(found(tab, "hit itz 3"))[0], wants_its_card=True)
    assert tab.play()["stored"] == ["hit Itzili 3"]


def test_it_finds_whatever_has_a_name_and_the_entries(table, tab):
    table.play("npc Captain Orsolya", "dismiss Orsolya", "place Orsolya's <i>Ford")
    table.play("quest Free Orsolya", "prep orsolya: note She is back", "note Orsolya lied")
    for words in ("orso", "orsolia"):
        markup = found(tab, words)
        assert sorted(each.split("?")[0] for each in panes_in(markup)) == [
            "cue",
            "subject",
            "subject",
            "subject",
        ]
        assert "<i>" not in markup
    assert 'data-find="#8"' in tab.get("pane/finder_entries", q="lied").text
    assert panes_in(found(tab, "téléphone"))[0] == "players"


@pytest.mark.parametrize("game", ["s33", "catchaluk", "midjatt"])
def test_taps_alone_reach_every_listed_command_and_no_syntax(new_table, game):
    table = new_table(game=game)
    state = table.campaign.state
    listed = {each.name for each in vocabulary_of(state.ruleset).offered(state) if each.is_listed}
    with Desks(table.path) as desks:
        tab = Tab(table, desks)
        sections = panes_in(tab.get("pane/finder").text)
        keys = [each.removeprefix("finder?section=") for each in sections]
        markup = "".join(tab.get("pane/finder", section=key).text for key in keys)
    assert "data-file" in markup
    assert {draft.command for draft in drafts_in(markup)} == listed - {"import"}
    for description in re.findall("<small>(.*?)</small>", markup):
        assert description
        assert not re.search(r"`|\b(N|VALUE|NAME)\b", html.unescape(description))


def test_a_command_with_no_phrase_is_found_by_itself(tab, monkeypatch):
    monkeypatch.delitem(PHRASES, "away")  # the summary of which speaks of `all`
    monkeypatch.delitem(PHRASES, "dismiss")
    assert "Take characters off the screen." in found(tab, "dismiss")
    assert "<small>A player is missing" in found(tab, "absent")
    assert "`" not in found(tab, "absent")


def test_odd_words_find_nothing_and_break_nothing(tab):
    for words in ("#", '"', "*", "zzzz " * 500, "<script>", "²", "寺院"):
        assert "<script>" not in found(tab, words)
        for name in ("finder", "finder_entries"):
            assert tab.get(f"pane/{name}", q=words).status_code == 200


def test_an_evening_by_keys(browser, table):
    table.play("session", "fight itz yao")
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        page, keys = gm.page, gm.page.keyboard

        keys.press("Control+k")
        keys.type("hit itz 3")
        keys.press("Enter")
        page.locator("#play").wait_for()
        assert gm.line == ""
        gm.play()

        keys.press("Alt+p")
        page.locator('[data-tab="prep"][aria-pressed="true"]').wait_for()
        for key in ("Alt+x", "Alt+z", "Alt+y"):
            keys.press(key)
            page.wait_for_selector("body:not([aria-busy])")
        assert gm.find("Undo").get_attribute("title").endswith(" (Alt+Z)")
        keys.press("Alt+i")
        assert gm.find("Secret").is_checked()

        # The 2 of an AZERTY keyboard, and AltGr with it, which types a tilde.
        azerty = {"key": "é", "code": "Digit2", "altKey": True}
        assert page.evaluate("(event) => shortcutOf(event)", azerty | {"ctrlKey": True}) is None
        page.dispatch_event("body", "keydown", azerty)
        gm.sees("Yaotl", "#pane")

        page.focus("#more summary")
        for key in ("ArrowDown", "ArrowDown", "Enter"):
            keys.press(key)
        gm.sees("Alt+X", "#pane")

        keys.press("Control+k")
        keys.press("F2")
        assert not page.is_visible("#finder")
        keys.press("F2")
        keys.type("w")
        assert page.input_value("#finder-words") == "w"
        assert gm.errors == []
    table.reopen()
    story = table.campaign.story
    assert [story.entry_at(depth).text for depth in (5, 6)] == ["hit Itzili 3", "next"]
