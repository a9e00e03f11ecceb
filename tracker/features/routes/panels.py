"""The panel of the routes, and a route's figures in words.

A route joins two places. A pace is how often a gauge, such as fatigue, falls on it.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Mapping

from tracker import words
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="list")
def routes(voice: Voice) -> Iterator[Item]:
    """List each route: its two places, its time, its paces and its description."""
    for key, route in voice.state.routes.items():
        one, other = (voice.state.topics[end].name for end in route.ends)
        value = {"between": [one, other], "minutes": route.minutes, "paces": route.paces}
        text = words.annotated(figures(voice, route.minutes, route.paces), route.text)
        yield Item(key=key, value=value, label=f"{one} – {other}", text=text, secret=route.secret)


def figures(voice: Voice, minutes: int, paces: Mapping[str, int]) -> str:
    """Word a route's time, then each pace on it: "2d, fatigue 3h"."""
    own = (f"{voice.term(gauge)} {words.duration(period)}" for gauge, period in paces.items())
    return ", ".join([words.duration(minutes), *own])
