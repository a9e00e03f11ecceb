"""A sheet is a table only if it says what to roll, and then no part of it is lost."""

import pytest

from tests.support import plain
from tracker.door.dialogue import Dialogue
from tracker.language.parse import completions


def read(table):
    """Each table's dice, and its rows in the order of their totals."""
    return {
        name: (each.dice, sorted((row.lowest, row.highest, *row.cells) for row in each.rows))
        for name, each in table.campaign.state.tables.items()
    }


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Item,Price,Weight\nTent,8,10\nKnife,2,1\nCanoe,30,20"),
        ("a.csv", "Objet;Prix;Poids\nTente;8 po;10\nCouteau;2 po;0,5"),
        ("a.csv", "Weight,Item,Price\n10,Tent,8\n1,Knife,2"),
        ("a.csv", "Item,Price\nTent,8-10\nKnife,1-2\nCanoe,30"),
        ("a.csv", "Price,Item\n8,Tent\n2,Knife\n30,Canoe"),
        ("a.csv", "# my party\nAna,5\nBo,3"),
        ("a.csv", "Le groupe\nAna;5\nBo;3"),
        ("a.csv", "Name,Level\nAna,1\nBo,2\nCy,3"),
        ("a.csv", "Name,Str,Dex\nAna,1,2\nBo,2,1"),
        ("a.csv", "Name, Class\nAna, Fighter\nBo, Thief"),
        ("a.csv", "Name,Notes\nAna,\nBo,\nCy,hurt"),
        ("a.csv", "Weapon,Damage\nSword,1d8\nKnife,1d4"),
        ("a.txt", "Ana, 5\nBo, 3"),
        ("a.txt", "Item\tPrice\nTent\t8 gp\nKnife\t2 gp"),
        ("a.txt", "Item Price Weight\nTent 8 10\nLong knife 2 1"),
        ("a.md", "Item|Price|Weight\n-|-|-\nTent|8|10\nKnife|2|1"),
    ],
)
def test_a_sheet_with_no_die_is_refused_with_how_to_add_one(table, saved, name, text):
    assert "add a first column" in table.refuses(saved(name, text)).lower()


