"""`veillee salvage`, and the journal that a crash leaves."""

import random
import re
import shutil
from types import SimpleNamespace
from unittest import mock

import pytest

from store.audit import no_progress
from tests.search import some_of, usually
from tests.store.damage import PAGE, change, crash, root_page, tamper, zero
from tests.support import ROOT, Table, plain, stored_status, veillee
from tracker.engine.campaign import upkeep
from tracker.refusal import Refusal
from tracker.salvage.account import account
from tracker.salvage.recovering import salvage

AMENDED = (
    "hit itz 1",
    "undo",
    "note x",
    "fix 11 note Changed",
    "insert 11 hit yao 1",
    "drop 13",
    "undo",
    "redo",
    "note y",
    "undo 2",
    "note z",
    "restore 63",
    "wait 1h",
    "drop 58-59",
    "note " + "é" * 9000,
)


def at_one_time():
    """Stop the clock, so that a file has the same bytes at every run."""
    return mock.patch("time.strftime", return_value="2026-01-01T00:00:00Z")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two sessions, then every kind of operation. It is closed, and remembers what it held."""
    lines = (ROOT / "tests/store/two_sessions.txt").read_text(encoding="utf-8").splitlines()
    with at_one_time(), Table(tmp_path_factory.mktemp("original") / "0.db") as table:
        table.play(*lines, *AMENDED)
        table.held = table.status, table.log
    return table


@pytest.fixture
def whole(original, tmp_path):
    """A copy of the original and of its backups, for one test to damage."""
    shutil.copytree(original.path.parent, tmp_path, dirs_exist_ok=True)
    with at_one_time():
        yield SimpleNamespace(path=tmp_path / "0.db", held=original.held)


def salvaged(path):
    """What is said, and what the new campaign holds. It verifies, and the old is untouched."""
    new, before = path.with_name("new.db"), path.read_bytes()
    new.unlink(missing_ok=True)
    said = plain(account(salvage(path, new, no_progress), path, new))
    assert path.read_bytes() == before
    with Table(new) as table:
        upkeep.verify(table.campaign)
        return said, (table.status, table.log)


def test_a_sound_campaign_comes_out_the_same(whole):
    said, held = salvaged(whole.path)
    assert held == whole.held and "Nothing is lost." in said and "Damaged" not in said


@pytest.mark.parametrize("missing", [1, 2, 30])
def test_a_file_that_lacks_its_end_is_refused_with_a_way_out_that_works(whole, missing):
    whole.path.write_bytes(whole.path.read_bytes()[:-missing])
    assert "veillee salvage" in veillee("status", whole.path, code=1).stderr
    assert salvaged(whole.path)[1] == whole.held


def test_whichever_page_is_zeroed_the_story_is_whole_or_the_loss_is_told(whole):
    content, recovered = whole.path.read_bytes(), 0
    pages = some_of(range(1, len(content) // PAGE + 1), one_in=4)
    for page in pages:
        whole.path.write_bytes(content)
        zero(whole.path, page)
        said, held = salvaged(whole.path)
        assert held == whole.held or "Nothing is lost" not in said, page
        recovered += held == whole.held
    assert recovered >= len(pages) - 2


def test_a_changed_bit_never_passes_as_sound(whole):
    content, chance = whole.path.read_bytes(), random.Random(0)
    places = [at for at, byte in enumerate(content) if byte]
    for at in chance.sample(places, usually(10, otherwise=40)):
        changed = bytearray(content)
        changed[at] ^= 1 << chance.randrange(8)
        whole.path.write_bytes(changed)
        assert salvaged(whole.path)[1] == whole.held, at


def test_damage_to_a_cache_alone_loses_nothing(long):
    held = long.status, long.log
    long.close()
    for cache in ("snapshots", "links_by_entry"):
        zero(long.path, root_page(shutil.copy(long.path, f"{long.path}.read"), cache))
    said, found = salvaged(long.path)
    assert found == held and "Nothing is lost." in said and "Damaged" not in said


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"secret":false,"text":"needle"', b'"secret":false,"text":"noodle"'),
        (b"note needle", b"note noodle"),
    ],
)
def test_an_entry_with_one_damaged_part_is_recovered_from_the_others(long, old, new):
    held = long.status, long.log
    long.close()
    change(long.path, old, new)
    said, found = salvaged(long.path)
    assert found == held and "recovered from what was left of them: #7." in said


def test_what_is_lost_is_named_and_the_rest_is_worked_out_without_it(table):
    table.play("npc Wolf pool 2 vigueur 9", "hit wolf 1", "dice 3d6", "hit itz 2", "end")
    table.close()
    tamper(
        table.path,
        """DELETE FROM events WHERE entry IN (3, 5); DELETE FROM revisions WHERE entry = 3;
           UPDATE operations SET line = '???' WHERE entry = 3""",
    )
    done = veillee("salvage", table.path, table.path.with_name("new.db"))
    lost = [line.split(" · ")[0].strip() for line in done.stdout.splitlines() if line[0] == " "]
    assert lost == ["#3 ???", "#4 hit wolf 1", "#5 dice 3d6"]
    assert "0.db.1.bak" in done.stdout
    sheets = stored_status(table.path.with_name("new.db"))["characters"]
    assert list(sheets) == ["Itzili", "Yaotl"] and sheets["Itzili"]["vigueur"] == 9


def test_a_die_that_may_have_changed_is_not_trusted(table):
    table.play("dice 1d1+5", "dice 20d2")
    table.close()
    tamper(table.path, "UPDATE events SET payload = replace(payload, '2,1', '2,2') WHERE entry = 4")
    said, (_status, log) = salvaged(table.path)
    assert "#4 dice 20d2 · The dice" in said and [entry["n"] for entry in log] == [1, 2, 3]


def test_what_was_never_a_campaign_makes_none(tmp_path):
    (tmp_path / "c.db").write_text("pc Itzili")
    with pytest.raises(Refusal, match="No campaign can be read"):
        salvaged(tmp_path / "c.db")
    assert [path.name for path in tmp_path.iterdir()] == ["c.db"]


def test_salvage_takes_back_a_half_written_line_in_its_own_copy(whole):
    journal = crash(whole.path)
    before = journal.read_bytes()
    said, held = salvaged(whole.path)
    assert held == whole.held and "Nothing is lost." in said and journal.read_bytes() == before


def test_opening_takes_back_a_half_written_line(whole):
    journal = crash(whole.path)
    assert stored_status(whole.path) == whole.held[0]
    assert not list(journal.parent.glob("*journal*"))


def test_a_backup_copied_over_a_crashed_campaign_is_not_ruined_by_its_journal(whole):
    backup = whole.path.with_name("0.db.1.bak")
    journal = crash(whole.path)
    shutil.copyfile(backup, whole.path)
    assert stored_status(whole.path) == stored_status(backup)
    veillee("verify", whole.path)
    assert [path.name for path in journal.parent.glob("*journal*")] == ["0.db-journal.1.old"]


def test_an_undo_that_a_correction_followed_is_not_lost_with_its_row(table):
    for n in range(9):
        table.play(f"note TRAITOR {n}", "undo", f"insert 1 secret note TRAITOR {n}")
    table.close()
    tamper(table.path, "DELETE FROM operations WHERE id > 5")
    salvaged(table.path)
    with Table(table.path.with_name("new.db")) as new:
        assert "TRAITOR" not in new.recap() and new.recap(gm=True).count("TRAITOR") == 9


@pytest.mark.parametrize("page", usually([1, 2, 5], otherwise=range(1, 9)))
def test_the_way_out_that_verify_names_works(whole, page):
    zero(whole.path, page)
    said = veillee("verify", whole.path.name, code=1, cwd=whole.path.parent).stderr
    *_, made = words = re.findall("`veillee ((?:salvage|rebuild).*?)`", said)[0].split()
    veillee(*words, cwd=whole.path.parent)
    veillee("verify", whole.path.with_name(made))


def test_a_changed_format_number_does_not_stop_salvage(whole):
    tamper(whole.path, "PRAGMA user_version = 35")
    assert salvaged(whole.path)[1] == whole.held
