"""What is typed in a card's blanks arrives whole, and Fix opens an entry with all its values."""

import attrs
import pytest

from events.dice import DiceThrown
from events.rolls import Rolled
from tests.laws.drafts import NAMES, TEXTS
from tests.laws.lines import FILES
from tests.search import some_of
from tests.tracker.gm_screen.tab import Tab, blanks_in, options_in
from tracker.gm_screen.desks import Desks
from tracker.i18n import LANGUAGES
from tracker.language.drafts.draft import Draft


def latest(table):
    table.campaign.catch_up()
    story = table.campaign.story
    return story.entry_at(story.length)


def texts_in(value):
    """Every text in a request, however deep."""
    if attrs.has(type(value)):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, tuple | list):
        return [text for part in value for text in texts_in(part)]
    return [value] if isinstance(value, str) else []


# A button, the blank that is tried, and the others that its card needs.
NAMED = [
    (Draft("npc"), "name", {}),
    (Draft("follower"), "name", {}),
    (Draft("place"), "name", {}),
    (Draft("quest"), "name", {"text": "find it"}),
    (Draft("clock"), "name", {"size": "4"}),
    (Draft("route"), "origin", {"to": "Ford", "time": "2h"}),
    (Draft.of("rename", who="Yaotl"), "name", {}),
    (Draft.of("group", who="Yaotl"), "name", {}),
    (Draft.of("give", who="Itzili"), "thing", {}),
    (Draft.of("condition", who="Itzili"), "name", {"modifier": "-1", "length": "8h"}),
]
WORDED = [
    (Draft("note"), "text", {}),
    (Draft("scene"), "title", {}),
    (Draft("npc"), "caption", {"name": "Wolf"}),
    (Draft("follower"), "caption", {"name": "Mule"}),
    (Draft("place"), "text", {"name": "Ford"}),
    (Draft("quest"), "text", {"name": "Salt"}),
    (Draft("remind"), "text", {"when": "2h"}),
    (Draft.of("hit", who="Itzili"), "cause", {"amount": "1"}),
    (Draft.of("wound", who="Itzili", severity="light"), "text", {}),
    (Draft.of("roll", who="Itzili", traits="Physique"), "caption", {"target": "2"}),
]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("draft", "blank", "others", "texts"),
    [*((*each, NAMES) for each in NAMED), *((*each, (*TEXTS, "aged 12")) for each in WORDED)],
    ids=lambda value: value.command if isinstance(value, Draft) else "",
)
def test_what_is_typed_in_a_blank_arrives_whole(table, tab, language, draft, blank, others, texts):
    tab.send("session")
    tab.send(f"lang {language}")
    for text in some_of(texts, one_in=5):
        tab.tap(draft, wants_its_card=True)
        said = tab.play(**others, **{blank: text})
        assert len(said["stored"]) == 1, (text, said["shown"], tab.question)
        assert text in texts_in(latest(table).request), said["stored"]
        tab.send("undo")


def test_several_things_are_given_or_stocked_at_once(table, tab):
    tab.tap(Draft.of("give", who="Itzili"))
    tab.play(thing="rope, 10 m", more=["torches", "3", "", ""])
    table.reopen()
    assert table.sheet("Itzili")["items"] == {"rope, 10 m": 1, "torches": 3}
    tab.tap(Draft("stock"), wants_its_card=True)
    tab.play(**{"supply-rations": "+6", "others": ["lamp oil", "+2", "", ""]})
    assert latest(table).text == 'stock rations +6 "lamp oil" +2'


@pytest.mark.parametrize("pair", [["", "3"], ["torches", "3 from Yaotl"]])
def test_a_number_with_no_name_or_with_more_words_is_a_mistake(table, tab, pair):
    tab.tap(Draft.of("give", who="Itzili"))
    said = tab.play(thing="rope", more=pair)
    assert said["stored"] == [] and "more" in tab.question["mistakes"]


