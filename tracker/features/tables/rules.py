"""Drawing from a random table: when the GM asks, or by a *routine*, at set hours of a journey.

A row may hold further dice, and links to other tables. Those are rolled from a *seed*, which is
stored, so that a correction of the past gives the same text again.

`Follows(secret=True)` makes the events after it secret. An `Unfolding` works out one row's text.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session.

`bare` strips case and accents.
"""

from collections.abc import Iterator

from attrs import frozen

from events.base import DAY
from events.noticing import DrawsHidden
from events.tables import Drawn, DrawRoutineSet, RandomTable, TableRow
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.tables.rows import (
    Unfolding,
    fixed_dice,
    is_the_gms,
    rolled_on,
    rolls_dice,
    rows_at,
    shifted,
)

SEEDS = 2**31  # how many there are: a seed is the throw of a die with that many sides


class AgainstTables(Code):
    NO_TABLE = "no_table"
    NO_ROW = "no_row"
    TOO_MANY_DRAWS = "too_many_draws"


@stored_request("draw", version=2)
@frozen
class Draw(Request):
    table: str
    column: str = ""  # empty if the line names none
    totals: tuple[int, ...] = ()  # rolled by hand, one for each draw. Veillée rolls the rest
    count: int = 1
    shift: int = 0  # a modifier, added to each total
    seeds: tuple[int, ...] = ()  # in a correction: the seeds of the draws that it replaces

    secrecy = Secrecy.WORDS


@stored_request("set_draw_routine")
@frozen
class SetDrawRoutine(Request):
    table: str
    hours: tuple[int, ...]  # minutes of the day; with none, the routine ends
    seed: str = ""  # the same for the whole campaign. `standing.py` fills it in

    secrecy = Secrecy.WORDS
    is_play = False


def table_named(state: State, name: str) -> RandomTable:
    if bare(name) not in state.tables:
        raise Impossible(AgainstTables.NO_TABLE(text=name))
    return state.tables[bare(name)]


@decides
def draw(state: State, request: Draw, dice: Dice) -> Outcomes:
    """Draw from a table, `count` times. A draw of only the GM's columns is secret."""
    table = table_named(state, request.table)
    if _gives_only_secrets(table, request.column) and not request.revealed:
        yield Follows(secret=True)
    for n in range(request.count):
        if n < len(request.totals):
            rolled = request.totals[n]
        else:
            rolled = rolled_on(table, dice, request.shift)
        total = shifted(table, rolled, request.shift)
        rows = rows_at(table, total)
        if not rows:
            raise Impossible(AgainstTables.NO_ROW(text=table.name, total=total))
        seed = request.seeds[n] if n < len(request.seeds) else _new_seed(table, rows, dice)
        unfolding = Unfolding(state, fixed_dice(str(seed)), at=state.clock)
        text = _drawn_text(unfolding, table, total, request.column)
        yield Drawn(
            table=table.name,
            total=total,
            text=text,
            at=state.clock,
            stops=unfolding.stops,
            rolled=rolled,
            shift=request.shift,
            seed=seed,
        )


def _new_seed(table: RandomTable, rows: list[TableRow], dice: Dice) -> int:
    """Throw a seed if these rows hold a link or dice. Otherwise nothing is thrown, and it is 0."""
    cells = [cell for row in rows for cell in row.cells]
    # A link to another table is written `[[…]]`. Without `rows_roll`, rows are mere text.
    if table.rows_roll and any("[[" in cell or rolls_dice(cell) for cell in cells):
        return dice(SEEDS)
    return 0


def _gives_only_secrets(table: RandomTable, column: str = "") -> bool:
    """Is that column for the GM alone? With no column given, is every column?"""
    if column and column in table.columns:
        return is_the_gms(column)
    return all(is_the_gms(heading) for heading in table.columns)


def _drawn_text(unfolding: Unfolding, table: RandomTable, total: int, column: str = "") -> str:
    """Return what a total gives. In a table of mere text, an empty row reads as a dash."""
    text = unfolding.text(table, total, column)
    if not text and not table.rows_roll:
        return "–"
    return text


@decides
def set_draw_routine(state: State, request: SetDrawRoutine, dice: Dice) -> Outcomes:
    """Set the hours at which a table is drawn. A change to a secret routine is secret too."""
    table = table_named(state, request.table)
    earlier = state.draws.get(bare(table.name))
    is_secret = earlier.secret if earlier else _gives_only_secrets(table)
    if is_secret and not request.revealed:
        yield Follows(secret=True)
    # A line with no hours ends the routine, and so does nothing if there is no routine.
    if request.hours or earlier is not None:
        yield DrawRoutineSet(table.name, request.hours, request.seed)
    # A public routine turns secret, which the players may notice.
    if earlier and not earlier.secret and request.secret:
        yield DrawsHidden(table.name)


def routine_draws(state: State, end: int) -> Iterator[Drawn]:
    """Yield, in order, the draws that a journey to the minute `end` would meet.

    Each depends only on the seed, the table and the minute: no undo changes the weather.
    """
    work = 0  # one for each link that is followed, and for each 100 characters of text
    for at, key in _times_of_draws(state, end):
        table = state.tables[key]
        routine = state.draws[key]
        unfolding = Unfolding(state, fixed_dice(f"{routine.seed} {key} {at}"), at)
        total = rolled_on(table, unfolding.dice)
        text = _drawn_text(unfolding, table, total)
        work += unfolding.followed + len(text) // 100
        if work > limits.EVENTS_PER_LINE:
            raise Impossible(AgainstTables.TOO_MANY_DRAWS())
        yield Drawn(
            table=table.name,
            total=total,
            text=text,
            at=at,
            stops=unfolding.stops,
            rolled=total,
            secret=routine.secret,
        )


def _times_of_draws(state: State, end: int) -> Iterator[tuple[int, str]]:
    """Yield the minute of each routine draw from now until `end`, with its table's key."""
    daily = sorted((hour, key) for key, routine in state.draws.items() for hour in routine.hours)
    if not daily:
        return
    last_midnight = state.clock - state.clock % DAY
    for midnight in range(last_midnight, end + 1, DAY):
        for hour, key in daily:
            if state.clock < midnight + hour <= end:
                yield midnight + hour, key
