"""A secret serious wound in Catchaluk changes the result, and not the dice pad."""

import re
from collections import Counter
from itertools import product

import pytest

from events.dice import Modifier
from tests.phones import Phone
from tracker.features.game import Faces
from tracker.games.catchaluk.dice import GAME

NENETL = "pc Nenetl corps 3 hab 2 per 2 int 2 con 2 soc 2"


def pads(table):
    page = Phone(table, "Nenetl").page
    return re.sub(r'(data-stamp="|id="request-)\w+', "", page[page.index("<main") :])


@pytest.mark.parametrize("known", [(), ("wound nen serious",)])
def test_the_page_is_that_of_a_player_with_no_such_wound(new_table, known):
    opening, asking = (NENETL, "session One", *known), "ask nen corps vs 12"
    table = new_table(*opening, "secret wound nen serious", asking, game="catchaluk")
    twin = new_table(*opening, asking, game="catchaluk")
    assert 'data-face="8"' in pads(table)
    assert pads(table).partition("</main>")[0] == pads(twin).partition("</main>")[0]


def test_the_faces_stay_as_tapped_and_the_gm_is_told(new_table):
    lines = NENETL, "session One", "secret wound nen serious", "ask nen corps vs 12"
    table = new_table(*lines, game="catchaluk")
    phone = Phone(table, "Nenetl")
    assert phone.tap("roll", faces=[2, 6, 7])[0] == 200
    assert "2 6 7 → 13 − 4 = 9" in phone.page
    assert "d4" not in re.sub("[0-9a-f]{12,}", "", phone.page)  # a digest may hold it by chance
    table.reopen()
    assert table.status["last_roll"]["score"] == 9
    assert "may notice the −4" in table.play("undo", "roll nen corps vs 12 = 2 6 7")
    assert "may notice" not in table.play("roll nen corps vs 12 = 2 6 3")


def test_a_d8_in_place_of_a_secret_d4_has_its_odds():
    wounds = [Modifier("d4", 1), Modifier("d4", 1, secret=True)]
    pool = GAME.pool(1, [Modifier("trait", 3, "Corps")], wounds)

    def results(dice):
        throws = product(*(range(1, sides + 1) for sides in dice))
        return Counter(GAME.read(pool, Faces(faces)).result for faces in throws)

    assert results((8, 8, 4)) == results((8, 4, 4)) + results((8, 4, 4))
