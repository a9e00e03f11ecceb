"""Writing and editing a random table by taps."""

import json

import pytest

from tests.tracker.gm_screen.test_road import pane
from tracker.features.tables.describing import dice_text
from tracker.language.drafts.draft import Draft


def save(tab, rows, name="Loot", dice="", is_secret=False, is_new=True):
    """Send the form, and import its file. Return the refusal's words, if there is one."""
    rows = [{"totals": totals, "text": text} for totals, text in rows]
    form = {"name": name, "dice": dice, "rows": rows, "is_secret": is_secret, "is_new": is_new}
    answer = tab.client.post(f"{tab.base}table", data=json.dumps(form), headers={"X-Screen": "1"})
    if answer.status_code != 200:
        return answer.json["message"]
    said = tab.tap(answer.json["draft"])
    assert said["stored"], said["shown"]
    return ""


def only_table(table):
    table.campaign.catch_up()
    [written] = table.campaign.state.tables.values()
    return written


def rows_of(written):
    return [(row.lowest, row.highest, *row.cells) for row in written.rows]


@pytest.mark.parametrize("texts", [["Rope"], ["a | b", "*2* <b> & _c_ \\", "12", "# 3-4"]])
def test_rows_of_equal_chance_keep_their_words(table, tab, texts):
    assert not save(tab, [("", text) for text in [*texts, " "]], name="Butin: l'été #2")
    written = only_table(table)
    assert (written.name, written.dice) == ("Butin: l'été #2", (len(texts),))
    assert rows_of(written) == [(n, n, text) for n, text in enumerate(texts, 1)]


def test_a_table_is_edited_and_made_secret(table, tab):
    assert not save(tab, [("2-7", "Sun"), ("8-12", "")], dice="2d6")
    assert "Players see its draws" in pane(tab, "prep")
    assert 'data-pane="table_form?name=Loot"' in tab.get("pane/table", name="Loot").text
    assert 'value="2–7"' in tab.get("pane/table_form", name="Loot").text
    rows = [("2–7", "Sun"), ("8+", "Rain")]
    assert "already a table" in save(tab, rows, name="loot", dice="2d6")
    assert not save(tab, rows, dice="2d6", is_secret=True, is_new=False)
    written = only_table(table)
    assert dice_text(written) == "2d6"
    assert [row.cells for row in written.rows] == [("Sun",), ("Rain",)]
    assert "Only you see its draws" in pane(tab, "prep")


def test_a_form_that_would_be_misread_is_refused(tab):
    assert save(tab, [("", "")]) == "Write at least one result."
    assert "row 2" in save(tab, [("1", "Sun"), ("", "Rain")], dice="1d6")
    assert "can't hold" in save(tab, [("", "Sun %% and rain")])


def test_drawing_with_no_table_offers_to_write_one(tab):
    tab.tap(Draft("draw"))
    assert "data-new-table" in tab.card
