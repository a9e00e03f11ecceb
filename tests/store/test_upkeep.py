"""Snapshots, `verify`, backups and migrations."""

import sqlite3
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from store import schema
from tests.support import stored_status, veillee


@pytest.fixture
def long(table):
    """Several snapshots long. #7 is the only note."""
    table.play(
        "routine eat 8h 20h", "routine sleep 22h-6h", "hit itz 1", "travel 20d", "note needle"
    )
    table.play(*["travel 20d", "hit yao 1"] * 3, "undo")
    assert len(table.campaign.cache.snapshots.links()) >= 3
    return table


def tamper(path, script):
    """As someone would who first drops the triggers."""
    with closing(sqlite3.connect(path)) as db:
        guards = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        db.executescript("".join(f"DROP TRIGGER {name};" for name, _ in guards) + script)
        db.executescript(";".join(sql for _, sql in guards))


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM snapshots",
        "DROP TABLE snapshots",
        "UPDATE snapshots SET state = 'rubbish'",
        "UPDATE snapshots SET state = substr(state, 1, 40)",
        "UPDATE snapshots SET fold_version = 0",
        "UPDATE snapshots SET (state, checksum) = (SELECT state, checksum FROM snapshots LIMIT 1)",
    ],
)
def test_a_missing_damaged_or_outdated_snapshot_is_made_again(long, damage):
    status, taken = long.status, long.campaign.cache.snapshots.links()
    tamper(long.path, damage)
    assert stored_status(long.path) == status
    veillee("verify", long.path)
    assert long.campaign.cache.snapshots.links() == taken


def test_a_read_only_campaign_opens_without_its_snapshots(long):
    tamper(long.path, "DROP TABLE snapshots")
    long.path.chmod(0o444)
    assert stored_status(long.path) == long.status


def test_verify_compares_snapshots_with_a_full_replay(long):
    campaign = long.campaign
    campaign.state.characters[1000].numbers["vigueur"] = 1
    with campaign.writing():
        campaign.cache.save(campaign.story.tip, campaign.cursor.moment.freeze())
    assert "snapshot at entry #12 does not match" in veillee("verify", long.path, code=1).stderr
    veillee("rebuild", long.path)
    veillee("verify", long.path)
    assert stored_status(long.path)["characters"]["Itzili"]["vigueur"] == 10


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET payload = replace(payload, 'needle', 'noodle')",
        "UPDATE events SET payload = '{' WHERE entry >= 7",
        "UPDATE events SET payload = CAST(x'ff' AS TEXT) WHERE entry = 7",
        "DELETE FROM events WHERE entry = 7",
        "UPDATE revisions SET text = 'note' WHERE entry = 7",
        "UPDATE links SET clock = 0 WHERE entry = 7",
        "UPDATE operations SET at = '' WHERE entry = 7",
        "DELETE FROM operations WHERE entry = 7",
        "DELETE FROM operations WHERE id >= 8",
    ],
)
def test_verify_names_the_first_damaged_entry(long, damage):
    tamper(long.path, damage)
    assert "damaged from entry #7." in veillee("verify", long.path, code=1).stderr


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE events SET payload = replace(payload, 'true', '1') WHERE entry = 2",
        "UPDATE events SET payload = replace(payload, 'hunger', 'hanger') WHERE entry = 2",
        "UPDATE links SET first_event = 'x' WHERE entry = 2",
    ],
)
def test_a_damaged_row_gets_a_message(table, damage):
    tamper(table.path, damage)
    assert "is damaged" in veillee("status", table.path, code=1).stderr


def test_verify_notices_a_dropped_trigger_and_rebuild_puts_it_back(table):
    table.campaign.log.file.execute("DROP TRIGGER events_no_delete")
    assert "triggers" in veillee("verify", table.path, code=1).stderr
    veillee("rebuild", table.path)
    veillee("verify", table.path)


def test_backup_never_overwrites(table, tmp_path):
    veillee("backup", table.path, tmp_path / "safe.db")
    veillee("verify", tmp_path / "safe.db")
    table.play("hit itz 1")
    assert "already exists" in veillee("backup", table.path, tmp_path / "safe.db", code=1).stderr
    assert stored_status(tmp_path / "safe.db")["characters"]["Itzili"]["vigueur"] == 11


def test_end_keeps_the_last_few_backups(table, tmp_path):
    (tmp_path / "0.db.mine.bak").write_text("the GM's own")
    for _ in range(7):
        table.play("session", "hit itz 1", "end")
    kept = sorted(path.name for path in tmp_path.glob("*.bak"))
    assert kept == [f"0.db.{n}.bak" for n in (3, 4, 5, 6, 7, "mine")]
    assert stored_status(tmp_path / "0.db.7.bak") == table.status


def test_a_migration_makes_a_backup_first(table, tmp_path, monkeypatch):
    later = Migrations("veillee")

    @later()
    def format_2(db):
        db.execute("PRAGMA user_version = 2")

    status = table.status
    monkeypatch.setattr(schema, "migrations", later)
    monkeypatch.setattr(schema, "FORMAT_VERSION", 2)
    table.reopen()
    assert table.campaign.log.file.value("PRAGMA user_version") == 2
    assert table.status == stored_status(tmp_path / "0.db.1.bak") == status
