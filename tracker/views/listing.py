"""Lists that give way, so that `status` fits one screen."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import partial

import attrs
from attrs import frozen
from rich.console import Console
from rich.text import Text

from tracker import words
from tracker.i18n import _

WIDTH = 80


@frozen
class Listing:
    label: str
    items: Sequence[str]
    style: str = ""
    join: Callable[[Iterable[str]], str] = words.clauses
    folded: Sequence[str] = ()  # items that are only counted, unless everything is asked for
    folded_as: str = ""

    def text(self, shown: int | None = None) -> Text:
        """The first few items, and a count of the rest."""
        items = [*self.items, *self.folded] if shown is None else [*self.items[:shown]]
        if shown is not None and shown < len(self.items):
            items.append(_("{n} more", n=len(self.items) - shown))
        if shown is not None and self.folded:
            items.append(self.folded_as)
        return Text(
            words.labelled(self.label, self.join(items)) if self.label else self.join(items),
            self.style,
        )


def fitted(listings: Sequence[Listing], rows: int) -> tuple[list[Text], bool]:
    """Each gets a row, and the rest are shared out evenly. Also says whether anything gave way."""
    console = Console(width=WIDTH)

    def height(text: Text) -> int:
        return len(text.wrap(console, WIDTH))

    def height_with(listing: Listing, shown: int) -> int:
        return height(listing.text(shown))

    most = [min(len(listing.items), rows * WIDTH // 4) for listing in listings]
    wanted = [height(listing.text(n)) for listing, n in zip(listings, most, strict=True)]
    given = [1] * len(listings)
    while sum(given) < rows and (short := [n for n, want in enumerate(wanted) if given[n] < want]):
        given[min(short, key=given.__getitem__)] += 1
    texts = []
    for listing, count, allowed in zip(listings, most, given, strict=True):
        counts = range(1, count + 1)
        is_whole = height(listing.text(count)) <= allowed
        shown = (
            count if is_whole else bisect_right(counts, allowed, key=partial(height_with, listing))
        )
        texts.append(listing.text(shown) if shown or is_whole else _cut_short(listing, allowed))
    return texts, given != wanted or any(listing.folded for listing in listings)


def _cut_short(listing: Listing, rows: int) -> Text:
    """Not even its first item fits."""
    more = len(listing.items) + len(listing.folded) - 1
    tail = " " + _("{n} more", n=more) if more else ""
    text = attrs.evolve(listing, items=listing.items[:1], folded=()).text()
    text.truncate(max(WIDTH, rows * (WIDTH - 20)) - len(tail), overflow="ellipsis")
    return text.append(tail)
