"""Each character's gauges, and the stock, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from replay.state import Character
from tracker import words
from tracker.i18n import N_, _
from tracker.language.drafts.draft import WANTED, Act, Draft, keyword_value
from tracker.views.cards import is_long_dead
from tracker.views.panels import Item, Meter, panel
from tracker.voice import Voice, local


@panel("map", "row", N_("Supplies"), on_screen="stock")
def supplies(voice: Voice) -> Iterator[Item]:
    """Each supply in the stock. One at 0 is listed only if meals would take it."""
    state = voice.state
    for thing, count in state.band.stock.items():
        name = voice.supply(thing)
        is_listed = (
            count
            or thing in state.ruleset.staples
            or any(thing in menu for menu in state.menus.values())
        )
        yield Item(
            key=thing,
            value=count,
            label=name,
            text=str(count),
            brief=f"{name} {count}" if is_listed else "",
            acts=(Act(Draft("stock", {f"supply-{thing}": WANTED})),),
        )


@panel("map")
def gauges(voice: Voice, character: Character) -> Iterator[Item]:
    """Each of a character's gauges, as a meter with a button. The long dead have neither."""
    for gauge in voice.state.ruleset.gauges:
        if gauge.key not in character.gauges:
            continue
        item = _gauge_item(
            who=character.name,
            key=gauge.key,
            label=local(gauge.names),
            value=character.gauges[gauge.key],
            lowest=gauge.lowest,
            highest=gauge.highest,
            meal=gauge.meal,
        )
        if is_long_dead(voice.state, character):
            item = item._replace(meter=None, acts=())
        yield item


@lru_cache(maxsize=1_024)  # a page's slider has the same ones at every step
def _gauge_item(
    who: str, key: str, label: str, value: int, lowest: int, highest: int, meal: str | None
) -> Item:
    meter = Meter(key, label, value, lowest, highest, is_gauge=True)
    draft = Draft.of(meal, who=who) if meal else Draft.of("set", who=who, field=keyword_value(key))
    return Item(key, value, label, meter.reading, meter=meter, acts=(Act(draft),))


@panel("map", "notes", beside="gauges", is_minor=True)
def at_lowest(voice: Voice, character: Character) -> Iterator[Item]:
    """For how long each gauge has been at its lowest. Those that fell together are listed once."""
    state = voice.state
    alike = defaultdict(list)
    for gauge in state.ruleset.gauges:
        if gauge.lowest < 0 and character.gauges.get(gauge.key) == gauge.lowest:
            minutes = state.clock - character.gauges_since[gauge.key]
            alike[gauge.lowest, minutes].append(gauge)
    for (level, minutes), together in alike.items():
        time = words.duration(minutes)
        note = _(
            "{gauges} at {level} for {time}",
            gauges=words.listing(local(gauge.names) for gauge in together),
            level=words.number(level),
            time=time,
        )
        detail = _("for {time}", time=time)
        for gauge in together:
            brief = note if gauge is together[0] and not character.dead else ""
            yield Item(gauge.key, minutes, text=brief, brief=brief, detail=detail)
