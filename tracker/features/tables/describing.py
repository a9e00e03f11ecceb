"""A table's dice and the totals of its rows, in words."""

from events.tables import RandomTable, TableRow
from tracker import limits, words
from tracker.features.dice.rules import notation


def dice_text(table: RandomTable) -> str:
    """Show a table's dice: “2d6”, “1d20 +2” or “d66”."""
    if table.as_digits:
        return "d" + "".join(map(str, table.dice))
    if table.bonus:
        return f"{notation(table.dice)} {words.signed(table.bonus)}"
    return notation(table.dice)


def range_text(row: TableRow) -> str:
    """Show a row's totals. An end that is open is stored as the largest number allowed."""
    if row.lowest == -limits.NUMBER:
        return f"≤{row.highest}"
    if row.highest == limits.NUMBER:
        return f"{row.lowest}+"
    if row.lowest == row.highest:
        return words.number(row.lowest)
    return f"{words.number(row.lowest)}–{words.number(row.highest)}"
