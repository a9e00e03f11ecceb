"""The pages behind a real nginx with TLS, on loopback; and what a waiting page asks for."""

import re
import signal
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from unittest import mock

import pytest

from tests.phones import Phone
from tests.support import ENGLISH, VEILLEE, posix_only, program, veillee
from tracker.web import server, waiting
from tracker.web.app import create_app
from tracker.web.links import Links
from tracker.web.reach import Reach, lan_addresses

NGINX = """
daemon off; master_process off; pid {folder}/pid; error_log {folder}/errors; events {{}}
http {{
  access_log {folder}/access; client_body_temp_path {folder}; proxy_temp_path {folder};
  fastcgi_temp_path {folder}; uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 127.0.0.1:{outside} ssl; ssl_certificate {folder}/crt; ssl_certificate_key {folder}/key;
    location {prefix}/ {{ proxy_pass http://127.0.0.1:{inside}{root}; {host} }}
  }}
}}
"""
SAME_HOST = "proxy_set_header Host $http_host;"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def started(*words, **options):
    with subprocess.Popen(words, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def behind_nginx(table, folder, prefix="", host=SAME_HOST, strips=True):
    """Veillée's process, and Itzili's link. Chromium takes any `.localhost` for loopback."""
    ports = {"outside": free_port(), "inside": free_port()}
    public = f"https://table.localhost:{ports['outside']}{prefix}"
    key = ["-newkey", "rsa:2048", "-nodes", "-keyout", folder / "key", "-out", folder / "crt"]
    subprocess.run(
        [program("openssl"), "req", "-x509", "-subj", "/CN=x", *key], capture_output=True
    )
    root = "/" if strips else ""
    conf = NGINX.format(folder=folder, prefix=prefix, host=host, root=root, **ports)
    (folder / "conf").write_text(conf)
    serve = [VEILLEE, "serve", table.path, "--port", str(ports["inside"]), "--public", public]
    with (
        started(
            program("nginx", "/usr/sbin/nginx"), "-e", folder / "errors", "-c", folder / "conf"
        ),
        started(*serve, stdout=subprocess.PIPE, env=ENGLISH) as server,
    ):
        link = next(line for line in server.stdout if line.startswith("Itzili")).split()[1]
        assert link.startswith(f"{public}/")
        yield server, link


def phone_at(browser, link):
    page = browser.new_context(ignore_https_errors=True).new_page()
    page.goto(link)
    return page


@posix_only
@pytest.mark.parametrize(
    ("prefix", "host", "strips"),
    [
        pytest.param("", SAME_HOST, True, marks=pytest.mark.full_only),
        ("/game", "", True),
        pytest.param("/our/game", SAME_HOST, False, marks=pytest.mark.full_only),
    ],
)
def test_a_player_follows_and_acts_through_a_proxy(table, browser, tmp_path, prefix, host, strips):
    with behind_nginx(table, tmp_path, prefix, host, strips) as (_server, link):
        page = phone_at(browser, link.removesuffix("/"))
        assert page.url == link
        table.play("ask itz phy vs 1: the cliff")
        page.get_by_role("button", name="Roll for me").click()
        page.locator("#result").wait_for()
        page.get_by_role("link", name="Print or save your sheet").click()
        page.get_by_role("link", name="Back to the game").click()
        page.locator("#result").wait_for()
        for path in ("", "table", "recap/1", "wrong/"):
            assert page.goto(re.sub("[^/]+/$", path, link)).status == 404
            assert "Itzili" not in page.content()


@pytest.mark.full_only  # it sits through the server's own wait of 11 seconds
@posix_only
def test_an_idle_page_asks_seldom_and_says_when_the_server_is_silent_or_gone(
    table, browser, tmp_path
):
    with behind_nginx(table, tmp_path) as (server, link):
        page, asked = browser.new_context(ignore_https_errors=True).new_page(), []
        page.clock.install()  # it runs as usual, and can be put forward
        page.goto(link)
        table.play("session")
        page.get_by_role("link", name="Session 1").wait_for()
        page.wait_for_timeout(500)
        page.on("request", asked.append)
        table.play("secret note unseen")
        held = page.wait_for_event("requestfinished")  # the server's own wait, which is real
        assert held.timing["responseEnd"] > 10_000
        page.wait_for_timeout(500)
        page.clock.run_for(9_000)
        page.wait_for_timeout(500)
        assert len(asked) == 1 and not page.locator("#offline").is_visible()
        server.send_signal(signal.SIGSTOP)
        page.clock.run_for(6_000)
        page.locator("#offline").wait_for()
        server.send_signal(signal.SIGCONT)
        page.locator("#offline").wait_for(state="hidden")
        with page.expect_response(lambda response: response.status == 502):
            server.kill()
        assert page.wait_for_function("isCut") and not page.locator("#ended").is_visible()


def test_a_held_request_ends_for_a_public_line_and_not_for_a_secret_one(table):
    phone = Phone(table, "Itzili")
    table.play("session")
    headers = {
        "X-Shown": phone.client.get(f"/{phone.token}/table").headers["X-Shown"],
        "X-Wait": "1",
    }
    with ThreadPoolExecutor(1) as pool, mock.patch.object(waiting, "HOLD_SECONDS", 600):
        held = pool.submit(phone.client.get, f"/{phone.token}/table", headers=headers)
        table.play("secret note unseen")
        time.sleep(0.3)
        assert not held.done()
        table.play("note seen")
        assert "seen" in held.result(60).text


def test_with_a_public_address_only_that_host_and_origin_are_added(table):
    app = create_app(table.path, Reach(public="https://Table.example.org:443"))
    phone, host = Phone(table, "Itzili", app), {"Host": "table.example.org"}
    for origin, status in (("https://table.example.org", 200), ("https://example.org", 403)):
        assert phone.tap("note", host | {"Origin": origin}, text="a")[0] == status
    assert phone.client.get(f"/{phone.token}/", headers={"Host": "example.org"}).status_code == 400


@pytest.mark.parametrize("passed_on", ["", "/game"])
def test_a_wrong_page_leads_home_whether_or_not_the_proxy_strips_the_path(table, passed_on):
    phone = Phone(table, "Itzili", create_app(table.path, Reach(public="https://example.org/game")))
    wrong = phone.client.get(f"{passed_on}/{phone.token}/recap/99")
    assert wrong.status_code == 404 and f'href="/game/{phone.token}/"' in wrong.text


def test_wrong_tokens_are_slowed_and_never_keep_a_player_waiting(table):
    with mock.patch("tracker.web.waiting.time.sleep") as sleep:
        phone = Phone(table, "Itzili")
        assert phone.client.get("/wrong/").status_code == 404
        assert sleep.call_args_list == [mock.call(waiting.SLOWED_SECONDS)]
        with mock.patch.object(waiting, "STRANGERS_HELD", 0):
            phone = Phone(table, "Itzili")
        assert phone.client.get("/wrong/").status_code == 429
        sleep.reset_mock()
        assert "Itzili" in phone.page and not sleep.called


def adapter(name, ip, prefix=24):
    return mock.Mock(nice_name=name, ips=[mock.Mock(ip=ip, network_prefix=prefix, nice_name=name)])


@pytest.mark.parametrize(
    "other",
    [
        ("tun0", "10.8.0.2"),
        ("utun4", "10.8.0.2"),
        ("docker0", "172.17.0.1"),
        ("x", "10.5.0.2", 32),
        ("WireGuard Tunnel", "10.2.0.2"),
        ("eth1", "100.101.1.2"),
        ("vEthernet (WSL)", "172.20.0.1"),
    ],
)
def test_the_rooms_address_comes_before_a_vpns_even_with_its_default_route(other):
    adapters = [adapter("lo", "127.0.0.1"), adapter(*other), adapter("wlan0", "192.168.1.7")]
    with (
        mock.patch("ifaddr.get_adapters", return_value=adapters),
        mock.patch("socket.socket") as made,
    ):
        made.return_value.__enter__.return_value.getsockname.return_value = (other[1], 1)
        assert lan_addresses() == ["192.168.1.7", other[1]]


def test_a_chosen_address_is_kept_and_each_code_has_its_way_out(table):
    def start(path, ports, reach):
        return server.address_of(mock.Mock(getsockname=lambda: ("", 8033)), reach)

    adapters = [adapter("eth0", "192.168.1.7"), adapter("eth1", "10.0.0.7")]
    with (
        mock.patch("ifaddr.get_adapters", return_value=adapters),
        mock.patch("socket.socket"),
        mock.patch.object(server, "start", start),
    ):
        assert "try `serve lan 10.0.0.7`" in table.play("serve lan")
        assert "no address 10.9.9.9" in table.refuses("serve lan 10.9.9.9")
        assert "http://10.0.0.7:8033/" in table.play("serve lan 10.0.0.7", "serve lan")
        with mock.patch.object(server, "answering", return_value=Links(table.campaign).address):
            code = table.play("invite itz")
        assert "try `serve lan 192.168.1.7`" in code
        assert set(code.splitlines()[0] + code.splitlines()[1]) == {"█"}, "a border of 4"
        with mock.patch.object(server, "answering", return_value=None):
            assert "█" not in table.play("invite itz")


@pytest.mark.parametrize("url", ["ftp://example.org", "https://a b", "https://example.org/?x=1"])
def test_what_is_no_web_address_is_refused(table, url):
    assert "no web address" in veillee("serve", table.path, "--public", url, code=1).stderr
