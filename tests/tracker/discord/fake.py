"""A Discord of our own, on loopback, which holds a client to the rules of the real one's manual."""

import json
import re
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Thread
from unittest import mock
from urllib.parse import parse_qsl, urlsplit

ID, TOKEN = "123456789012345678", "a-Token_of_ours"
URL = f"https://discord.com/api/webhooks/{ID}/{TOKEN}"


class FakeDiscord(ThreadingHTTPServer):
    def __init__(self, thread=None, per_window=10_000, window=0.2):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.messages, self.ever, self.requests, self.broken_rules = {}, [], [], []
        self.thread, self.per_window, self.window = thread, per_window, window
        self.next_answers = []  # given in place of the next requests' own
        self._ids, self._used, self._resets_at = count(10**17), 0, 0

    @property
    def channel(self):
        return list(self.messages.values())

    def answer(self, method, url, headers, body):
        self.requests.append(method)
        if time.monotonic() >= self._resets_at:
            self._used, self._resets_at = 0, time.monotonic() + self.window
        self._used += 1
        wait = self._resets_at - time.monotonic()
        limits = {
            "X-RateLimit-Remaining": max(0, self.per_window - self._used),
            "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
        }
        if self._used > self.per_window:
            self.broken_rules.append("asked with nothing remaining")
            return 429, {"message": "Slow down.", "retry_after": wait, "global": False}, limits
        if self.next_answers:
            status, said = self.next_answers.pop(0)
            if status == 429:
                self._used, self._resets_at = (
                    self.per_window,
                    time.monotonic() + said["retry_after"],
                )
            return status, said, {}
        return *self._served(method, urlsplit(url), headers, body), limits

    def _served(self, method, url, headers, body):
        query = dict(parse_qsl(url.query))
        route = re.fullmatch(rf"/api/webhooks/{ID}/{TOKEN}(?:/messages/(\d+))?", url.path)
        sent = json.loads(body or "{}")
        rules = {
            "a User-Agent": re.match(r"DiscordBot \(.+, .+\)", headers["User-Agent"]),
            "its own webhook": route,
            "the thread": query.get("thread_id") == self.thread,
            "wait=true": method != "POST" or query.get("wait") == "true",
        }
        if method != "DELETE":
            rules["JSON"] = headers["Content-Type"] == "application/json"
            rules["no mention"] = sent.get("allowed_mentions") == {"parse": []}
            rules["2,000 characters"] = 0 < len(sent["content"].strip().encode("utf-16-le")) <= 4000
        if broken := [rule for rule, holds in rules.items() if not holds]:
            self.broken_rules += broken
            return 400, {"message": "Invalid Form Body", "code": 50035}
        id = route[1] or str(next(self._ids))
        if method != "POST" and id not in self.messages:
            return 404, {"message": "Unknown Message", "code": 10008}
        if method == "DELETE":
            del self.messages[id]
            return 204, None
        self.messages[id] = sent["content"]
        self.ever.append(sent["content"])
        return 200, {"id": id, "content": sent["content"]}


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, said, headers = self.server.answer(self.command, self.path, self.headers, body)
        sent = b"" if said is None else json.dumps(said).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(sent)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(sent)

    do_PATCH = do_DELETE = do_POST  # noqa: N815

    def log_message(self, *_arguments):
        pass


@contextmanager
def fake_discord(**options):
    """Whatever runs meanwhile, here or in a process that this one starts, asks it and no other."""
    with FakeDiscord(**options) as fake:
        fake.env = {"VEILLEE_DISCORD_API": f"http://127.0.0.1:{fake.server_port}/api"}
        Thread(target=fake.serve_forever, args=[0.01], daemon=True).start()
        try:
            with mock.patch.dict("os.environ", fake.env):
                yield fake
        finally:
            fake.shutdown()
        assert fake.broken_rules == []
