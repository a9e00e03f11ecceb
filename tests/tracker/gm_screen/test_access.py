"""The screen holds every secret, so each of its routes refuses whoever is not its GM."""

import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.phones import Phone
from tests.tracker.gm_screen.gm import Tapping, screen
from tracker import shelf
from tracker.gm_screen import access, guide
from tracker.gm_screen.app import create_app
from tracker.web.app import create_app as create_players_app

OURS = {"X-Screen": "1"}


def every_route(app, table):
    for rule in app.url_map.iter_rules():
        values = {"key": shelf.key_of(table.path), "name": "finder", "tongue": "en"}
        values |= {
            "who": str(table.campaign.state.players[0].id),
            "notice": "0",
            "_page": guide.FIRST,
        }
        values |= {"name": guide.FIRST} if "tongue" in rule.arguments else {}
        values |= {"name": "figtree.woff2"} if "/fonts/" in rule.rule else {}
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found, known=values: known[found[1]], rule.rule)
        path = access.root_of(access.token()) + path
        yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


@pytest.mark.parametrize("lan", [False, True])
def test_every_route_refuses_a_stranger_and_admits_the_gm(table, desks, lan):
    app, real = create_app(desks, lan), access.token()
    player = Phone(table, "Itzili").token
    routes = list(every_route(app, table))
    assert len(routes) > 10
    for method, path in routes:

        def status(token, where="cookie", method=method, path=path, **headers):
            client, query = app.test_client(), {"token": token} if where == "link" else {}
            if token and where == "cookie":
                client.set_cookie(access.COOKIE, token, domain=headers.get("Host", "localhost"))
            sent = client.open(path, method=method, headers=OURS | headers, query_string=query)
            assert sent.status_code != 403 or "Itzili" not in sent.text
            return sent.status_code

        assert status(real) in (200, 400, 409), path
        for where in ("cookie", "link"):
            assert {status(wrong, where) for wrong in ("", player, real[:-1], "é")} == {403}, path
            assert status(real, where, Host="evil.example") == 403
            for origin in ("http://evil.example", "http://localhost:8033", "null"):
                assert status(real, where, Origin=origin) == 403
            assert status(real, where, **{"Sec-Fetch-Site": "same-site"}) == 403
        assert (status(real, Host="192.168.1.7") == 403) is not lan


def test_a_form_on_another_site_can_send_nothing(tab):
    assert tab.client.post(f"{tab.base}say", data="{}").status_code == 403


def test_the_token_is_traded_for_a_cookie_that_no_script_reads(desks):
    sent = create_app(desks).test_client().get("/", query_string={"token": access.token()})
    assert (sent.status_code, sent.location) == (303, access.root_of(access.token()) + "/")
    assert "HttpOnly" in sent.headers["Set-Cookie"]


def test_a_stranger_is_not_told_the_screens_path(desks):
    client, root = create_app(desks).test_client(), access.root_of(access.token())
    for path in ("/", "/c/x", "/c/x/", "/nowhere", "/?token=x"):
        sent = client.get(path)
        assert sent.status_code == 403 and root[1:] not in f"{sent.headers}{sent.text}"


def test_another_server_on_this_computer_never_gets_the_key(browser, table):
    heard = []

    class Neighbour(BaseHTTPRequestHandler):
        def do_GET(self):
            heard.append(f"{self.path} {self.headers}")
            self.send_error(404)

    with screen(table.path) as link, ThreadingHTTPServer(("127.0.0.1", 0), Neighbour) as other:
        Thread(target=other.serve_forever, daemon=True).start()
        gm = Tapping(browser, link)
        gm.page.get_by_role("link", name="Your campaigns").click()
        gm.sees("New campaign")
        home = gm.page.url
        gm.page.goto(f"http://127.0.0.1:{other.server_port}/")
        other.shutdown()
        Tapping(browser, home).sees("Open it by the link")
        gm.page.goto(home)
        gm.sees("New campaign")
    assert heard and access.token() not in "".join(heard) + home


def test_the_players_port_does_not_answer_to_it(table):
    assert (
        create_players_app(table.path).test_client().get(f"/{access.token()}/").status_code == 404
    )
