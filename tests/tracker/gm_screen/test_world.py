"""The World tab, and the card of a person, a place, a quest or a topic."""

import html
import json
import re

import pytest

from tests.tracker.gm_screen.gm import Tapping, screen
from tests.tracker.gm_screen.tab import drafts_in, views_in


def id_of(table, name):
    state = table.campaign.state
    named = {**state.characters, **state.topics, **state.quests}
    ids = {each.name: id for id, each in named.items()}
    return ids.get(name) or state.dismissed[name.lower()].who


def card(tab, id, **query):
    tab.look()
    return html.unescape(tab.get("pane/subject", id=id, **query).text)


def listed(tab, view=""):
    """The tab's markup, and the names on its cards."""
    markup = tab.look(tab="world", view=view)["parts"]["tab"]
    return markup, names_in(markup)


def names_in(markup):
    return re.findall('data-pane="subject[^"]*" class="name">([^<]*)', markup)


def write_in(tab, id, label, words, **more):
    """Change the first blank of the card that has that label, and save it as the page does."""
    tab.look()
    forms = re.findall("<form .*?</form>", tab.get("pane/subject", id=id).text, re.DOTALL)
    form = next(each for each in forms if f'aria-label="{label}"' in each)
    draft = json.loads(re.search("data-writes='([^']*)'", form)[1])
    draft["values"][re.search('<textarea name="([a-z]+)"', form)[1]] = [words]
    return tab.tap(draft, **more)


def tap_on(tab, id, command, **values):
    tab.look()
    for draft in drafts_in(tab.get("pane/subject", id=id).text):
        if draft.command == command and all(draft.one(k) == v for k, v in values.items()):
            return tab.tap(draft)
    raise AssertionError(f"no {command} on the card")


def add(tab, kind, name, words="", secret=False):
    tab.look()
    form = tab.get("pane/new_subject").text
    adding = json.loads(re.search(f"value=\"{kind}\" data-adds='([^']*)'", form)[1])
    values = {"name": [name], adding["words"]: [words] if words else []}
    draft = adding["draft"] | {"values": adding["draft"]["values"] | values, "secret": secret}
    return tab.tap(draft)


def the_two_sides(markup):
    return re.findall('<section class="subject-side.*?</section>', markup, re.DOTALL)


def test_the_dismissed_and_the_closed_have_cards_that_say_so(table, tab):
    table.play("session", "npc Ferryman", "dismiss Ferryman", "quest Salt: go", "quest Salt failed")
    markup, names = listed(tab)
    assert {"Ferryman", "Salt"} <= set(names)
    assert ">dismissed<" in markup and ">failed<" in markup
    tap_on(tab, id_of(table, "Ferryman"), "back")
    assert ">dismissed<" not in listed(tab)[0]


def test_the_filter_reads_names_and_descriptions_without_case_or_accents(table, tab):
    table.play('npc "Captain Éva": owes the abbé', "describe Abbey", "about Cult: meets at night")
    assert listed(tab, "world_filter=EVA")[1] == ["Captain Éva"]
    assert listed(tab, "world_filter=abbe")[1] == ["Captain Éva", "Abbey"]
    assert listed(tab, "world_filter=abbe&world_kind=places")[1] == ["Abbey"]
    assert listed(tab, "world_filter=cult+night")[1] == ["Cult"]


def test_the_filter_follows_new_lines_undos_and_corrections(table, tab):
    table.play("session", "npc Miller")
    assert listed(tab, "world_filter=limps")[1] == []
    table.play("about Miller: limps")
    fact = table.campaign.story.tip.entry
    assert listed(tab, "world_filter=limps")[1] == ["Miller"]
    table.play("undo")
    assert listed(tab, "world_filter=limps")[1] == []
    table.play("redo", f"reword {fact}: sings")
    assert listed(tab, "world_filter=limps")[1] == []
    assert listed(tab, "world_filter=sings")[1] == ["Miller"]


def test_taps_on_more_reach_everyone(table, tab):
    table.play("npc Guard x45")
    markup, _names = listed(tab)
    assert "world_most=&world_kind=people" in views_in(markup)
    markup, first = listed(tab, "world_kind=people")
    assert "world_most=60" in views_in(markup)
    rest = names_in(tab.get("pane/world_rest", world_kind="people", world_most=60).text)
    assert {f"Guard{n}" for n in range(1, 46)} <= set(first + rest)
    assert not set(first) & set(rest)


