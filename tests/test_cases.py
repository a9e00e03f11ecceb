"""Short games, written as a GM types them. Comments say what must hold:

#: catchaluk             the game or a ruleset (first line; Système 33 otherwise)
#? Itzili.hunger = -1    a value of `status --json`
#! LINE                  LINE is refused, and changes nothing
#! LINE => TEXT          and the refusal contains TEXT
#> LINE => TEXT          the answer to LINE contains TEXT
#< LINE => TEXT          LINE is accepted, and its answer lacks TEXT
#+ TEXT  /  #- TEXT      the players' recap has / lacks TEXT
#g TEXT                  the GM's recap has TEXT
"""

import json
from pathlib import Path

import pytest

from tests.support import FORMATS

CASES = sorted(Path(__file__).with_name("cases").rglob("*.txt"))


def look_up(status, path):
    keys = path.split(".")
    value = status["characters"] if keys[0] in status["characters"] else status
    for key in keys:
        value = value[int(key)] if isinstance(value, list) else value[key]
    return value


def check(table, mark, rest):
    line, _, wanted = rest.partition(" => ")
    if mark == "?":
        path, _, wanted = rest.partition(" = ")
        assert look_up(table.status, path) == json.loads(wanted)
    elif mark == "!":
        assert wanted in table.refuses(line)
    elif mark in "><":
        assert (wanted in table.play(line)) == (mark == ">")
    elif mark == "-":
        for form in FORMATS:
            assert rest not in table.recap(form) + table.recap(form, full=True)
    else:
        assert rest in table.recap(gm=mark == "g")


@pytest.mark.parametrize("case", CASES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_case(case, new_table, monkeypatch):
    monkeypatch.chdir(case.parent)
    lines = case.read_text(encoding="utf-8").splitlines()
    table = new_table(game=lines[0][2:].strip() if lines[0].startswith("#:") else "s33")
    for number, line in enumerate(lines, start=1):
        try:
            if line[:3] in {"#? ", "#! ", "#> ", "#< ", "#+ ", "#- ", "#g "}:
                table.reopen()  # so each check also shows that the state survives
                check(table, line[1], line[3:])
            else:
                table.play(line)
        except Exception as error:
            error.add_note(f"{case}:{number}: {line}")
            raise
    assert lines[-1].startswith("#"), "the case ends on lines that nothing checks"
