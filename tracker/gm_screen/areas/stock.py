"""The stock's own pane: what the party holds in common, and for how long it will last."""

from attrs import frozen

from tracker import words
from tracker.features.gear.drafts import THE_STOCK
from tracker.gm_screen.areas.sheet import described, describing
from tracker.gm_screen.board import Board, shortened
from tracker.gm_screen.buttons import Button, with_icon
from tracker.gm_screen.panes import Query, pane
from tracker.gm_screen.values import EditableValue, Stepper
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.views.panels import Item, story_items

SUPPLIES_AT_FIRST = 20  # a tap shows more


@frozen
class Supply:
    stepper: Stepper  # its count, between a −1 and a +1 button
    description: str
    days: Item | None  # for how long it will last, if anything uses it up
    hand_out: list[Button]
    why: list[Button]  # explains how the count came to be
    rare: list[Button]  # the less used ones: buy, sell and describe


@pane
def stock(board: Board, asked: Query) -> str:
    """Draw the stock. `stock?most=40` lists up to 40 supplies."""
    days_left = story_items(board.voice, "days_left")
    days_by_supply = {item.key: item for item in days_left}
    every = [item for item in story_items(board.voice, "supplies") if item.brief]
    listed = shortened(every, asked.number("most", SUPPLIES_AT_FIRST))
    return board.draw(
        "stock",
        supplies=[_supply(board, item, days_by_supply.get(item.key)) for item in listed.shown],
        more=listed.more,
        days_left=days_left + story_items(board.voice, "run_out"),
        add=with_icon(board.buttons.of("stock", _("Add supplies"), verb="add"), "plus"),
        other_panels=[each for each in board.rows("stock") if each.name != "supplies"],
    )


def _supply(board: Board, item: Item, days: Item | None) -> Supply:
    buttons = board.buttons
    name = item.label
    label = words.capital(name)
    value = EditableValue(
        label, item.text, item.value, Draft.of("stock", counts=[name]), field="counts"
    )
    stepper = Stepper(
        value,
        less=buttons.of("stock", f"{label} −1", counts=[name, "-1"]),
        more=buttons.of("stock", f"{label} +1", counts=[name, "+1"]),
        is_lowest=item.value == 0,
    )
    hand_out = []
    rare = buttons.of("buy", thing=name)
    if item.value:
        giving = Draft("give", {"thing": (name,), "from": (THE_STOCK,)})
        hand_out = buttons.for_draft(giving, _("Hand out"))
        rare += buttons.of("sell", thing=name)
    why = buttons.of("why", _("Why?"), way="story", value=name)
    return Supply(
        stepper=stepper,
        description=described(board, item.key),
        days=days,
        hand_out=hand_out,
        why=with_icon(why, "circle-question-mark"),
        rare=rare + describing(board, name),
    )
