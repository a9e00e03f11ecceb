"""A random table: its row in the Prep tab, and the pane that shows what it holds."""

from urllib.parse import urlencode

from attrs import evolve, frozen

from events.tables import RandomTable
from replay.spelling import bare
from tracker import words
from tracker.features.tables.describing import dice_text, range_text
from tracker.features.tables.rows import is_the_gms, kept_back, without_links
from tracker.games.importing.drafts import table_value
from tracker.gm_screen.areas.table_form import fits_the_form
from tracker.gm_screen.board import Board, shortened
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.drafts.draft import WANTED, Draft

ROWS_AT_FIRST = 100


@frozen
class TableSummary:
    name: str
    pane: str  # the address of the pane that shows its rows
    dice: str
    is_secret: bool  # all its columns are for the GM alone, so every draw is secret
    seen: str  # what the players see of a draw
    daily: str  # the hours of its daily draw, if it has one
    draw: list[Button]  # Veillée rolls
    own_die: list[Button]  # the GM throws real dice, and is asked for the total


def table_row(board: Board, table: RandomTable) -> TableSummary:
    is_secret = all(is_the_gms(column) for column in table.columns)
    seen = _("Players see its draws")
    if is_secret:
        seen = _("Only you see its draws")
    elif kept_back(table):
        seen = _("Players see part of it")
    routine = board.state.draws.get(bare(table.name))
    dice = dice_text(table)
    draw = board.buttons.of("draw", _("Draw"), table=table.name)
    own_die = board.buttons.of("draw", _("My die"), table=table.name, totals=WANTED)
    throwing = _("Throw {dice} yourself", dice=dice)
    return TableSummary(
        name=table.name,
        pane="table?" + urlencode({"name": table.name}),
        dice=dice,
        is_secret=is_secret,
        seen=seen,
        daily=words.listing(map(words.hour, routine.hours)) if routine else "",
        draw=[evolve(button, icon="", title=_("Veillée rolls")) for button in draw],
        own_die=[evolve(button, icon="", title=throwing) for button in own_die],
    )


@pane
def table(board: Board, asked: Query) -> str | None:
    shown = board.state.tables.get(bare(asked.text("name")))
    if shown is None:
        return None
    summary = table_row(board, shown)
    most = asked.number("most", ROWS_AT_FIRST)
    part = shortened(shown.rows, most)
    rows = []
    for row in part.shown:
        rows.append((range_text(row), [_cell_text(cell) for cell in row.cells]))
    routine = board.state.draws.get(bare(shown.name))
    return board.draw(
        "table",
        table=summary,
        columns=[(column, is_the_gms(column)) for column in shown.columns],
        kept_back=words.listing(kept_back(shown)),
        rows=rows,
        more=part.more,
        most=most,
        is_daily_secret=bool(routine and routine.secret),
        daily=_daily_buttons(board, shown),
        form="table_form?" + urlencode({"name": shown.name}) if fits_the_form(shown) else "",
        rare=_rare_buttons(board, shown),
    )


def _cell_text(cell: str) -> str:
    return without_links(cell, before_a_table="→ ")


def _daily_buttons(board: Board, shown: RandomTable) -> list[Button]:
    """Return the button that starts a daily draw or, if there is one, those that change it."""
    setting = Draft.of("routine", part="draw", table=shown.name)
    if bare(shown.name) not in board.state.draws:
        return board.buttons.for_draft(setting, _("Draw it each day"))
    change = board.buttons.for_draft(setting, _("Change the hours"))
    stop = board.buttons.for_draft(setting.filled("hours", (spelled("none"),)), _("Stop it"))
    return [*change, *(evolve(button, icon="x") for button in stop)]


def _rare_buttons(board: Board, shown: RandomTable) -> list[Button]:
    """Return the less used buttons: draw in secret, draw with options, and remove the table."""
    drawing = Draft.of("draw", table=shown.name)
    in_secret = board.buttons.for_draft(evolve(drawing, secret=True), _("Draw in secret"))
    with_options = board.buttons.for_draft(drawing, _("Several draws, or a modifier…"))
    remove = board.buttons.of("unimport", _("Remove this table"), name=table_value(shown.name))
    return [
        *(evolve(button, icon="eye-off") for button in in_secret),
        *(evolve(button, icon="dices", opens_its_card=True) for button in with_options),
        *(evolve(button, icon="trash-2") for button in remove),
    ]
