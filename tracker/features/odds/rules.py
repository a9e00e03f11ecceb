"""The exact chances of a roll, before it is made.

A pool is the dice that one side throws; the roller's is the first. Its result is what the dice
make, and its score is that result plus its bonus. The stakes say what the score must beat: a fixed
target or, if there is none, an opponent's score. A verdict is a success or a failure, and by how
much.

A result's weight is the number of ways in which the dice can make it: on 2d6, a 7 has the weight 6.
Each result is judged by the same rule as a real roll, and the weights are added up by verdict.

A player has two ways to do better. An Effort rerolls a failure. A Dilemme buys one more die, for a
price.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import NamedTuple

import attrs
from attrs import frozen

from events.rolls import Dilemme, Pool, Stakes
from replay.state import State
from tracker.features.game import Verdict, game_of
from tracker.features.rolls.rules import Roll, check_playable, set_up

# In one game, a die is thrown again on each 6, so results have no upper limit. The game is
# therefore asked for exact weights only up to some result.
# Against an opponent, whose die may go on too, stopping here leaves an error below 1 in 6**20.
_EXACT_UP_TO = 20
# Against a fixed target there is no error: from this far above it, all results get one verdict.
_EXACT_ABOVE_A_TARGET = 2


@frozen
class Odds:
    """The chance of each way in which a roll can go."""

    stakes: Stakes
    pools: tuple[Pool, ...]
    verdicts: dict[Verdict, Fraction]  # the chance of each, for the roller
    tie: Fraction  # the chance that nobody wins, so that both roll again
    with_effort: Fraction  # the chance of success, if a failure is rolled again

    @property
    def success(self) -> Fraction:
        return sum((p for verdict, p in self.verdicts.items() if verdict.success), Fraction())


@frozen
class Advice:
    """A roll's odds, and what its roller could do about them."""

    odds: Odds
    effort: bool  # whether the roller may make Efforts
    with_dilemme: Odds | None  # None if the roller can't take one, or already has
    # The odds if hunger, wounds, conditions and the like were left out. None if that is the same.
    unburdened: Odds | None


class _Run(NamedTuple):
    """A slice of a pool's results, in rising order, that all earn one verdict."""

    verdict: Verdict
    start: int  # the index of its first result
    end: int  # the index just after its last


def advice(state: State, request: Roll) -> Advice:
    """That roll's odds as it is, with a Dilemme, and without the roller's penalties."""
    odds = odds_of(state, request)
    roller = request.about[0]
    is_player = state.characters[roller].player
    return Advice(
        odds,
        effort=is_player and state.is_on("effort"),
        with_dilemme=_with_a_dilemme(state, request) if is_player else None,
        unburdened=_unburdened(state, request, odds),
    )


def _with_a_dilemme(state: State, request: Roll) -> Odds | None:
    """The odds if the roller took a Dilemme.

    It is None if the game has no Dilemmes, if the roll has one already, or if the roll is the test
    of endurance that serious wounds call for, which takes none.
    """
    if not game_of(state).has_dilemmes or request.kind == "endure" or request.dilemme:
        return None
    # The price has no effect on the odds, so any will do. "text" is one that is only narrated.
    dilemme = Dilemme(who=request.about[0], price="text")
    stakes, pools = set_up(state, attrs.evolve(request, dilemme=dilemme))
    return _odds(state, stakes, pools)


def _unburdened(state: State, request: Roll, actual: Odds) -> Odds | None:
    """The odds without the roller's penalties, or None if leaving them out changes nothing."""
    # An approach is how one side goes about the roll. A `raw` one leaves out the penalties.
    roller, *others = request.approaches
    raw_roller = attrs.evolve(roller, raw=True)
    stakes, pools = set_up(state, attrs.evolve(request, approaches=(raw_roller, *others)))
    free = pools[0]
    burdened = actual.pools[0]
    throws_the_same = free.dice == burdened.dice and _bonus(free) == _bonus(burdened)
    if throws_the_same and stakes == actual.stakes:
        return None
    return _odds(state, stakes, pools)


