"""Lists that give way, so that `status` fits one screen."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import attrs
from attrs import frozen

from tracker import words
from tracker.i18n import _
from tracker.views.lines import WIDTH, Line, Tone


@frozen
class Listing:
    label: str
    items: Sequence[str]
    tone: Tone = ""
    join: Callable[[Iterable[str]], str] = words.clauses
    folded: Sequence[str] = ()  # items that are only counted, unless everything is asked for
    folded_as: str = ""

    def text(self, shown: int | None = None) -> Line:
        """The first few items, and a count of the rest."""
        items = [*self.items, *self.folded] if shown is None else [*self.items[:shown]]
        if shown is not None and shown < len(self.items):
            items.append(_("{n} more", n=len(self.items) - shown))
        if shown is not None and self.folded:
            items.append(self.folded_as)
        joined = self.join(items)
        return Line(words.labelled(self.label, joined) if self.label else joined, self.tone)


def fitted(listings: Sequence[Listing], rows: int) -> tuple[list[Line], bool]:
    """Each gets a row, and the rest are shared out evenly. Also says whether anything gave way."""

    def height_with(listing: Listing, shown: int) -> int:
        return listing.text(shown).height()

    most = [min(len(listing.items), rows * WIDTH // 4) for listing in listings]
    wanted = [height_with(listing, n) for listing, n in zip(listings, most, strict=True)]
    given = [1] * len(listings)
    while sum(given) < rows and (short := [n for n, want in enumerate(wanted) if given[n] < want]):
        given[min(short, key=given.__getitem__)] += 1
    texts = []
    for listing, count, allowed in zip(listings, most, given, strict=True):
        counts = range(1, count + 1)
        is_whole = height_with(listing, count) <= allowed
        shown = (
            count if is_whole else bisect_right(counts, allowed, key=partial(height_with, listing))
        )
        texts.append(listing.text(shown) if shown or is_whole else _cut_short(listing, allowed))
    return texts, given != wanted or any(listing.folded for listing in listings)


def _cut_short(listing: Listing, rows: int) -> Line:
    """Not even its first item fits."""
    more = len(listing.items) + len(listing.folded) - 1
    tail = " " + _("{n} more", n=more) if more else ""
    text = attrs.evolve(listing, items=listing.items[:1], folded=()).text()
    return Line(text.cut(max(WIDTH, rows * (WIDTH - 20)) - len(tail)).plain + tail, text.tone)