def test_a_cue_is_given_its_line_by_taps(table, tab):
    tab.tap(Draft("prep"))
    tab.play(name="3: fin")
    tab.tap(Draft("note"), left=tab.question)
    tab.play(text="It falls.")
    assert latest(table).text == 'prep "3: fin": note It falls.'


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_time_that_a_reminders_card_offers_is_understood(new_table, language):
    table = new_table(game=str(FILES / "own.toml"), lang=language)
    with Desks(table.path) as desks:
        tab = Tab(table, desks)
        times = options_in(tab.tap(Draft("remind"))["asking"], "when")
        for time in times:
            tab.tap(Draft("remind"))
            tab.choose("when", time)
            tab.play(text="2 wolves")
    table.reopen()
    assert times and [each["text"] for each in table.status["reminders"]] == ["2 wolves"] * len(
        times
    )


# An entry, a blank of its card, a new value, and the line that it then becomes.
FIXES = [
    (
        "roll Itzili Physique+Lance vs 2 = 5 5 1 2 3: the ford",
        {"target": "3"},
        "roll Itzili Physique+Lance vs 3 = 5 5 1 2 3: the ford",
    ),
    (
        "roll Itzili Physique vs 2 dilemme «a boot» = 5 5 1 1: swim",
        {"target": "1"},
        "roll Itzili Physique vs 1 dilemme «a boot» = 5 5 1 1: swim",
    ),
    ("wound Itzili light: a bite", {"count": "2"}, "wound Itzili light x2: a bite"),
    (
        "condition Yaotl venom -1 for 8h: a snake",
        {"modifier": "-2"},
        "condition Yaotl venom -2 for 8h: a snake",
    ),
    (
        "npc Ogre Physique 4 Esprit 1 Présence 1 Massue 2: huge",
        {"trait-Esprit": "2"},
        "npc Ogre Physique 4 Esprit 2 Présence 1 Massue 2: huge",
    ),
    ("note The guide lies.", {"text": "He says: undo"}, "note He says: undo"),
    ("clock Siege 4: the walls", {"size": "6"}, "clock Siege 6: the walls"),
    ("dice 2d6 = 3 4: the loot", {"dice": "2d6+1"}, "dice 2d6+1 = 3 4: the loot"),
]
NEVER_SECRET = [
    ("hit Itzili 2: a rock", {"amount": "3"}, "hit Itzili 3: a rock"),
    ("give Itzili 2 arrows: found", {"count": "5"}, "give Itzili 5 arrows: found"),
    ("wait 2h: rain", {"span": "3h"}, "wait 3h: rain"),
    ("travel 1d: north", {"span": "2d"}, "travel 2d: north"),
]


def kept_secret(fixes):
    return [(f"secret {old}", typed, f"secret {new}") for old, typed, new in fixes]


def fixed(table, tab, **typed):
    """The entry that the latest one becomes, once those blanks of its card are changed."""
    tab.look()
    tab.tap(Draft.of("fix", entry=latest(table).number))
    assert set(typed) <= set(blanks_in(tab.card))
    said = tab.play(**typed)
    if tab.question and tab.question["kind"] == "yes_or_no":
        said = tab.reply("yes")
    assert said["is_written"], said["shown"]
    return latest(table)


@pytest.mark.parametrize(("old", "typed", "new"), [*FIXES, *NEVER_SECRET, *kept_secret(FIXES)])
def test_a_fix_changes_one_value_and_keeps_all_the_others(table, tab, old, typed, new):
    table.play(new)
    expected = latest(table).request
    table.play("undo", old)
    was_secret = latest(table).secret
    assert was_secret or not old.startswith("secret")
    entry = fixed(table, tab, **typed)
    assert attrs.evolve(entry.request, entry=expected.entry) == expected
    assert entry.secret == was_secret


@pytest.mark.parametrize(
    ("line", "typed"),
    [
        ("roll Itzili Physique+Lance vs 2: the ford", {"target": "3"}),
        ("roll all Physique vs 2 = 5 5 1 / ?: the ford", {"target": "3"}),
        ("secret roll Itzili Physique+Lance vs 2: the ford", {"target": "3"}),
        ("dice 8d20: the ford", {"dice": "8d20+1"}),
    ],
)
def test_a_fix_keeps_the_dice_that_the_tool_rolled(table, tab, line, typed):
    def faces(entry):
        rolls = [event for event in entry.events if isinstance(event, Rolled | DiceThrown)]
        return [throw.faces for roll in rolls for throw in roll.throws]

    table.play(line)
    before = latest(table)
    after = fixed(table, tab, **typed)
    assert faces(before) and faces(after) == faces(before)
    assert (after.request.caption, after.secret) == ("the ford", before.secret)
