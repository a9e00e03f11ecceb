"""Showing the sources, the caches and the measures.

A source is a supply that is free at a place, as water is at a well. A cache is what the party has
left at a place. A measure is the count that `fill` brings a supply up to. `state.topics` holds the
places, and `state.band` is the party, or the part of it that the table follows.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. `on_screen` is
its area on the GM's screen. An item's `text` is what a correction compares, `brief` is its short
form, and `detail` is its full line. An `Act` is a button, which holds a command with some fields
filled in (a `Draft`).
"""

from collections.abc import Iterator

from attrs import evolve

from events.ids import Id
from tracker import words
from tracker.features.gear.panels import lot_text
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(
    json="map", place="row", title=N_("Sources"), folded_as=N_("{n} elsewhere"), on_screen="road"
)
def sources(voice: Voice) -> Iterator[Item]:
    """Each place that has sources. `status` names only the one where the party stands."""
    for place_id, place in voice.state.topics.items():
        if not place.sources:
            continue
        listed = ", ".join(
            words.marked(voice.supply(supply), is_secret)
            for supply, is_secret in place.sources.items()
        )
        is_here = place_id == voice.state.band.is_at
        yield Item(
            key=place.name,
            value=list(place.sources),
            label=words.labelled(_("Sources"), place.name),
            text=listed,
            brief=words.annotated(place.name, listed),
            is_folded=not is_here,
            acts=(Act(Draft("fill")),) if is_here else (),
        )


def source_acts(voice: Voice, place_id: Id) -> list[Act]:
    """Return a place's buttons: one that marks a source there, then one to dry up each source.

    If the players don't know the place, the buttons make secret lines, so as not to tell them of
    it.
    """
    place = voice.state.topics[place_id]
    marking = evolve(Draft.of("source", place=place.name), secret=place.secret)
    acts = [Act(marking)]
    for supply, is_secret in place.sources.items():
        name = voice.supply(supply)
        drying = Draft.of("source", supply=name, none="none", place=place.name)
        label = _("No more {supply} there", supply=name)
        acts.append(Act(evolve(drying, secret=place.secret or is_secret), label))
    return acts


@panel(json="map", place="row", title=N_("Caches"), on_screen="road")
def caches(voice: Voice) -> Iterator[Item]:
    """Each cache, with what it holds. The one where the party stands has a button for `take`."""
    for place_id, place in voice.state.topics.items():
        if not place.cache:
            continue
        held = ", ".join(lot_text(voice, thing, count) for thing, count in place.cache.items())
        is_here = place_id == voice.state.band.is_at
        yield Item(
            key=place.name,
            value=dict(place.cache),
            label=_("Cache at {place}", place=place.name),
            text=held,
            brief=words.annotated(place.name, held),
            acts=(Act(Draft("take")),) if is_here else (),
        )


@panel(json=None, on_screen="waiting")
def cache_reached(voice: Voice) -> Iterator[Item]:
    """The cache at the place that the band has come to, until it takes or leaves something."""
    band = voice.state.band
    here = band.is_at
    if not here or band.has_used_the_cache:
        return
    if cache := voice.state.topics[here].cache:
        held = words.listing(lot_text(voice, thing, count) for thing, count in cache.items())
        found = _("Their cache is here: {things}.", things=held)
        yield Item("cache", detail=found, acts=(Act(Draft("take")),))


@panel(json="map")
def measures(voice: Voice) -> Iterator[Item]:
    """The count that `fill` brings each supply up to."""
    for supply, full in voice.state.band.measures.items():
        yield Item(
            supply,
            value=full,
            label=_("{supply}, when full", supply=voice.supply(supply)),
            text=str(full),
        )
