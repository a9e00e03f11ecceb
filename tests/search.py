"""How hard the tests look, which VEILLEE_SEARCH sets.

usual   every kind of check, on a sample of its cases, in one browser
full    every case, seed, game and browser; `.ci/run` uses this
deep    the same, with many more seeds, and new ones each time

A usual run leaves out any test or case that is marked `pytest.mark.full_only`.
"""

import math
import os
import random

import pytest

SEARCH = os.environ.get("VEILLEE_SEARCH", "usual")
if SEARCH not in ("usual", "full", "deep"):
    raise pytest.UsageError(f"VEILLEE_SEARCH is usual, full or deep, and not {SEARCH!r}.")


def usually(few, *, otherwise):
    """Return `few` in a usual run, and `otherwise` in any other."""
    return few if SEARCH == "usual" else otherwise


def some_of(cases, *, one_in):
    """Return a share of the cases in a usual run, and all of them in any other.

    They stay in order. Each test has a share of its own, which is the same at every run.
    """
    cases = list(cases)
    if SEARCH != "usual":
        return cases
    chance = random.Random(os.environ.get("PYTEST_CURRENT_TEST", ""))
    places = chance.sample(range(len(cases)), math.ceil(len(cases) / one_in))
    return [cases[place] for place in sorted(places)]


def in_both_languages(games):
    """Pair each game with each language. In a usual run, the games take the languages in turn."""
    languages = ("en", "fr")
    if SEARCH == "usual":
        return [(game, languages[place % 2]) for place, game in enumerate(games)]
    return [(game, language) for game in games for language in languages]
