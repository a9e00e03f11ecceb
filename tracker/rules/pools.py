"""What is thrown, by whom, against what: everything about a roll before the dice fall."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs

from events.rolls import Modifier, Pool, Stakes
from replay.state import Character, Debt, State
from tracker import limits
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import gauges
from tracker.rules import requests as r
from tracker.rules.approach import Approach
from tracker.rules.games import GAMES
from tracker.text import same


def owed_test(state: State, request: r.Roll) -> Debt | None:
    """The oldest that is as secret as the line, or else the oldest."""
    who = request.approaches[0].who
    owed = (debt for debt in state.debts if (debt.who, debt.what) == (who, "endure"))
    return min(owed, key=lambda debt: debt.secret != request.secret, default=None)


def set_up(state: State, request: r.Roll) -> tuple[Stakes, tuple[Pool, ...]]:
    """The stakes and each side's pool, for these characters as they are now."""
    game, approaches, target = GAMES[state.game], request.approaches, request.target
    first = state.characters[approaches[0].who]
    if request.kind == "endure":
        debt = owed_test(state, request)
        wounds = debt.wounds if debt else max(2, len(first.wounds_of("serious")))
        approach, target = game.endurance(first, wounds)
        approaches = (approach,)
    if target is None and len(approaches) == 1:
        target = game.own_target(first, approaches[0], request.kind)
    stakes = Stakes(request.kind, target, request.favoured, request.impact)
    return stakes, tuple(_pool(state, request, approach) for approach in approaches)


def _pool(state: State, request: r.Roll, approach: Approach) -> Pool:
    game, character = GAMES[state.game], state.characters[approach.who]
    if request.kind == "delicate":
        return game.pool(character.id, [], [])
    others = [Modifier("gm", approach.modifier)] if approach.modifier else []
    if not approach.raw:
        if request.kind != "endure" or "endure_with_penalties" in game.profile.features:
            kind = game.profile.kinds.get(approach.base or "", "physical")
            others += gauges.penalties(state.settings, character, kind)
        others += gauges.conditions(character)
    if request.dilemme and request.dilemme.who == character.id:
        others.append(Modifier("dilemme", 1))
    return game.pool(character.id, list(_traits(character, approach)), others)


def _traits(character: Character, approach: Approach) -> Iterator[Modifier]:
    if approach.base is None:
        yield Modifier("pool", character.numbers.get("pool", 0))
        if bonus := character.numbers.get("bonus"):
            yield Modifier("bonus", bonus)
    for name in filter(None, (approach.base, approach.trait)):
        if trait := same(name, character.traits):
            yield Modifier("trait", character.traits[trait], trait)
        else:
            yield Modifier("untrained", 0, name)


def check_playable(stakes: Stakes, pools: Sequence[Pool]) -> None:
    if stakes.target is None and len(pools) == 1:
        raise Refusal(
            _("The sheet lacks the skill that this roll needs."), _("`learn` adds a trait.")
        )
    if (most := max(len(pool.dice) for pool in pools)) > limits.DICE:
        raise too_many_dice(most)


def too_many_dice(count: int) -> Refusal:
    return Refusal(
        _("That is {count} dice, and a roll has at most {limit}.", count=count, limit=limits.DICE),
        _("Check the numbers in the line and on the sheet."),
    )


def difference(played: Pool, fresh: Pool) -> list[Modifier]:
    """The terms by which a pool would now differ. Whether they are secret makes no difference."""
    change: Counter[tuple[str, str]] = Counter()
    for sign, pool in ((1, fresh), (-1, played)):
        for term in pool.sizing + pool.bonuses:
            change[term.kind, term.name] += sign * term.value
    return [Modifier(kind, value, name) for (kind, name), value in change.items() if value]


def as_played(played: Pool, fresh: Pool) -> Pool:
    """The played pool. A term that has since been made secret is secret here too."""
    hidden = {(term.kind, term.name) for term in fresh.sizing + fresh.bonuses if term.secret}

    def kept(terms: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
        return tuple(
            attrs.evolve(term, secret=True) if (term.kind, term.name) in hidden else term
            for term in terms
        )

    return Pool(played.who, played.dice, kept(played.sizing), kept(played.bonuses))
