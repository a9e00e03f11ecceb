"""Backups, forks and migrations never cost the GM a file, nor pass damage off as sound."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from unittest import mock

import pytest
from sqlite_utils import Migrations

from store import schema
from tests.store.damage import change, tamper
from tests.support import ENGLISH, ROOT, Table, plain, posix_only, stored_status, veillee
from tracker.door.door import Door, tool_dice


def sessions(table, count):
    return [table.play("session", "hit itz 1", "end") for _ in range(count)]


def numbers(folder):
    return sorted(int(path.name.split(".")[2]) for path in folder.glob("*.db.[0-9]*.bak"))


def test_backup_never_overwrites(table, tmp_path):
    veillee("backup", table.path, tmp_path / "safe.db")
    veillee("verify", tmp_path / "safe.db")
    table.play("hit itz 1")
    assert "already exists" in veillee("backup", table.path, tmp_path / "safe.db", code=1).stderr
    assert stored_status(tmp_path / "safe.db")["characters"]["Itzili"]["vigueur"] == 11


def test_end_keeps_the_last_five_backups(table, tmp_path):
    sessions(table, 7)
    assert numbers(tmp_path) == [3, 4, 5, 6, 7]
    assert stored_status(tmp_path / "0.db.7.bak") == table.status


def test_only_an_unchanged_copy_of_our_own_making_is_deleted(table, tmp_path):
    sessions(table, 3)
    veillee("backup", table.path, tmp_path / "0.db.20261231.bak")
    veillee("backup", table.path, tmp_path / "0.db.4.bak")
    shutil.copy(tmp_path / "0.db.3.bak", tmp_path / "0.db.5.bak")
    veillee("play", tmp_path / "0.db.2.bak", typed="note the GM played on here")
    sessions(table, 7)
    assert numbers(tmp_path) == [2, 4, 5, 8, 9, 10, 11, 12, 20261231]


def test_going_back_to_an_old_copy_costs_none_of_the_later_ones(table, tmp_path):
    sessions(table, 3)
    table.close()
    shutil.copy(tmp_path / "0.db.1.bak", table.path)
    table.reopen()
    sessions(table, 6)
    assert numbers(tmp_path) == [1, 2, 3, 5, 6, 7, 8, 9]


def test_a_damaged_campaign_is_told_at_end_and_rotates_nothing(long, tmp_path):
    sessions(long, 5)
    long.close()
    change(long.path, b'"text":"needle"', b'"text":"noodle"')
    long.reopen()
    for said in sessions(long, 6):
        assert "Backup:" not in said and "damaged from entry #7" in said
        assert re.search(r"last good copy is \S*0\.db\.5\.bak", said)
    assert numbers(tmp_path) == [1, 2, 3, 4, 5]
    for hint in re.findall("`veillee (.*?)`", said):
        *_, made = words = shlex.split(hint, posix=os.name == "posix")
        veillee(*words)
        veillee("verify", made)


def test_the_last_good_copy_is_one_that_is_good(long, tmp_path):
    sessions(long, 2)
    long.close()
    for path in (long.path, tmp_path / "0.db.2.bak"):
        change(path, b'"text":"needle"', b'"text":"noodle"')
    assert "0.db.1.bak" in veillee("verify", long.path, code=1).stderr


@pytest.mark.parametrize("command", ["fork", "backup"])
def test_damage_is_not_copied(long, tmp_path, command):
    long.close()
    change(long.path, b'"text":"needle"', b'"text":"noodle"')
    said = veillee(command, long.path, tmp_path / "copy.db", code=1).stderr
    assert "damaged from entry #7" in said and "veillee salvage" in said
    assert list(tmp_path.iterdir()) == [long.path]


@posix_only
@pytest.mark.parametrize("command", ["fork", "backup", "salvage"])
def test_a_copy_is_as_private_as_the_campaign(table, tmp_path, command):
    table.path.chmod(0o600)
    veillee(command, table.path, tmp_path / "copy.db")
    assert (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600


def test_a_kill_during_end_leaves_no_part_of_a_copy_under_a_real_name(table, tmp_path):
    dying = "import os, store.audit, tracker.cli as cli\n"
    dying += "store.audit.damage_in = lambda *_: os._exit(9)\ncli.main()"
    words = [sys.executable, "-c", dying, "play", table.path]
    assert subprocess.run(words, input=b"end", env=ENGLISH, capture_output=True).returncode == 9
    [draft] = set(tmp_path.iterdir()) - {table.path}
    assert draft.suffix == ".partial"

    os.utime(draft, (time.time() - 7200,) * 2)
    sessions(table, 1)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["0.db", "0.db.1.bak"]


def test_a_backup_that_cant_be_deleted_yet_goes_later(table, tmp_path):
    sessions(table, 5)
    with mock.patch.object(Path, "unlink", side_effect=PermissionError):  # as on Windows, if open
        assert "Backup: 0.db.6.bak" in sessions(table, 1)[0]
    assert numbers(tmp_path) == [1, 2, 3, 4, 5, 6]
    sessions(table, 1)
    assert numbers(tmp_path) == [3, 4, 5, 6, 7]


def test_an_open_backup_stops_no_other(table, tmp_path):
    sessions(table, 5)
    with (tmp_path / "0.db.1.bak").open("rb"):
        assert "Backup: 0.db.6.bak" in sessions(table, 1)[0]


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(ROOT / "tests/formats/v1/s33.db", tmp_path / "old.db"))


def test_an_old_format_is_upgraded_by_the_first_line_after_one_backup(old, tmp_path):
    status = stored_status(old)
    assert list(tmp_path.iterdir()) == [old]
    assert "As it was: old.db.1.bak" in veillee("play", old, typed="note a\nnote b").stdout
    assert numbers(tmp_path) == [1] and stored_status(tmp_path / "old.db.1.bak") == status
    for name, version in (("old.db", schema.FORMAT_VERSION), ("old.db.1.bak", 1)):
        with Table(tmp_path / name) as table:
            assert table.campaign.log.file.format_version == version


def test_a_read_only_file_of_an_old_format_is_looked_at_with_nothing_written(old, tmp_path):
    old.chmod(0o444)
    content = old.read_bytes()
    for command in ("status", "log", "recap", "replay", "verify"):
        assert veillee(command, old).stdout
    assert "read-only" in veillee("play", old, typed="note x", code=1).stderr
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], content)
    for command in ("backup", "fork"):
        veillee(command, old, tmp_path / command)
        veillee("play", tmp_path / command, typed="note x")


def test_a_migration_that_fails_leaves_everything_as_it_was(table, tmp_path, monkeypatch):
    sessions(table, 5)
    later = Migrations("veillee")

    @later()
    def next_format(db):
        db.execute("PRAGMA user_version = 99")
        db.execute("not SQL")

    monkeypatch.setattr("store.migrations.migrations", later)
    monkeypatch.setattr(schema, "FORMAT_VERSION", 99)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for _ in range(2):
        assert "SQLite could not use" in table.refuses("note x")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_second_end_backs_up_the_corrections_made_since(table):
    assert "Backup: 0.db.2.bak" in table.play("note a", "end", "fix 3 note b", "end")


def test_a_large_campaign_is_copied_aside_and_a_failure_is_told(table, monkeypatch):
    def end():
        before = set(threading.enumerate())
        said = [plain(door.answer(line).shown) for line in ("session", "end", "note Meanwhile.")]
        for copying in set(threading.enumerate()) - before:
            copying.join()
        return said[1], plain(door.news.tell())

    monkeypatch.setattr("tracker.door.backups.LARGE", 0)
    door = Door(table.campaign, tool_dice(), asks=True)
    said, news = end()
    assert "being made" in said and not news
    veillee("verify", f"{table.path}.1.bak")
    tamper(table.path, "UPDATE revisions SET text = 'other' WHERE entry = 2")
    assert "no backup was made" in (news := end()[1]) and "damaged from entry #2" in news
    assert not Path(f"{table.path}.2.bak").exists()
