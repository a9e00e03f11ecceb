"""Random tables and their draws, in words: in answers, in recaps and on the GM's screen.

A *routine* draws from a table at set hours of a journey.

Dice that are read `as_digits` are like a d66, where 3 and 5 give 35.

`@answers` words an event for the GM just after its line, and `@answers_together` words several of a
line's events at once. `@tells` turns an event into a `Fact` for the recap, and `@revises` rewrites
the facts of one line. Salience is how much a fact matters in a recap. A `Line` is written for the
prompt. On the GM's screen, `for_taps` gives it other words, and `drawn_as` gives what is drawn
instead.

A `Voice` is the campaign's state, with the way to name its characters. `bare` strips case and
accents.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import attrs
from attrs import frozen

from events.base import Event
from events.noticing import DrawsHidden
from events.tables import Drawn, DrawRoutineSet, RandomTable, TableImported, TableRow
from events.travel import TimePassed
from replay.spelling import bare
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.engine.registry import first
from tracker.features.tables.describing import dice_text, range_text
from tracker.features.tables.panels import drawn_gist, hours_text
from tracker.features.tables.rows import (
    digit_totals,
    kept_back,
    pointed_to,
    pointers,
    rows_at,
    without_links,
)
from tracker.features.tables.rules import AgainstTables
from tracker.i18n import N_, _, ngettext
from tracker.language.reader import short
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, revises, tells, told_with_others
from tracker.views.lines import ALERT, NOTICE, Line
from tracker.views.parts import Die, Prose, Remark, offer_to_undo
from tracker.views.wording import answered_with_others, answers, answers_together, gists
from tracker.voice import Voice

DRAWS_TOLD = 7  # the most results of one table that a recap lists
COLUMNS_LISTED = 8  # for each table, by `draw` alone

# This event gets no line of its own in an answer.
answered_with_others(TableImported)
# These events get no sentence of their own in a recap.
told_with_others(DrawsHidden, TableImported, DrawRoutineSet)

# The log shows what a draw gave, beside its typed line.
gists(drawn_gist)
# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstTables.NO_TABLE: (
            N_("No table is called “{text}”."),
            N_("`draw` alone lists them."),
        ),
        AgainstTables.TOO_MANY_DRAWS: (
            N_("The tables would be drawn too often on the way."),
            N_("Split it into shorter journeys."),
        ),
        AgainstTables.NO_ROW: (
            N_("{text} has no row for {total}."),
            N_("`draw` alone gives its dice."),
        ),
    }
)


def has_gaps(table: RandomTable) -> bool:
    """Can its dice fall on no row?"""
    if table.as_digits:
        return not all(rows_at(table, total) for total in digit_totals(table))
    lowest, highest = _reach_of_its_dice(table)
    # Climb through the rows: on a d6 with rows 1–2 and 4–6, this goes from 1 to 3, and stays there.
    first_with_no_row = lowest
    for row in sorted(table.rows, key=lambda row: row.lowest):
        if row.lowest <= first_with_no_row <= row.highest:
            first_with_no_row = row.highest + 1
    return first_with_no_row <= highest


def _reach_of_its_dice(table: RandomTable) -> tuple[int, int]:
    """Return the lowest and highest totals of dice that are added up."""
    return len(table.dice) + table.bonus, sum(table.dice) + table.bonus


def _has_overlaps(table: RandomTable) -> bool:
    rows = sorted(table.rows, key=lambda row: row.lowest)
    return any(row.highest >= later.lowest for row, later in pairwise(rows))


def _has_rows_out_of_reach(table: RandomTable) -> bool:
    if table.as_digits:
        return False
    lowest, highest = _reach_of_its_dice(table)
    return any(row.highest < lowest or row.lowest > highest for row in table.rows)


def _row_text(row: TableRow) -> str:
    """Show a row in short: “2–4 Rain”."""
    cells = " · ".join(cell for cell in row.cells if cell)
    text = short(without_links(cells, before_a_table="→ ")) or _("nothing")
    return f"{range_text(row)} {text}"


def _table_text(table: RandomTable) -> str:
    """Show a table's name, its dice and its number of rows."""
    dice = dice_text(table)
    return words.annotated(table.name, dice, ngettext("{n} row", "{n} rows", len(table.rows)))


