"""The panels of the party's stock of supplies, and of each character's gauges.

A gauge is a number such as hunger, which falls with time and which a meal restores.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. An item's `brief` is its short form, shown at the panel's `place`, its `detail` is its line
on a sheet, and its `acts` are its buttons. A correction reports the items that it changed: those of
an `is_minor` panel only if nothing else changed.

A `Voice` is the campaign's state, with the way to name its characters.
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


@panel(json="map", place="row", title=N_("Supplies"), on_screen="stock")
def supplies(voice: Voice) -> Iterator[Item]:
    """Each supply in the stock. One at 0 is shown only if meals would take it."""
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
            # The button opens the form of `stock`, which then asks for this supply's amount.
            acts=(Act(Draft("stock", {f"supply-{thing}": WANTED})),),
        )


@panel(json="map")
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


@lru_cache(maxsize=1_024)  # a recap's replay slider asks for the same items at every step
def _gauge_item(
    who: str, key: str, label: str, value: int, lowest: int, highest: int, meal: str | None
) -> Item:
    """One gauge. Its button serves its meal, such as `eat`, or sets it if it has no meal."""
    meter = Meter(key, label, value, lowest, highest, is_gauge=True)
    draft = Draft.of(meal, who=who) if meal else Draft.of("set", who=who, field=keyword_value(key))
    return Item(
        key=key, value=value, label=label, text=meter.reading, meter=meter, acts=(Act(draft),)
    )


@panel(json="map", place="notes", beside="gauges", is_minor=True)
def at_lowest(voice: Voice, character: Character) -> Iterator[Item]:
    """For how long each gauge has been at its lowest.

    Gauges that fell together share one note, which the first carries: "hunger and fatigue at −4 for
    2d".
    """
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
            carries_the_note = gauge is together[0] and not character.dead
            brief = note if carries_the_note else ""
            yield Item(key=gauge.key, value=minutes, text=brief, brief=brief, detail=detail)
