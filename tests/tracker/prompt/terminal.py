"""The installed command in a real pseudo-terminal, and the screen that it draws."""

import time

import pexpect
import pyte

from tests.support import ENGLISH, VEILLEE


class Terminal:
    def __init__(self, *words, encoding="utf-8", **env):
        self.screen, self.raw = pyte.Screen(80, 24), ""
        self._stream = pyte.Stream(self.screen)
        env = {
            **ENGLISH,
            "TERM": "xterm-256color",
            "NO_COLOR": "",
            "COLUMNS": "",
            "LINES": "",
            **env,
        }
        words = list(map(str, words))
        self.child = pexpect.spawn(VEILLEE, words, env=env, encoding=encoding, dimensions=(24, 80))
        self.screen.write_process_input = self.child.send  # answers "where is the cursor?"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display)

    @property
    def typing(self):
        return self.screen.display[self.screen.cursor.y].rstrip()

    @property
    def panel(self):
        """The rows under the line being typed."""
        return [
            row.rstrip() for row in self.screen.display[self.screen.cursor.y + 1 :] if row.strip()
        ]

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        self.screen.ensure_vbounds()
        self.child.setwinsize(rows, columns)

    def until(self, holds):
        """Wait for some text, or for a condition on the screen."""
        deadline = time.monotonic() + 30
        while not (holds in self.text if isinstance(holds, str) else holds()):
            assert time.monotonic() < deadline, self.text
            try:
                data = self.child.read_nonblocking(65536, timeout=0.1)
            except pexpect.TIMEOUT:
                continue
            self.raw += data
            self._stream.feed(data)

    def ready(self):
        self.until(lambda: self.typing == ">" and self.panel)

    def press(self, keys, then):
        self.child.send(keys)
        self.until(then)

    def enter(self, line, then):
        self.ready()
        self.press(line + "\r", then)

    def leaves(self, key):
        self.child.send(key)
        self.child.expect(pexpect.EOF, timeout=30)
        self.child.close()
        return self.child.exitstatus == 0 and "Traceback" not in self.raw + self.child.before
