"""Where a roll's faces come from: the table, the tool, or the entry being fixed."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from events.base import Event
from events.rolls import DiceThrown, Pool, Rolled, Side, Stakes, Throw
from tracker import words
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules.approach import Faces
from tracker.rules.game import Game
from tracker.rules.turn import Turn


def throw_for(turn: Turn, pool: Pool, typed: Faces | None) -> Throw:
    """Read the table's dice or, with none, roll."""
    if typed is None:
        return turn.game.read(pool, turn.game.throw(pool, turn.dice), "tool")
    try:
        return turn.game.read(pool, typed, "table")
    except Refusal as refusal:
        terms = words.modifier_sum(t for t in pool.sizing if t.kind not in ("d4", "skill"))
        why = f" ({terms.removeprefix('+ ')})" if terms else ""
        whose = turn.character(pool.who).name + why
        raise Refusal(words.labelled(whose, refusal.message), refusal.hint) from None


def recorded_throws(game: Game, pools: Sequence[Pool], played: Sequence[Side]) -> list[Throw]:
    """`fix` without `=` keeps the dice that fell: each character's own, or else by position."""
    own = {side.pool.who: side for side in played}
    others = [side for side in played if all(side.pool.who != pool.who for pool in pools)]
    throws = []
    for pool in pools:
        side = own.get(pool.who) or (others.pop(0) if others else None)
        if side is None:
            raise dice_needed()
        throws.append(refit(side.throw, side.pool.dice, pool.dice, partial(game.read, pool)))
    return throws


def refit(
    throw: Throw, was: tuple[int, ...], now: tuple[int, ...], read: Callable[[Faces, str], Throw]
) -> Throw:
    """A recorded throw, read again as other dice."""
    if len(was) != len(now):
        raise dice_needed()
    try:
        return read(
            Faces(throw.faces, throw.again, None if throw.faces else throw.result), throw.by
        )
    except Refusal:
        raise dice_needed() from None


def tool_throws(events: Iterable[Event]) -> Iterator[Throw]:
    """What the tool rolled for these events, in the order in which it did."""
    for event in events:
        thrown = [event.throw] if isinstance(event, DiceThrown) else []
        if isinstance(event, Rolled):
            thrown = [side.throw for side in event.sides if event.effort in (None, side.pool.who)]
        yield from (throw for throw in thrown if throw.by == "tool")


def dice_needed() -> Refusal:
    return Refusal(
        _("The recorded dice don't fit this roll."),
        _("End the line with `=` and the faces, or with `= ?` for the tool to roll."),
    )


def judged(
    game: Game, stakes: Stakes, pools: Sequence[Pool], throws: Sequence[Throw]
) -> tuple[Side, ...]:
    """Each side's score and verdict, against the target or the other side."""
    scores = [
        t.result + sum(m.value for m in p.bonuses) for p, t in zip(pools, throws, strict=True)
    ]
    against = scores[::-1] if stakes.target is None else [stakes.target]
    return tuple(
        Side(pool, throw, score, *game.judge(stakes, pool.who, throw.result, score, other))
        for pool, throw, score, other in zip(pools, throws, scores, against, strict=True)
    )
