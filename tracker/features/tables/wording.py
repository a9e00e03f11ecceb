"""Tables and draws, in words."""

from collections.abc import Iterator, Sequence
from itertools import product

from events.base import Event
from events.tables import Drawn, DrawRoutineSet, RandomTable, TableImported
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.dice.rules import notation
from tracker.features.tables.grammar import ShowTables
from tracker.features.tables.rules import Against
from tracker.i18n import N_, _, ngettext
from tracker.views.listing import Listing
from tracker.views.screen import ALERT, Line
from tracker.views.wording import (
    NOTHING,
    Fact,
    Facts,
    answered_with_others,
    answers,
    gists,
    in_status,
    looks,
    opens_answer,
    story_facts,
    tells,
    told_with_others,
)
from tracker.voice import Voice

answered_with_others(TableImported)
told_with_others(TableImported, DrawRoutineSet)

objections({
    Against.NO_TABLE: (N_("No table is called “{text}”."), N_("`draw` alone lists them.")),
    Against.NO_ROW: (N_("{text} has no row for {total}."), N_("`draw` alone gives its dice.")),
})  # fmt: skip


def has_gaps(table: RandomTable) -> bool:
    """Can its dice fall on no row?"""
    if table.as_digits:
        faces = product(*(range(1, sides + 1) for sides in table.dice))
        totals = (int("".join(map(str, digits))) for digits in faces)
        return any(all(not r.lowest <= n <= r.highest for r in table.rows) for n in totals)
    reached = len(table.dice) + table.bonus - 1
    for row in sorted(table.rows, key=lambda row: row.lowest):
        reached = max(reached, row.highest) if row.lowest <= reached + 1 else reached
    return reached < sum(table.dice) + table.bonus


def _table_text(table: RandomTable) -> str:
    dice = notation(table.dice) + (f" {words.signed(table.bonus)}" if table.bonus else "")
    dice = "d" + "".join(map(str, table.dice)) if table.as_digits else dice
    return words.annotated(table.name, dice, ngettext("{n} row", "{n} rows", len(table.rows)))


@opens_answer(30)
def tables_imported(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    tables = [event.table for event in events if isinstance(event, TableImported)]
    yield from (Line(words.labelled(_("Table"), _table_text(table))) for table in tables)
    if gaps := [table.name for table in tables if has_gaps(table)]:
        yield Line(
            _(
                "There are gaps in {tables}: the tool rolls again there.",
                tables=words.listing(gaps),
            ),
            ALERT,
        )


@looks(ShowTables)
def show_tables(campaign: Campaign, action: ShowTables) -> list[str]:
    tables = campaign.state.tables.values()
    lines = (" · ".join([_table_text(t), *t.columns[: 8 * (len(t.columns) > 1)]]) for t in tables)
    return list(lines) or [f"{_('This campaign has no table.')} {_('`import` brings some.')}"]


@answers(Drawn)
def drawn(voice: Voice, event: Drawn) -> Line:
    return Line(words.labelled(f"{event.table} ({event.total})", event.text))


@gists(Drawn)
def drawn_gist(voice: Voice, event: Drawn) -> str:
    return event.text


@tells(Drawn)
def tell_drawn(voice: Voice, event: Drawn) -> str:
    return words.stop(words.labelled(event.table, event.text))


def _hours_text(table: str, hours: tuple[int, ...]) -> str:
    return words.labelled(
        _("Draw {table}", table=table), ", ".join(map(words.hour, hours)) or _("none")
    )


@answers(DrawRoutineSet)
def draw_routine_set(voice: Voice, event: DrawRoutineSet) -> Line:
    return Line(_hours_text(event.table, event.hours))


def draws_in_routine(state: State) -> Iterator[str]:
    for key, routine in state.draws.items():
        yield words.marked(_hours_text(state.tables[key].name, routine.hours), routine.secret)


@in_status(35)
def latest_draws(voice: Voice) -> Iterator[Listing]:
    latest = filter(None, (routine.latest for routine in voice.state.draws.values()))
    yield Listing("", [words.marked(words.labelled(d.table, d.text), d.secret) for d in latest])


@story_facts(45)
def table_facts(voice: Voice) -> Facts:
    routines = ", ".join(draws_in_routine(voice.state))
    return {
        "tables": Fact(_("tables"), str(len(voice.state.tables)), quiet=True),
        "draws": Fact("", routines or NOTHING, quiet=True),
    }
