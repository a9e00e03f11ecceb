"""Lists that can be shortened, as in "NPCs: Ana; Bo; 12 more", so that `status` fits a screen."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import attrs
from attrs import frozen

from tracker import words
from tracker.i18n import _
from tracker.views.lines import WIDTH, Line, Tone

_NARROWEST_ITEM = 4  # columns, with its separator. It bounds how many items a row could hold
_LOST_TO_WRAPPING = 20  # columns of each row that wrapping between words may leave empty


@frozen
class Listing:
    """A label and its items, which are written on one line."""

    label: str
    items: Sequence[str]
    tone: Tone = ""
    join: Callable[[Iterable[str]], str] = words.clauses
    folded: Sequence[str] = ()  # items that are only counted, unless everything is asked for
    folded_as: str = ""  # their count in words, such as "3 fallen"

    def text(self, shown: int | None = None) -> Line:
        """Write the first `shown` items and a count of the rest; or, by default, every item."""
        if shown is None:
            items = [*self.items, *self.folded]
        else:
            items = list(self.items[:shown])
            if shown < len(self.items):
                items.append(_("{n} more", n=len(self.items) - shown))
            if self.folded:
                items.append(self.folded_as)
        joined = self.join(items)
        return Line(words.labelled(self.label, joined) if self.label else joined, self.tone)


def fitted(listings: Sequence[Listing], rows: int) -> tuple[list[Line], bool]:
    """Shorten the listings to fit in that many rows together.

    Returns a line for each, and whether anything was left out.
    """
    could_ever_fit = rows * WIDTH // _NARROWEST_ITEM  # so that a huge list is never laid out whole
    counts = [min(len(listing.items), could_ever_fit) for listing in listings]
    wanted = [_height(listing, count) for listing, count in zip(listings, counts, strict=True)]
    given = _share_out(rows, wanted)
    lines = [
        _within(listing, count, allowed)
        for listing, count, allowed in zip(listings, counts, given, strict=True)
    ]
    is_shortened = given != wanted or any(listing.folded for listing in listings)
    return lines, is_shortened


def _height(listing: Listing, shown: int) -> int:
    return listing.text(shown).height()


def _share_out(rows: int, wanted: list[int]) -> list[int]:
    """Give each listing one row, and share the rest evenly among those that want more."""
    given = [1 for _each in wanted]
    while sum(given) < rows:
        wanting_more = [index for index, want in enumerate(wanted) if given[index] < want]
        if not wanting_more:
            break
        poorest = min(wanting_more, key=lambda index: given[index])
        given[poorest] += 1
    return given


def _within(listing: Listing, count: int, rows: int) -> Line:
    """Write as many of a listing's first `count` items as fit in that many rows."""
    if _height(listing, count) <= rows:
        return listing.text(count)
    # The height grows with the number of items, so a binary search finds the most that fit.
    # It counts the lengths, from 1 item up, whose height is at most `rows`.
    shown = bisect_right(range(1, count + 1), rows, key=partial(_height, listing))
    if shown:
        return listing.text(shown)
    return _first_item_cut_short(listing, rows)


def _first_item_cut_short(listing: Listing, rows: int) -> Line:
    """Write the start of a first item that is too long by itself, and a count of the others."""
    others = len(listing.items) + len(listing.folded) - 1
    tail = " " + _("{n} more", n=others) if others else ""
    first = attrs.evolve(listing, items=listing.items[:1], folded=()).text()
    room = max(WIDTH, rows * (WIDTH - _LOST_TO_WRAPPING)) - len(tail)
    return Line(first.cut(room).plain + tail, first.tone)
