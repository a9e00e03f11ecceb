"""The Prep tab, and the panes of a cue, a table and importing."""

import base64
import html
import re

import pytest
from playwright.sync_api import expect

from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import blanks_in, drafts_in, options_in, panes_in
from tracker.games.importing.sample_files import sample
from tracker.language.drafts.draft import Draft

AMBUSH = (
    "prep Reed ambush: scene Arrows",
    "prep Reed ambush: npc Wolf x3 pool 3 vigueur 4",
    "prep Reed ambush: fight all, Wolves",
)
CUE = "cue?name=Reed+ambush"


def pane(tab, name):
    return tab.client.get(f"{tab.base}pane/{name}", headers={"X-Screen": "1"})


def markup_of(tab, name):
    response = pane(tab, name)
    assert response.status_code == 200
    return response.text


def words_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())


def buttons(markup, label):
    """The drafts of the buttons with that label."""
    tags = re.findall(r"(?s)<button .*?</button>", markup)
    fitting = [tag for tag in tags if words_of(tag) == label or f'aria-label="{label}"' in tag]
    return drafts_in("".join(fitting))


def steps(table):
    table.campaign.catch_up()
    return table.campaign.state.preps["Reed ambush"]


def test_a_cue_is_read_in_words_and_opening_it_plays_nothing(table, tab):
    table.play(*AMBUSH, "prep Reed ambush: secret hit Wolf2 1d4")
    assert CUE in panes_in(markup_of(tab, "prep"))
    log = table.log
    read = words_of(markup_of(tab, CUE))
    assert table.log == log
    assert re.search("Arrows .* Wolf .*Pool 3 .* All, Wolves .* secret Wolf2 .* 1d4", read)
    assert "x3" not in read and "could not be played" not in read


def test_a_step_that_comes_before_its_foes_is_marked(table, tab):
    table.play(*AMBUSH, "prep Reed ambush move 3 to 1")
    first, *others = markup_of(tab, CUE).split("<li ")[1:]
    assert "could not be played" in first and "Wolves" in first
    assert "could not be played" not in "".join(others)


def test_a_step_that_names_someone_who_has_left_can_still_be_read_and_deleted(table, tab):
    table.play("npc Ogre", "prep Reed ambush: flee Ogre", "dismiss Ogre")
    opened = markup_of(tab, CUE)
    assert "Ogre has left the story" in words_of(opened)
    assert buttons(opened, "Delete this step")


@pytest.mark.parametrize(
    ("label", "nth", "order"),
    [("Move up", 1, [1, 0, 2]), ("Move down", 1, [0, 2, 1]), ("Delete this step", 0, [1, 2])],
)
def test_a_step_is_moved_or_deleted_by_one_entry_that_undo_takes_back(
    table, tab, label, nth, order
):
    table.play(*AMBUSH)
    before = list(steps(table))
    tab.look()
    said = tab.tap(buttons(markup_of(tab, CUE), label)[nth])
    assert len(said["stored"]) == 1
    assert steps(table) == [before[place] for place in order]
    tab.send("undo")
    assert steps(table) == before


def test_a_step_is_edited_on_its_own_card_with_its_values_in_place(table, tab):
    table.play(*AMBUSH)
    tab.look()
    tab.tap(buttons(markup_of(tab, CUE), "Edit this step")[1], wants_its_card=True)
    assert 'value="Wolf"' in tab.card
    said = tab.play(count="5")
    assert said["stored"] == ['prep "Reed ambush" replace 2: npc Wolf x5 pool 3 vigueur 4']
    assert len(steps(table)) == 3 and "x5" in steps(table)[1]


def test_a_step_is_made_secret_and_then_public_again(table, tab):
    table.play(*AMBUSH)
    tab.look()
    tab.tap(buttons(markup_of(tab, CUE), "Keep it secret")[-1])
    assert steps(table)[1] == "secret npc Wolf x3 pool 3 vigueur 4"
    tab.tap(buttons(markup_of(tab, CUE), "Let the players see it")[0])
    assert steps(table)[1] == "npc Wolf x3 pool 3 vigueur 4"


