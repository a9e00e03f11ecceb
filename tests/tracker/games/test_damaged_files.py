"""Fuzzing the readers: a damaged file is refused, or else imported and fit to play with."""

import copy
import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from tests.support import Table, veillee
from tests.tracker.games.layouts import LAYOUTS

ROWS = [(1, 2, "2d6+1 wolves"), (3, 3, ""), (4, 5, "!a storm, [[Sky]]"), (6, 6, "Grêle")]
NOTE = """---
tags: a
---
# Sky
| `dice: 1d10` | Summer | Winter |
|-|-|-|
| 1-9 | `dice: [[#^far]]` | <ul><li>a</li><li>b</li></ul> |
| 0 | [[1d6]] %%mine%% | [[Sky#x\\|y]] |

## Far
| d66 | What | d66 | What |
|-|-|-|-|
| 11-36 | @UUID[a.RollTable.b]{c} | 41-66 | [[/save con dc=15]] |
^far
"""
RULES = """[gauges.cold]
names = { en = "cold", fr = "froid" }
range = [-4, 2]
start = 1
every = "4h"
sleep = "8h"
verb = "warm"
supply = "wood"
penalises = ["physical"]
[routine]
warm = ["7h", "19h"]
[calendar]
today = "29 Frost 311"
months = [{ name = "Thaw", days = 30 }, { name = "Frost", days = 29 }]
weekdays = ["Oak", "Ash", "Elm"]
weekday = "Oak"
leap = { month = "Frost", every = 4, except = 100, unless = 400 }
seasons = [{ name = "Summer", from = "1 Thaw" }]
moons = [{ name = "Luna", cycle = 29.5, new = "1 Thaw 311" }]
"""
CALENDAR = {
    "static_data": {
        "year_data": {
            "first_day": 2, "overflow": True, "global_week": ["Oak", "Ash", "Elm"],
            "timespans": [
                {"name": "Thaw", "length": 30, "type": "month", "interval": 1, "offset": 0},
                {"name": "Feast", "length": 2, "type": "intercalary", "interval": 3, "offset": 1},
            ],
            "leap_days": [
                {"name": "Gift", "timespan": 0, "interval": "400,!100,+4", "offset": 0,
                 "intercalary": True, "day": 15, "not_numbered": True},
                {"timespan": 1, "interval": "2,5", "offset": 7, "cyclic_interval": True},
            ],
        },
        "moons": [{"name": "Luna", "cycle": "29.5", "shift": 3}],
        "seasons": {
            "data": [{"name": "Summer", "timespan": 0, "day": 3}],
            "global_settings": {"periodic_seasons": False},
        },
        "eras": [{"settings": {"ends_year": False}}],
        "settings": {"year_zero_exists": False},
        "clock": {"enabled": True, "hours": 24, "minutes": 60},
    },
    "dynamic_data": {"year": 311, "timespan": 0, "day": 16, "epoch": 9},
}  # fmt: skip
ROLL_TABLE = {
    "name": "Sky", "_id": "abc", "formula": "1d4", "replacement": False, "flags": {"core": {}},
    "results": [
        {"range": [1, 2], "type": 2, "text": "Far", "documentId": "abc"},
        {"range": [3, 4], "name": "Sky", "description": "&Reference[prone] [[/r 1d4 # x]]{y}",
         "documentUuid": "RollTable.abc"},
    ],
}  # fmt: skip
TEXTS = [
    *(write(6, ROWS) for name, write in LAYOUTS.items() if not name.startswith("Foundry")),
    ("a.md", NOTE), ("a.md", NOTE), ("a.toml", RULES), ("a.toml", RULES), ("a.toml", None),
]  # fmt: skip
PIECES = [
    *"\"',;|\t\n\r#^`[]{}<>&!%=-+.0 \\\x00\ufeff²٣", "%%", "[[", "]]", "```", "---", "d0", "d66",
    "0d6", "99d99999", "d%", "00", "-1", "1000000", "9" * 5_000, "1e-320", "inf", "nan", "true",
    "≤3", "12+", "dice: ", "@UUID[", "<![", "<li>", "Weight", "Min,Max", "[]", '""', "0h", "\n\n",
]  # fmt: skip
VALUES = [
    None, True, 0, 1, -1, 2, 29, 10**5, 10**6, 10**18, 0.5, 1e-320, 1e308, "", " ", "0", "3", "x",
    "1e999", "nan", "9" * 5_000, "!4", "+0", "d0", "Thaw", "intercalary", [], [1], [[]], {}, [{}],
]  # fmt: skip
AFTERWARDS = [
    "pc Ana phy 2 esp 2 pre 2", "draw", "draw 3 sky", "draw sky -3", "draw far = 41", "date",
    "routine draw sky 7h", "force wait 1 month", "force wait 1 week", "remind at 2 Thaw go",
    "date 1 Thaw", "status",
]  # fmt: skip


@pytest.fixture(scope="module")
def whole_ruleset():
    return veillee("ruleset", "survival").stdout


def survives(name, text):
    with tempfile.TemporaryDirectory() as folder, Table(Path(folder, "a.db")) as table:
        Path(folder, name).write_bytes(text.encode())
        before = table.status
        if not table.attempt(f"import {Path(folder, name)}"):
            assert table.status == before
            return
        for line in (*AFTERWARDS, f"import {Path(folder, name)}"):
            table.attempt(line)
        played = table.status, table.recap()
        table.reopen()
        assert (table.status, table.recap()) == played


@given(data=st.data())
def test_a_damaged_text(whole_ruleset, data):
    name, text = data.draw(st.sampled_from(TEXTS))
    text, chance = text or whole_ruleset, data.draw(st.randoms(use_true_random=True))
    for _edit in range(chance.choice([1, 1, 2, 3, 8])):
        at, copied = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        piece = chance.choice([chance.choice(PIECES), "", text[copied : copied + 30]])
        text = text[:at] + piece + text[at + chance.choice([0, 0, 1, 2, 10]) :]
    note(text)
    survives(name, text)


def places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        yield from places(value[key]) if isinstance(value[key], dict | list) else ()


@given(chance=st.randoms(use_true_random=True))
def test_a_damaged_export(chance):
    export = copy.deepcopy(chance.choice([CALENDAR, CALENDAR, ROLL_TABLE]))
    for _edit in range(chance.choice([1, 1, 2, 3])):
        holder, key = chance.choice(list(places(export)))
        holder[key] = copy.deepcopy(chance.choice(VALUES))
        if chance.random() < 0.1:
            del holder[key]
    note(json.dumps(export))
    survives("a.json", json.dumps(export))


@pytest.mark.parametrize("export", [CALENDAR, ROLL_TABLE])
def test_the_exports_are_sound_before_the_damage(table, saved, export):
    assert table.attempt(saved("a.json", json.dumps(export)))


@pytest.mark.parametrize(("name", "text"), [("a.md", NOTE), ("a.toml", RULES)], ids=["md", "toml"])
def test_the_texts_are_sound_before_the_damage(table, saved, name, text):
    assert table.attempt(saved(name, text))
