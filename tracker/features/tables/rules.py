"""Drawing from a table."""

import hashlib
from collections.abc import Iterator
from itertools import count

import attrs
from attrs import frozen

from events.base import DAY
from events.tables import Drawn, DrawRoutineSet, RandomTable
from replay.calendar import date_of, season_of
from replay.spelling import bare
from replay.state import State
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored
from tracker.features.hooks import met_on_the_road
from tracker.text import same

TRIES = 10_000  # for the tool's roll to fall on a row


class Against(Code):
    NO_TABLE = "no_table"
    NO_ROW = "no_row"


@stored("draw")
@frozen
class Draw(Request):
    table: str
    column: str = ""
    total: int | None = None  # what the table's own dice gave

    secrecy = Secrecy.WORDS


@stored("set_draw_routine")
@frozen
class SetDrawRoutine(Request):
    table: str
    hours: tuple[int, ...]
    seed: str = ""  # the campaign's own, which the engine has recalled

    secrecy = Secrecy.WORDS
    is_play = False


def table_named(state: State, name: str) -> RandomTable:
    if bare(name) not in state.tables:
        raise Impossible(Against.NO_TABLE(text=name))
    return state.tables[bare(name)]


@decides(Draw)
def draw(state: State, request: Draw, dice: Dice) -> Outcomes:
    table = table_named(state, request.table)
    total = rolled_on(table, dice) if request.total is None else request.total
    yield _drawn(state, table, total, state.clock, request.column)


def rolled_on(table: RandomTable, dice: Dice) -> int:
    """If it falls on no row, it rolls again."""
    for _try in range(TRIES):
        faces = [dice(sides) for sides in table.dice]
        total = (int("".join(map(str, faces))) if table.as_digits else sum(faces)) + table.bonus
        if any(row.lowest <= total <= row.highest for row in table.rows):
            break
    return total


def _drawn(state: State, table: RandomTable, total: int, at: int, column: str = "") -> Drawn:
    """Of several columns: the one named, or the season's, or all. Rows that overlap all count."""
    if not (rows := [row for row in table.rows if row.lowest <= total <= row.highest]):
        raise Impossible(Against.NO_ROW(text=table.name, total=total))
    calendar = state.calendar
    season = season_of(calendar, date_of(calendar, at // DAY + 1)) if calendar else None
    chosen = same(column or season or "", filter(None, table.columns))
    cells = [
        (name if len(table.columns) > 1 and not chosen and name != table.name else "", cell)
        for row in rows
        for name, cell in zip(table.columns, row.cells, strict=True)
        if cell and chosen in (None, name)
    ]
    texts = ((f"{name}: " if name else "") + cell.removeprefix("!").strip() for name, cell in cells)
    return Drawn(
        table.name,
        total,
        " · ".join(texts) or "–",
        at,
        any(cell[0] == "!" for _name, cell in cells),
    )


@decides(SetDrawRoutine)
def set_draw_routine(state: State, request: SetDrawRoutine, dice: Dice) -> Outcomes:
    table = table_named(state, request.table)
    if (earlier := state.draws.get(bare(table.name))) and earlier.secret and not request.revealed:
        yield Follows(secret=True)  # new hours don't give it away
    if request.hours or bare(table.name) in state.draws:
        yield DrawRoutineSet(table.name, request.hours, request.seed)


@met_on_the_road(0)
def routine_draws(state: State, end: int) -> Iterator[Drawn]:
    """Each depends only on the seed, the table and the minute: no undo changes the weather."""
    daily = sorted((hour, key) for key, routine in state.draws.items() for hour in routine.hours)
    for midnight in range(state.clock - state.clock % DAY, end + 1, DAY) if daily else ():
        for at, key in ((midnight + hour, key) for hour, key in daily):
            if state.clock < at <= end:
                table, routine = state.tables[key], state.draws[key]
                total = rolled_on(table, _fixed_dice(f"{routine.seed} {key} {at}"))
                yield attrs.evolve(_drawn(state, table, total, at), secret=routine.secret)


def _fixed_dice(seed: str) -> Dice:
    digests = (hashlib.sha256(f"{seed} {n}".encode()).digest() for n in count())
    return lambda sides: int.from_bytes(next(digests)) % sides + 1
