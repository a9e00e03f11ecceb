"""Who can reach the live page, and what it will not do."""

import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from unittest import mock
from urllib.parse import urlsplit

import pytest

from tests.phones import Phone
from tests.store.damage import crash
from tests.support import posix_only, veillee
from tests.tracker.web.test_far_away import adapter
from tracker.web import server
from tracker.web.app import create_app
from tracker.web.links import TABLE, Links
from tracker.web.reach import Reach, lan_addresses


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8033", 200),
        ("127.0.0.1:8033", 200),
        ("[::1]:8033", 200),
        ("evil.example", 400),
        ("localhost.evil.example", 400),
        ("evil.example@localhost", 400),
        ("192.0.2.7:8033", 400),
    ],
)
def test_the_host_header_is_checked(table, host, status):
    phone = Phone(table)
    assert phone.client.get(f"/{phone.token}/", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("reach", "host"),
    [(Reach(), "localhost"), (Reach(lan=True), "192.0.2.7:8033"),
     (Reach(public="https://table.example"), "table.example")],
)  # fmt: skip
@mock.patch("tracker.web.waiting.SLOWED_SECONDS", 0)
def test_every_path_needs_a_token(table, reach, host):
    client, phone = create_app(table.path, reach).test_client(), {"Host": host}
    token = Links(table.campaign).token(TABLE)
    for path in ("/", "/table", "/recap/1"):
        assert client.get(f"/{token}{path}", headers=phone).status_code == 200
        assert client.get(f"/{token}{path}", headers={"Host": "evil.example"}).status_code == 400
        for wrong in ("", f"/{token[:-1]}", "/é"):
            refused = client.get(wrong + path, headers=phone)
            assert refused.status_code == 404 and token not in refused.text


def test_the_tables_link_only_reads(table):
    assert Phone(table).tap("note", text="a") == (403, "Only the GM can do that.")


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://evil.example"}, {"Origin": "null"}, {"Origin": "http://localhost:9"},
     {"Sec-Fetch-Site": "cross-site"}],
)  # fmt: skip
def test_another_site_cannot_act_through_a_players_browser(table, headers):
    phone = Phone(table, "Itzili")
    assert phone.tap("note", headers, text="a")[0] == 403
    assert phone.client.post(f"/{phone.token}/act", data="{}").status_code == 403
    assert phone.tap("note", {"Origin": "http://localhost"}, text="a")[0] == 200


def test_a_link_lasts_until_it_is_replaced_and_is_in_no_file_of_the_campaign(table, tmp_path):
    phone = Phone(table, "Itzili")
    table.reopen()
    assert phone.token in table.play("invite itz") and phone.tap("note", text="a")[0] == 200
    veillee("fork", table.path, tmp_path / "fork.db")
    for path in (table.path, tmp_path / "fork.db"):
        assert phone.token.encode() not in path.read_bytes()
    fork = create_app(tmp_path / "fork.db").test_client()
    assert fork.get(f"/{phone.token}/").status_code == 404
    assert phone.token not in table.play("invite itz new")
    assert "This link has ended" in phone.page and phone.tap("note", text="a")[0] == 404
    assert Phone(table, "Itzili").tap("note", text="a")[0] == 200


def test_an_error_page_is_styled_and_in_the_campaigns_language(new_table):
    client = create_app(new_table(lang="fr").path).test_client()
    for path in ("/recap/9", "/a/b/c", "/nobody/"):
        assert re.search('(?s)lang="fr".*<style>.*(Cette page|Ce lien)', client.get(path).text)


def test_there_is_no_gm_view_and_nothing_is_written(table):
    table.play("secret note a traitor", "note public")
    phone, before = Phone(table), table.path.read_bytes()
    client, root = phone.client, f"/{phone.token}/"
    assert "Itzili" in Phone(table, "Itzili").page
    recap = client.get(f"{root}recap/1?gm=1&full=1").text
    assert "public" in recap and "traitor" not in recap
    assert client.post(root).status_code == 405
    assert client.get(f"{root}recap/2").status_code == 404
    assert table.path.read_bytes() == before
    table.path.unlink()
    gone = client.get(root)
    assert gone.status_code == 503 and table.path.name not in gone.text


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_opened_to_the_room(lan, address):
    with mock.patch("socket.create_server") as create_server:
        server.listen([8033], lan)
    create_server.assert_called_once_with((address, 8033))


