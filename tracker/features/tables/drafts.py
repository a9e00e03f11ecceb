"""The fields of `draw`, which rolls on a random table, and its stored requests as drafts.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.

A `Voice` is the campaign's state, with the way to name its characters. `bare` strips case and
accents.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits, words
from tracker.features.dice.rules import notation
from tracker.features.tables import grammar
from tracker.features.tables.rules import Draw, SetDrawRoutine
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import WANTED, Draft, Value
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import CHANGE, Kind, Known, Option, Typed, written_name
from tracker.language.reader import Reader
from tracker.voice import Voice

_MOST_TOTALS = 20  # that are offered as buttons


@frozen
class _Table(Kind):
    """A field that holds the name of an imported table."""

    def placeholder(self, voice: Voice) -> str:
        return _("TABLE")

    def options(self, voice: Voice) -> Sequence[Option]:
        return [Option(table.name, table.name) for table in voice.state.tables.values()]

    def read(self, reader: Reader) -> Value:
        return (grammar.table_ahead(reader).name,)

    def write(self, voice: Voice, value: Value) -> str:
        """Write the name as a line has it.

        It goes in quotes if it begins another table's name. Otherwise the table `Weather` with its
        column `Winter` would be read as a table called `Weather Winter`.
        """
        name = value[0]
        written = written_name(voice, name)
        begins_another = any(key.startswith(f"{bare(name)} ") for key in voice.state.tables)
        if written == name and begins_another:
            return f'"{name}"'
        return written


@frozen
class _Count(Typed):
    """A field for the number of draws. It is written `x3`, as a bare number may begin a name."""

    def read(self, reader: Reader) -> Value:
        count = grammar.count_ahead(reader)
        if not count:
            raise reader.wanted(_("a number of draws"))
        return (str(count),)

    def write(self, voice: Voice, value: Value) -> str:
        return f"x{value[0]}"


def _shift(reader: Reader) -> None:
    """Take a modifier to the roll, such as `+2`. It must have its sign."""
    if not reader.at_signed:
        raise reader.wanted(_("a modifier"))
    reader.number(_("a modifier"), -limits.SIDES, limits.SIDES)


TABLE = _Table()
_COUNT = _Count(shown_as=N_("N"), takes=grammar.count_ahead, usual=lambda: ("2", "3", "4", "5"))
_SHIFT = Typed(shown_as=N_("±N"), takes=_shift, usual=CHANGE.usual)


@declares("draw")
def draw(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield the fields of `draw 2 weather Winter +1 = 4 6`, in that order."""
    table = voice.state.tables.get(bare(draft.one("table")))
    columns = [column for column in table.columns if column] if table else []
    throws_own_dice = draft.values.get("totals") == WANTED  # so the totals are asked for
    yield Field(
        "count", _("How many draws?"), _COUNT, need="optional", is_drawn=not throws_own_dice
    )
    yield Field("table", _("Which table?"), TABLE)
    # With only one column, there is nothing to ask.
    if len(columns) != 1 or draft.one("column"):
        yield Field(
            "column", _("Which column?"), Known(columns), need="optional", placeholder=_("COLUMN")
        )
    yield Field("shift", _("Modifier"), _SHIFT, need="optional")
    count = draft.one("count")  # which may be mistyped
    yield _totals(table, int(count) if count.isdecimal() else 1, throws_own_dice)


def _totals(table: RandomTable | None, count: int, throws_own_dice: bool) -> Field:
    """Make the field for what the GM's own dice gave, for each of `count` draws.

    A table whose dice are read `as_digits` is one like a d66, where 3 and 5 give 35.
    """

    def take(reader: Reader) -> None:
        if table is None:
            raise reader.wanted(_("a table"))
        grammar.totals_ahead(reader, table, count)

    label = _("What your dice gave")
    note = "" if throws_own_dice else _("Leave it empty, and Veillée rolls.")
    if table and table.as_digits:
        label = _("Throw {dice}, and give each die as a digit", dice=notation(table.dice))
    elif table:
        bonus = f" {words.signed(table.bonus)}" if table.bonus else ""
        label = _("Throw {dice}, and give the total", dice=notation(table.dice) + bonus)
    if count > 1:
        one_each = _("Give one number for each of the {n} draws.", n=count)
        note = f"{one_each} {note}".strip()
    usual = _few_totals(table) if table and count == 1 else []
    kind = Typed(shown_as=N_("TOTAL…"), takes=take, usual=lambda: usual)
    return Field("totals", label, kind, need="optional", lead="=", note=note)


def _few_totals(table: RandomTable) -> list[str]:
    """List each total that the table's dice can give, if they are few enough to be buttons."""
    if table.as_digits:
        return []
    lowest = len(table.dice) + table.bonus  # every die shows 1
    highest = sum(table.dice) + table.bonus
    totals = range(lowest, highest + 1)
    return [str(total) for total in totals] if len(totals) <= _MOST_TOTALS else []


@opens
def open_draw(voice: Voice, request: Draw) -> Draft:
    return Draft.of(
        "draw",
        count=request.count if request.count > 1 else None,
        table=request.table,
        column=request.column,
        shift=f"{request.shift:+}" if request.shift else None,
        totals=" ".join(map(str, request.totals)),
    )


@opens
def open_draw_routine(voice: Voice, request: SetDrawRoutine) -> Draft:
    hours = " ".join(map(words.hour, request.hours)) or spelled("none")
    return Draft.of("routine", part="draw", table=request.table, hours=hours)
