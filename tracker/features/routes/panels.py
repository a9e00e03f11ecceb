"""The known routes, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
The feature's answers use some of the same phrases.
"""

from collections.abc import Iterator, Mapping

from tracker import words
from tracker.views.panels import Item, panel
from tracker.voice import Voice


def figures(voice: Voice, minutes: int, paces: Mapping[str, int]) -> str:
    """Word a route's time, then each pace on it: "2d, fatigue 3h"."""
    own = (f"{voice.term(gauge)} {words.duration(period)}" for gauge, period in paces.items())
    return ", ".join([words.duration(minutes), *own])


@panel("list")
def routes(voice: Voice) -> Iterator[Item]:
    for key, route in voice.state.routes.items():
        one, other = (voice.state.topics[end].name for end in route.ends)
        value = {"between": [one, other], "minutes": route.minutes, "paces": route.paces}
        text = words.annotated(figures(voice, route.minutes, route.paces), route.text)
        yield Item(key, value, label=f"{one} – {other}", text=text, secret=route.secret)
