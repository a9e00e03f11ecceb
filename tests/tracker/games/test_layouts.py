"""A random table, written in each layout, reads back with the same chances and texts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tracker.games.layouts import LAYOUTS

WORDS = [
    "rain", "Grêle", "wolves,", "mud;", "a|b", '"old"', "l'eau", "3", "12-14", "#3", "50%", "&",
    "*star*", "<", "a_b", "back\\slash", "œuf", "(far)", "–", "two:", "狼",
]  # fmt: skip
texts = st.lists(st.sampled_from(WORDS), min_size=1, max_size=4).map(" ".join)


@st.composite
def tables(draw, may_be_blank):
    sides = draw(st.sampled_from([4, 6, 8, 10, 12, 20, 37, 100]))
    cuts = sorted(draw(st.sets(st.integers(1, sides - 1), min_size=1, max_size=12)))
    ends = list(zip([1, *(cut + 1 for cut in cuts)], [*cuts, sides], strict=True))
    rows = [(*span, draw(texts | st.just("") if may_be_blank else texts)) for span in ends[:-1]]
    return sides, [*rows, (*ends[-1], "Bandits")]


@pytest.mark.parametrize("layout", LAYOUTS)
@given(data=st.data())
def test_a_table_reads_back_as_it_was_written(new_table, saved, layout, data):
    table = new_table()
    sides, rows = data.draw(tables(may_be_blank=layout != "list"))
    table.play(saved(*LAYOUTS[layout](sides, rows)))
    read = table.campaign.state.tables["sky"]
    assert (read.dice, read.bonus) == ((sides,), 0)
    table.play(f"draw {sides} sky = {' '.join(map(str, range(1, sides + 1)))}")
    drawn = [event["text"] for event in table.log[-1]["events"] if event["type"] == "drawn"]
    assert drawn == [text for low, high, text in rows for _total in range(low, high + 1)]
