"""What differs on Windows and macOS, as far as any system can show it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from unittest import mock

import pytest

from store.file import File, uri
from tests.store.damage import crash
from tests.support import Table, veillee
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.games.rulesets import beginning
from tracker.refusal import Refusal


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        (r"\\nas\share\c #1.db", "file:////nas/share/c%20%231.db"),
        (r"C:\Users\Zoé\c.db", "file:///C:/Users/Zo%C3%A9/c.db"),
    ],
)
def test_a_windows_path_makes_a_uri_with_no_authority(path, expected):
    assert uri(PureWindowsPath(path)) == expected


def test_a_network_path_works(table):
    share = "\\\\?\\" if os.name == "nt" else "/"  # the nearest thing, with no server
    assert "Itzili" in veillee("status", f"{share}{table.path}").stdout


def test_an_error_that_we_dont_know_is_not_called_damage(table):
    def server_in_the_uri(path):
        return "file://nas/share/c.db"

    with mock.patch("store.file.uri", server_in_the_uri), pytest.raises(Refusal) as raised:
        Table(table.path)
    assert "invalid uri authority" in raised.value.message
    assert "damaged" not in raised.value.message


def test_a_row_that_a_later_release_wrote_is_not_called_damage(table):
    with mock.patch("events.base.EVENTS.encode", return_value=("sang", 1, "{}")):
        table.play("note la la la")
    assert "newer Veillée" in veillee("status", table.path, code=1).stderr


def test_an_inode_that_changes_with_the_first_byte_is_no_replacement(tmp_path):
    real = Path.stat

    def as_on_fat(path, **options):
        found = real(path, **options)
        return found if found.st_size else os.stat_result((found[0], 999_999_999, *found[2:]))

    (tmp_path / "empty.db").touch()
    with mock.patch.object(Path, "stat", as_on_fat), File(tmp_path / "empty.db") as file:
        for table in ("first", "second"):
            with file.transaction():
                file.execute(f"CREATE TABLE {table} (x)")
        create(tmp_path / "c.db", beginning("s33", "en"))
    veillee("verify", tmp_path / "c.db")


def test_a_commit_is_synced_to_the_disk_itself(table):
    file = table.campaign.log.file
    assert (file.value("PRAGMA synchronous"), file.value("PRAGMA fullfsync")) == (3, 1)


def test_a_crash_is_not_called_read_only(table):
    table.close()
    crash(table.path)
    with (
        pytest.raises(Refusal, match="A crash interrupted"),
        Campaign.open(table.path, "read_only"),
    ):
        pass
    veillee("status", table.path)
    with closing(sqlite3.connect(table.path)) as db:
        assert db.execute("SELECT max(id) FROM events").fetchone()[0] < 10


def test_a_name_is_not_a_pattern(tmp_path):
    veillee("new", "p1.db", cwd=tmp_path)
    veillee("new", "p[1].db", cwd=tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["p1.db", "p[1].db"]
