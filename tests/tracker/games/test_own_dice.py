"""A ruleset's dice: the exact odds are those of every throw, typed as real faces."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from tracker.engine.registry import no_dice
from tracker.features.odds.rules import odds_of
from tracker.features.rolls.rules import make_roll
from tracker.language.parse import parse


@pytest.mark.parametrize(
    ("dice", "line", "count", "sides", "chance"),
    [
        ('sides=20\ncount=1\ntraits="under"\nalways_fails=[2]', "", 1, 20, Fraction(2, 20)),
        ("sides=20\ncount=1\ntarget=12\nalways_succeeds=[1]", "", 1, 20, Fraction(13, 20)),
        ('sides=6\ncount=2\ndegrees=[{name="fine",margin=3}]', "vs 10", 2, 6, Fraction(21, 36)),
        ('sides=6\nscore="highest"\ntarget=4', "", 3, 6, Fraction(7, 8)),
        ('sides=4\nscore="successes"\nsuccess_from=4', "-1 vs 1", 2, 4, Fraction(7, 16)),
        ("sides=4\ntarget=3", "-9", 1, 4, Fraction(1, 2)),
    ],
)
def test_odds_agree_with_enumeration(new_table, tmp_path, dice, line, count, sides, chance):
    path = tmp_path / "game.toml"
    path.write_text(f'[traits]\nMight = "physical"\n[dice]\n{dice}', encoding="utf-8")
    state = new_table("pc Ana might 3", game=str(path)).campaign.state
    counted = Counter()
    for faces in product(range(1, sides + 1), repeat=count):
        typed = parse(f"roll ana might {line} = {' '.join(map(str, faces))}", state)
        [side] = next(make_roll(state, typed, no_dice)).sides
        counted[side.success, side.degree] += Fraction(1, sides**count)
    odds = odds_of(state, parse(f"odds ana might {line}", state).roll)
    assert (odds.verdicts, odds.success) == (counted, chance)
