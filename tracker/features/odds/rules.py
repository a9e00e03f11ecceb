"""The exact chances of a roll, through icepool."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import accumulate

import attrs
from attrs import frozen

from events.rolls import Dilemme, Pool, Stakes
from replay.state import State
from tracker.features.game import Verdict, game_of
from tracker.features.rolls.rules import Roll, check_playable, set_up

# Two Dés du Sort can outrun each other for ever. Following each for this many successes leaves
# an error below one in 6**20. Against a fixed target there is none.
FOLLOWED = 20


@frozen
class Odds:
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
    effort: bool
    with_dilemme: Odds | None
    unburdened: Odds | None  # with no gauge, wound or condition counted


def advice(state: State, request: Roll) -> Advice:
    odds = odds_of(state, request)
    first, *others = request.approaches
    player = state.characters[first.who].player
    with_dilemme = unburdened = None
    if game_of(state).has_dilemmes and player and request.kind != "endure" and not request.dilemme:
        dilemme = Dilemme(first.who, "text")
        with_dilemme = _odds(state, *set_up(state, attrs.evolve(request, dilemme=dilemme)))
    raw = attrs.evolve(request, approaches=(attrs.evolve(first, raw=True), *others))
    stakes, pools = set_up(state, raw)
    free, own = pools[0], odds.pools[0]
    if (stakes, free.dice, _bonus(free)) != (odds.stakes, own.dice, _bonus(own)):
        unburdened = _odds(state, stakes, pools)
    return Advice(odds, player and state.is_on("effort"), with_dilemme, unburdened)


def odds_of(state: State, request: Roll) -> Odds:
    stakes, pools = set_up(state, request)
    check_playable(stakes, pools)
    return _odds(state, stakes, pools)


def _odds(state: State, stakes: Stakes, pools: tuple[Pool, ...]) -> Odds:
    """Judge the results against every opposing score, with the same rule as a real roll."""
    game, mine, bonus = game_of(state), pools[0], _bonus(pools[0])
    if stakes.target is None:
        results, theirs = game.results(mine, FOLLOWED), game.results(pools[1], FOLLOWED)
        against = {result + _bonus(pools[1]): weight for result, weight in theirs.items()}
    else:
        results, against = game.results(mine, stakes.target + 2), {stakes.target: 1}
    outcomes, below = list(results), [0, *accumulate(results.values())]
    total, their_total = below[-1], sum(against.values())

    verdicts: Counter[Verdict] = Counter()
    ties = twice_lost = 0
    for other, their_weight in against.items():

        def judge(result: int, other: int = other) -> Verdict:
            return game.judge(stakes, mine.who, result, result + bonus, other)

        lost = 0
        for verdict, first, end in _runs(outcomes, judge, ordered=stakes.target is None):
            weight = below[end] - below[first]
            verdicts[verdict] += their_weight * weight
            lost += 0 if verdict.success else weight
        twice_lost += their_weight * lost**2
        if stakes.target is None and stakes.favoured is None:
            tied = their_weight * results.get(other - bonus, 0)
            verdicts[judge(other - bonus)] -= tied
            ties += tied
    chances = {verdict: Fraction(w, total * their_total) for verdict, w in verdicts.items() if w}
    with_effort = 1 - Fraction(twice_lost, total**2 * their_total)
    return Odds(stakes, pools, chances, Fraction(ties, total * their_total), with_effort)


def _runs(
    outcomes: list[int], judge: Callable[[int], Verdict], ordered: bool
) -> Iterator[tuple[Verdict, int, int]]:
    """Verdicts, each with a slice of the outcomes that earn it.

    Against another side a higher result is never worse, so the end of a slice can be searched for.
    """
    first = 0
    while first < len(outcomes):
        verdict, end = judge(outcomes[first]), first + 1
        if ordered:
            end = bisect_right(outcomes, verdict.rank, first, key=lambda n: judge(n).rank)
        yield verdict, first, end
        first = end


def _bonus(pool: Pool) -> int:
    return sum(term.value for term in pool.bonuses)
