"""The search index and the views: what is in the file beside the log."""

import sqlite3
from contextlib import closing

import pytest

from store.views import VIEWS
from tests.support import veillee


def sql(table, *statements):
    with closing(sqlite3.connect(table.path)) as db, db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


@pytest.fixture
def indexed(table):
    table.play(
        "note O'Brien, le demi-elfe, a l'Œil d'Été", "note 古い寺院の門 ᎠᎡᎢ", 'note a " or * NEAR('
    )
    with table.campaign.writing():
        table.play(*["note filler"] * 70)
    assert table.campaign.cache.index.reach() == table.campaign.last.id
    return table


@pytest.mark.parametrize(
    ("wanted", "entry"),
    [("O'Brien", 3), ("obrien", 3), ("BRI", 3), ("demi-elfe", 3), ("oeil ete", 3), ("ŒIL", 3),
     ("寺院", 4), ("ᎠᎡ", 4), ('"', 5), ("or near", 5), ("*", 5), ("NEAR(", 5)],
)  # fmt: skip
def test_a_search_takes_any_text_whatever_its_case_and_accents(indexed, wanted, entry):
    assert [line.split()[0] for line in indexed.play(f"log {wanted}").splitlines()] == [f"#{entry}"]


@pytest.mark.parametrize(
    "harm",
    ["DROP TABLE search", "DROP TABLE search_reach", "DROP TABLE search_config",
     "DROP TABLE search_words", "DELETE FROM search_words",
     "UPDATE search_data SET block = x'ffffffffff' WHERE id > 10",
     "INSERT INTO search(search) VALUES ('delete-all')"],
)  # fmt: skip
def test_a_damaged_index_costs_no_line_and_rebuild_makes_it_again(indexed, harm):
    sql(indexed, harm)
    indexed.reopen()
    with indexed.campaign.writing():
        indexed.play(*["note more"] * 70)
    assert "#3" in veillee("log", indexed.path, "obrien").stdout
    veillee("rebuild", indexed.path)
    veillee("verify", indexed.path)
    assert sql(indexed, "SELECT count(*) FROM search WHERE search MATCH 'obrien OR more'") == [
        (71,)
    ]


def test_verify_finds_an_index_that_has_lost_a_word(indexed):
    [(document,)] = sql(indexed, "SELECT rowid FROM search('obrien')")
    sql(
        indexed, f"INSERT INTO search(search, rowid, terms) VALUES ('delete', {document}, 'obrien')"
    )
    assert "rebuild" in veillee("verify", indexed.path, code=1).stderr
    veillee("rebuild", indexed.path)
    assert "#3" in veillee("log", indexed.path, "obrien").stdout


def test_another_tool_can_count_every_table_and_view(indexed):
    names = sql(indexed, "SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")
    counts = {name: sql(indexed, f"SELECT count(*) FROM {name}")[0][0] for (name,) in names}
    assert counts["search"] == counts["revisions"] == counts["story_entries"]


def test_a_read_only_file_is_searched_to_its_last_line(indexed):
    indexed.play("note O'Brien again")
    indexed.path.chmod(0o444)
    before = indexed.path.read_bytes()
    assert len(veillee("log", indexed.path, "obrien").stdout.splitlines()) == 2
    assert indexed.path.read_bytes() == before


def test_why_lists_an_entry_whose_ticks_and_meals_cancel_out(table):
    assert "+2 → +2 (−3 +3)  travel 1d" in table.play("travel 12h", "travel 1d", "why itz hunger")


def test_the_views_hold_the_story_in_force(table):
    table.play("roll itz phy vs 1 = 5 1 1", "effort itz = 1 1 1", "hit itz 9", "undo", "wait 9h")
    table.play("insert 2 set yao morale -1", "rename itz Izzy", "fix 6 wait 8h")
    assert sql(table, "SELECT entry FROM story_entries") == [(n,) for n in (0, 1, 2, 7, 3, 4, 6, 8)]
    assert sql(table, "SELECT count(*) FROM story_events WHERE type = 'impact_taken'") == [(0,)]
    assert sql(table, "SELECT entry, name, faces, success, is_effort FROM story_rolls") == [
        (3, "Izzy", "[5,1,1]", 1, 0), (4, "Izzy", "[1,1,1]", 0, 1),
    ]  # fmt: skip
    yaotl = "SELECT time, gauge, value FROM story_gauges WHERE name = 'Yaotl' AND gauge != 'thirst'"
    assert sql(table, yaotl)[2:] == [
        ("08:00", "morale", 2), ("08:00", "morale", -1), ("16:00", "hunger", 1),
        ("16:00", "fatigue", 1),
    ]  # fmt: skip


def test_no_view_reads_all_events_again_for_each_entry(table):
    for view in VIEWS:
        plan = [row[3] for row in sql(table, f"EXPLAIN QUERY PLAN SELECT count(*) FROM {view}")]
        assert all("PRIMARY KEY" in step for step in plan if " events" in step), view