# Each warning that an import may give, with the test for the tables that it names.
_REMARKS = {
    N_("There are gaps in {tables}: the tool rolls again there."): has_gaps,
    N_("Rows overlap in {tables}: there, a draw gives them all."): _has_overlaps,
    N_(
        "Some rows of {tables} are beyond the dice: only a modifier reaches them."
    ): _has_rows_out_of_reach,
}


@answers_together.only_for(TableImported)
def tables_imported(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Describe each table that a line imported, then say what the GM should know of them."""
    imports = [event for event in events if isinstance(event, TableImported)]
    if not imports:
        return
    tables = [event.table for event in imports]
    for table in tables:
        line = Line(words.labelled(_("Table"), f"{_table_text(table)} {_first_and_last(table)}"))
        yield line.for_taps(words.labelled(_("Table"), _table_text(table)))
    if replaced := [event.table.name for event in imports if event.replaces]:
        message = N_("This replaces the earlier {tables}. To keep both, `undo` and rename one.")
        names = words.listing(replaced)
        yield Line(_(message, tables=names), ALERT).for_taps(
            _("This replaces the earlier {tables}.", tables=names), offer_to_undo()
        )
    yield from _remarks_on(voice, tables)


def _first_and_last(table: RandomTable) -> str:
    """Show a table's two ends: “1 Sun … 6 Hail”."""
    first_row = _row_text(table.rows[0])
    if len(table.rows) == 1:
        return first_row
    return f"{first_row} … {_row_text(table.rows[-1])}"


def _remarks_on(voice: Voice, tables: list[RandomTable]) -> Iterator[Line]:
    """Tell of odd ranges, of columns that are the GM's alone, and of links that lead nowhere."""
    for message, applies_to in _REMARKS.items():
        if names := [table.name for table in tables if applies_to(table)]:
            yield Line(_(message, tables=words.listing(names)), ALERT)
    secret_columns = []
    missing_tables = []
    for table in tables:
        # `kept_back` gives the GM's own columns, and `pointers` the rows' links to other tables.
        secret_columns += kept_back(table)
        for key, label in pointers(table):
            if not pointed_to(voice.state, key, label):
                missing_tables.append(label)
    if secret_columns:
        yield Line(_("Only you will see: {columns}.", columns=_listed_once(secret_columns)))
    if missing_tables:
        message = N_(
            "Rows point to tables that are not imported, and read as their names: {tables}."
        )
        yield Line(_(message, tables=_listed_once(missing_tables)), ALERT)


def _listed_once(names: list[str]) -> str:
    """List these names in a sentence, without repeats."""
    return words.listing(dict.fromkeys(names))


def show_tables(campaign: Campaign) -> list[Line]:
    """Answer `draw` alone: a line for each table, with its columns if it has several."""
    if not campaign.state.tables:
        none = _("This campaign has no table.")
        return [Line(f"{none} " + _("`import` brings some.")).for_taps(none)]
    lines = []
    for table in campaign.state.tables.values():
        parts = [_table_text(table)]
        if len(table.columns) > 1:
            parts += table.columns[:COLUMNS_LISTED]
        lines.append(Line(" · ".join(parts)))
    return lines


@answers
def table_drawn(voice: Voice, event: Drawn) -> Line:
    """Show a draw: “weather (4): Rain”, or “weather (3 +1 → 4): Rain” with a modifier."""
    total = words.number(event.total)
    if event.shift:
        total = f"{event.rolled} {words.signed(event.shift)} → {total}"
    gist = drawn_gist(voice, event)
    secrets = list(_secret_cells(voice, event))
    label = f"{event.table} ({total})"
    dice = _dice_of(voice, event)
    # Where the screen draws the dice and nothing is added, they show the total themselves.
    lead = event.table if dice and not event.shift else label
    return Line(words.labelled(label, " · ".join([gist, *secrets]))).drawn_as(
        Prose(gist, lead, ALERT if event.stops else "", dice), *map(Remark, secrets)
    )


def _dice_of(voice: Voice, event: Drawn) -> tuple[Die, ...]:
    """Return the dice of a draw. There are none if its total does not tell how each fell."""
    table = voice.state.tables.get(bare(event.table))
    if not table or event.rolled < 0:
        return ()
    if table.as_digits:
        faces = [int(digit) for digit in str(event.rolled)]  # 35 on a d66 is a 3 and a 5
    else:
        faces = [event.rolled - table.bonus]  # 5 on 1d6+1 is a 4
    if len(faces) != len(table.dice):  # 7 on 2d6 may be 3 and 4, or 1 and 6
        return ()
    dice = tuple(
        Die(sides, face, counts=False) for sides, face in zip(table.dice, faces, strict=True)
    )
    # A total that the GM typed may be one that these dice can't give.
    are_possible = all(1 <= die.face <= die.sides for die in dice)
    return dice if are_possible else ()


def _secret_cells(voice: Voice, event: Drawn) -> Iterator[str]:
    """Yield the drawn row's cells that are for the GM alone, each marked as secret.

    They are read off the table, which the players' state never holds, and are in no event.
    """
    table = voice.state.tables.get(bare(event.table))
    if not table:
        return
    secret_columns = kept_back(table)
    if not secret_columns:
        return
    for row in rows_at(table, event.total):
        for heading, cell in zip(table.columns, row.cells, strict=True):
            text = without_links(cell)
            if heading in secret_columns and text not in ("", event.text):
                yield words.marked(words.labelled(heading, text), secret=True)


@frozen
class Drew(Fact):
    """What one table gave, as a recap tells it."""

    table: str
    texts: tuple[str, ...]  # in their order
    stops: bool  # what was drawn stops a journey
    are_several: bool = False  # drawn at once, so that they are all told, and in no order

    def told(self, voice: Voice, crowd: Crowd) -> str:
        """Tell a few results in their order, or of many only the commonest, with their counts."""
        if self.are_several:
            texts = (text.removesuffix(".") or _("nothing") for text in self.texts)
            return words.labelled(self.table, words.clauses(texts))
        runs = [(text, len(list(repeats))) for text, repeats in groupby(self.texts)]
        if len(runs) <= DRAWS_TOLD or voice.full:
            return words.labelled(self.table, _in_order(runs))
        return words.labelled(self.table, _commonest(self.texts))


def _with_its_count(text: str, count: int) -> str:
    return words.annotated(text or _("nothing"), f"×{count}" if count > 1 else "")


def _in_order(runs: list[tuple[str, int]]) -> str:
    """Tell each text, with how many times running it came: “Sun (×3), then Rain”."""
    *earlier, last = [_with_its_count(text, count) for text, count in runs]
    parts = [part.removesuffix(".") for part in earlier]
    return _(", then ").join([*parts, last])


def _commonest(texts: tuple[str, ...]) -> str:
    """Tell the texts that came most often, and how many others there were."""
    counted = Counter(texts).most_common()
    parts = [_with_its_count(text, count) for text, count in counted[:DRAWS_TOLD]]
    if len(counted) > DRAWS_TOLD:
        parts.append(_("{n} more", n=len(counted) - DRAWS_TOLD))
    return words.clauses(parts)


@tells
def tell_drawn(voice: Voice, event: Drawn) -> Fact:
    salience = Salience.NOTABLE if event.stops else Salience.PLAIN
    return Drew(event.table, (event.text,), event.stops, salience=salience)


@revises(Drawn)
def as_they_are_told(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Tidy a recap's facts for a line that drew.

    On the road, a draw of “nothing” is not told. Off it, one line's draws are one fact.
    """
    is_on_the_road = first(TimePassed, events) is not None
    if is_on_the_road:
        return [fact for fact in facts if not _drew_nothing(fact)]
    draws = [fact for fact in facts if isinstance(fact, Drew)]
    others = [fact for fact in facts if not isinstance(fact, Drew)]
    if len(draws) == 1:
        return [draws[0], *others]
    texts = tuple(draw.texts[0] for draw in draws)
    return [attrs.evolve(draws[0], texts=texts, are_several=True), *others]


def _drew_nothing(fact: Fact) -> bool:
    return isinstance(fact, Drew) and fact.texts == ("",)


@answers
def draw_routine_set(voice: Voice, event: DrawRoutineSet) -> Line:
    return Line(hours_text(event.table, event.hours))


@answers
def draws_hidden(voice: Voice, event: DrawsHidden) -> Line:
    told = N_("The players may notice that they no longer see the draws from {table}.")
    return Line(_(told, table=event.table), NOTICE)
