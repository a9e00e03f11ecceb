"""Running a Flask application on the waitress server, made to keep room for new connections."""

import socket
from operator import attrgetter
from threading import Event
from typing import cast

from flask import Flask
from waitress.adjustments import Adjustments
from waitress.channel import HTTPChannel
from waitress.server import TcpWSGIServer

CONNECTIONS = 100  # well within what Windows can watch, and macOS lets a process open
SPARE = 10  # connections that are kept free
LARGEST_BODY = 1_000_000  # bytes


class _MakingRoom(TcpWSGIServer):
    """A server that closes its longest-idle connection when it is nearly full.

    Left alone, waitress accepts nobody for two minutes once idle connections fill it.
    """

    until: Event | None = None  # once this is set, the server stops

    def readable(self) -> bool:
        """Stop the server if it is time to. waitress calls this at least once a second.

        waitress's `run` treats SystemExit like Ctrl-C, and shuts down.
        """
        if self.until and self.until.is_set():
            raise SystemExit
        return super().readable()

    def handle_accept(self) -> None:
        super().handle_accept()
        # waitress calls a connection a channel. Its type stubs are wrong about this dict.
        every = cast(dict[int, HTTPChannel], self.active_channels)
        channels = [channel for channel in every.values() if not channel.will_close]
        # A connection is idle if it has no request to answer, and nothing left to send.
        idle = [each for each in channels if not (each.requests or each.total_outbufs_len)]
        if idle and len(channels) > CONNECTIONS - SPARE:
            min(idle, key=attrgetter("last_activity")).will_close = True


def serve(
    app: Flask,
    listener: socket.socket,
    largest_body: int = LARGEST_BODY,
    threads: int = 8,
    until: Event | None = None,
) -> None:
    """Serve the application on that socket, until Ctrl-C or until that event is set."""
    settings = Adjustments(
        sockets=[listener],
        threads=threads,
        channel_request_lookahead=1,  # lets a waiting request notice that its page has closed
        connection_limit=CONNECTIONS,
        max_request_body_size=largest_body,
    )
    where = (listener.family, listener.type, listener.proto, listener.getsockname())
    server = _MakingRoom(app, _sock=listener, adj=settings, bind_socket=False, sockinfo=where)
    server.until = until
    server.run()
