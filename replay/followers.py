"""Folds for followers: NPCs who travel and eat with the party.

The players see a follower's `items`. Whatever else the follower holds is in their `stash`.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A gauge is a value such as hunger. A band is the party, or one part of it. `hold`
sets a thing's count in a pack.
"""

from collections import Counter
from typing import TYPE_CHECKING

from events.followers import FollowerLeft, FollowerSet, FollowersFared, StashChanged
from events.gear import ThingPassed
from events.ids import characters_among
from replay.gear import Thing, hold
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@folds
def follower_set(state: "State", event: FollowerSet) -> None:
    """Make an NPC a follower, or change a follower's terms."""
    character = state.characters[event.who]
    if not character.follower:
        state.band.members.append(event.who)
        # The event lists what the players know of. The rest of what they held stays secret.
        character.stash = {
            thing: count - event.items.get(thing, 0)
            for thing, count in character.items.items()
            if count > event.items.get(thing, 0)
        }
        character.gauges_since = dict.fromkeys(event.gauges, state.clock)
        character.timers = {}  # the minutes that have run towards each gauge's next change
    state.had_followers = True
    character.follower = True
    character.appetites = dict(event.appetites)
    character.gauges = dict(event.gauges)
    character.items = dict(event.items)
    character.shown = {}  # what the players know a plain NPC to hold; for a follower it is `items`
    if event.capacity or "capacity" in character.numbers:
        character.numbers["capacity"] = event.capacity
    for thing in event.items:
        state.things.setdefault(thing, Thing()).was_ours = True  # the party has now had that thing


@folds
def follower_left(state: "State", event: FollowerLeft) -> None:
    """Make a follower a plain NPC again, who has one pack and no gauges."""
    character = state.characters[event.who]
    for band in state.bands:
        band.members = [who for who in band.members if who != event.who]
    character.follower = False
    character.shown = dict(event.items)
    character.items = dict(Counter(event.items) + Counter(event.stash))
    character.stash = {}
    character.appetites = {}
    character.gauges = {}
    character.gauges_since = {}
    character.timers = {}
    character.paces = {}


@folds
def stash_changed(state: "State", event: StashChanged) -> None:
    state.things.setdefault(event.thing, Thing())
    hold(state.characters[event.who].stash, event.thing, event.after)


@folds
def seen_to_pass(state: "State", event: ThingPassed) -> None:
    """Keep in `shown` what the players saw a plain NPC get or give.

    If that NPC becomes a follower, those are the things that the players are shown.
    """
    if event.secret:
        return
    for holder, change in ((event.giver, -event.count), (event.taker, event.count)):
        if state.is_ours(holder):
            continue
        for who in characters_among(holder):  # nobody, if the holder is the party's stock
            shown = state.characters[who].shown
            hold(shown, event.thing, max(0, shown.get(event.thing, 0) + change))


@folds
def followers_fared(state: "State", event: FollowersFared) -> None:
    """Move one gauge, such as hunger, to the same value for several followers at once."""
    for who in event.crowd:
        character = state.characters[who]
        character.gauges[event.gauge] = event.after
        character.gauges_since[event.gauge] = event.at
