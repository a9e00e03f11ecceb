"""Starting the live page's server, and telling the table where it is."""

import errno
import io
import ipaddress
import logging
import secrets
import socket
from collections.abc import Iterator
from pathlib import Path

import ifaddr
import segno
from waitress.server import create_server

from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.views.screen import Line, Screen
from tracker.web.app import create_app


def serve(path: Path, port: int, lan: bool, screen: Screen) -> None:
    """Until Ctrl-C."""
    token = secrets.token_urlsafe(16) if lan else None
    with _listen("0.0.0.0" if lan else "127.0.0.1", port) as listener:
        hosts = lan_addresses() if lan else []
        tail = f":{listener.getsockname()[1]}/" + (f"{token}/" if token else "")
        screen.show(_invitation([f"http://{host}{tail}" for host in hosts or ["127.0.0.1"]], lan))
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        create_server(create_app(path, token), sockets=[listener], max_request_body_size=1024).run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OSError as error:
        in_use = error.errno == errno.EADDRINUSE
        message = N_("Port {n} is already in use.") if in_use else N_("Port {n} can't be opened.")
        raise Refusal(_(message, n=port), _("Choose another with `--port`.")) from None


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, those of a home network first."""
    found = (
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    )
    addresses = [
        a for a in map(ipaddress.ip_address, found) if not (a.is_loopback or a.is_link_local)
    ]
    return sorted(map(str, addresses), key=lambda address: not address.startswith("192.168."))


def _invitation(urls: list[str], lan: bool) -> Iterator[Line | str]:
    if lan:
        code = io.StringIO()
        segno.make(urls[0], micro=False).terminal(code, compact=True, border=2)
        # segno draws the light squares, so the colours must not be left to the terminal.
        yield from (Line(row, "bright_white on black") for row in code.getvalue().splitlines())
    yield _("The players' page is at {url}", url=urls[0])
    yield from (_("or at {url}", url=url) for url in urls[1:])
    if lan:
        yield _("Anyone on this network who has the address can read it. Ctrl-C stops it.")
    else:
        yield _("Only this computer can open it; `--lan` lets in phones. Ctrl-C stops it.")
