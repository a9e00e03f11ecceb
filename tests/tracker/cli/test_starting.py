"""A command loads only what it needs, and says the same as if it had loaded everything."""

import json
import subprocess
import sys

import pytest

from tests.laws.drafts import SETTING
from tests.laws.lines import FILES, GAMES, opening
from tests.support import veillee

# What a view may need of the features, whichever files they came from.
TABLES = """
from tracker import features, keywords, voice
from tracker.engine.secrecy.sight import VEILS
from tracker.features.game import GAMES
from tracker.features.sheets.fields import FIELDS
from tracker.views.panels import CHARACTER_PANELS, STORY_PANELS

def contents():
    every = (*STORY_PANELS, *CHARACTER_PANELS)
    shown = [panel.name for panel in every if panel.place or panel.beside]
    tables = (shown, VEILS, GAMES, FIELDS, keywords.SPELLINGS, voice._TERMS)
    return [sorted(map(str, table)) for table in tables]
"""


def printed_by(program):
    return subprocess.check_output([sys.executable, "-c", program], text=True, encoding="utf-8")


def loaded_by(*words):
    program = f"""
import atexit, sys
from tracker.cli import main
atexit.register(lambda: print(*sys.modules))
sys.argv = ["veillee", *{list(map(str, words))}]
main()
"""
    return printed_by(program).splitlines()[-1].split()


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_load_no_event(option):
    loaded = loaded_by(option)
    assert "tracker.cli.group" in loaded
    assert "events" not in loaded


def test_status_loads_no_grammar_and_no_answer(table):
    loaded = loaded_by("status", table.path)
    assert "tracker.features.wounds.panels" in loaded
    parts = (".grammar", ".wording", ".telling", ".drafts")
    assert [
        name for name in loaded if name.startswith("tracker.features") and name.endswith(parts)
    ] == []


def test_status_has_all_that_a_view_may_need():
    program = f"""{TABLES}
import json
features.load_for_status()
for_status = contents()
features.load()
print(json.dumps([for_status, contents()]))
"""
    for_status, in_all = json.loads(printed_by(program))
    assert all(for_status)
    assert for_status == in_all


@pytest.mark.parametrize("game", GAMES)
def test_status_is_the_same_in_a_new_process(new_table, game):
    table = new_table(*opening(game), game=str(FILES / "own.toml") if game == "own" else game)
    for line in (*SETTING[game], "lang fr"):
        table.attempt(line)  # a game may lack one of those commands
    with_everything = veillee("play", table.path, typed="status").stdout
    assert veillee("status", table.path, fresh=True).stdout == with_everything
