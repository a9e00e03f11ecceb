"""Snapshots, `verify` and `rebuild`."""

import pytest

from tests.store.damage import root_page, tamper, zero
from tests.support import stored_status, veillee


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
        "UPDATE events SET payload = replace(payload, '2000', '2001') WHERE entry = 2",
        "UPDATE links SET first_event = 'x' WHERE entry = 2",
    ],
)
def test_a_damaged_row_gets_a_message(table, damage):
    table.play("hit yao 1")
    tamper(table.path, damage)
    assert "is damaged" in veillee("status", table.path, code=1).stderr


def test_verify_notices_a_dropped_trigger_and_rebuild_puts_it_back(table):
    table.campaign.log.file.execute("DROP TRIGGER events_no_delete")
    assert "triggers" in veillee("verify", table.path, code=1).stderr
    veillee("rebuild", table.path)
    veillee("verify", table.path)


def test_a_zeroed_page_of_snapshots_stops_nothing_and_rebuild_mends_it(long):
    status, log = long.status, long.log
    long.close()
    zero(long.path, root_page(long.path, "snapshots"))
    assert stored_status(long.path) == status
    assert "Backup: 0.db.1.bak" in veillee("play", long.path, typed="end").stdout
    veillee("verify", long.path.with_name("0.db.1.bak"))
    assert "The log is whole" in (said := veillee("verify", long.path, code=1).stderr)
    assert "veillee rebuild" in said
    veillee("rebuild", long.path)
    veillee("verify", long.path)
    long.reopen()
    assert long.log[:-1] == log and long.campaign.cache.snapshots.links()
