"""Working out a side's pool (the dice that it throws, and why), and judging what it threw.

A side is one character's part in a roll, and an `Approach` is the traits and modifiers that they
roll with. A term is one named modifier, such as Physique 3 or hunger −1. A trait's nature, such as
"physical", decides which penalties apply. `weighs_on_a_roll` holds the functions by which other
features add terms.

`same` finds a name whatever its case and accents.
"""

from collections.abc import Iterator, Sequence

from events.dice import Modifier, Throw
from events.rolls import Approach, Pool, RollKind, Side, Stakes
from replay.state import Character, State
from tracker.features.game import game_of
from tracker.features.hooks import weighs_on_a_roll
from tracker.text import same


def pool_of(state: State, kind: RollKind, approach: Approach, has_dilemme: bool) -> Pool:
    """The pool of a character who goes about a roll in that way.

    Its terms are their traits, then the GM's modifier, penalties, circumstances, and the one more
    die that a Dilemme buys, in that order. The game turns them into dice.
    """
    game = game_of(state)
    character = state.characters[approach.who]
    if kind == "delicate":  # the same dice for everyone
        return game.pool(character.id, [], [])
    others = []
    if approach.modifier:
        others.append(Modifier("gm", approach.modifier))
    if not approach.raw:  # `raw` asks for a roll on which nothing weighs
        # `endure` is the test for a serious wound. Only some games apply penalties to it.
        is_penalised = state.is_on("penalties") and (kind != "endure" or game.penalises_endure)
        nature = state.ruleset.traits.get(approach.base or "", "physical")
        for weigh in weighs_on_a_roll:
            others += weigh(state, character, nature, is_penalised)
    if has_dilemme:
        others.append(Modifier("dilemme", 1))
    traits = list(_traits(character, approach, untrained=game.untrained(state, kind)))
    return game.pool(character.id, traits, others)


def _traits(character: Character, approach: Approach, untrained: int) -> Iterator[Modifier]:
    """The terms that come from the sheet. A trait that it lacks is worth `untrained`.

    With no base trait, they throw their flat pool: a plain number of dice, as most NPCs have.
    """
    if approach.base is None:
        yield Modifier("pool", character.numbers.get("pool", 0))
        if bonus := character.numbers.get("bonus"):
            yield Modifier("bonus", bonus)
    for name in filter(None, (approach.base, approach.trait)):
        if trait := same(name, character.traits):
            yield Modifier("trait", character.traits[trait], trait)
        else:
            yield Modifier("untrained", untrained, name)


def judged(
    state: State, stakes: Stakes, pools: Sequence[Pool], throws: Sequence[Throw]
) -> tuple[Side, ...]:
    """Each side with its score and verdict, against the target or the other side's score."""
    game = game_of(state)
    scores = []
    for pool, throw in zip(pools, throws, strict=True):
        scores.append(throw.result + sum(bonus.value for bonus in pool.bonuses))
    # With no target there are two sides, and each must beat the other's score.
    to_beat = list(reversed(scores)) if stakes.target is None else [stakes.target]
    sides = []
    for pool, throw, score, against in zip(pools, throws, scores, to_beat, strict=True):
        verdict = game.judge(stakes, pool.who, throw.result, score, against)
        sides.append(Side(pool, throw, score, success=verdict.success, degree=verdict.degree))
    return tuple(sides)
