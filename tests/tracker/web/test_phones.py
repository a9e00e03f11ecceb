"""A GM and two phones, in Chromium and in Firefox, on loopback."""

import re
import socket
from unittest import mock

import pytest
import segno

from tests.support import posix_only, program
from tests.tracker.web.browsers import WebKitPhone, webkit
from tracker.engine.campaign.journal import author_of
from tracker.web import server

NOTICE = """
    const box = document.getElementById("offline").getBoundingClientRect();
    return box.height > 0 && box.top >= 0 && box.bottom < innerHeight && scrollY > 0
        && getComputedStyle(document.querySelector("main")).opacity < 0.5"""


def lines_by_players(table):
    table.campaign.catch_up()
    table.door.news.tell()
    played = (entry for entry in table.log if entry["status"] == "active")
    return [entry["text"] for entry in played if author_of(table.campaign, entry["n"])]


def test_a_request_a_dilemme_an_effort_an_undo_a_dropped_line_and_a_restart(table, serving, engine):
    table.play("give itz 3 arrows", "session One")
    with serving(table.path) as url:
        itzili, yaotl = (engine(serving.links[name]) for name in ("Itzili", "Yaotl"))
        table.play("ask all phy vs 2 dilemme hit 2: cross the ford")
        itzili.shows("cross the ford")
        itzili.tap("Accept", "6", "2", "1", "3", "⌫", "1")
        yaotl.tap("Refuse", "Roll for me")
        itzili.shows("Yaotl: Physique 2")  # which has left the faces tapped so far in place
        itzili.tap("1", "Send")
        itzili.shows("Itzili fails: cross the ford. As a Dilemme's price, Itzili loses 2 Vigueur.")
        itzili.tap("Effort", "5", "5", "1", "1", "Send")
        yaotl.shows("Itzili makes an Effort, and succeeds")
        assert lines_by_players(table) == [
            "roll Yaotl Physique vs 2 = ?: cross the ford",
            "roll Itzili Physique vs 2 dilemme hit 2 = 6>2 1 1 1: cross the ford",
            "effort Itzili = 5 5 1 1",
        ]
        table.play("undo 2")
        yaotl.stops_showing("Effort, and succeeds")
        itzili.shows("Throw 3d6")
        itzili.run("scrollTo(0, 900)")
    itzili.until(NOTICE)
    itzili.tap("arrows ×3", "Lose…")
    itzili.until("return !!document.querySelector('[data-act=lose][aria-disabled]')")
    links = serving.links
    with serving(table.path, int(re.search(":([0-9]+)", url)[1])):
        assert serving.links == links
        itzili.stops_showing("Waiting for the GM")
        itzili.tap("Yes")
        yaotl.shows("arrows ×2")
        table.play("invite yao new")
        yaotl.shows("This link has ended")
    assert lines_by_players(table)[1:] == ["lose Itzili arrows 1"]


def test_an_update_leaves_a_draft_its_focus_and_the_text_in_place(table, serving, engine):
    table.play("set itz hunger -3", *(f"dice 1d6 = {n}" for n in range(1, 6)))
    top = "return Math.round(document.getElementById('note').getBoundingClientRect().top)"
    with serving(table.path):
        phone = engine(serving.links["Itzili"])
        phone.type("#note", "I saw it")
        phone.run("document.getElementById('note').scrollIntoView()")
        before = phone.run(top)
        table.play("ask itz phy vs 1", "wound itz light", "rule lang fr")
        phone.shows("Le MJ vous demande un jet")
        assert abs(phone.run(top) - before) <= 1
        state = "return [document.activeElement.id, note.value, document.documentElement.lang]"
        assert phone.run(state) == ["note", "I saw it", "fr"]
        phone.tap("Ajouter la note")
        phone.shows("» — Itzili")
        phone.run("const eat = document.querySelector('[data-gauge]'); eat.click(); eat.click()")
        phone.shows("−2")
    assert lines_by_players(table)[1:] == ["mange Itzili 1"]


@posix_only
def test_the_lan_link_and_its_qr_code_over_loopback(table, engine):
    def on_loopback(ports, lan):
        return socket.create_server(("127.0.0.1", 0))

    with (
        mock.patch.object(server, "listen", on_loopback),
        mock.patch.object(server, "lan_addresses", return_value=["127.0.0.1"]),
    ):
        try:
            for line, title in (("serve lan", "Day 1, 08:00"), ("invite yao", "Your things")):
                said = table.play(line)
                url = re.search(r"http://\S+/[\w-]{20}/", said)[0]
                assert squares(said) == list(
                    map(list, segno.make(url, error="L", boost_error=False).matrix)
                )
                engine(url).shows(title)
            engine(url.rsplit("/", 2)[0]).shows("This link has ended")
        finally:
            table.play("serve stop")


def squares(said):
    """The dark squares of the code on the screen, less its border. A block is two light ones."""
    rows = [row for row in said.splitlines() if row.startswith(("█", "▀"))]
    halves = [[int(c not in light) for c in row] for row in rows for light in ("█▀", "█▄")]
    return [row[4:-4] for row in halves[4 : len(halves[0]) - 4]]


def test_a_double_tap_does_not_reach_the_thing_that_slides_under_it(table, serving, engine):
    table.play("give itz 1 rope", "give itz 1 torch")
    with serving(table.path):
        phone = engine(serving.links["Itzili"])
        phone.run("for (const lose of document.querySelectorAll('[data-act=lose]')) lose.click()")
        phone.stops_showing("rope ×1")
    assert lines_by_players(table) == ["lose Itzili rope 1"]


def test_an_accepted_dilemme_stays_so_when_the_dice_change(table, serving, engine):
    table.play("ask itz phy vs 2 dilemme hit 1: jump")
    with serving(table.path):
        phone = engine(serving.links["Itzili"])
        phone.tap("Accept", "2")
        table.play("condition itz blessed +1")
        phone.shows("The dice for this roll have changed.")
        phone.tap("1", "1", "1", "1", "1", "Send")
        phone.shows("As a Dilemme's price")
    assert lines_by_players(table) == ["roll Itzili Physique vs 2 dilemme hit 1 = 1 1 1 1 1: jump"]


@pytest.mark.full_only
def test_a_roll_from_the_pad_in_webkit(table, serving):
    with serving(table.path), webkit(program("xvfb-run"), program("WebKitWebDriver")) as driver:
        phone = WebKitPhone(driver, serving.links["Itzili"])
        table.play("ask itz phy vs 2: cross the ford")
        phone.tap("5", "5", "1", "Send")
        phone.shows("Itzili just succeeds: cross the ford.")
    assert lines_by_players(table) == ["roll Itzili Physique vs 2 = 5 5 1: cross the ford"]