def test_a_new_cue_may_have_a_name_like_anothers(table, tab):
    table.play("prep Ambush: note Arrows.")
    tab.look()
    assert pane(tab, "cue?name=Amb").status_code == 404
    for name in ("Amb", "Ambush2"):
        [note] = buttons(markup_of(tab, f"cue?name={name}&new=1"), "A note")
        tab.tap(note, wants_its_card=True)
        tab.play(text="Reeds.")
    table.campaign.catch_up()
    assert list(table.campaign.state.preps) == ["Ambush", "Amb", "Ambush2"]


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_foes_and_a_fight_with_them_go_in_a_cue_by_taps_and_then_play(table, tab, lang):
    table.play("session", f"rule lang {lang}")
    tab.look()

    def offered(command):
        drafts = drafts_in(markup_of(tab, "cue?name=Den&new=1"))
        return [draft for draft in drafts if draft.command == command][-1]

    tab.tap(offered("npc"), wants_its_card=True)
    tab.play(name="Ogre", count="2", **{"number-pool": "3"})
    tab.tap(offered("fight"), wants_its_card=True)
    assert "Ogre2" in options_in(tab.card, "who")
    tab.play()
    table.campaign.catch_up()
    assert "Ogre" not in str(table.status)
    tab.tap(offered("cue"))
    table.campaign.catch_up()
    assert table.campaign.state.fight and "Ogres" in str(table.status["fight"])


def test_add_to_this_cue_takes_any_button_with_the_cues_own_foes(table, tab):
    table.play(*AMBUSH)
    tab.look()
    tab.tap(buttons(markup_of(tab, CUE), "Another kind of step")[0])
    tab.tap(Draft.of("hit", amount=1), under=tab.banner)
    tab.choose("who", "Wolf2")
    tab.play()
    assert steps(table)[-1] == "hit Wolf2 1"


def test_play_asks_first_between_sessions(table, tab):
    table.play("session", "end", *AMBUSH)
    tab.look()
    said = tab.tap(buttons(markup_of(tab, CUE), "Play")[0])
    assert said["question"]["kind"] == "yes_or_no" and not said["stored"]


def test_a_table_shows_its_die_its_rows_and_who_sees_them(table, tab):
    table.play(f"import {sample('tables', 'en')}")
    listed = words_of(markup_of(tab, "prep"))
    assert "Weather 1d6 Players see its draws" in listed
    assert "Encounters 2d6 Players see part of it" in listed
    opened = words_of(markup_of(tab, "table?name=Encounters"))
    assert "but never GM notes" in opened and "6–8 Vultures, circling" in opened


def test_my_die_says_which_dice_to_throw_and_takes_the_total_in_one_tap(table, tab):
    table.play(f"import {sample('tables', 'en')}")
    tab.look()
    tab.tap(buttons(markup_of(tab, "table?name=Encounters"), "My die")[0])
    assert "Throw 2d6" in tab.card
    assert options_in(tab.card, "totals") == [str(total) for total in range(2, 13)]
    assert tab.choose("totals", "7")["stored"] == ["draw Encounters = 7"]


def test_a_tables_daily_draw_is_set_and_goes_with_the_table(table, tab):
    table.play(f"import {sample('tables', 'en')}")
    tab.look()
    tab.tap(buttons(markup_of(tab, "table?name=Weather"), "Draw it each day")[0])
    tab.play(hours="7h")
    opened = markup_of(tab, "table?name=Weather")
    assert "Drawn each day on the road, at 07:00" in opened
    tab.tap(buttons(opened, "Remove this table")[0])
    assert pane(tab, "table?name=Weather").status_code == 404
    assert "Weather" not in table.play("force travel 2d")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_each_sample_that_can_be_saved_can_be_imported(table, tab, tmp_path, lang):
    table.play(f"rule lang {lang}")
    links = re.findall('download="([^"]+)" href="[^,]+,([^"]+)"', markup_of(tab, "importing"))
    for name, data in links:
        (tmp_path / name).write_bytes(base64.b64decode(html.unescape(data)))
        table.play(f"import {tmp_path / name}")
    state = table.campaign.state
    assert (len(state.tables), len(state.calendar.months), len(state.ruleset.gauges)) == (2, 4, 5)
    tab.look()
    [_dating, removal] = drafts_in(markup_of(tab, "importing"))
    assert tab.tap(removal)["stored"]


