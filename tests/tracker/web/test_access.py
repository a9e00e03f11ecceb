"""Who can reach the live page, and what it will not do."""

import io
import socket
from unittest import mock

import pytest

from tests.store.damage import crash
from tests.support import veillee
from tracker.views.screen import Screen
from tracker.web import serve
from tracker.web.app import create_app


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
    assert (
        create_app(table.path).test_client().get("/", headers={"Host": host}).status_code == status
    )


def test_on_the_lan_every_path_needs_the_token(table):
    client, phone = create_app(table.path, "t0ken").test_client(), {"Host": "192.0.2.7:8033"}
    for path in ("/", "/table", "/recap/1"):
        assert client.get(f"/t0ken{path}", headers=phone).status_code == 200
        assert client.get(f"/t0ken{path}", headers={"Host": "evil.example"}).status_code == 400
        for wrong in ("", "/t0ke", "/é"):
            refused = client.get(wrong + path, headers=phone)
            assert refused.status_code == 404 and "t0ken" not in refused.text


def test_there_is_no_gm_view_and_nothing_is_written(table):
    table.play("secret note a traitor", "note public")
    client, before = create_app(table.path).test_client(), table.path.read_bytes()
    assert "traitor" not in client.get("/recap/1?gm=1&full=1").text
    assert client.post("/").status_code == 405
    assert client.get("/recap/2").status_code == 404
    assert table.path.read_bytes() == before
    table.path.unlink()
    gone = client.get("/")
    assert gone.status_code == 503 and table.path.name not in gone.text


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_it_listens_on_loopback_unless_opened_to_the_room(table, lan, address):
    said = io.StringIO()
    with mock.patch.multiple(serve, _listen=mock.DEFAULT, create_server=mock.DEFAULT) as stand_ins:
        for _ in range(2):
            serve.serve(table.path, 8033, lan, Screen(said))
    stand_ins["_listen"].assert_called_with(address, 8033)
    urls = {line for line in said.getvalue().splitlines() if "page is at" in line}
    assert len(urls) == (2 if lan else 1)  # a new token each time
    assert ("█" in said.getvalue()) == lan  # and its QR code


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
    with serving(table.path):
        assert "Itzili" in create_app(table.path).test_client().get("/").text
