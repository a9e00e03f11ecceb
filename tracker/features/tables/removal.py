"""Removing a table from a campaign: the request, its rule and its answer.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. A request with `is_play = False` only
sets things up, and starts no session. `@answers` words an event for the GM just after its line.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from attrs import frozen

from events.tables import TableRemoved
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, stored_request
from tracker.features.tables.rules import table_named
from tracker.i18n import _
from tracker.views.facts import told_with_others
from tracker.views.lines import Line
from tracker.views.wording import answers
from tracker.voice import Voice

# This event gets no sentence of its own in a recap.
told_with_others(TableRemoved)


@stored_request("remove_table")
@frozen
class RemoveTable(Request):
    table: str

    for_the_gm_alone = True
    is_play = False


@decides
def remove_table(state: State, request: RemoveTable, dice: Dice) -> Outcomes:
    yield TableRemoved(table_named(state, request.table).name)


@answers
def table_removed(voice: Voice, event: TableRemoved) -> Line:
    return Line(_("The table “{table}” is removed.", table=event.table))
