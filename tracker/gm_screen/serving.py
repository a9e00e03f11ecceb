"""The screen's own listener and link: in this process, or in another beside a prompt."""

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

PORT, SPARE_PORTS = 8133, 20
_beside_prompt: list[
    tuple[BaseProcess, bool, str]
] = []  # at most one: with its `lan`, and its link


def listen(port: int | None, lan: bool) -> socket.socket:
    return server.listen([*range(PORT, PORT + SPARE_PORTS), 0] if port is None else [port], lan)


def link(port: int, lan: bool, path: Path | None) -> str:
    host = next(iter(lan_addresses() if lan else ()), LOOPBACK)
    page = f"c/{shelf.key_of(path)}/" if path else ""
    return f"http://{host}:{port}/{page}?token={access.token()}"


def invitation(url: str, lan: bool) -> list[Line | str]:
    code = invitations.qr_code(url) if lan else ()
    warning = _("That link shows every secret: keep it to yourself.")
    return [*code, _("Your screen is at {url}", url=url), warning]


def open_in_browser(url: str) -> Thread:
    """In a thread, as some browsers only return once they are closed."""
    (opening := Thread(target=webbrowser.open, args=[url], daemon=True)).start()
    return opening


def run(listener: socket.socket, lan: bool, path: Path | None, seed: int | None = None) -> None:
    """Until Ctrl-C, or Quit."""
    from tracker.gm_screen.app import create_app
    from tracker.gm_screen.desks import Desks
    from tracker.web import listening

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with Desks(path, seed) as desks:
        app = create_app(desks, lan)
        listening.serve(app, listener, 20 * limits.IMPORT_BYTES, until=desks.have_quit)


def start_beside_a_prompt(path: Path, lan: bool) -> str:
    """Returns its link. It is no daemon, since it may start the players' server in its turn."""
    for process, has_lan, url in _beside_prompt:
        if process.is_alive() and has_lan >= lan:
            return url
    stop()
    with listen(None, lan) as listener:
        process = multiprocessing.get_context("spawn").Process(
            target=_run_beside_a_prompt, args=(listener, lan, path.absolute(), language())
        )
        process.start()
        _beside_prompt.append((process, lan, url := link(listener.getsockname()[1], lan, path)))
    atexit.register(stop)  # which runs before multiprocessing waits for it
    return url


def stop() -> bool:
    """Whether this prompt had opened one."""
    if was_open := bool(_beside_prompt):
        process, _lan, _url = _beside_prompt.pop()
        process.terminate()
        process.join()
    return was_open


def _run_beside_a_prompt(listener: socket.socket, lan: bool, path: Path, tongue: str) -> None:
    server.end_with_the_parent()
    with speaking(tongue):
        run(listener, lan, path)
