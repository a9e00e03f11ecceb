"""The `veillee` command in a process of its own, without the wait for Python to load it.

Loading takes most of a second, and the tests run the command some hundreds of times. So one process
loads the product once, and each run is a fork of that one. It is a real process, with its own
files, pipes and exit code, and it can be killed. It can't show what happens while Python starts and
loads, which `veillee(..., fresh=True)` is for.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path
from unittest import mock

CAN_FORK = sys.platform == "linux"  # Windows has no fork, and macOS's own libraries break after one


@cache
def _start_the_parent():
    """Start the process that all are forked from, and return the context that asks it for one."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.preloaded"])
    # It does not take our `sys.path`, and it says nothing of a module that it can't find.
    with mock.patch.dict(os.environ, PYTHONPATH=str(Path(__file__).parent.parent)):
        forkserver.ensure_running()
    return context


def _run(words, env, cwd, streams):
    """In the fork: take on those surroundings, and run the command."""
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = os.fdopen(2, "w", encoding="utf-8", closefd=False, buffering=1)
    sys.argv = ["veillee", *words]

    from tracker.cli import main

    main()


class Forked:
    """As much of `subprocess.Popen` as the tests use. `stdin` and `stdout` are pipes of text."""

    def __init__(self, words, env, cwd=None):
        context = _start_the_parent()
        reads, we_write = os.pipe()
        we_read, writes = os.pipe()
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        writes_errors = os.dup(self._errors.fileno())
        streams = [Connection(end) for end in (reads, writes, writes_errors)]
        surroundings = (words, env, os.path.realpath(cwd or "."), streams)
        self._process = context.Process(target=_run, args=surroundings)
        self._process.start()
        for stream in streams:
            stream.close()
        self.pid = self._process.pid
        self.stdin = os.fdopen(we_write, "w", encoding="utf-8")
        self.stdout = os.fdopen(we_read, encoding="utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdin.close()
        self.stdout.close()
        self._process.join()
        # pytest shows this if the test fails.
        print(self._read_errors().decode(errors="replace"), end="", file=sys.stderr)
        self._errors.close()

    @property
    def returncode(self):
        return self._process.exitcode

    def send_signal(self, number):
        if self._process.is_alive():
            with suppress(ProcessLookupError):  # it has ended just now
                os.kill(self.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def communicate(self, typed, timeout):
        """Give it those bytes, and return the bytes of its output and of its errors."""
        with ThreadPoolExecutor(2) as pool:
            pool.submit(self._type_and_close, typed)
            output = pool.submit(self.stdout.buffer.read)
            try:
                self._process.join(timeout)
                assert not self._process.is_alive(), f"still running after {timeout} seconds"
            finally:
                self.kill()
        return output.result(), self._read_errors()

    def _read_errors(self):
        self._errors.seek(0)
        return self._errors.read()

    def _type_and_close(self, typed):
        with self.stdin:
            self.stdin.buffer.write(typed)
