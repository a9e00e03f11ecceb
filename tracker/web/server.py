"""The server of the players' pages: its port, its address, and the process that it runs in.

`run` serves in this process, for `veillee serve`. `start` and `stop` do so in a child process, for
a GM who types `serve` at a prompt and goes on playing.

The reach says who is let in: this computer, the room's network, or a tunnel. What is put in the
queue `TROUBLES` is shown to the GM.
"""

import errno
import logging
import multiprocessing
import os
import signal
import socket
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Thread
from typing import NamedTuple

from tracker import notices
from tracker.door.news import TROUBLES
from tracker.i18n import N_, _
from tracker.refusal import Refusal
from tracker.web.links import TABLE, Address, Links
from tracker.web.reach import LOOPBACK, Reach, lan_addresses

NOT_SERVED = "not served"  # the subject of the notice that the phones are cut off

_ANSWER_SECONDS = 2  # how long to wait for a server on this computer to answer


class _Child(NamedTuple):
    """A server that this process has started."""

    process: BaseProcess
    address: Address


_servers_started: dict[Path, _Child] = {}  # by the campaign's path


def listen(ports: Sequence[int], lan: bool) -> socket.socket:
    """A socket that listens on the first of those ports that is free. `lan` lets in the room."""
    for port in ports:
        try:
            return socket.create_server(("0.0.0.0" if lan else LOOPBACK, port))
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
    message = N_("Port {n} is already in use.") if in_use else N_("Port {n} can't be opened.")
    raise Refusal(_(message, n=ports[0]), _("Choose another: `--port 8034`, or `serve 8034`."))


def address_of(listener: socket.socket, reach: Reach) -> Address:
    """Where that socket can be reached. An address that the GM chose comes first."""
    hosts = []
    if reach.lan:
        hosts = [host for host in dict.fromkeys([reach.host, *lan_addresses()]) if host]
    _host, port = listener.getsockname()[:2]
    return Address(tuple(hosts or [LOOPBACK]), port, reach)


def run(
    path: Path, listener: socket.socket, reach: Reach, tell_the_gm: Callable[[str], object]
) -> None:
    """Serve the campaign at that path on that socket, until Ctrl-C."""
    from tracker.web import listening
    from tracker.web.app import create_app

    notices.withdraw(path, NOT_SERVED)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    listening.serve(create_app(path, reach, tell_the_gm), listener, threads=listening.CONNECTIONS)


def start(path: Path, ports: Sequence[int], reach: Reach) -> Address:
    """Serve in another process, so that no number of phones holds up a typed line.

    It replaces any server that this prompt had. What goes wrong in it comes back through a pipe,
    and is shown to the GM.
    """
    stop(path)
    context = multiprocessing.get_context("spawn")
    reading_end, writing_end = context.Pipe(duplex=False)  # the child writes, and we read
    with listen(ports, reach.lan) as listener, writing_end:
        process = context.Process(
            target=_serve_as_a_child,
            args=(path.absolute(), listener, reach, writing_end),
            daemon=True,
        )
        process.start()
        _servers_started[path] = _Child(process, address_of(listener, reach))
    stopped = _("The players' pages have stopped. `serve` starts them again.")

    def relay_troubles() -> None:
        with suppress(EOFError, OSError), reading_end:
            while True:
                TROUBLES.put(reading_end.recv())
        child = _servers_started.get(path)
        if child and child.process is process:  # `stop` would have removed it, so it has died
            TROUBLES.put(stopped)

    Thread(target=relay_troubles, daemon=True).start()
    return _servers_started[path].address


def running(path: Path) -> Address | None:
    """Where this prompt is serving that campaign, if it is."""
    child = _servers_started.get(path)
    return child.address if child and child.process.is_alive() else None


def answering(links: Links) -> Address | None:
    """Where this campaign's pages are served just now, by whichever program on this computer."""
    if not (address := links.address):
        return None
    with (
        suppress(OSError, HTTPException),
        closing(HTTPConnection(LOOPBACK, address.port, timeout=_ANSWER_SECONDS)) as ours,
    ):
        # Only this campaign's server knows that token, so any other program fails to answer 200.
        ours.request("GET", f"/{links.token(TABLE)}/here")
        return address if ours.getresponse().status == 200 else None
    return None  # nothing answered on that port


def stop(path: Path) -> bool:
    """Stop this prompt's server for that campaign. Returns whether there was one."""
    child = _servers_started.pop(path, None)
    if not child:
        return False
    child.process.terminate()
    child.process.join()
    return True


def _serve_as_a_child(
    path: Path, listener: socket.socket, reach: Reach, troubles: Connection
) -> None:
    end_with_the_parent()
    run(path, listener, reach, troubles.send)


def end_with_the_parent() -> None:
    """Make this child process end with the prompt, however that ends.

    It also ignores Ctrl-C and logs nothing, since the terminal is the prompt's.
    """

    def end_with(prompt: BaseProcess) -> None:
        prompt.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    logging.disable()
    Thread(target=end_with, args=(multiprocessing.parent_process(),), daemon=True).start()
