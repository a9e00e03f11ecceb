"""Followers and their packs, and what the party keeps or finds at a place."""

from collections import Counter
from typing import TYPE_CHECKING

from events import expedition
from events.gear import ThingPassed
from events.ids import characters_among
from replay.bands import Use
from replay.gear import Thing, hold
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def follower_set(state: "State", event: expedition.FollowerSet) -> None:
    character = state.characters[event.who]
    if not character.follower:
        state.band.members.append(event.who)
        character.stash = {
            thing: count - event.items.get(thing, 0)
            for thing, count in character.items.items()
            if count > event.items.get(thing, 0)
        }
        character.gauges_since, character.timers = dict.fromkeys(event.gauges, state.clock), {}
    character.follower = state.had_followers = True
    character.appetites, character.gauges = dict(event.appetites), dict(event.gauges)
    character.items, character.shown = dict(event.items), {}
    if event.capacity or "capacity" in character.numbers:
        character.numbers["capacity"] = event.capacity
    for thing in event.items:
        state.things.setdefault(thing, Thing()).was_ours = True


@folds
def follower_left(state: "State", event: expedition.FollowerLeft) -> None:
    character = state.characters[event.who]
    for band in state.bands:
        band.members = [who for who in band.members if who != event.who]
    character.follower, character.shown = False, dict(event.items)
    character.items = dict(Counter(event.items) + Counter(event.stash))
    for part in (character.stash, character.appetites, character.gauges, character.gauges_since):
        part.clear()
    character.timers, character.paces = {}, {}


@folds
def stash_changed(state: "State", event: expedition.StashChanged) -> None:
    state.things.setdefault(event.thing, Thing())
    hold(state.characters[event.who].stash, event.thing, event.after)


@folds
def seen_to_pass(state: "State", event: ThingPassed) -> None:
    """What the players know an NPC to hold is shared, if they become a follower."""
    for holder, change in ((event.giver, -event.count), (event.taker, event.count)):
        for who in () if event.secret or state.is_ours(holder) else characters_among(holder):
            shown = state.characters[who].shown
            hold(shown, event.thing, max(0, shown.get(event.thing, 0) + change))


@folds
def followers_fared(state: "State", event: expedition.FollowersFared) -> None:
    for character in map(state.characters.__getitem__, event.crowd):
        character.gauges[event.gauge] = event.after
        character.gauges_since[event.gauge] = event.at


@folds
def supply_used(state: "State", event: expedition.SupplyUsed) -> None:
    if state.is_stock(event.who):
        state.pack(event.who)[event.supply] = event.left
    else:
        hold(state.pack(event.who), event.supply, event.left)


@folds
def use_set(state: "State", event: expedition.UseSet) -> None:
    if event.hours:
        state.band.uses[event.supply] = Use(event.count, event.hours)
    else:
        state.band.uses.pop(event.supply, None)


@folds
def source_set(state: "State", event: expedition.SourceSet | expedition.SourceFound) -> None:
    sources = state.topics[event.subject].sources
    if event.is_there:
        sources[event.supply] = event.secret and sources.get(event.supply, True)
    else:
        sources.pop(event.supply, None)


@folds
def measure_set(state: "State", event: expedition.MeasureSet) -> None:
    state.band.measures[event.supply] = event.measure


@folds
def cached(state: "State", event: expedition.Cached) -> None:
    hold(state.pack(event.subject), event.thing, event.after)