@pytest.mark.parametrize("kind", ["people", "places", "quests", "topics"])
@pytest.mark.parametrize("secret", [False, True])
def test_anything_is_added_then_mended_with_no_question(table, tab, kind, secret):
    table.play("session", "place Ford")
    said = add(tab, kind, "Old Ford Hand", "a merchnt: 2 eyes", secret)
    assert len(said["stored"]) == 1
    table.play("note Later.")
    assert table.status["place"] == "Ford"
    id = id_of(table, "Old Ford Hand")
    assert f'data-subject="{id}"' in tab.get("pane/subject", among=kind, named="old ford hand").text

    said = write_in(tab, id, "Description", "a merchant: 2 eyes")
    assert len(said["stored"]) == 1 and not said.get("question")
    assert "a merchant: 2 eyes" in card(tab, id)
    assert ("a merchant" in table.play("recap full")) is not secret
    tab.send("undo")
    assert "a merchnt: 2 eyes" in card(tab, id)


def test_facts_go_on_the_side_where_they_were_written(table, tab):
    table.play("session", "npc Miller: floury")
    id = id_of(table, "Miller")
    write_in(tab, id, "Add a fact", "He limps")
    write_in(tab, id, "Add a secret", "He spies")
    known, hidden = the_two_sides(card(tab, id))
    assert "He limps" in known and "He spies" not in known
    assert "He spies" in hidden and "He limps" not in hidden
    assert "He spies" not in table.play("recap full")
    tap_on(tab, id, "reveal")
    tab.reply("y")
    assert "He spies" in the_two_sides(card(tab, id))[0]


def test_public_words_are_not_changed_while_the_secret_switch_is_on(table, tab):
    table.play("session", "npc Miller: floury")
    said = write_in(tab, id_of(table, "Miller"), "Description", "a spy", is_secret=True)
    assert said["refused"] and "a spy" not in table.play("recap full")


@pytest.mark.parametrize("line", ["npc Lair: dark", "describe Lair: dark", "quest Lair: dark"])
def test_nothing_but_reveal_tells_of_a_hidden_subject(table, tab, line):
    table.play("session", f"secret {line}")
    id = id_of(table, "Lair")
    assert 'aria-label="Add a fact"' not in card(tab, id)
    write_in(tab, id, "Name", "Den")
    write_in(tab, id, "Add a secret", "damp")
    assert not re.search("Lair|Den|dark|damp", table.play("recap full"))
    assert "<blockquote>dark</blockquote>" in card(tab, id)
    tap_on(tab, id, "reveal")
    tab.reply("y")
    told = table.play("recap full")
    assert "dark" in told and "damp" not in told


def test_a_quest_is_closed_and_reopened_without_telling_of_a_secret_one(table, tab):
    table.play("session", "secret quest Salt: find it")
    id = id_of(table, "Salt")
    for status in ("done", "open", "failed"):
        tap_on(tab, id, "quest", status=status)
        table.campaign.catch_up()
        assert table.campaign.state.quests[id].status == status
    assert not table.campaign.known.quests


def test_the_card_says_what_the_players_have_wrong(table, tab):
    table.play("session", "quest Salt: go", "secret quest Salt done", "secret quest Salt: late")
    id = id_of(table, "Salt")
    assert "They believe that it is still open." in card(tab, id)
    tap_on(tab, id, "reveal")
    tab.reply("y")
    assert "They believe" not in card(tab, id)


def test_mending_a_secret_name_does_not_tell_it(table, tab):
    table.play("session", "npc Stranger", "secret rename Stranger Mordrd")
    write_in(tab, id_of(table, "Mordrd"), "Name", "Mordred")
    assert "Mordr" not in table.play("recap full")
    assert "They know this person as Stranger." in card(tab, id_of(table, "Mordred"))


def test_renaming_a_quest_leaves_its_namesake_alone(table, tab):
    table.play("session", "npc Citlali", "quest Citlali: find her")
    write_in(tab, id_of(table, "Citlali"), "Name", "The well")
    assert {"Citlali", "The well"} <= set(listed(tab)[1])
    assert listed(tab, "world_kind=quests")[1] == ["The well"]


