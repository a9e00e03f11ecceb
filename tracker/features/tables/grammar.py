"""How `draw` is typed, which rolls on a random table; and `routine draw`, which does so daily.

A function whose name ends in `_ahead` takes that thing from what comes next in the line.

In a `@command`, `names` are its English and French words, and `tried` lists words that only get a
hint.

A `Reader` goes through the typed line: `sees` only looks ahead, and `takes` also moves on.
`reader.expect` notes what completion may offer. `bare` strips case and accents, `same` finds a name
whatever its case and accents, and `fitting` lists the names that a word may be short for.
"""

import re

from events.tables import RandomTable
from replay.spelling import bare
from tracker import limits, words
from tracker.features.dice.faces import EQUALS
from tracker.features.tables.rows import digit_totals, rows_at, total_of
from tracker.features.tables.rules import Draw, SetDrawRoutine
from tracker.features.tables.wording import show_tables
from tracker.i18n import N_, _
from tracker.language import amounts, terms, times
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader, short
from tracker.language.registry import command
from tracker.refusal import Malformed, Refusal, Suggestion
from tracker.text import fitting, same

_MULTIPLIER = re.compile(r"[x×]\s?([0-9]+)(?![\w.])", re.IGNORECASE)  # `x3`
_NUMBERS = re.compile(r"[0-9\s,/]+")  # `3 4 / 1 6`
_SLASH = re.compile("/")
_QUESTION_MARK = re.compile(r"\?")  # `= ?` leaves the dice to the tool
# How a modifier, or a routine's hours, may begin.
_AFTER_A_NAME = re.compile(r"[-+0-9]|(?:at|[aà]|noon|midi|midnight|minuit|none|aucune?)\b", re.I)


@command(
    names="draw tire",
    section="world",
    summary=N_("A row of an imported table, or several, perhaps shifted. Alone, list the tables."),
    example=N_("draw"),
    tried="table tables random tirage",
    label=N_("Draw from a table"),
)
def draw(reader: Reader) -> Understood:
    """Read `draw [COUNT] TABLE [COLUMN] [±N] [= TOTALS]`, as in `draw 2 weather +1 = 4 6`.

    The count may instead follow the table or its column, as `x2`.
    """
    reader.expect(lambda: (table.name for table in reader.state.tables.values()))
    if reader.done:
        return showing(show_tables)
    count = count_ahead(reader)
    table = table_ahead(reader)
    column = _column_ahead(reader, table)
    if not count and reader.sees(_MULTIPLIER):
        count = _count(reader)
    count = count or 1
    shift = reader.number(_("a modifier"), -limits.SIDES, limits.SIDES) if reader.at_signed else 0
    totals: tuple[int, ...] = ()
    if reader.takes(EQUALS) and not reader.takes(_QUESTION_MARK):
        totals = totals_ahead(reader, table, count)
    return Draw(table=table.name, column=column, totals=totals, count=count, shift=shift)


def _column_ahead(reader: Reader, table: RandomTable) -> str:
    """Take the name of one of the table's columns, if a word comes next."""
    if reader.done or reader.sees(EQUALS) or reader.at_number or reader.sees(_MULTIPLIER):
        return ""
    unknown = N_("{name} has no column “{typed}”.")
    columns = [column for column in table.columns if column] or [table.name]
    return terms.pick(reader, _("a column"), columns, unknown, table.name)


def count_ahead(reader: Reader) -> int | None:
    """Take a number of draws, if one comes before the table's name."""
    return None if _begins_a_name(reader) else _count(reader)


def totals_ahead(reader: Reader, table: RandomTable, count: int) -> tuple[int, ...]:
    """Take what the dice gave for each of `count` draws: as totals, or face by face.

    On a 2d6 table, two draws may be `7 9` or `3 4 / 6 3`. How many numbers there are tells which.
    """
    reader.keyword("total")
    given = reader.sees(_NUMBERS)
    numbers_given = len(re.findall("[0-9]+", given[0])) if given else 0
    are_faces = numbers_given > count and numbers_given == count * len(table.dice)
    totals = []
    for _draw in range(count):
        reader.takes(_SLASH)
        totals.append(_total_of_faces(reader, table) if are_faces else _total(reader, table))
    return tuple(totals)


def _begins_a_name(reader: Reader) -> bool:
    """Does a table's name begin here? `draw 100 trinkets` may be one draw from “100 trinkets”."""
    names = reader.state.tables
    if bare(reader.peek()) in names:
        return True
    # Otherwise it takes two words or more: `100 trin` begins that name, but `100` may be a count.
    # The next word itself has a space only if it is in quotes.
    phrases = [reader.peek(), *(phrase for phrase, _end in reader.phrases())]
    beginnings = tuple(bare(phrase) for phrase in phrases if " " in phrase)
    return any(name.startswith(beginnings) for name in names)


def _count(reader: Reader) -> int | None:
    """Take a number of draws such as `x3`, `3` or `three`, if one comes next."""
    what = _("a number of draws")
    if found := reader.takes(_MULTIPLIER):
        return reader.within(found[1], what, 1, limits.DRAWS)
    if amounts.at_sign(reader) or not (amounts.at_amount(reader) or amounts.in_words(reader)):
        return None
    return amounts.amount(reader, what, 1, limits.DRAWS)


def _total_of_faces(reader: Reader, table: RandomTable) -> int:
    """Take a face for each of the table's dice, and return their total."""
    return total_of(table, [reader.number(_("a face"), 1, sides) for sides in table.dice])


