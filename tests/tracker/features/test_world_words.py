"""Short names in `about`, `describe`, and `reword`."""

import pytest


@pytest.mark.parametrize(
    ("lines", "note", "is_found"),
    [
        (['npc "Captain Orsolya"'], "Orsolya lends a boat", True),
        (['npc "Captain Orsolya"'], "they pay orsolya’s debt", True),
        (['npc "Mère Agathe"'], "Ils parlent à Agathe, puis d’Agathe", True),
        (['npc "Orsolya Venn"'], "they follow orsolya", True),
        (['npc "Tom Barrel"'], "They see Tom", True),
        (['npc "Jean de Valmont"'], "Valmont arrive", True),
        (['describe "Port Vashti"'], "A ship from Vashti", True),
        (['npc "Captain Orsolya"', 'describe "Tower of Orsolya"'], "Orsolya waves", True),
        (['npc "Captain Orsolya"', "quest Orsolya: save her"], "Orsolya waves", True),
        (['npc "Captain Orsolya"'], "Captain Brandt waves", False),
        (['npc "Capitaine Orsolya"'], "Capitaine, à bord !", False),
        (['npc "Tom Barrel"'], "They open one barrel", False),
        (['npc "Harbourmaster Quill"'], "The Harbourmaster of Tyr waves", False),
        (['npc "Jean le Hardi"'], "Hardi, les gars", False),
        (['npc "Captain Orsolya"', 'npc "Orsolya Venn"'], "Orsolya waves", False),
        (['npc "Anna Venn"', 'npc "Piet Venn"', "dismiss Piet"], "Venn waves", False),
        (['npc "Jean de Valmont"', "describe «Valmont»"], "Valmont brûle", False),
        (["npc Orsolya", 'npc "Captain Orsolya"'], "Captain Orsolya waves", False),
        (['describe "White Temple"'], "White smoke rises from Temple Street", False),
        (['describe "Temple of Zhar"'], "Zhar is angry", False),
    ],
)
def test_a_short_name_counts_only_where_it_is_sure(table, lines, note, is_found):
    table.play("session", *lines, f"note {note}")
    name = lines[0].split(" ", 1)[1]
    assert (note in table.play(f"about {name}")) is is_found


def test_describing_a_place_leaves_the_party_on_its_road(table):
    table.play("session", "route Ford to Oasis 2d", "place Ford", "travel 3h")
    before = table.status["road"]
    table.play("describe Oasis: palms", "décris Ruines: au nord")
    assert table.status["road"] == before
    assert "Places: Ruines, Oasis, Ford" in table.play("about")


def test_describing_a_person_makes_no_place(table):
    table.play("npc Miller")
    assert "Miller is a person" in table.refuses("describe mill: floury")


@pytest.mark.parametrize(
    "line",
    [
        "npc Troll x2 pool 3 vigueur 2d6: gren",
        "place Ford: gren",
        "quest Salt: gren",
        "note gren",
        "dice 3d20: gren",
    ],
)
def test_reword_changes_nothing_but_the_words(table, line):
    table.play("session", line)
    entry = table.campaign.story.tip.entry
    table.play("wait 1h")
    status, recap = table.status, table.play("recap full")
    table.play(f"reword {entry}: green")
    assert table.status == status
    assert table.play("recap full") == recap.replace("gren", "green").replace("Gren", "Green")
    assert "green" in table.campaign.entry(entry).text


def test_reword_keeps_a_mark_of_secrecy_from_the_players(table):
    table.play("session", "npc Miller: floury")
    entry = table.campaign.story.tip.entry
    assert "hides nothing" in table.refuses(f"reword {entry}: floury (secret) a spy")


def test_reword_refuses_an_entry_with_no_words(table):
    table.play("wait 1h")
    assert "no words" in table.refuses(f"reword {table.campaign.story.tip.entry}: long")
    assert "no words" in table.refuses("reword 0: long")
