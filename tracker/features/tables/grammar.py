"""The command that draws, and its place in the routine."""

import re

from attrs import frozen

from events.tables import RandomTable
from tracker import limits
from tracker.features.dice.faces import EQUALS
from tracker.features.tables.rules import Draw, SetDrawRoutine
from tracker.i18n import N_, _
from tracker.keywords import keywords
from tracker.language import terms, times
from tracker.language.actions import Look, Understood
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import fitting

keywords(draw="tire tirage")


@frozen
class ShowTables(Look):
    pass


@command(
    "draw tire", "world", N_("draw [TABLE [COLUMN] [= TOTAL]]"),
    N_("A row of an imported table. Alone, list the tables."), N_("draw"),
    tried="table tables random tirage",
)  # fmt: skip
def draw(reader: Reader) -> Understood:
    reader.expect(lambda: (table.name for table in reader.state.tables.values()))
    if reader.done:
        return ShowTables()
    table, column, total = _table(reader), "", None
    if not reader.done and not reader.sees(EQUALS) and not reader.at_number:
        unknown = N_("{name} has no column “{typed}”.")
        column = terms.pick(
            reader,
            _("a column"),
            list(filter(None, table.columns)) or [table.name],
            unknown,
            table.name,
        )
    if reader.takes(EQUALS) and not reader.takes(re.compile(r"\?")):
        reader.keyword("total")
        total = reader.number(_("the total of the dice"), -limits.NUMBER)
        total = 100 if total == 0 and table.dice == (100,) else total
    return Draw(table.name, column, total)


def _table(reader: Reader) -> RandomTable:
    tables = {table.name: table for table in reader.state.tables.values()}
    if not tables:
        raise Refusal(_("This campaign has no table."), _("`import` brings some."))
    for phrase, end in reader.phrases():
        if len(fits := fitting(phrase, tables)) == 1:
            reader.move_to(end)
            return tables[fits[0]]
    return tables[terms.pick(reader, _("a table"), tables, N_("No table is called “{typed}”."))]


def draw_routine(reader: Reader) -> SetDrawRoutine:
    """What follows `routine draw`."""
    table, hours = _table(reader), set[int]()
    is_none = reader.keyword("none")
    while not (is_none or (hours and reader.done)):
        reader.filler("and et")
        reader.filler("at a")
        hours.add(times.hour_of_day(reader))
    if len(hours) > limits.MEALS_A_DAY:
        raise reader.refuse(_("A table is drawn at most {n} times a day.", n=limits.MEALS_A_DAY))
    return SetDrawRoutine(table.name, tuple(sorted(hours)))
