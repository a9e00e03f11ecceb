"""Where a line stops short, its grammar says what it expects."""

import pytest

from tracker.language.parse import parse
from tracker.refusal import Incomplete


@pytest.mark.parametrize(
    ("line", "kind", "choices"),
    [
        ("hit", "name", ("Itzili", "Yaotl")),
        ("hit itz", "number", ()),
        ("roll itz", "trait", ("Physique", "Esprit", "Présence")),
        ("roll itz phy vs 2 =", "faces", ()),
        ("wound itz", "keyword", ("light", "serious")),
        ("wait", "time", ()),
        ("wait until", "hour", ()),
        ("pc", "new_name", ()),
        ("drop", "entry", ()),
        ("note", "text", ()),
    ],
)
def test_a_line_that_stops_short_says_what_comes_next(table, line, kind, choices):
    with pytest.raises(Incomplete) as stopped:
        parse(line, table.campaign.state)
    assert stopped.value.expected.kind == kind
    assert set(choices) <= set(stopped.value.expected.choices)
