"""Random play, as typed lines. Some are refused, as at a real table."""

import random
import string
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from hypothesis import strategies as st

from tests.laws.forms import AMENDING, COMMON, DICE, LOOKING, OWN, PLAYERS, ROLL, SHEETS, WORDS
from tests.support import Table

FILES = Path(__file__).with_name("files")
GAMES = ("s33", "catchaluk", "midjatt", "own")


def opening(game, imports=True):
    pc, npc = SHEETS[game]
    cast = [f"pc {name} {pc}" for name in PLAYERS]
    road = (
        [f"import {FILES}/tables.md", "routine draw weather 6h"]
        if game == "own" and imports
        else []
    )
    return [*cast, f"npc Wolf {npc}", "rule survival on", "rule penalties sum", *road]


def templates(game, kind="play"):
    block = {"play": OWN[game] * 2 + COMMON, "amending": AMENDING, "looking": LOOKING}[kind]
    return [template.strip() for template in block.splitlines() if template.strip()]


def filled(template, chance, game, tool_rolls=False):
    pc_sheet, npc_sheet = SHEETS[game]
    words = WORDS | {
        "dice": DICE[game] + ["?"] * 4 * tool_rolls,
        "pc_sheet": [pc_sheet],
        "npc_sheet": [npc_sheet],
        "lance": ["7", "11"] if game == "midjatt" else ["1", "3"],
        "roll": [ROLL[game]],
        "files": [str(FILES)],
    }
    if "{line}" in template:
        words["line"] = [filled(chance.choice(templates(game)), chance, game, tool_rolls)]
    parts = string.Formatter().parse(template)
    return "".join(text + (chance.choice(words[key]) if key else "") for text, key, *_ in parts)


def _from_seed(seed, game, tool_rolls, kinds=("play",)):
    chance = random.Random(seed)
    return filled(chance.choice(templates(game, chance.choice(kinds))), chance, game, tool_rolls)


def line(game, tool_rolls=False):
    return st.builds(_from_seed, st.integers(0, 2**64), st.just(game), st.just(tool_rolls))


def with_history(game):
    """Play, mixed with looks, undo and corrections."""
    return play(game, kinds=("play",) * 6 + ("amending",) * 3 + ("looking",))


def play(game, tool_rolls=True, kinds=("play",)):
    """Each line is seeded by its place too, as Hypothesis likes to repeat a value."""
    seeds = st.lists(st.integers(0, 2**64), min_size=15, max_size=45)
    return seeds.map(
        lambda drawn: [_from_seed(s * 64 + n, game, tool_rolls, kinds) for n, s in enumerate(drawn)]
    )


@contextmanager
def played(game, lines=(), imports=True):
    """Made at one real time, so that all campaigns have one seed."""
    system = str(FILES / "own.toml") if game == "own" else game
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch("tracker.engine.play.real_time", return_value="2026-01-01T00:00:00Z"),
        Table(Path(folder, "c.db"), system) as table,
    ):
        table.game = game
        with table.campaign.writing():
            table.play(*opening(game, imports))
            for typed in lines:
                table.attempt(typed)
        yield table
