"""What a random table's row gives: its dice are rolled, and the tables it links to are drawn.

In a cell, `[[key|label|column]]` is a link. Its key is a table's name, or one of the `keys` that
the table came with. If no table has that key, the label is shown instead. A key that begins with
`^` certainly means a table, so its label is tried as a table's name too. One that begins with `?`
may mean a table, or something else.

`bare` strips case and accents, and `same` finds a name whatever its case and accents.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import count, product

from attrs import define

from events.base import DAY
from events.tables import RandomTable, TableRow
from replay.calendar import date_of, season_of
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Dice
from tracker.text import same

TRIES = 1_000  # the most times that dice are rolled, in search of a total that has a row
LONGEST_TEXT = 2 * limits.LINE_LENGTH  # of one cell, once all that it leads to is filled in

_LINK = re.compile(r"\[\[(?P<key>[^\[\]|]*)\|(?P<label>[^\[\]|]*)\|(?P<column>[^\[\]|]*)\]\]")
# `2d6` or `d%`.
_TERM = r"[0-9]{0,3}[dD](?:[0-9]{1,4}|%)(?![\w%])"
# `+ 1` or `- d4`, but not the `+ 2` of `+ 2 x 10`.
_ADDED = rf" ?[+−-] ?(?:{_TERM}|[0-9]{{1,6}}(?![\w%]|[.,][0-9]))(?! ?[x×*] ?[0-9])"
# `2d6 x 10`.
_MULTIPLIED = r"[0-9]{0,3}[dD][0-9]{1,4} ?[x×*] ?[0-9]{1,6}(?![0-9]|[., ]?[0-9]|[dD][0-9])"
# Either of `2d6 x 10` and `2d6 + d4 - 1`, but not inside a word, a number or a path.
_ROLL = rf"(?<![\w.,/#-])(?:{_MULTIPLIED}|{_TERM}(?:{_ADDED})*)"
# Before a die that is only named: “the d20 table”, “salle D4”.
_NAMING = re.compile(r"\b(?:the|an?|die|room|area|road|l[ae]|une?|dé|salle|zone|route) $", re.I)
_LINK_OR_ROLL = re.compile(f"{_LINK.pattern}|{_ROLL}")
# One term of a roll. The groups are its sign, then a count of dice and their sides, or else a
# number.
_SIGNED_TERM = re.compile(r"([+−-]?) ?(?:([0-9]*)[dD]([0-9]+)|([0-9]+))")
_HIDDEN = "secrete?s?|hidden|private|privee?s?|cachees?|spoilers?"
# A heading such as `GM notes`, `Motive (hidden)` or `Secret`.
_THE_GMS = re.compile(
    rf"\b(?:gm|dm|mj)\b|\((?:{_HIDDEN})\)|^(?:notes? |infos? )?(?:{_HIDDEN})(?: notes?| info)?$"
)


def link(key: str, label: str, column: str = "") -> str:
    """Write a link, as a cell holds it."""
    parts = [re.sub(r"[\[\]|]", "", part).strip() for part in (key, label, column)]
    return "[[" + "|".join(parts) + "]]"


def without_links(cell: str, before_a_table: str = "") -> str:
    """Replace each link by its label. One that is known to be to a table gets that prefix."""

    def as_text(found: re.Match[str]) -> str:
        if found["key"].startswith("^"):
            return before_a_table + found["label"]
        return found["label"]

    return _LINK.sub(as_text, cell)


def is_the_gms(column: str) -> bool:
    """Does this heading mark its column as for the GM alone, as `GM notes` or `Secret` does?"""
    return _THE_GMS.search(bare(column)) is not None


def kept_back(table: RandomTable) -> list[str]:
    """List the columns that a draw gives only to the GM.

    If every column is the GM's, the list is empty: the whole draw is secret instead.
    """
    marked = list(filter(is_the_gms, table.columns))
    return marked if len(marked) < len(table.columns) else []


def rolls_dice(text: str) -> bool:
    """Does this text hold dice to roll, such as `2d6 wolves`?"""
    return re.search(_ROLL, text) is not None


def pointers(table: RandomTable) -> Iterator[tuple[str, str]]:
    """Yield the key and label of each link that is known to be to a table."""
    for row in table.rows:
        for cell in row.cells:
            if "[[^" not in cell:  # most have none, and this is quicker than a search
                continue
            for found in _LINK.finditer(cell):
                if found["key"].startswith("^"):
                    yield found["key"], found["label"]


def pointed_to(state: State, key: str, label: str) -> RandomTable | None:
    """Find the table that a link leads to, if it has been imported."""
    # A key such as `?gems` may mean a table, and if so, that table has it as `^gems`.
    stored_key = "^" + key[1:] if key.startswith("?") else key
    name = state.table_keys.get(bare(stored_key), bare(key))  # failing a key, try it as a name
    if name in state.tables:
        return state.tables[name]
    # The label of a link to a Markdown note's table, `^Note#id`, is that id and not a name.
    if key.startswith("^") and "#" not in key:
        return state.tables.get(bare(label))
    return None


def total_of(table: RandomTable, faces: Sequence[int]) -> int:
    """Work out the total that these faces give on a table. On a d66, 3 and 5 give 35."""
    if table.as_digits:
        return int("".join(map(str, faces))) + table.bonus
    return sum(faces) + table.bonus


def digit_totals(table: RandomTable) -> list[int]:
    """List, in order, all the totals of a table whose dice are digits: 11 to 16, 21 and so on."""
    faces_of_each_die = [range(1, sides + 1) for sides in table.dice]
    return [total_of(table, faces) for faces in product(*faces_of_each_die)]


def rows_at(table: RandomTable, total: int) -> list[TableRow]:
    """List the rows that this total gives. Rows that overlap all count."""
    return [row for row in table.rows if row.lowest <= total <= row.highest]


def shifted(table: RandomTable, rolled: int, shift: int) -> int:
    """Add a modifier to a total, staying within the table. On a d66, one more than 16 is 21."""
    if not shift:
        return rolled
    total = rolled + shift
    if table.as_digits:
        totals = digit_totals(table)
        if rolled in totals:
            position = totals.index(rolled) + shift
            total = totals[max(0, min(len(totals) - 1, position))]
    lowest = min(row.lowest for row in table.rows)
    highest = max(row.highest for row in table.rows)
    return max(lowest, min(highest, total))


def rolled_on(table: RandomTable, dice: Dice, shift: int = 0) -> int:
    """Roll a table's dice, and return their total before `shift`.

    If that total, once shifted, falls on no row, they are rolled again.
    """
    for _try in range(TRIES):
        total = total_of(table, [dice(sides) for sides in table.dice])
        if rows_at(table, shifted(table, total, shift)):
            break
    return total


def fixed_dice(seed: str) -> Dice:
    """Return dice that always give the same run of faces for the same seed."""
    digests = (hashlib.sha256(f"{seed} {n}".encode()).digest() for n in count())
    return lambda sides: int.from_bytes(next(digests)) % sides + 1


@define
class Unfolding:
    """One draw, with all that its row leads to: further dice, and draws from other tables."""

    state: State
    dice: Dice
    at: int  # the minute of the draw, whose season may choose the column
    stops: bool = False  # a cell that it met begins with `!`, which stops a journey
    followed: int = 0  # how many links, so far

    def text(self, table: RandomTable, total: int, column: str = "", depth: int = 1) -> str:
        """Return what that total gives, which is empty for “nothing”.

        Of several columns, it gives the one that is named, or else the one that is headed by the
        season, or else all that the players may see.
        """
        columns = self._columns_to_give(table, column)
        texts = []
        for row in rows_at(table, total):
            for heading, cell in zip(table.columns, row.cells, strict=True):
                if not cell or heading not in columns:
                    continue
                text = self._cell_text(table, cell, depth)
                heading_tells_something = bare(heading) not in ("", bare(table.name))
                if len(columns) > 1 and heading_tells_something:  # as in "Wind: strong"
                    text = f"{heading}: {text}"
                if text:
                    texts.append(text)
        return " · ".join(texts)

    def _columns_to_give(self, table: RandomTable, asked_for: str) -> list[str]:
        headings = [heading for heading in table.columns if heading]
        if chosen := same(asked_for or self._season(), headings):
            return [chosen]
        secret = kept_back(table)
        return [heading for heading in table.columns if heading not in secret]

    def _season(self) -> str:
        calendar = self.state.calendar
        if not calendar:
            return ""
        return season_of(calendar, date_of(calendar, self.at // DAY + 1)) or ""

    def _cell_text(self, table: RandomTable, cell: str, depth: int) -> str:
        """Return a cell with its dice rolled and its links followed, and note any `!`."""
        if cell.startswith("!"):
            self.stops = True
        cell = cell.removeprefix("!").strip()
        if not table.rows_roll:  # it was imported before cells could hold dice or links
            return cell
        filled_in = _LINK_OR_ROLL.sub(lambda found: self._filled_in(found, depth), cell)
        text = " ".join(filled_in.split())
        if len(text) > LONGEST_TEXT:
            return text[:LONGEST_TEXT] + "…"
        return text

    def _filled_in(self, found: re.Match[str], depth: int) -> str:
        """Return what takes the place of one link, or of one roll."""
        if found["key"] is not None:
            return self._followed(found, depth)
        formula = found[0]
        just_before = max(0, found.start() - 8)  # far enough for any word of `_NAMING`
        follows_a_naming_word = _NAMING.search(found.string, just_before, found.start())
        has_no_count = formula.startswith(("d", "D"))
        # “The d20 table” only names a die, whereas “the 2d6 wolves” is rolled.
        if follows_a_naming_word and has_no_count:
            return formula
        return self._rolled(formula)

    def _followed(self, found: re.Match[str], depth: int) -> str:
        """Draw from a link's table. If that is missing, or the draw is too deep, give its label."""
        key, label, column = found.groups()
        table = pointed_to(self.state, key, label)
        if not table or depth >= limits.TABLE_DEPTH or self.followed >= limits.DRAWS:
            return label
        self.followed += 1
        return self.text(table, rolled_on(table, self.dice), column, depth + 1)

    def _rolled(self, formula: str) -> str:
        """Roll `2d6`, and return “7 (2d6)”. A formula that is beyond the limits stays as it is."""
        # `2d6 x 10` has the sum `2d6` and the factor 10. `d%` is a d100.
        summed, *factors = re.split("[x×*]", formula.replace("%", "100"))
        terms = _SIGNED_TERM.findall(summed)
        if not _can_be_rolled(terms):
            return formula
        total = 0
        for sign, times, sides, number in terms:
            if number:
                value = int(number)
            else:
                value = sum(self.dice(int(sides)) for _die in range(int(times or 1)))
            total += value if sign in ("", "+") else -value
        for factor in factors:
            total *= int(factor)
        return f"{total} ({formula})"


def _can_be_rolled(terms: list[tuple[str, str, str, str]]) -> bool:
    """Are these terms, as `_SIGNED_TERM` finds them, real dice and within the limits?"""
    all_dice = 0
    for _sign, times, sides, _number in terms:
        if not sides:
            continue
        how_many = int(times or 1)
        if how_many == 0 or not 0 < int(sides) <= limits.SIDES:
            return False
        all_dice += how_many
    return all_dice <= limits.DICE
