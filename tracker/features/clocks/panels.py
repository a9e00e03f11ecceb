"""The clocks, and how full each is, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections.abc import Iterator

from events.clocks import ClockMoved, ClockRemoved, ClockSet
from replay.clocks import Clock
from tracker import words
from tracker.features.clocks.filling import fillings
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.text import same
from tracker.views.panels import Item, Meter, panel
from tracker.voice import Voice


def pace(every: int | None) -> str:
    return _("a part {often}", often=words.every(every)) if every else ""


@panel(
    "map", "row", N_("Clocks"), changed_by=(ClockSet, ClockMoved, ClockRemoved), on_screen="threats"
)
def clocks(voice: Voice) -> Iterator[Item]:
    for clock in voice.state.countdowns.values():
        yield clock_item(voice, clock)


def clock_item(voice: Voice, clock: Clock) -> Item:
    meter = Meter(clock.name, clock.name, clock.filled, 0, clock.size, is_gauge=False)
    times = fillings(voice.state, clock)
    end = _("done on {when}", when=words.when(times[-1])) if times else ""
    return Item(
        key=clock.name,
        value={"filled": clock.filled, "size": clock.size},
        label=clock.name,
        text=words.annotated(meter.reading, end),
        brief=words.annotated(meter.text, end),
        detail=words.annotated(meter.text, pace(clock.every), end, clock.text),
        secret=clock.secret,
        meter=meter,
        acts=_buttons(voice, clock),
    )


def _buttons(voice: Voice, clock: Clock) -> tuple[Act, ...]:
    """Move it, play what was prepared for its end, reveal it, or remove it."""
    acts = [
        Act(Draft.of("tick", name=clock.name), "+1"),
        Act(Draft.of("tick", name=clock.name, parts=-1), "−1"),
    ]
    if clock.filled == clock.size and (cue := same(clock.name, voice.state.preps)):
        acts.append(Act(Draft.of("cue", name=cue)))
    if clock.secret:
        acts.append(Act(Draft.of("reveal", entry=clock.entry)))
    acts.append(Act(Draft.of("clock", way="remove", name=clock.name), _("Remove")))
    return tuple(acts)
