"""Real faults, on the installed command."""

import random
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from store.schema import LOG_TABLES
from tests.search import usually
from tests.support import (
    ENGLISH,
    Table,
    linux_only,
    no_room_beyond,
    posix_only,
    running,
    stored_status,
    veillee,
)
from tracker.engine.campaign import upkeep


class Prompt(subprocess.Popen):
    """`veillee play`, held open on pipes."""

    def __init__(self, path):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        # On Windows, killing the launcher would leave the program itself running.
        super().__init__(
            [sys.executable, "-m", "tracker", "play", path], encoding="utf-8", env=ENGLISH, **pipes
        )

    def send(self, *lines):
        self.stdin.write("".join(f"{line}\n" for line in lines))
        self.stdin.flush()

    def ask(self, line):
        """All that is said about a line. A word that is no command marks where that ends."""
        self.send(line, "zzz")
        said = ""
        while "zzz" not in (next_line := self.stdout.readline()):
            assert next_line, said
            said += next_line
        self.stdout.readline()
        return said


@pytest.fixture
def path(table):
    table.close()
    return table.path


@pytest.mark.parametrize("seed", range(usually(1, otherwise=4)))
def test_kill_9_loses_no_answered_line_and_leaves_none_half_applied(path, seed):
    """Many kills for each seed. Every line gives two characters 1 PE, so a half would show."""
    chance, stored = random.Random(seed), 0
    for _ in range(usually(10, otherwise=25)):
        with running("play", path) as prompt:
            prompt.stdin.write("xp all 1\n" * 400)
            prompt.stdin.flush()
            said = prompt.stdout.readline()
            time.sleep(chance.uniform(0, 0.05))
            prompt.kill()
            answered = (said + prompt.stdout.read()).count("#")
        with Table(path) as table:
            xp = table.sheet("Itzili")["xp"]
            assert xp == table.sheet("Yaotl")["xp"] == table.campaign.story.length - 2
            assert 1 <= answered <= xp - stored <= answered + 1
            upkeep.verify(table.campaign)
        stored = xp


def test_two_prompts_both_get_through(path):
    with Prompt(path) as first, Prompt(path) as second:
        for prompt in (first, second):
            prompt.ask("rule")
        for prompt in (first, second):
            prompt.send(*["xp all 1"] * 100)
        for prompt in (first, second):
            assert "locked" not in prompt.communicate()[0]
    assert stored_status(path)["characters"]["Itzili"]["xp"] == 200
    veillee("verify", path)


def test_two_prompts_see_each_others_lines_and_share_one_effort(path):
    with Prompt(path) as first, Prompt(path) as second:
        second.ask("rule")
        first.ask("roll itz phy vs 1 = 1 1 1")
        assert "From another prompt: #3 roll itz" in second.ask("effort itz = 5 1 1")
        assert "already made an Effort" in first.ask("effort itz = 5 5 5")

        second.ask("hit yao 3")
        refused = first.ask("undo")
        assert "nothing was changed" in refused and "#5 hit yao 3" in refused
        assert stored_status(path)["characters"]["Yaotl"]["vigueur"] == 7
        assert "Undone: #5 hit yao 3" in first.ask("undo")


@linux_only
def test_a_full_disk_refuses_the_line_and_the_prompt_goes_on(path):
    import resource

    before = stored_status(path)
    with Prompt(path) as prompt:
        prompt.ask("rule")
        resource.prlimit(prompt.pid, resource.RLIMIT_FSIZE, (path.stat().st_size, -1))
        assert "disk is full" in prompt.ask("hit itz 1 " + "x" * 9000)
        assert stored_status(path) == before
        resource.prlimit(prompt.pid, resource.RLIMIT_FSIZE, (-1, -1))
        assert prompt.ask("hit itz 1").startswith("#3 Itzili: Vigueur 11 → 10")
    veillee("verify", path)


@posix_only
def test_a_full_disk_leaves_no_half_copy(path):
    for words in (("backup", path), ("fork", path), ("salvage", path), ("new",)):
        done = veillee(*words, path.with_name("copy.db"), code=1, preexec_fn=no_room_beyond(8192))
        assert "disk is full" in done.stderr
        assert list(path.parent.iterdir()) == [path]


def test_a_read_only_campaign_can_be_looked_at_and_exported(path):
    path.chmod(0o444)
    before = path.read_bytes()
    done = veillee("play", path, typed="hit itz 1\nstatus", code=1)
    assert "read-only" in done.stderr and "11/11" in done.stdout
    for command in ("status", "log", "recap", "replay"):
        assert "Itzili" in veillee(command, path).stdout
    veillee("backup", path, path.with_name("copy.db"))
    veillee("play", path.with_name("copy.db"), typed="hit itz 1")
    assert path.read_bytes() == before


def test_a_file_locked_by_another_program(path):
    with Prompt(path) as prompt, closing(sqlite3.connect(path, isolation_level=None)) as other:
        prompt.ask("rule")
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in prompt.ask("hit itz 1")
        other.execute("ROLLBACK")
        assert prompt.ask("hit itz 1").startswith("#3 Itzili: Vigueur 11 → 10")


@pytest.mark.parametrize("replace", [pytest.param(shutil.move, marks=posix_only), shutil.copyfile])
def test_a_file_replaced_while_open(path, replace):
    other = shutil.copy(path, path.with_name("other.db"))
    veillee("play", other, typed="hit yao 5")
    content = other.read_bytes()
    with Prompt(path) as prompt:
        prompt.ask("hit itz 1")
        replace(other, path)
        prompt.send("hit itz 1", "quit", "hit itz 1")
        assert prompt.communicate()[0].count("moved or replaced") == 1
    assert path.read_bytes() == content


def test_a_copy_taken_while_the_prompt_is_open_holds_every_answered_line(path):
    with Prompt(path) as prompt:
        for _ in range(5):
            prompt.ask("hit itz 1")
        copy = shutil.copy(path, path.with_name("stick.db"))
    assert stored_status(copy)["characters"]["Itzili"]["vigueur"] == 6


@pytest.mark.parametrize("name", LOG_TABLES)
@pytest.mark.parametrize(
    "sql",
    ["UPDATE {0} SET entry = 9", "DELETE FROM {0}", "INSERT OR REPLACE INTO {0} SELECT * FROM {0}"],
)
def test_no_sqlite_client_can_change_the_log(path, name, sql):
    with (
        closing(sqlite3.connect(path)) as db,
        pytest.raises(sqlite3.IntegrityError, match="append-only"),
    ):
        db.execute(sql.format(name))


def cut(length):
    return lambda path: path.write_bytes(path.read_bytes()[:length])


def in_sqlite(script, anew=False):
    def spoil(path):
        if anew:
            path.unlink()
        with closing(sqlite3.connect(path)) as db:
            db.executescript(script)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (cut(0), "not a Veillée campaign"),
        (cut(100), "damaged or cut short"),
        (cut(-4096), "damaged or cut short"),
        (cut(-1), "damaged or cut short"),
        (lambda path: path.write_text("pc Itzili"), "not a Veillée campaign"),
        (in_sqlite("PRAGMA journal_mode = WAL; CREATE TABLE events (type)", True), "not a Veillée"),
        (in_sqlite("PRAGMA user_version = 99"), "newer Veillée"),
    ],
)
def test_a_file_that_is_not_ours_to_open_is_refused_and_left_untouched(path, spoil, why):
    spoil(path)
    before = path.read_bytes()
    for command in ("play", "status", "rebuild"):
        assert why in veillee(command, path, typed="note x", code=1).stderr
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
