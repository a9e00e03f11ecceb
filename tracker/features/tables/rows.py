"""What a row gives: its dice are rolled, and the tables that it points to are drawn in turn.

In a cell, `[[key|label|column]]` is a link. Its key is a table's name, or one of the `keys` that
the table came with. If no table has it, the label stands as text. A key that begins with `^` is
known to be a table's, so its label is tried as a name too; one with `?` only may be.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import count, product
from math import prod

from attrs import define

from events.base import DAY
from events.tables import RandomTable, TableRow
from replay.calendar import date_of, season_of
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Dice
from tracker.text import same

TRIES = 1_000  # for the tool's roll to fall on a row
_LINK = re.compile(r"\[\[([^\[\]|]*)\|([^\[\]|]*)\|([^\[\]|]*)\]\]")
_TERM = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)(?![\w%])"
_ADDED = rf" ?[+−-] ?(?:{_TERM}|[0-9]{{1,6}}(?![\w%]|[.,][0-9]))(?! ?[x×*] ?[0-9])"
_MULTIPLIED = r"[0-9]{0,3}[dD][0-9]{1,4} ?[x×*] ?[0-9]{1,6}(?![0-9]|[., ]?[0-9]|[dD][0-9])"
_ROLL = rf"(?<![\w.,/#-])(?:{_MULTIPLIED}|{_TERM}(?:{_ADDED})*)"
# Before a die that is only named: “the d20 table”, “salle D4”.
_NAMING = re.compile(r"\b(?:the|an?|die|room|area|road|l[ae]|une?|dé|salle|zone|route) $", re.I)
_LINK_OR_ROLL = re.compile(f"{_LINK.pattern}|{_ROLL}")
_SIGNED_TERM = re.compile(r"([+−-]?) ?(?:([0-9]*)[dD]([0-9]+)|([0-9]+))")
_HIDDEN = "secrete?s?|hidden|private|privee?s?|cachees?|spoilers?"
_THE_GMS = re.compile(
    rf"\b(?:gm|dm|mj)\b|\((?:{_HIDDEN})\)|^(?:notes? |infos? )?(?:{_HIDDEN})(?: notes?| info)?$"
)


def link(key: str, label: str, column: str = "") -> str:
    parts = (re.sub(r"[\[\]|]", "", part).strip() for part in (key, label, column))
    return f"[[{'|'.join(parts)}]]"


def without_links(cell: str, before_a_table: str = "") -> str:
    return _LINK.sub(lambda found: before_a_table * (found[1][:1] == "^") + found[2], cell)


def is_the_gms(column: str) -> bool:
    """Its heading is a mark of secrecy, such as `GM notes` or `Secret`."""
    return _THE_GMS.search(bare(column)) is not None


def kept_back(table: RandomTable) -> list[str]:
    """The columns that a draw gives only to the GM. If all are the GM's, so is the whole draw."""
    marked = list(filter(is_the_gms, table.columns))
    return marked if len(marked) < len(table.columns) else []


def rolls_dice(text: str) -> bool:
    return re.search(_ROLL, text) is not None


def pointers(table: RandomTable) -> Iterator[tuple[str, str]]:
    """The key and label of each link that is known to be to a table."""
    cells = (cell for row in table.rows for cell in row.cells if "[[^" in cell)
    return ((m[1], m[2]) for cell in cells for m in _LINK.finditer(cell) if m[1][:1] == "^")


def pointed_to(state: State, key: str, label: str) -> RandomTable | None:
    name = state.table_keys.get(bare(re.sub(r"^\?", "^", key)), bare(key))
    is_by_id = key[:1] == "^" and "#" not in key
    return state.tables.get(name) or (state.tables.get(bare(label)) if is_by_id else None)


def total_of(table: RandomTable, faces: Sequence[int]) -> int:
    return (int("".join(map(str, faces))) if table.as_digits else sum(faces)) + table.bonus


def digit_totals(table: RandomTable) -> list[int]:
    """All that a d66 can give, in order."""
    faces = product(*(range(1, sides + 1) for sides in table.dice))
    return [total_of(table, digits) for digits in faces]


