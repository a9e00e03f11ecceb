import os
import re
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.support import ENGLISH, VEILLEE


@pytest.fixture
def serving():
    @contextmanager
    def serve(path):
        words = [VEILLEE, "serve", path, "--port", "0"]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, encoding="utf-8", env=ENGLISH
        ) as server:
            try:
                yield re.search(r"http://\S+", server.stdout.readline())[0]
            finally:
                server.terminate()

    return serve


@pytest.fixture(scope="module")
def browser():
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if program is None:
        absent = pytest.fail if os.environ.get("VEILLEE_NEEDS_BROWSER") else pytest.skip
        absent("the pages are tested in Chromium, which is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=program, args=quiet)
