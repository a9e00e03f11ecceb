"""Serving the GM's screen: its socket, its link, and its server.

The server runs in this process or, if the GM is at a prompt, in a child process beside it. With
`lan`, other devices on the local network may connect, and not only this computer.
"""

import atexit
import logging
import multiprocessing
import socket
import webbrowser
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread

from tracker import limits, shelf
from tracker.gm_screen import access
from tracker.i18n import _, language, speaking
from tracker.views.lines import Line
from tracker.web import invitations, server
from tracker.web.reach import LOOPBACK, lan_addresses

PORT = 8133
SPARE_PORTS = 20  # how many to try, from that one up
_ANY_FREE_PORT = 0
# The child process that serves the screen, with its `lan` and its link. There is at most one.
_beside_prompt: list[tuple[BaseProcess, bool, str]] = []


def listen(port: int | None, lan: bool) -> socket.socket:
    """Listen on that port or, if none is given, on the first that is free."""
    usual_ports = [*range(PORT, PORT + SPARE_PORTS), _ANY_FREE_PORT]
    return server.listen(usual_ports if port is None else [port], lan)


def link(port: int, lan: bool, path: Path | None) -> str:
    """Return the address that lets the GM in: to that campaign, or else to the list of them."""
    host = next(iter(lan_addresses() if lan else ()), LOOPBACK)
    page = f"c/{shelf.key_of(path)}/" if path else ""
    return f"http://{host}:{port}/{page}?token={access.token()}"


def invitation(url: str, lan: bool) -> list[Line | str]:
    code = invitations.qr_code(url) if lan else ()
    warning = _("That link shows every secret: keep it to yourself.")
    return [*code, _("Your screen is at {url}", url=url), warning]


def open_in_browser(url: str) -> Thread:
    """Open the link from a thread, since some browsers only return once they are closed."""
    opening = Thread(target=webbrowser.open, args=[url], daemon=True)
    opening.start()
    return opening


def run(listener: socket.socket, lan: bool, path: Path | None, seed: int | None = None) -> None:
    """Serve the screen until the GM presses Ctrl-C, or taps Quit."""
    from tracker.gm_screen.app import create_app
    from tracker.gm_screen.desks import Desks
    from tracker.web import listening

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with Desks(path, seed) as desks:
        app = create_app(desks, lan)
        listening.serve(app, listener, largest_body=20 * limits.IMPORT_BYTES, until=desks.have_quit)


def start_beside_a_prompt(path: Path, lan: bool) -> str:
    """Serve the screen from a child process, unless one does already. Return its link.

    The child is no daemon process, since a daemon could not start the players' server in its turn.
    """
    for process, has_lan, url in _beside_prompt:
        reaches_far_enough = has_lan or not lan
        if process.is_alive() and reaches_far_enough:
            return url
    stop()
    with listen(None, lan) as listener:
        process = multiprocessing.get_context("spawn").Process(
            target=_run_beside_a_prompt, args=(listener, lan, path.absolute(), language())
        )
        process.start()
        port = listener.getsockname()[1]
        url = link(port, lan, path)
        _beside_prompt.append((process, lan, url))
    atexit.register(stop)  # at exit, this runs before multiprocessing waits for the child
    return url


def stop() -> bool:
    """End the child process that serves the screen. Return whether there was one."""
    if was_open := bool(_beside_prompt):
        process, _lan, _url = _beside_prompt.pop()
        process.terminate()
        process.join()
    return was_open


def _run_beside_a_prompt(listener: socket.socket, lan: bool, path: Path, tongue: str) -> None:
    server.end_with_the_parent()
    with speaking(tongue):
        run(listener, lan, path)
