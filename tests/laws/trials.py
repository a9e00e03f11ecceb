"""How a law is tried: on many random campaigns, each drawn from a seed.

    @law(at_least={"accepted": 10, "undone": 8})
    def test_5_undo_gives_the_state_before(trial):
        with trial.played() as table:
            for line in trial.play():
                if table.attempt(line):
                    ...
                    trial.count("undone")

VEILLEE_SEARCH says how hard to look:

    usual   a few of a law's seeds in each of its games, and more only to reach its floors
    full    every seed in every game
    deep    24 times as many seeds, and new ones each time

A failure prints its seed and the lines that were typed. VEILLEE_SEED tries that seed alone.
"""

import functools
import inspect
import os
import random
from collections import Counter
from contextlib import contextmanager
from itertools import product

import pytest

from tests.laws.lines import GAMES, filled, played, random_line, templates
from tests.search import SEARCH, usually

ANY_GAME = usually(["s33"], otherwise=GAMES)  # for a law that the game hardly affects
EACH_GAME = "each_game"  # in the name of a test that tries all of its law's games
WITH_HISTORY = ("play",) * 6 + ("amending",) * 3 + ("looking",)
CORRECTIONS = ("fix ", "insert ", "drop ")


class Trial:
    """One try of a law, in one game. Whatever is random is drawn from `chance`."""

    def __init__(self, game, chance):
        self.game, self.chance = game, chance
        self.counts, self.tables = Counter(), []

    def play(self):
        """Some thirty lines of play."""
        return [random_line(self.chance, self.game) for _ in range(self.chance.randint(15, 45))]

    def with_history(self, after=0):
        """Some thirty lines of play, mixed with looks, undo and corrections.

        A correction aims at an entry that is likely to exist by then: one of the opening's last,
        one of the `after` that come before these lines, or one of their own.
        """
        lines = []
        for place in range(self.chance.randint(15, 45)):
            template = self.chance.choice(templates(self.game, self.chance.choice(WITH_HISTORY)))
            entries = [str(number) for number in range(5, 7 + after + place // 3)]
            lines.append(filled(template, self.chance, self.game, tool_rolls=True, entries=entries))
        return lines

    @contextmanager
    def played(self, lines=()):
        """A new campaign in which those lines were attempted.

        Each line that `table.attempt` accepts is counted as "accepted", and a `fix`, `insert` or
        `drop` as "corrected" too.
        """
        with played(self.game) as table:
            self.tables.append(table)
            with table.campaign.writing():
                for line in lines:
                    table.attempt(line)
            yield table
        self.count("accepted", len(table.accepted))
        self.count("corrected", sum(line.startswith(CORRECTIONS) for line in table.accepted))

    def count(self, what, times=1):
        """Note that something took place, for the law's `at_least`."""
        self.counts[what] += times

    def account(self, seed):
        """What a failure prints."""
        test = os.environ["PYTEST_CURRENT_TEST"].removesuffix(" (call)")
        test = test.replace(EACH_GAME, self.game)
        said = [f"Seed {seed}, in {self.game}."]
        for number, table in enumerate(self.tables, start=1):
            said += [f"Typed in campaign {number}:", *table.typed]
        said.append(f"To replay it: VEILLEE_SEARCH=full VEILLEE_SEED={seed} pytest -n0 '{test}'")
        return "\n".join(said)


def seeds_to_try(seeds):
    """The seeds that a test may try in each of its games."""
    if "VEILLEE_SEED" in os.environ:
        return [int(os.environ["VEILLEE_SEED"])]
    if SEARCH == "deep":
        return random.sample(range(10**9), seeds * 24)
    return range(seeds)


def games_of_each_test(games):
    """A test for each game. A usual run has one for all: a floor is a mean, of several trials."""
    if SEARCH == "usual":
        return [pytest.param(games, id=EACH_GAME)]
    return [pytest.param([game], id=game) for game in games]


def reaches_floors(counts, at_least, trials):
    return all(counts[what] / trials >= floor for what, floor in at_least.items())


def check_floors(counts, at_least, trials):
    """Fail if too little took place, since a law holds trivially when every line is refused."""
    for what, floor in at_least.items():
        mean = counts[what] / trials
        assert mean >= floor, f"Too few {what!r}: {mean:.1f} in a trial, of at least {floor}"


def law(*, at_least, games=GAMES, seeds=25):
    """Make tests, in each of `games`, of a function that takes a `Trial` first.

    `at_least` is what a trial must count, on average. Set it to about half of what is usual, which
    `pytest -n0 -s` prints.
    """

    def decorate(holds):
        @functools.wraps(holds)
        def test(games, **others):
            counts, trials = Counter(), 0
            enough = max(len(games), seeds // 6)  # trials, for a usual run
            for seed, game in product(seeds_to_try(seeds), games):
                trial = Trial(game, random.Random(f"{holds.__name__} {game} {seed}"))
                try:
                    holds(trial, **others)
                except Exception as error:
                    error.add_note(trial.account(seed))
                    raise
                counts += trial.counts
                trials += 1
                if (
                    SEARCH == "usual"
                    and trials >= enough
                    and reaches_floors(counts, at_least, trials)
                ):
                    break
            means = {what: round(total / trials, 1) for what, total in counts.items()}
            print(f"{holds.__name__} in {', '.join(games)}, mean of {trials}: {means}")
            if "VEILLEE_SEED" not in os.environ:
                check_floors(counts, at_least, trials)

        # pytest reads a test's parameters to know what to give it: here games, not a trial.
        first, *others = inspect.signature(holds).parameters.values()
        test.__signature__ = inspect.Signature([first.replace(name="games"), *others])
        return pytest.mark.parametrize("games", games_of_each_test(games))(test)

    return decorate
