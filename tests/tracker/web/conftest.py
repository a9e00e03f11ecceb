import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

import pytest

from tests.support import ENGLISH, VEILLEE
from tests.tracker.web.browsers import ChromiumPhone, FirefoxPhone, firefox


@pytest.fixture
def serving():
    @contextmanager
    def serve(path, port=0):
        """The table's link. Those of the player characters are in its `links`, by name."""
        words = [VEILLEE, "serve", path, "--port", str(port)]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, encoding="utf-8", env=ENGLISH
        ) as server:
            try:
                table, *others = takewhile(re.compile("http:").search, server.stdout)
                serve.links = dict(line.strip().split(": ") for line in others)
                yield re.search(r"http://\S+", table)[0]
            finally:
                server.terminate()

    return serve


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        absent = pytest.fail if os.environ.get("VEILLEE_NEEDS_BROWSER") else pytest.skip
        absent(f"the pages are tested in {names[0]}, which is not on PATH")
    return os.path.realpath(found)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def engine(request):
    """Opens a link on a new phone."""
    if request.param == "chromium":
        yield partial(ChromiumPhone, request.getfixturevalue("browser"))
    else:
        with firefox(program("firefox-esr", "firefox")) as marionette:
            yield partial(FirefoxPhone, marionette)


@pytest.fixture(scope="module")
def browser():
    chromium = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=chromium, args=quiet)
