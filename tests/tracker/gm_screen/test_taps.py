"""In a browser: the most taps that each common job takes, beside the faces and any text."""

import pytest
from playwright.sync_api import expect

from tests.tracker.gm_screen.gm import TABLET, Tapping, screen


@pytest.fixture
def open_screen(browser, table):
    table.play("session", "stock rations 20 water 20", "wait 9h", "give itz spear")
    table.play("npc Wolf x2 pool 2 vigueur 9")
    opened = []
    with screen(table.path) as link:

        def open_screen(**device):
            opened.append(Tapping(browser, link, **device))
            opened[-1].page.set_default_timeout(10_000)
            return opened[-1]

        yield open_screen
        assert [error for gm in opened for error in gm.errors] == []


def latest_line(table):
    table.campaign.catch_up()
    return table.campaign.last.line


def test_the_table_of_taps(table, open_screen):
    gm = open_screen()

    def took(most, line):
        assert latest_line(table) == line
        assert gm.taps <= most
        gm.taps = 0

    gm.tap("Eat", within="#party footer")
    took(1, "eat all")

    gm.on("Itzili", "Hit")
    gm.reply("2")
    took(2, "hit Itzili 2")

    gm.tap("Sleep", within="#party footer")
    gm.reply("8h")
    took(2, "sleep all 8h")

    gm.on("Itzili", "Roll")
    gm.reply("Physique", "Lance", "Difficile 2")
    gm.faces(" ".join("5" * gm.page.locator("[data-slot]").count()))
    assert latest_line(table).startswith("roll Itzili Physique+Lance vs 2 = 5")
    took(4, latest_line(table))

    gm.page.focus("#line")
    gm.type("fight itz wolves yao")
    gm.type("attack itz phy+lance vs wolf2 with spear = 1 success / 0 successes")
    gm.tap("Next turn")
    took(1, "next")

    gm.on("Itzili", "Attack")
    faces = " ".join("5" * gm.page.locator("#field-faces [data-slot]").count())
    gm.faces(f"{faces} 1 2")
    attack = f"attack Itzili Physique+Lance with spear vs Wolf2 = {faces} / 1 2"
    took(2, attack)

    number = table.campaign.last.entry
    gm.tap(f"Change entry {number}", "Fix", within="#log")
    gm.reply("Wolf1", "See what changes", "Fix")
    took(5, f"fix {number} {attack.replace('Wolf2', 'Wolf1')}")

    gm.page.focus("#line")
    gm.type("attack wolf1 vs yao phy = 0 successes / 1 success")
    gm.tap("Roll for me", within="#tab")
    took(1, "attack Wolf2 vs Yaotl Physique")

    gm.tap("Add NPCs", within="#tab")
    gm.fill({"Name": "Bear", "How many": 2, "Pool": 3})
    gm.play()
    gm.taps = 0  # the form is not counted
    gm.tap("Add to the fight", within="#tab")
    assert gm.taps == 1
    table.reopen()
    assert table.status["fight"]["order"] == ["Itzili", "Wolves", "Yaotl", "Bears"]


def test_on_a_tablet_a_card_fits_raises_no_keyboard_and_forgets_its_secret(table, open_screen):
    gm = open_screen(**TABLET)
    overflow = "(fields) => fields.scrollHeight - fields.clientHeight"
    for action in ("Hit", "Roll"):
        gm.on("Itzili", action)
        assert gm.page.locator("#card-fields").evaluate(overflow) == 0
        assert gm.page.locator("input:focus, textarea:focus").count() == 0
    gm.reply("Secret", "Cancel")
    expect(gm.page.locator("#secret")).not_to_be_checked()


def test_a_banner_stays_for_line_after_line_and_outlasts_a_reload(table, open_screen):
    gm = open_screen()
    gm.tap("Change entry 5", "Insert after", within="#log")
    for amount in ("1", "2"):
        gm.on("Itzili", "Hit")
        gm.reply(amount, "Insert")
        gm.page.reload()
        gm.sees("Inserting after “", "#holding")
    gm.tap("Finish", within="#holding")
    gm.on("Itzili", "Hit")
    gm.reply("3")
    table.campaign.catch_up()
    story = [entry.text for entry in table.campaign.story.entries(5)]
    assert story[:3] == ["wait 9h", "hit Itzili 1", "hit Itzili 2"]
    assert story[-1] == "hit Itzili 3"
