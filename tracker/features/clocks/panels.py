"""Showing the clocks, which are countdowns in so many parts.

A cue is some lines that the GM has prepared, to be played later.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen. `changed_by` tells `why` which events to look for. An item's `text` is
what a correction compares, `brief` is its short form, and `detail` is its full line. An `Act` is a
button, which holds a command with some fields filled in (a `Draft`).

`same` finds the name that differs only by case or accents.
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


@panel(
    json="map",
    place="row",
    title=N_("Clocks"),
    changed_by=(ClockSet, ClockMoved, ClockRemoved),
    on_screen="threats",
)
def clocks(voice: Voice) -> Iterator[Item]:
    """Each clock, with how full it is."""
    for clock in voice.state.countdowns.values():
        yield clock_item(voice, clock)


def clock_item(voice: Voice, clock: Clock) -> Item:
    """A clock as a meter such as "Ritual 2/6", with the date on which time will fill it, if any."""
    meter = Meter(clock.name, clock.name, clock.filled, 0, clock.size, is_gauge=False)
    times = fillings(voice.state, clock)  # the minute at which time will fill each empty part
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


def pace(every: int | None) -> str:
    """Say how often time fills a part, given in minutes. It is empty if time fills none."""
    return _("a part {often}", often=words.every(every)) if every else ""
