import os
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, Phase, settings

from tests.support import ITZILI, YAOTL, Table

# Seeded, so that a run is repeatable. HYPOTHESIS_PROFILE=deep searches further, and at random.
_common = {
    "deadline": None,
    "database": None,
    "suppress_health_check": list(HealthCheck),
    "phases": [Phase.generate],  # lines are drawn from seeds, which shrinking makes no simpler
}
settings.register_profile("seeded", derandomize=True, max_examples=25, **_common)
settings.register_profile("deep", derandomize=False, max_examples=600, **_common)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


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
