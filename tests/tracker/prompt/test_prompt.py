import re
import time
from urllib.request import urlopen

import pytest

from tests.phones import Phone
from tests.support import posix_only, stored_status
from tests.tracker.prompt.terminal import Terminal
from tracker.door.news import SECONDS_TO_READ

pytestmark = posix_only  # pexpect has no terminal on Windows

UP, DOWN, CTRL_C, CTRL_D = "\x1b[A", "\x1b[B", "\x03", "\x04"


def test_an_evening_at_the_prompt(table):
    table.play("scene D&D <b>at the ford")
    with Terminal("play", table.path) as terminal:
        terminal.until("Last entry: scene D&D <b>at the ford")
        terminal.ready()
        for keys, completed in (
            ("att", "attack"),
            (" it", "Itzili"),
            (" ph", "Physique"),
            ("+la", "Lance"),
        ):
            terminal.press(keys + "\t", lambda word=completed: terminal.typing.endswith(word))
        terminal.press(" vs yao phy = 5 5 1 1 1 / 1 1\r", "Yaotl: Vigueur 10 → 9")

        terminal.enter("wait 1d", "Day 2, 08:00 · D&D <b>at the ford · ! Itzili, Yaotl hunger −1")
        terminal.enter("hit nobody 1", "Hint: Choose from")
        terminal.ready()
        terminal.press("kill all", "kill all")
        terminal.press(CTRL_C, lambda: terminal.typing == ">")
        terminal.enter("undo", "Undone: #5 wait 1d")
        terminal.enter("undo 4", "Go ahead?")
        terminal.press("n\r", "Nothing changed.")
        terminal.ready()
        assert terminal.leaves(CTRL_D)
    assert stored_status(table.path)["characters"]["Yaotl"]["vigueur"] == 9

    with Terminal("play", table.path) as terminal:
        terminal.until("#4 Itzili: Physique 3 + Lance 2 = 5 dice")
        terminal.ready()
        terminal.press(UP + UP, lambda: terminal.typing == "> wait 1d")
        terminal.press(CTRL_C, lambda: terminal.typing == ">")
        terminal.enter("undo 4", "Go ahead?")
        terminal.press("y\r", "Undone, 4 lines")


def test_a_paste_is_shown_before_it_runs_and_stops_at_a_refusal(table):
    with Terminal("play", table.path) as terminal:
        terminal.ready()
        paste = "\x1b[200~hit itz 1\r\nhit nobody 2\r\nhit yao 3\r\n\x1b[201~"
        terminal.press(paste, "3 lines: Enter plays them")
        assert "> hit nobody 2" in terminal.text
        assert stored_status(table.path) == table.status
        terminal.press("\r", "2 lines: Enter plays them")
    sheets = stored_status(table.path)["characters"]
    assert (sheets["Itzili"]["vigueur"], sheets["Yaotl"]["vigueur"]) == (10, 10)


def test_a_troubled_party_of_six_fits_the_screen_and_reads_without_colour(table):
    table.play(
        *(f"pc {name} phy 2 esp 2 pre 2" for name in ("Nenetl", "Coyotl", "Xochiquetzal", "Tenoch"))
    )
    table.play("session The Salt Road", "scene The ford", "stock rations 9 water 9", "wait 2d")
    table.play("npc Pillard x3 pool 3 vigueur 4", "roll itz phy vs 1 = 1", "effort itz = 6>6>6>1")
    table.play(
        *(f"wound {name} light {name}" for name in ("itz", "yao", "nen", "coy", "xoc", "ten"))
    )
    with Terminal("play", table.path, NO_COLOR="1") as terminal:
        terminal.enter("status", "Owed: 1 consequence for Itzili")
        terminal.ready()
        assert "Day 3, 08:00 · Session 1: The Salt Road · The ford" in terminal.text
        assert (
            "Xochiquetzal ██████ 10/10 ······ −4! ······ −4! ······ −4! ██████ +2" in terminal.text
        )
        assert "Effort used: Itzili · Maître Geste advantage: Itzili" in terminal.text
        assert not re.search(r"\x1b\[(\d+;)*(3\d|4\d|9\d)(;\d+)*m", terminal.raw)


def test_a_latin_1_terminal_gets_accents_and_stand_ins(table):
    with Terminal("status", table.path, encoding="latin-1", PYTHONIOENCODING="latin-1") as terminal:
        terminal.until("Itzili ###### 11/11")


def test_the_viewer_steps_by_entry_scene_and_session_and_never_writes(table):
    table.play("session One", "scene Ford", "hit itz 4", "scene Cliff", "wait 8h")
    table.play("session Two", "hit yao 1")
    before = table.path.read_bytes()
    with Terminal("replay", table.path, "--session", 1) as terminal:
        terminal.until("> #1 pc Itzili")
        terminal.press("]", "> #4 scene Ford")
        terminal.press(DOWN, "11→7")
        row, column = next(
            (y, line.index("11→"))
            for y, line in enumerate(terminal.screen.display)
            if "11→" in line
        )
        assert terminal.screen.buffer[row][column].reverse
        terminal.press("}", "> #8 session Two")
        terminal.press(UP, "+2→+1")
        terminal.until("Day 1, 16:00 · Session 1: One · Cliff")
        terminal.press("[", "> #6 scene Cliff")
        terminal.press("{", "> #3 session One")
        terminal.press("G" + DOWN, "> #9 hit yao 1")
        assert terminal.leaves("q")
    assert table.path.read_bytes() == before


def test_work_that_lasts_shows_a_progress_bar(table):
    with Terminal("play", table.path) as terminal:
        terminal.ready()
        with table.campaign.writing():  # so that the correction has to wait
            terminal.press("drop 2\r", "Working…")
        terminal.until("Dropped: #2")
        assert "Working…" not in terminal.text


@pytest.mark.parametrize("paste", ["\x1b[200~{}\x1b[201~\r", "{}\r"], ids=["marked", "bare"])
def test_roll20s_faces_pasted_at_the_prompt_are_one_line(table, paste):
    with Terminal("play", table.path) as terminal:
        terminal.ready()
        terminal.press("dice 2d8 = ", "dice 2d8 =")
        terminal.press(paste.format("(\r8\r+\r2\r)\r= 10"), "#3 2d8: 8 2 → 10")


def test_a_players_line_appears_above_the_one_being_typed_and_is_not_undone_unseen(table):
    table.play("ask itz phy vs 1: leap")
    with Terminal("play", table.path) as terminal:
        terminal.enter("serve 0", "Only this computer")
        url = re.search(r"http://\S+", terminal.text)[0]
        with urlopen(url, timeout=30) as page:
            assert "Itzili" in page.read().decode()
        terminal.ready()
        terminal.press("und", "> und")
        assert Phone(table, "Itzili").tap("roll", faces=[5, 1, 1])[0] == 200
        terminal.until("From Itzili's phone: roll Itzili Physique vs 1 = 5 1 1: leap")
        terminal.until(lambda: "Compte Juste" in terminal.text and terminal.typing == "> und")
        terminal.press("o\r", "has just written, so nothing was changed")
        table.play("note From elsewhere.")
        terminal.until("From another prompt: #5 note From elsewhere.")
        time.sleep(SECONDS_TO_READ + 1)
        terminal.enter("undo", "Undone: #5")
        terminal.child.kill(9)
        deadline = time.monotonic() + 30
        with pytest.raises(OSError):  # the server ends with its prompt
            while time.monotonic() < deadline:
                urlopen(url, timeout=30).close()
