import gc
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.search import SEARCH
from tests.support import ITZILI, YAOTL, Table, program

# Hypothesis draws the inputs that it can shrink, such as a table or a text. The laws draw whole
# campaigns, from plain seeds.
settings.register_profile(
    "veillee",
    max_examples={"usual": 10, "full": 25, "deep": 600}[SEARCH],
    derandomize=SEARCH != "deep",
    deadline=None,
    print_blob=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("veillee")

gc.set_threshold(200_000)  # as the command itself does

# Chromium keeps only the last list of features to disable, so this one begins as Playwright's does.
UNUSED_FEATURES = [
    "AimEnabled",
    "AvoidCorsURLLoaderRestartOnRedirect",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "LensOverlay",
    "MediaRouter",
    "NetworkTimeServiceQuerying",
    "OptimizationHints",
    "PaintHolding",
    "PreconnectToSearch",
    "ThirdPartyStoragePartitioning",
    # These start processes for each window's own toolbar, which doubles the cost of a short test.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "SpareRendererForSitePerProcess",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxFullPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
]
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    f"--disable-features={','.join(UNUSED_FEATURES)}",
]


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more worker than there are cores, since a test of a page or a prompt often waits."""
    cores = yield
    return cores + 1


def pytest_configure(config):
    config.addinivalue_line("markers", "full_only: left out of a usual run")


def pytest_collection_modifyitems(config, items):
    """Leave out of a usual run the tests that are marked `full_only`."""
    if SEARCH != "usual":
        return
    left_out = [item for item in items if item.get_closest_marker("full_only")]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def pytest_unconfigure(config):
    """End with one line that says what was skipped, and how to run it."""
    reporter = config.pluginmanager.get_plugin("terminalreporter")
    if reporter is None or not reporter.stats.get("skipped"):
        return
    skipped = reporter.stats["skipped"]
    needs = {report.longrepr[2].removeprefix("Skipped: needs ") for report in skipped}
    reporter.write_line(
        f"Skipped {len(skipped)} that need {', '.join(sorted(needs))}. "
        "On Debian, `.ci/run` installs all that and runs them."
    )


@pytest.fixture(scope="session")
def chromium():
    path = program("chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def browser(chromium):
    """Chromium is started once. The pages that a test opens are closed after it."""
    yield chromium
    for context in chromium.contexts:
        context.close()


@pytest.fixture
def new_table(tmp_path):
    numbers = count()
    with ExitStack() as stack:

        def new(*lines, game="s33", lang="en"):
            table = stack.enter_context(Table(tmp_path / f"{next(numbers)}.db", game, lang))
            for line in lines:
                table.play(line)
            return table

        yield new


@pytest.fixture
def table(new_table):
    """Système 33, with Itzili as #1 and Yaotl as #2."""
    return new_table(ITZILI, YAOTL)