def _total(reader: Reader, table: RandomTable) -> int:
    """Take the total of one draw.

    A d10 or a d100 has one face that is both 0 and its highest, whichever the table calls it.
    """
    total = reader.number(_("the total of the dice"), -limits.NUMBER)
    sides = table.dice[0]
    if table.as_digits and total not in digit_totals(table):
        message = _("{table}'s dice can't give {total}.", table=table.name, total=total)
        raise Refusal(message, _("Each die is one digit, from 1 to {n}.", n=sides))
    # If the table has no row for 0, it is read as the highest face, and the other way round.
    has_a_zero = len(table.dice) == 1 and sides in (10, 100, 1_000)
    if has_a_zero and total in (0, sides) and not rows_at(table, total):
        return sides if total == 0 else 0
    return total


def table_ahead(reader: Reader) -> RandomTable:
    """Take a table's name, whole or cut short. The most words that name one table are taken."""
    tables = {table.name: table for table in reader.state.tables.values()}
    if not tables:
        raise Refusal(_("This campaign has no table."), _("`import` brings some."))
    for phrase, end in reader.phrases():
        if table := _only_table_called(phrase, tables):
            reader.move_to(end)
            return table
    if table := _only_table_called(reader.peek(), tables):
        reader.word(_("a table"))
        return table
    if table := _family_member_ahead(reader, tables):
        return table
    return tables[terms.pick(reader, _("a table"), tables, N_("No table is called “{typed}”."))]


def _only_table_called(typed: str, tables: dict[str, RandomTable]) -> RandomTable | None:
    """Find the one table that these words mean: by its name, or else by another that it has."""
    by_name = fitting(typed, tables)
    if len(by_name) == 1:
        return tables[by_name[0]]
    candidates = by_name or list(tables)  # the several that fit or, if none does, every table
    by_other_name = [name for name in candidates if same(typed, _also_called(tables[name]))]
    return tables[by_other_name[0]] if len(by_other_name) == 1 else None


def _family_member_ahead(reader: Reader, tables: dict[str, RandomTable]) -> RandomTable | None:
    """Take the name of one table of a *family*, such as `beasts Beach` and `beasts Jungle`.

    A family is imported from one table that has a die for each column. If the line gives only
    `beasts`, the GM is asked which column.
    """
    start = reader.at
    first_word = reader.peek()
    if not first_word or same(first_word, tables):
        return None
    # Try each run of words as the family's name, longest first, and the first word alone last.
    beginnings = list(reader.phrases())
    reader.word(_("a table"))
    beginnings.append((first_word, reader.at))
    for typed, end in beginnings:
        family = _family_called(typed, tables)
        if len(family) > 1:
            reader.move_to(end)
            return _member_ahead(reader, typed, family)
    reader.move_to(start)
    return None


def _member_ahead(reader: Reader, typed: str, family: dict[str, RandomTable]) -> RandomTable:
    """Take the column that follows a family's name, which was `typed`, and return its table."""
    reader.expect(lambda: family)
    if not fitting(reader.peek(), family) and _is_past_the_name(reader):
        raise _which_column(reader, typed, family)
    unknown = N_("{name} has no column “{typed}”.")
    return family[terms.pick(reader, _("a column"), family, unknown, typed)]


def _which_column(reader: Reader, typed: str, family: dict[str, RandomTable]) -> Refusal:
    """Make the refusal that asks for a column, and offers the corrected line for each."""
    message = _("{name} has a die for each column.", name=short(typed))
    hint = _("Put one after its name: {names}.", names=words.choices(family))
    whole_names = [table.name for table in family.values()]
    refusal = reader.meant(Malformed(message, hint), typed, whole_names)
    refusal.question = _("Which column?")
    # `meant` has made a line for each table. Label each with its column, and not its whole name.
    refusal.suggestions = tuple(
        Suggestion(column, suggestion.line)
        for column, suggestion in zip(family, refusal.suggestions, strict=False)
    )
    return refusal


def _family_called(typed: str, tables: dict[str, RandomTable]) -> dict[str, RandomTable]:
    """Give the tables whose names go on from `typed`, each under the rest of its name.

    For `beasts`, the table “beasts Beach” is under "Beach".
    """
    count = len(typed.split())
    family = {}
    for name, table in tables.items():
        parts = name.split()
        if len(parts) > count and bare(" ".join(parts[:count])) == bare(typed):
            family[" ".join(parts[count:])] = table
    return family


def _is_past_the_name(reader: Reader) -> bool:
    """Does the line end here, or go on with dice, a modifier, a count or a routine's hours?"""
    return not reader.peek() or bool(reader.sees(_AFTER_A_NAME) or reader.sees(_MULTIPLIER))


def _also_called(table: RandomTable) -> list[str]:
    """List a table's other names: the id that it had in a Markdown note, and its only heading."""
    names = []
    for key in table.keys:  # such as `^Note#gems`
        _note, _hash, block_id = key.partition("#")
        names.append(block_id)
    if len(table.columns) == 1:
        names.append(table.columns[0])
    return [name for name in names if name]


def draw_routine(reader: Reader) -> SetDrawRoutine:
    """Read what follows `routine draw`: a table, then its hours or `none`."""
    table = table_ahead(reader)
    is_none = reader.keyword("none")
    too_many = N_("A table is drawn at most {n} times a day.")
    # After `none`, the list of hours ends at once, and is empty.
    return SetDrawRoutine(table.name, times.hours_of_day(reader, lambda: is_none, too_many))