def test_someone_whose_name_was_taken_can_be_read_and_not_written_to(table, tab):
    table.play("session", "npc Guide: tall")
    first = id_of(table, "Guide")
    table.play("dismiss Guide", "force npc Guide: short", "dismiss Guide")
    markup = card(tab, first)
    assert "tall" in markup and "Add a secret" not in markup and "Is back" not in markup


def test_only_its_own_button_moves_the_party_to_a_place(table, tab):
    table.play("session", "stock water 9", "route Ford to Oasis 2d", "place Ford")
    id = id_of(table, "Oasis")
    write_in(tab, id, "Add a description", "palms")
    tap_on(tab, id, "source")
    tab.reply("water")
    table.campaign.catch_up()
    assert table.status["place"] == "Ford"
    assert table.campaign.state.topics[id].sources == {"water": False}
    assert names_in(card(tab, id)) == ["Ford"]
    tap_on(tab, id, "place")
    table.campaign.catch_up()
    assert table.status["place"] == "Oasis"


def test_each_mention_leads_to_its_entry(table, tab):
    table.play("session", 'npc "Captain Orsolya"')
    numbers = []
    for n in range(25):
        table.play(f"note Orsolya pays {n}.", "note The captain sleeps.")
        numbers.insert(0, str(table.campaign.story.tip.entry - 1))
    id = id_of(table, "Captain Orsolya")
    assert re.findall('data-find="#([0-9]+)"', card(tab, id)) == numbers[:20]
    assert re.findall('data-find="#([0-9]+)"', card(tab, id, lines=60))[:-1] == numbers


def test_in_a_browser_a_place_is_added_and_one_letter_is_mended(table, browser):
    table.play("session", "place Ford")
    with screen(str(table.path)) as link:
        gm = Tapping(browser, link)
        page = gm.page
        gm.tap("World")
        page.wait_for_selector("#world-filter")
        gm.tap("Add", within="#tab")
        page.get_by_label("Place", exact=True).check()
        page.fill("#world-new [name=named]", "Salt Mine")
        page.fill("#world-new [name=words]", "deap")
        gm.tap("Add", within="#pane")
        page.fill(".subject-description textarea", "deep")
        page.reload()
        page.wait_for_selector(".is-written")
        gm.tap("Save changes")
        page.fill("#world-filter", "DEEP")
        page.wait_for_selector("#tab :text('Ford')", state="detached")
        assert "Salt Mine" in page.inner_text("#tab")
        assert not gm.errors
    assert "deep" in table.play("about Salt Mine")
    assert table.status["place"] == "Ford"


def test_the_card_says_beforehand_just_what_reveal_tells(table, tab):
    table.play("session", "secret npc Spy x2: cloaked", "about Spy1: limps")
    table.play("secret about Spy1: royal", "end", "about Spy1: rich")
    id = id_of(table, "Spy1")
    promised, _hidden = the_two_sides(card(tab, id))
    assert "Spy1 and Spy2" in promised
    tap_on(tab, id, "reveal")
    tab.reply("y")
    told = table.play("recap all full")
    for text in ("cloaked", "limps"):
        assert text in promised and text in told
    for text in ("royal", "rich"):
        assert text not in promised and text not in told


@pytest.mark.parametrize("line", ["npc Lair", "secret npc Lair", "secret describe Lair"])
def test_a_first_secret_is_not_taken_for_the_description(table, tab, line):
    table.play("session", line)
    id = id_of(table, "Lair")
    write_in(tab, id, "Add a secret", "damp")
    write_in(tab, id, "Add a description", "dark")
    assert re.search('aria-label="Description"[^>]*>dark<', card(tab, id))
    assert "damp" in the_two_sides(card(tab, id))[1]
    assert "dark" in listed(tab)[0]
    assert ("dark" in table.play("recap full")) is not line.startswith("secret")


@pytest.mark.parametrize(("before", "name"), [("note Rain.", "Thief"), ("end", "Spy")])
def test_the_name_that_reveal_promises_is_the_one_that_it_tells(table, tab, before, name):
    table.play("session", "secret npc Spy", before, "rename Spy Thief")
    id = id_of(table, "Thief")
    assert f"would tell them of {name}." in card(tab, id)
    tap_on(tab, id, "reveal")
    tab.reply("y")
    table.campaign.catch_up()
    assert table.campaign.known.characters[id].name == name
