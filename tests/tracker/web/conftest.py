import re
from contextlib import contextmanager
from functools import partial
from itertools import takewhile

import pytest

from tests.search import usually
from tests.support import program, running
from tests.tracker.web.browsers import ChromiumPhone, FirefoxPhone, firefox


@pytest.fixture
def serving():
    @contextmanager
    def serve(path, port=0):
        """The table's link. Those of the player characters are in its `links`, by name."""
        with running("serve", path, "--port", port) as server:
            table, *others = takewhile(re.compile("http:").search, server.stdout)
            serve.links = dict(line.strip().split(": ") for line in others)
            yield re.search(r"http://\S+", table)[0]

    return serve


@pytest.fixture(scope="module")
def marionette():
    with firefox(program("firefox-esr", "firefox")) as driver:
        yield driver


@pytest.fixture(params=usually(["chromium"], otherwise=["chromium", "firefox"]))
def engine(request):
    """Opens a link on a new phone."""
    if request.param == "chromium":
        return partial(ChromiumPhone, request.getfixturevalue("browser"))
    return partial(FirefoxPhone, request.getfixturevalue("marionette"))
