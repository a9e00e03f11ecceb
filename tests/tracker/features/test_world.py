"""What takes more than lines to see: sizes, limits and the printed sheet."""

from tests.support import veillee
from tracker import limits


def test_the_present_keeps_no_sheet_or_empty_group(table):
    def size():
        return len(table.campaign.cursor.moment.freeze())

    before = size()
    with table.campaign.writing():
        for n in range(200):
            table.play(
                f"npc W{n}a x3 pool 3 vigueur 4", f"wound w{n}as light bite", f"dismiss w{n}as"
            )
    assert not table.campaign.state.groups
    assert (size() - before) / 600 < 120  # bytes each; a sheet alone is several times that


def test_about_fits_a_screen(table):
    with table.campaign.writing():
        for n in range(40):
            table.play(f"about itz: fact {n}", f"note Itzili does deed {n}", "downtime 1d")
    shown = table.play("about itz")
    assert len(shown.splitlines()) <= 22
    assert "fact 39" in shown and "deed 39" in shown and "deed 0" not in shown
    assert "deed 0" in table.play("about itz full")


def test_a_cue_holds_two_hundred_lines(table):
    with table.campaign.writing():
        table.play(*["prep long: note a"] * 200)
    assert "at most 200" in table.refuses("prep long: note a")


def test_there_is_a_limit_to_topics(table, monkeypatch):
    monkeypatch.setattr(limits, "TOPICS", 2)
    table.play("place Ford", "quest Salt")
    assert all(
        "at most 2" in table.refuses(line) for line in ("place Lake", "about Cult: x", "quest Gold")
    )


def test_a_printed_sheet_is_in_the_campaigns_language_and_holds_no_secret(table, tmp_path):
    table.play("rule lang fr", "secret condition itz curse -1", 'give itz "<b>rope"')
    veillee("sheet", table.path, "itz", "-o", page := tmp_path / "itz.html")
    html = page.read_text(encoding="utf-8")
    assert "Faim" in html and "&lt;b&gt;rope" in html
    assert "curse" not in html + veillee("sheet", table.path, "itz").stdout
