"""The Prep tab: cues, tables, clocks and reminders. It shows a few of each, and a pane the rest."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from attrs import evolve, frozen

from replay.clocks import Clock
from replay.reminders import Reminder
from replay.spelling import bare
from tracker import words
from tracker.features.clocks.panels import clock_item, pace
from tracker.features.reminders.panels import how_often, next_time
from tracker.gm_screen.areas.cue import cue_row
from tracker.gm_screen.areas.table import table_row
from tracker.gm_screen.board import AT_FIRST, Board, BoardItem, Heading
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_, _
from tracker.views.panels import STORY_PANELS

IN_A_PANE = 40  # the rows that a whole list shows, until the GM asks for more


@frozen
class ReminderRow:
    text: str
    when: str
    stop: list[Button]


def _reminder_row(board: Board, reminder: Reminder) -> ReminderRow:
    when = words.when(next_time(board.state, reminder))
    stop = board.buttons.of("remind", _("Stop it"), way="stop", reminder=reminder.id)
    return ReminderRow(
        text=reminder.text,
        when=words.capital(words.annotated(when, how_often(reminder))),
        stop=[evolve(button, icon="x") for button in stop],
    )


def _clock_row(board: Board, clock: Clock) -> BoardItem:
    """Describe a countdown, with its buttons. Edit goes just after the first two, +1 and −1."""
    item = clock_item(board.voice, clock)
    fill, empty, *others = board.buttons.acts(item)
    edit = board.buttons.of(
        "clock", _("Edit"), name=clock.name, size=clock.size, every=None, text=clock.text
    )
    edit = [evolve(button, icon="pencil", opens_its_card=True) for button in edit]
    about = [part for part in (item.brief, pace(clock.every), clock.text) if part]
    text = words.marked(" · ".join(about), clock.secret)
    return BoardItem(text, [fill, empty, *edit, *others], clock.secret, item.meter)


def _reminders(board: Board) -> list[Reminder]:
    return sorted(board.state.reminders, key=lambda reminder: next_time(board.state, reminder))


class PrepShelf(NamedTuple):
    """One of the tab's lists."""

    title: str
    every: Callable[[Board], Sequence[Any]]  # gives all the items of the list
    name_of: Callable[[Any], str]  # gives the text of an item that the filter searches
    row_of: Callable[[Board, Any], object]
    in_the_tab: slice  # which few of the items the tab itself shows


KINDS = {
    "cues": PrepShelf(
        title=N_("Cues"),
        every=lambda board: list(board.state.preps),
        name_of=str,
        row_of=cue_row,
        in_the_tab=slice(-6, None),
    ),
    "tables": PrepShelf(
        title=N_("Tables"),
        every=lambda board: list(board.state.tables.values()),
        name_of=lambda table: table.name,
        row_of=table_row,
        in_the_tab=slice(-4, None),
    ),
    "clocks": PrepShelf(
        title=N_("Clocks"),
        every=lambda board: list(board.state.countdowns.values()),
        name_of=lambda clock: clock.name,
        row_of=_clock_row,
        in_the_tab=slice(3),
    ),
    "reminders": PrepShelf(
        title=N_("Reminders"),
        every=_reminders,
        name_of=lambda reminder: reminder.text,
        row_of=_reminder_row,
        in_the_tab=slice(3),
    ),
}


@frozen
class PrepListing:
    kind: str
    title: str
    rows: list[object]
    more: int  # how many rows are left out


def _listing(board: Board, kind: str, every: Sequence[Any], part: slice) -> PrepListing:
    rows = [KINDS[kind].row_of(board, each) for each in every[part]]
    return PrepListing(kind, _(KINDS[kind].title), rows, more=len(every) - len(rows))


@pane
def prep(board: Board, asked: Query) -> str:
    lists = {}
    for name, kind in KINDS.items():
        lists[name] = _listing(board, name, kind.every(board), kind.in_the_tab)
    return board.draw(
        "prep",
        others=_other_threats(board),
        new_clock=_add_button(board, "clock", _("Add a clock")),
        new_reminder=_add_button(board, "remind", _("Add a reminder")),
        **lists,
    )


def _other_threats(board: Board) -> list[Heading]:
    """Return the panels that features ask to have drawn beside the clocks, unless empty."""
    headings = []
    for panel in STORY_PANELS:
        if panel.place == "row" and panel.on_screen == "threats" and panel.name != "clocks":
            headings.append(board.heading(panel.name, AT_FIRST))
    return [heading for heading in headings if heading.items]


def _add_button(board: Board, command: str, label: str) -> list[Button]:
    return [evolve(button, label=label, icon="plus") for button in board.buttons.card_of(command)]


@pane
def prepared(board: Board, asked: Query) -> str | None:
    """Draw one whole list. `prepared?list=cues&holding=amb` keeps the cues named with “amb”."""
    name = asked.text("list")
    if name not in KINDS:
        return None
    kind = KINDS[name]
    wanted = asked.text("holding")
    fitting = [each for each in kind.every(board) if bare(wanted) in bare(kind.name_of(each))]
    most = asked.number("most", IN_A_PANE)
    listing = _listing(board, name, fitting, slice(most))
    return board.draw("prep_list", listing=listing, wanted=wanted, most=most)
