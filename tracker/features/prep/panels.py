"""The cues that are prepared, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
"""

from collections.abc import Iterator

from tracker.i18n import _
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(None)
def cues(voice: Voice) -> Iterator[Item]:
    for cue, lines in voice.state.preps.items():
        for n, line in enumerate(lines, start=1):
            yield Item(f"{cue}:{n}", label=_("{cue}, line {n}", cue=cue, n=n), text=line)
