"""Showing the cues. A cue is the lines that the GM has prepared under one name.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). An item's `text` is what a correction compares.
"""

from collections.abc import Iterator

from tracker.i18n import _
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json=None)
def cues(voice: Voice) -> Iterator[Item]:
    """Each line of each cue, so that a correction can say which one changed."""
    for cue, lines in voice.state.preps.items():
        for n, line in enumerate(lines, start=1):
            yield Item(f"{cue}:{n}", label=_("{cue}, line {n}", cue=cue, n=n), text=line)
