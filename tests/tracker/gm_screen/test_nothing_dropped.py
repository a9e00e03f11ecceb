"""The Secret switch and Insert after hold, whatever is tapped or typed next."""

from html import unescape

import pytest

from tests.tracker.gm_screen.tab import Tab
from tracker.gm_screen.desks import Desks
from tracker.language.drafts.draft import ALL, Draft

INSERT = Draft.of("insert", entry=4)


@pytest.fixture
def tab(table):
    table.play("session", "note One.", "wait 1h")
    with Desks(table.path) as desks:
        yield Tab(table, desks)


def story(table):
    table.reopen()
    return [(entry.text, entry.secret) for entry in table.campaign.story.entries(4)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["insert 4 note Two."], [("note One.", False), ("secret note Two.", True)]),
        (["insert 4", "note Two."], [("note One.", False), ("secret note Two.", True)]),
        (["insert 4 secret note Two."], [("note One.", False), ("secret note Two.", True)]),
        (["fix 4 note Two."], [("secret note Two.", True)]),
        (["fix 4", "note Two."], [("secret note Two.", True)]),
        (["fix 4", "fix 4 note Two."], [("secret note Two.", True)]),
    ],
)
def test_the_switch_covers_the_line_inside_a_correction(table, tab, typed, expected):
    tab.send(typed[0], is_secret=True)
    for reply in [*typed[1:], "yes"]:
        said = tab.reply(reply, is_secret=True)
    assert story(table)[:-1] == expected and said["is_written"]


@pytest.mark.parametrize(
    "line", ["ask itz phy vs 2", "insert 4 wait 1h", "fix 5 wait 2h", "reveal 4"]
)
def test_what_cannot_be_secret_is_refused_while_the_switch_is_on(table, tab, line):
    before = story(table)
    assert "The Secret switch is on" in tab.send(line, is_secret=True)["shown"]
    assert story(table) == before


@pytest.mark.parametrize("line", ["status", "quest", "ask", "about itz", "undo"])
def test_a_look_or_an_undo_ignores_the_switch(tab, line):
    assert not tab.send(line, is_secret=True).get("refused")


def test_words_given_under_the_switch_are_kept_as_they_are(table, tab):
    tab.tap(Draft("note"), is_secret=True)
    tab.reply("Yaotl flees", is_secret=True)
    assert story(table)[-1] == ("secret note Yaotl flees", True)


@pytest.mark.parametrize(
    ("sent", "replies", "line"),
    [
        ({"draft": Draft.of("eat", who=ALL).data}, [], "eat all"),
        ({"draft": Draft.of("hit", who="Itzili").data}, ["2"], "hit Itzili 2"),
        ({"draft": Draft("npc").data}, ["Wolf", "", ""], "npc Wolf"),
        (
            {"draft": Draft.of("set", who="Yaotl", field="*xp").data, "text": "3"},
            [],
            "set Yaotl xp 3",
        ),
    ],
)
def test_a_tap_after_insert_after_is_the_inserted_line(table, tab, sent, replies, line):
    tab.tap(INSERT)
    tab.tap(
        Draft.of("why", who="Itzili", value="*vigueur"), left=tab.question
    )  # a look leaves it waiting
    tab.send(left=tab.question, **sent)
    for reply in [*replies, "yes"]:
        tab.reply(reply)
    assert [text for text, _secret in story(table)] == ["note One.", line, "wait 1h"]


def test_a_tap_that_is_refused_leaves_the_insertion_waiting(table, tab):
    tab.tap(INSERT)
    assert tab.tap(Draft("next"), left=tab.question)["question"]["mistakes"]
    assert tab.question["draft"]["holder"]["values"] == {"entry": ["4"]}


def test_a_tap_while_a_cue_waits_for_its_line_is_not_played(table, tab):
    tab.send("prep ambush:")
    tab.tap(Draft.of("eat", who=ALL), left=tab.question)
    assert story(table)[-1] == ("prep ambush: eat all", True)


def test_another_correction_does_not_go_inside_the_insertion(tab):
    tab.tap(INSERT)
    assert tab.tap(Draft("undo"), left=tab.question)["stored"] == ["undo"]


@pytest.mark.parametrize("line", ["route Town to Ford 2d", "secret quest Salt: find it"])
def test_a_word_that_no_question_leads_to_is_typed_over(table, tab, line):
    tab.send(line)
    first_name = "Town" if "Town" in line else "Salt"
    assert f'value="{first_name}"' in tab.tap(Draft.of("fix", entry=6))["asking"]


def test_a_card_that_cannot_be_secret_stays_open_and_points_to_the_switch(tab):
    tab.send("wait", is_secret=True)
    said = tab.reply("1h", is_secret=True)
    assert "The Secret switch is on" in said["asking"] and said["question"]


def test_a_refused_line_does_not_drop_the_open_card(table, tab):
    tab.send("hit itz")
    assert "can't be secret" in unescape(tab.reply("wait 5m", is_secret=True)["shown"])
    tab.reply("2")
    assert story(table)[-1] == ("hit Itzili 2", False)
