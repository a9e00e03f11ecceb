"""The exact chances of a roll, before it is made.

The game gives each result that a pool of dice can have, with a weight: the number of ways in which
it can fall (through the icepool library). Each result is then judged by the same rule as a real
roll.

An Effort rerolls a failure. A Dilemme buys one more die, for a price.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

import attrs
from attrs import frozen

from events.rolls import Dilemme, Pool, Stakes
from replay.state import State
from tracker.features.game import Verdict, game_of
from tracker.features.rolls.rules import Roll, check_playable, set_up

# The Dé du Sort is thrown again on each 6, so two of them can outrun each other for ever.
# Following each for this many successes leaves an error below one in 6**20.
FOLLOWED = 20
# Against a fixed target there is no error: results further above it than this are judged alike.
_FOLLOWED_PAST_A_TARGET = 2


@frozen
class Odds:
    """The chance of each way in which a roll can go."""

    stakes: Stakes
    pools: tuple[Pool, ...]
    verdicts: dict[Verdict, Fraction]  # for the side named first
    tie: Fraction  # nobody wins, and it is rolled again
    with_effort: Fraction  # if a failure is rolled again

    @property
    def success(self) -> Fraction:
        return sum((p for verdict, p in self.verdicts.items() if verdict.success), Fraction())


@frozen
class Advice:
    """A roll's odds, and what its roller could do about them."""

    odds: Odds
    effort: bool  # whether the roller may make Efforts
    with_dilemme: Odds | None  # None if they can't take one, or already have
    unburdened: Odds | None  # with no gauge, wound or condition counted; None if that is the same


class _Run(NamedTuple):
    """A slice of a pool's results, in rising order, that all earn one verdict."""

    verdict: Verdict
    start: int
    end: int


def advice(state: State, request: Roll) -> Advice:
    """That roll's odds as it is, with a Dilemme, and without the roller's penalties."""
    odds = odds_of(state, request)
    is_player = state.characters[request.about[0]].player
    return Advice(
        odds,
        effort=is_player and state.is_on("effort"),
        with_dilemme=_with_a_dilemme(state, request) if is_player else None,
        unburdened=_unburdened(state, request, odds),
    )


def _with_a_dilemme(state: State, request: Roll) -> Odds | None:
    """The odds if the roller took a Dilemme, or None if this roll can't be given one."""
    if not game_of(state).has_dilemmes or request.kind == "endure" or request.dilemme:
        return None
    dilemme = Dilemme(request.about[0], "text")
    stakes, pools = set_up(state, attrs.evolve(request, dilemme=dilemme))
    return _odds(state, stakes, pools)


def _unburdened(state: State, request: Roll, actual: Odds) -> Odds | None:
    """The odds if nothing weighed on the roller, or None if they would throw just the same."""
    roller, *others = request.approaches
    raw = attrs.evolve(request, approaches=(attrs.evolve(roller, raw=True), *others))
    stakes, pools = set_up(state, raw)
    free = pools[0]
    burdened = actual.pools[0]
    if stakes == actual.stakes and free.dice == burdened.dice and _bonus(free) == _bonus(burdened):
        return None
    return _odds(state, stakes, pools)


def odds_of(state: State, request: Roll) -> Odds:
    """That roll's odds. Raises `Impossible` if it could not be made."""
    stakes, pools = set_up(state, request)
    check_playable(stakes, pools)
    return _odds(state, stakes, pools)


def _odds(state: State, stakes: Stakes, pools: tuple[Pool, ...]) -> Odds:
    """Judge each of the roller's results against each opposing score, and add up the weights."""
    game = game_of(state)
    bonus = _bonus(pools[0])
    is_opposed = stakes.target is None
    weights, opposing_weights = _weights(state, stakes, pools)
    results = list(weights)
    weight_before = [0, *accumulate(weights.values())]  # by a result's place

    verdicts: Counter[Verdict] = Counter()
    tied = 0
    lost_twice = 0
    for against, their_weight in opposing_weights.items():

        def judge(result: int, against: int = against) -> Verdict:
            return game.judge(stakes, pools[0].who, result, result + bonus, against)

        lost = 0
        for run in _runs(results, judge, ordered=is_opposed):
            weight = weight_before[run.end] - weight_before[run.start]
            verdicts[run.verdict] += their_weight * weight
            if not run.verdict.success:
                lost += weight
        lost_twice += their_weight * lost**2  # an Effort is against the same opposing dice
        if is_opposed and stakes.favoured is None:  # count a tie apart, and not as a verdict
            tying_result = against - bonus
            weight = their_weight * weights.get(tying_result, 0)
            verdicts[judge(tying_result)] -= weight
            tied += weight

    own_total = weight_before[-1]
    total = own_total * sum(opposing_weights.values())
    return Odds(
        stakes,
        pools,
        verdicts={verdict: Fraction(ways, total) for verdict, ways in verdicts.items() if ways},
        tie=Fraction(tied, total),
        with_effort=1 - Fraction(lost_twice, own_total * total),
    )


def _weights(
    state: State, stakes: Stakes, pools: tuple[Pool, ...]
) -> tuple[Mapping[int, int], Mapping[int, int]]:
    """The weight of each of the roller's results, and of each score that they may be against."""
    game = game_of(state)
    if stakes.target is not None:
        own = game.results(pools[0], stakes.target + _FOLLOWED_PAST_A_TARGET)
        return own, {stakes.target: 1}
    roller, opponent = pools
    own = game.results(roller, FOLLOWED)
    theirs = game.results(opponent, FOLLOWED)
    return own, {result + _bonus(opponent): weight for result, weight in theirs.items()}


def _runs(results: list[int], judge: Callable[[int], Verdict], ordered: bool) -> Iterator[_Run]:
    """Cut those rising results into slices that each earn one verdict.

    They are `ordered` if a higher result is never worse, as against another side. The end of a
    slice can then be searched for. Otherwise each result is a slice of its own.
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