def test_the_address_with_the_default_route_comes_first():
    adapters = [adapter("eth", ip) for ip in ("127.0.0.1", "192.168.56.1", "10.0.0.7")]
    with (
        mock.patch("ifaddr.get_adapters", return_value=adapters),
        mock.patch("socket.socket") as made,
    ):
        probe = made.return_value.__enter__.return_value
        probe.getsockname.return_value = ("10.0.0.7", 1)
        assert lan_addresses() == ["10.0.0.7", "192.168.56.1"]
        probe.connect.side_effect = OSError
        assert lan_addresses() == ["192.168.56.1", "10.0.0.7"]


def test_a_port_in_use_gets_a_clear_message(table):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            f"Port {port} is already in use."
            in veillee("serve", table.path, "--port", port, code=1).stderr
        )


def test_a_campaign_is_served_after_a_crash(table, serving):
    table.close()
    crash(table.path)
    with serving(table.path) as link:
        assert "Itzili" in create_app(table.path).test_client().get(urlsplit(link).path).text


def test_after_a_backup_is_put_back_no_old_link_opens_for_a_new_character(table, tmp_path):
    veillee("backup", table.path, tmp_path / "backup.db")
    table.play("pc Old phy 2 esp 2 pre 2")
    old, kept = Phone(table, "Old"), Phone(table, "Itzili")
    assert "Old" in old.page
    table.close()
    shutil.copy(tmp_path / "backup.db", table.path)
    table.reopen()
    table.play("pc New phy 2 esp 2 pre 2")
    for client in (old.client, create_app(table.path).test_client()):
        client.get(f"/{old.token}/")  # a running server first finds that its file was replaced
        old.client = client
        assert "This link has ended" in old.page and old.tap("note", text="Hi.")[0] == 404
    assert "New" in kept.page


def test_a_missing_page_leads_back_to_its_own_link_and_to_no_other(table):
    phone = Phone(table, "Itzili", create_app(table.path, Reach(lan=True)))
    for path in ("recap/9", "nowhere"):
        assert f'href="/{phone.token}/"' in phone.client.get(f"/{phone.token}/{path}").text
    assert 'href="/' not in phone.client.get("/wrong/nowhere").text


def test_idle_connections_keep_no_phone_out(table, serving):
    with serving(table.path) as url, ExitStack() as idle:
        address = ("127.0.0.1", int(re.search(":([0-9]+)", url)[1]))
        for _connection in range(300):
            idle.enter_context(socket.create_connection(address))
        with closing(HTTPConnection(*address, timeout=30)) as phone:
            phone.request("GET", urlsplit(url).path)
            assert phone.getresponse().status == 200


def test_a_page_that_fails_is_told_to_the_gm_once_and_to_no_player(table):
    told = []
    phone = Phone(table, "Itzili", create_app(table.path, tell_the_gm=told.append))
    with mock.patch("tracker.web.source.seat", side_effect=KeyError("Ghost")):
        assert all("Ghost" not in phone.page for _again in range(3))
    assert len(told) == 1 and "page failed" in told[0] and "Ghost" in told[0]


@posix_only
def test_the_prompt_says_when_its_pages_fail_or_stop(table):
    from tests.tracker.prompt.terminal import Terminal

    with Terminal("play", table.path) as terminal:
        terminal.enter("serve 0", "Only this computer")
        port = int(re.search(r"127.0.0.1:([0-9]+)", terminal.text)[1])
        moved = table.path.rename(table.path.with_name("moved.db"))
        with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as phone:
            phone.request("GET", "/")
            assert phone.getresponse().status == 503
        terminal.until("A player's page failed")
        moved.rename(table.path)
        subprocess.run(["pkill", "-P", str(terminal.child.pid), "-f", "spawn_main"], check=True)
        terminal.until("pages have stopped")