@pytest.mark.parametrize(
    ("name", "text", "texts"),
    [
        ("a.csv", "A rope, frayed\nA key\nMud, deep", ["A rope, frayed", "A key", "Mud, deep"]),
        ("a.txt", "A rope, frayed\nA key, rusty", ["A rope, frayed", "A key, rusty"]),
        ("a.csv", '"Rope,net"\n"Key,ring"', ["Rope,net", "Key,ring"]),
        ("a.csv", "Wolf,\nBear,", ["Wolf", "Bear"]),
        ("a.txt", "Room 1\nRoom 2\nRoom 3", ["Room 1", "Room 2", "Room 3"]),
        ("a.csv", "d2\nAna,5\nBo,3", ["Ana, 5", "Bo, 3"]),
        ("a.csv", "d2,Item,Price,Weight\n1,Tent,8,10\n2,Knife,2,1", ["Tent", "Knife"]),
        ("a.csv", "Find,Roll\nRope,1\nKey,2", ["Rope", "Key"]),
        ("a.csv", "Rope,1-3\nKey,4-6", ["Rope", "Key"]),
        ("a.csv", "d2,Item,,\n1,Tent,3,gp\n2,Knife,4,gp", ["Tent", "Knife"]),
        ("a.csv", "1,Tent,3,gp\n2,Knife,40,gp", ["Tent", "Knife"]),
        ("a.csv", "d6,Beast,,\n1-3,Ape,2,hungry\n4-6,Boar,5,asleep", ["Ape", "Boar"]),
    ],
)
def test_a_list_or_a_table_with_one_die_is_one_table(table, saved, name, text, texts):
    table.play(saved(name, text))
    assert [row[2] for row in read(table)["a"][1]] == texts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "d4,Find,,\n1,Rope,3,Salt\n2,Flint,4,Net"),
        ("a.csv", "d4,Find\n1,Rope,3,Salt\n2,Flint,4,Net"),
        ("a.csv", "1,Rope,3,Salt\n2,Flint,4,Net"),
        ("a.csv", "Jet;Objet;;Jet;Objet\n1;Rope;;3;Salt\n2;Flint;;4;Net"),
        ("a.csv", "d4,Find,,\n1,Rope,2,Flint\n3,Salt,4,Net"),
        ("a.csv", "d4,Find,,,,\n1,Rope,3,Salt,4,Net\n2,Flint,,,,"),
        ("a.md", "|d4|Find| | |\n|-|-|-|-|\n|1|Rope|3|Salt|\n|2|Flint|4|Net|"),
        ("a.md", "d4|Find\n-|-\n1|Rope\n2|Flint\n\n| | |\n|-|-|\n|3|Salt|\n|4|Net|"),
        ("a.md", "d4|Find\n-|-\n1|Rope\n2|Flint\n\nd4|Find\n-|-\n3|Salt\n4|Net"),
        ("a.txt", "d4\tFind\n1\tRope\t3\tSalt\n2\tFlint\t4\tNet"),
        ("a.txt", "d4 Find\n1 Rope 3 Salt\n2 Flint 4 Net"),
        ("a.txt", "d4 Find d4 Find\n1. Rope   3. Salt\n2. Flint   4. Net"),
    ],
)
def test_two_halves_are_one_table(table, saved, name, text):
    table.play(saved(name, text))
    rows = [(1, 1, "Rope"), (2, 2, "Flint"), (3, 3, "Salt"), (4, 4, "Net")]
    assert read(table) == {"a": ((4,), rows)}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Beast,Beach,Jungle\nApes,1-2,1-5\nBoars,,6-8\nCrabs,3-6,—"),
        ("a.csv", "Beasts\nBête;Beach (d6);Jungle (1d8)\nApes;1 à 2;1-5\nBoars;-;6-8\nCrabs;3-6"),
        ("a.csv", "Beach,Jungle,Beast\n1-2,1-5,Apes\n-,6-8,Boars\n3-6,-,Crabs"),
        ("a.md", "Beast|Beach|Jungle\n-|-|-\nApes|01–02|1–5\n**Boars**|—|6–8\nCrabs|3–6|—"),
        ("a.txt", "Beast Beach Jungle\nApes 1–2 1–5\nBoars — 6–8\nCrabs 3–6 —"),
    ],
)
def test_each_column_of_ranges_has_its_own_die(table, saved, name, text):
    table.play(saved(name, text))
    assert read(table) == {
        "a beach": ((6,), [(1, 2, "Apes"), (3, 6, "Crabs")]),
        "a jungle": ((8,), [(1, 5, "Apes"), (6, 8, "Boars")]),
    }


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Beast,Beach,Jungle\nApes,03-Jan,1\nBoars,4-6,2-6", "format that column as text"),
        ("Beast,Beach,Jungle\nApes,1-4,1\nBoars,4-6,2-6", "a die in the heading of each column"),
        ("Apes,1-3,1\nBoars,4-6,2-6", "a heading of its own"),
        ("Beast Beach Deep Jungle\nApes 1-3 1\nBoars 4-6 2-6", "a heading of its own"),
        ("d6,Find,,\n1,a,4,d\n2,b,05-Jun,e\n3,c,6,f", "row 3: expected a number or a range"),
        ("1. Rope 3. Salt\n2. Flint 4. Net", "two halves"),
    ],
)
def test_a_slip_in_a_column_or_a_half_is_refused(table, saved, text, said):
    assert said in table.refuses(saved("a.csv", text))


def test_a_row_that_no_column_gives_is_said_to_be_left_out(table, saved):
    text = "Beast,Beach,Jungle\nYetis,-,-\nApes,1-3,1\nBoars,4-6,2-6"
    assert "rows that have no range" in table.play(saved("a.csv", text))


@pytest.fixture
def beasts(table, saved):
    text = "Beast,Beach,Forêt noire\nApes,1-6,\nBoars,,1-8"
    table.play(saved("wild_beasts.csv", text), "rule survival off")
    return table


@pytest.mark.parametrize(
    "line",
    [
        "draw wild beasts forêt noire = 8",
        'draw "wild beasts" "Forêt noire"',
        "tire wild beasts foret",
        "draw 2 wild beasts noire +1",
        "draw noire",
    ],
)
def test_a_column_is_drawn_by_its_name(beasts, line):
    assert beasts.play(line).endswith("Boars\n")


@pytest.mark.parametrize(
    "line", ["draw wild beasts", "draw wild beasts = 2", "routine draw wild beasts 9h"]
)
def test_with_no_column_it_asks_which(beasts, line):
    dialogue = Dialogue(beasts.door)
    asked = dialogue.answer(line)
    offered = [each.label for each in asked.suggestions] or [
        each.label for each in dialogue.field_asked(asked).kind.options(beasts.campaign.voice)
    ]
    assert offered == ["Beach", "Forêt noire"]
    assert "Apes" in plain(dialogue.reply(asked, "Beach").shown) + beasts.play("travel 1d")


def test_columns_are_completed_and_an_unknown_one_is_refused(beasts):
    assert completions("draw wild beasts be", beasts.campaign.state) == (2, ["Beach"])
    assert "no column “swamp”" in beasts.refuses("draw wild beasts swamp")


def test_too_many_draws_in_a_heading_are_refused(table, tmp_path):
    file = tmp_path / "far.csv"
    file.write_text("d10,dice: 20[[#^far]]\n1-10,a\n", encoding="utf-8")
    assert "a fixed number of draws" in table.refuses(f'import "{file}"')
