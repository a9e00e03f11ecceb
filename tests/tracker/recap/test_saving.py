"""An export replaces nothing of the GM's, and is written whole or not at all."""

import pytest

from tests.support import FORMATS, no_room_beyond, posix_only, veillee


@pytest.fixture
def export(table, tmp_path):
    table.play("note first", *["secret note " + "long " * 300] * 3)

    def run(name, *options, **more):
        return veillee("recap", table.path, "-o", tmp_path / name, *options, **more)

    return run


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("form", [form for form in FORMATS if form != "discord"])
def test_only_an_unedited_export_is_replaced(export, table, tmp_path, form):
    out = tmp_path / "out"
    export("out", "--format", form)
    table.play("note second")
    export("out", "--format", form)
    assert out.read_text(encoding="utf-8") == table.recap(form)

    out.write_bytes(edited := out.read_bytes() + b"The GM's own words.")
    assert "--overwrite" in export("out", "--format", form, code=1).stderr
    assert out.read_bytes() == edited
    export("out", "--format", form, "--overwrite")
    assert b"own words" not in out.read_bytes()
    assert sorted(contents(tmp_path)) == ["0.db", "out"]


def test_a_script_is_not_replaced(export, tmp_path):
    (tmp_path / "party.txt").write_text("pc Itzili")
    assert "not one of your exports" in export("party.txt", code=1).stderr
    assert (tmp_path / "party.txt").read_text() == "pc Itzili"


@pytest.mark.parametrize("form", ["text", "discord"])
def test_a_campaign_is_never_replaced(export, table, tmp_path, form):
    before = table.path.read_bytes()
    assert "is a campaign" in export("0.db", "--format", form, "--overwrite", code=1).stderr
    assert table.path.read_bytes() == before
    assert "Could not write" in export("no/such/r.md", "--format", form, code=1).stderr
    assert "no session 3" in export("r.md", "--session", 3, code=1).stderr


@posix_only
def test_a_link_is_followed_and_a_device_is_written_to(export, table, tmp_path):
    (tmp_path / "link.md").symlink_to(table.path)
    assert "is a campaign" in export("link.md", code=1).stderr
    (tmp_path / "site.md").symlink_to(tmp_path / "real.md")
    export("site.md")
    assert (tmp_path / "site.md").is_symlink() and "first" in (tmp_path / "real.md").read_text()
    assert "first" in export("/dev/stdout").stdout


@posix_only
@pytest.mark.parametrize(("name", "form"), [("out.md", "markdown"), ("out", "discord")])
def test_a_failed_write_leaves_the_last_export(export, tmp_path, name, form):
    export(name, "--format", form)
    folder = tmp_path / name if form == "discord" else tmp_path
    before = contents(folder)
    full = export(name, "--format", form, "--gm", code=1, preexec_fn=no_room_beyond(1000))
    assert "Could not write" in full.stderr and contents(folder) == before


@posix_only
def test_the_gms_copy_is_as_private_as_the_campaign(export, table, tmp_path):
    table.path.chmod(0o600)
    export("gm.md", "--gm")
    assert (tmp_path / "gm.md").stat().st_mode & 0o777 == 0o600


def test_a_discord_folder_keeps_no_message_of_an_earlier_export(export, tmp_path):
    export("out", "--format", "discord", "--gm")
    assert len(contents(tmp_path / "out")) > 1
    export("out", "--format", "discord")
    assert list(contents(tmp_path / "out")) == ["message-001.txt"]


def test_an_edited_discord_message_stops_the_whole_export(export, tmp_path):
    export("out", "--format", "discord", "--gm")
    (tmp_path / "out/message-002.txt").write_text("mine")
    (tmp_path / "out/notes.txt").write_text("mine too")
    before = contents(tmp_path / "out")
    assert "message-002.txt" in export("out", "--format", "discord", code=1).stderr
    assert contents(tmp_path / "out") == before
    export("out", "--format", "discord", "--overwrite")
    assert sorted(contents(tmp_path / "out")) == ["message-001.txt", "notes.txt"]


def test_a_campaign_that_has_lost_its_header_is_not_replaced_either(export, table, tmp_path):
    (tmp_path / "broken.db").write_bytes(bytes(4096) + table.path.read_bytes()[4096:])
    assert "is a campaign" in export("broken.db", "--overwrite", code=1).stderr


@pytest.mark.parametrize("words", [["x.pdf"], ["x.docx"], ["x.foo"], ["x.PDF", "--format", "html"]])
def test_an_ending_that_we_do_not_write_is_refused(export, tmp_path, words):
    assert "x.html, open it in a browser, and print it" in export(*words, code=1).stderr
    assert not (tmp_path / words[0]).exists()


def test_nor_is_a_sheet_written_under_one(table, tmp_path):
    assert "no .pdf" in veillee("sheet", table.path, "itz", "-o", tmp_path / "x.pdf", code=1).stderr


@posix_only
def test_a_page_is_not_poured_into_a_terminal(table):
    from tests.tracker.prompt.terminal import Terminal

    with Terminal("recap", table.path, "--format", "html") as terminal:
        terminal.until("-o recap.html")
        assert "<style>" not in terminal.raw