def rows_at(table: RandomTable, total: int) -> list[TableRow]:
    """Rows that overlap all count."""
    return [row for row in table.rows if row.lowest <= total <= row.highest]


def shifted(table: RandomTable, rolled: int, shift: int) -> int:
    """It stays within the table. On a d66, one more than 16 is 21."""
    if not shift:
        return rolled
    if table.as_digits and rolled in (totals := digit_totals(table)):
        rolled, shift = totals[max(0, min(len(totals) - 1, totals.index(rolled) + shift))], 0
    lowest, highest = min(row.lowest for row in table.rows), max(row.highest for row in table.rows)
    return max(lowest, min(highest, rolled + shift))


def rolled_on(table: RandomTable, dice: Dice, shift: int = 0) -> int:
    """If it falls on no row, it rolls again."""
    for _try in range(TRIES):
        total = total_of(table, [dice(sides) for sides in table.dice])
        if rows_at(table, shifted(table, total, shift)):
            break
    return total


def fixed_dice(seed: str) -> Dice:
    """The same seed always gives the same faces."""
    digests = (hashlib.sha256(f"{seed} {n}".encode()).digest() for n in count())
    return lambda sides: int.from_bytes(next(digests)) % sides + 1


@define
class Unfolding:
    """One draw, with all that its row leads to."""

    state: State
    dice: Dice
    at: int
    stops: bool = False  # a row that begins with `!` was among them
    followed: int = 0  # links

    def text(self, table: RandomTable, total: int, column: str = "", depth: int = 1) -> str:
        """Of several columns: the one named, or the season's, or all. Empty for “nothing”."""
        calendar = self.state.calendar
        season = season_of(calendar, date_of(calendar, self.at // DAY + 1)) if calendar else None
        chosen = same(column or season or "", filter(None, table.columns))
        left_out = [] if chosen else kept_back(table)
        is_headed, texts = len(table.columns) - len(left_out) > 1 and not chosen, []
        for row in rows_at(table, total):
            for name, cell in zip(table.columns, row.cells, strict=True):
                if cell and chosen in (None, name) and name not in left_out:
                    self.stops |= cell[0] == "!"
                    text = cell.removeprefix("!").strip()
                    text = self._unfolded(text, depth) if table.rows_roll else text
                    is_labelled = is_headed and bare(name) not in ("", bare(table.name))
                    texts.append(f"{name}: {text}" if is_labelled else text)
        return " · ".join(filter(None, texts))

    def _unfolded(self, cell: str, depth: int) -> str:
        def unfold(found: re.Match[str]) -> str:
            if found[1] is not None:
                return self._followed(found, depth)
            is_named = _NAMING.search(cell, max(0, found.start() - 8), found.start())
            return found[0] if is_named and found[0][0] in "dD" else self._rolled(found[0])

        text = " ".join(_LINK_OR_ROLL.sub(unfold, cell).split())
        return text if len(text) <= 2 * limits.LINE_LENGTH else text[: 2 * limits.LINE_LENGTH] + "…"

    def _followed(self, link_: re.Match[str], depth: int) -> str:
        key, label, column = link_.groups()
        table = pointed_to(self.state, key, label)
        if not table or depth >= limits.TABLE_DEPTH or self.followed >= limits.DRAWS:
            return label
        self.followed += 1
        return self.text(table, rolled_on(table, self.dice), column, depth + 1)

    def _rolled(self, formula: str) -> str:
        """7 (2d6). One that is beyond the limits stays as it is."""
        summed, *factor = re.split("[x×*]", formula.replace("%", "100"))
        terms = _SIGNED_TERM.findall(summed)
        thrown = [(int(times or 1), int(sides)) for _sign, times, sides, _number in terms if sides]
        are_possible = all(times and 0 < sides <= limits.SIDES for times, sides in thrown)
        if not are_possible or sum(times for times, _sides in thrown) > limits.DICE:
            return formula
        total = 0
        for sign, times, sides, number in terms:
            faces = (self.dice(int(sides)) for _die in range(int(times or 1)))
            value = int(number) if number else sum(faces)
            total += value if sign in ("", "+") else -value
        return f"{total * prod(map(int, factor))} ({formula})"
