"""A whole evening in each game, with no command typed."""

import json

import pytest

from tests.search import usually
from tests.support import posix_only, stored_status, veillee
from tests.tracker.gm_screen.gm import Keying, Tapping, screen
from tracker.engine.campaign.campaign import Campaign

pytestmark = posix_only  # HOME says where the documents are

TITLES = {"s33": "Système 33", "catchaluk": "Catchaluk", "midjatt": "Midjatt'"}
SHEETS = {
    "s33": {"Physique": 3, "Esprit": 2, "Présence": 1},
    "catchaluk": dict.fromkeys(
        ("Corps", "Habileté", "Perception", "Intellect", "Contrôle", "Social"), 2
    ),
    "midjatt": {},
}
FOES = {"s33": {"Pool": 2, "Vigueur": 4}, "catchaluk": {"Pool": 2}, "midjatt": {}}


def rolls_in_s33(gm):
    gm.taps = 0
    gm.on("Ysolde", "Roll")
    gm.reply("Physique", "Course", "Difficile 2")
    assert gm.taps == 4
    gm.faces("6 5 1 1 2 5")
    gm.sees("3 successes", "#log")
    gm.on("Frère Anselme", "Roll")
    gm.reply("Esprit", "Simple 1", "Dilemme", "Impact", "1")
    gm.faces("1 2 3")
    gm.tap("Effort: Frère Anselme")
    gm.faces("5 5 1")
    gm.tap("Consequence", within="#waiting")
    gm.type("He drops the lamp.")
    gm.sees("He drops the lamp.", "#log")


def rolls_in_catchaluk(gm):
    gm.on("Ysolde", "Roll")
    gm.reply("Corps", "Course", "12")
    gm.faces("7 4")
    gm.sees("13", "#log")
    gm.on("Frère Anselme", "Roll")
    gm.reply("Social", "8", "Roll for me")


def rolls_in_midjatt(gm):
    gm.on("Ysolde", "Roll")
    gm.reply("Course")
    gm.faces("5 4 3")
    gm.has_logged("roll Ysolde Course = 5 4 3")
    gm.on("Frère Anselme", "Roll")
    gm.reply("Course", "Roll for me")


def fight(gm, game):
    gm.tap("Add NPCs")
    gm.fill({"Name": "Bandit", "How many": 3} | FOES[game])
    gm.play()
    gm.tap("Foes first")

    def bandit(number):
        return f"#order .members .fighter:nth-child({number})"

    if game == "s33":
        gm.tap("Attack", within=bandit(1))
        gm.reply("Ysolde", "Physique", "Roll for me")
        gm.faces("5 5 1")
        gm.tap("Hit", within=bandit(2))
        gm.reply("3")
        gm.sees("1/4", bandit(2))
    else:
        gm.tap("Wound", within=bandit(2))
        gm.reply("Serious")
    gm.tap("Next turn")
    gm.sees("Ysolde", "#tab [aria-current]")
    gm.tap("More: Bandit3", "Flees", within="#order")
    gm.tap("End the fight", within="#tab")


EVENINGS = [(game, hands) for game in TITLES for hands in (Tapping, Keying)]


@pytest.mark.parametrize(("game", "hands"), usually(EVENINGS[:1], otherwise=EVENINGS))
def test_an_evening_is_played_with_no_command_and_its_lines_give_the_same_campaign(
    browser, tmp_path, game, hands
):
    with screen("--seed", 7, home=tmp_path) as link:
        gm = hands(browser, link)
        gm.fill({"Name": "Les Cendres"})
        gm.tap(TITLES[game], "Start it")
        for name in ("Ysolde", "Frère Anselme"):
            gm.tap("Add a character")
            skill = {
                "Other traits 1": "Course",
                "Other traits 1, value": 9 if game == "midjatt" else 2,
            }
            gm.fill({"Name": name} | SHEETS[game] | skill)
            gm.play()
        gm.tap("New session")
        gm.type("The ford")
        {"s33": rolls_in_s33, "catchaluk": rolls_in_catchaluk, "midjatt": rolls_in_midjatt}[game](
            gm
        )
        fight(gm, game)

        gm.tap("Stock", "Add supplies")
        gm.fill({"Which supply 1": "rations", "Which supply 1, value": 30})
        gm.fill({"Which supply 2": "water", "Which supply 2, value": 30})
        gm.play()
        gm.tap("Close", within="#pane")
        gm.tap("Travel")
        gm.reply("2d")
        journey = latest_entry(gm)
        gm.tap("Sleep")
        gm.reply("8h")
        if game == "s33":
            gm.tap("Eat", within="#party footer")

        for text in ("The guide is a traitor.", "The well is poisoned."):
            gm.tap("Secret", "Note")
            gm.type(text)
        gm.tap(f"Change entry {latest_entry(gm) - 1}", "Reveal", within="#log")
        gm.reply("Yes")
        gm.tap(f"Change entry {journey}", "Fix", within="#log")
        gm.fill({"For how long?": "1d"})
        gm.play()
        gm.sees("Nothing is changed yet", "#asking")
        gm.sees("Day 3, 16:00", "#where")
        gm.reply("Yes")
        gm.sees("Day 2, 16:00", "#where")

        gm.tap("End session")
        recap = gm.page.frame_locator("#pane iframe").locator("body")
        recap.get_by_text("The guide is a traitor.").first.wait_for()
        assert "poisoned" not in recap.inner_text() and "Bandit3 flees" in recap.inner_text()
        assert gm.errors == []

    path, again = tmp_path / "Documents/Veillée/Les Cendres.db", tmp_path / "again.db"
    with Campaign.open(path) as campaign:
        lines = [operation.line for operation in campaign.lines_after(1)]
    (tmp_path / "lines.txt").write_text("\n".join(lines), encoding="utf-8")
    veillee("new", again, "--system", game)
    veillee("run", again, tmp_path / "lines.txt", "--seed", 7)
    assert stored_status(again) == stored_status(path)
    assert log_of(again) == log_of(path)


def latest_entry(gm):
    number, _line = gm.page.locator(".log-typed").last.text_content().split(" ", 1)
    return int(number.removeprefix("#"))


def log_of(path):
    """Less the mark that only the screen puts on what comes before the first session."""
    entries = [json.loads(line) for line in veillee("log", path, "--json").stdout.splitlines()]
    for entry in entries:
        entry["events"] = [each for each in entry["events"] if each["type"] != "between_sessions"]
    return entries