def test_a_clock_is_filled_and_edited_without_losing_its_period(table, tab):
    table.play("clock Siege 6 every 2d: the walls", "wait 1d")
    tab.look()
    tab.tap(buttons(markup_of(tab, "prep"), "Fill a part")[0])
    tab.tap(buttons(markup_of(tab, "prep"), "Edit")[0], wants_its_card=True)
    assert blanks_in(tab.card)["text"] == ["the walls"]
    tab.play(size="8")
    table.play("wait 1d")
    assert "2/8" in markup_of(tab, "prep")


def test_long_lists_are_cut_short_in_the_tab_and_filtered_in_a_pane(table, tab):
    table.play(*(f'force prep "Room {n}": note Dust.' for n in range(60)))
    listed = markup_of(tab, "prep")
    assert len(buttons(listed, "Play")) == 6 and "54 more" in listed
    assert "prepared?list=cues" in panes_in(listed)
    found = buttons(markup_of(tab, "prepared?list=cues&holding=room+4"), "Play")
    assert [draft.one("name") for draft in found] == [f"Room {n}" for n in (4, *range(40, 50))]


def test_a_cue_is_named_edited_renamed_and_found_in_a_browser(browser, table):
    table.play(*(f'force prep "Room {n}": note Dust.' for n in range(8)))
    with screen(table.path) as link:
        gm = Tapping(browser, link)
        gm.tap("Prep", "New cue")
        gm.fill({"Name": "Salt & fire"})
        gm.tap("Choose its steps", "A note")
        gm.page.locator("#card [name=text]").fill("Smoke.")
        gm.play()
        gm.tap("Edit this step")
        gm.page.locator("#card [name=text]").fill("Sparks.")
        gm.play()
        gm.sees("Sparks.", within="#pane")
        gm.tap("More for Salt & fire", "Rename", within="#pane")
        gm.fill({"Name": "Embers"})
        gm.tap("Rename", within="#pane")
        gm.page.locator("#pane").get_by_role("heading", name="Embers", exact=True).wait_for()
        gm.tap("3 more")
        gm.page.locator("#prep-filter").press_sequentially("room 1")
        expect(gm.page.locator("#pane li")).to_have_count(1)
        assert not gm.errors
    table.campaign.catch_up()
    assert table.campaign.state.preps["Embers"] == ["note Sparks."]


def test_steps_that_name_renamed_foes_are_marked_and_mended_in_a_tap(table, tab):
    table.play(*AMBUSH, "prep Reed ambush: hit Wolf2 1")
    tab.look()
    warning = "cue_warning?name=Reed+ambush"
    assert warning in panes_in(markup_of(tab, "prep"))
    line = "npc Bandit x3 pool 3 vigueur 4"
    tab.tap(Draft.of("prep", way="replace", name="Reed ambush", step=2, line=line))
    assert words_of(markup_of(tab, warning)) == "Step 3 needs mending"
    for label in ("Replace Wolves with Bandits", "Replace Wolf2 with Bandit2"):
        [repair] = buttons(markup_of(tab, CUE), label)
        assert tab.tap(repair)["stored"]
    assert words_of(markup_of(tab, warning)) == ""


def test_a_cue_that_is_played_shows_no_typed_line(table, tab):
    table.play("session", *AMBUSH)
    assert not tab.look()["has_a_fight"]
    said = tab.tap(Draft.of("cue", name="Reed ambush"))
    assert "&gt;" not in said["shown"]
    assert said["update"]["has_a_fight"]