def odds_of(state: State, request: Roll) -> Odds:
    """That roll's odds. Raises `Impossible` if it could not be made."""
    stakes, pools = set_up(state, request)
    check_playable(stakes, pools)
    return _odds(state, stakes, pools)


def _odds(state: State, stakes: Stakes, pools: tuple[Pool, ...]) -> Odds:
    """Judge each of the roller's results against each opposing score, and add up the weights.

    Say that a d6 must reach 5. It has 2 ways to succeed and 4 to fail, so its chance is 2/6. With
    an Effort, it fails twice in 4 × 4 ways out of 6 × 6, so its chance is 20/36.
    """
    game = game_of(state)
    roller = pools[0]
    bonus = _bonus(roller)
    is_opposed = stakes.target is None
    can_tie = is_opposed and stakes.favoured is None  # a favoured side would win any tie
    weights, opposing_weights = _weights(state, stakes, pools)
    results = list(weights)
    # `weight_before[i]` adds up the first i weights, so a slice's weight is one subtraction.
    weight_before = [0, *accumulate(weights.values())]

    def judge(result: int, against: int) -> Verdict:
        return game.judge(stakes, roller.who, result, score=result + bonus, against=against)

    ways_by_verdict: Counter[Verdict] = Counter()
    ways_to_tie = 0
    ways_to_fail_twice = 0
    for against, their_weight in opposing_weights.items():
        failing_weight = 0
        for run in _runs(results, partial(judge, against=against), ordered=is_opposed):
            weight = weight_before[run.end] - weight_before[run.start]
            ways_by_verdict[run.verdict] += their_weight * weight
            if not run.verdict.success:
                failing_weight += weight
        # In an Effort only the roller throws again, so the opponent's weight counts only once.
        ways_to_fail_twice += their_weight * failing_weight * failing_weight
        if can_tie:
            # The loop above counted the tying result under a verdict. Move it to the ties.
            tying_result = against - bonus
            tying_ways = their_weight * weights.get(tying_result, 0)
            ways_by_verdict[judge(tying_result, against)] -= tying_ways
            ways_to_tie += tying_ways

    rollers_ways = weight_before[-1]
    all_ways = rollers_ways * sum(opposing_weights.values())
    chances = {verdict: Fraction(n, all_ways) for verdict, n in ways_by_verdict.items() if n}
    chance_to_fail_twice = Fraction(ways_to_fail_twice, all_ways * rollers_ways)
    return Odds(
        stakes,
        pools,
        verdicts=chances,
        tie=Fraction(ways_to_tie, all_ways),
        with_effort=1 - chance_to_fail_twice,
    )


def _weights(
    state: State, stakes: Stakes, pools: tuple[Pool, ...]
) -> tuple[Mapping[int, int], Mapping[int, int]]:
    """Return the weight of each of the roller's results, and that of each opposing score.

    A fixed target counts as an opposing score that has only one way to fall.
    """
    game = game_of(state)
    if stakes.target is not None:
        own = game.results(pools[0], highest=stakes.target + _EXACT_ABOVE_A_TARGET)
        return own, {stakes.target: 1}
    roller, opponent = pools
    own = game.results(roller, highest=_EXACT_UP_TO)
    theirs = game.results(opponent, highest=_EXACT_UP_TO)
    return own, {result + _bonus(opponent): weight for result, weight in theirs.items()}


def _runs(results: list[int], judge: Callable[[int], Verdict], ordered: bool) -> Iterator[_Run]:
    """Cut a rising list of results into slices that each earn one verdict.

    `ordered` promises that a higher result never earns a worse verdict, which holds against an
    opponent. A binary search on the verdicts' `rank` then finds where a slice ends, and spares
    judging every result. Without that promise, each result is a slice of its own.
    """
    start = 0
    while start < len(results):
        verdict = judge(results[start])
        if ordered:
            end = bisect_right(results, verdict.rank, start, key=lambda result: judge(result).rank)
        else:
            end = start + 1
        yield _Run(verdict, start, end)
        start = end


def _bonus(pool: Pool) -> int:
    return sum(term.value for term in pool.bonuses)
