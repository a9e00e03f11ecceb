"""Who carries the stock (what the party holds in common), with `rule burden on`.

A character's load is the weight of their own things and of their share of the stock. Their
capacity is what they can carry with no penalty. A share is never stored, only worked out.
Weights are in thousandths, and a capacity is in whole units.
"""

from collections.abc import Sequence

from events.gear import WEIGHT_UNIT
from events.ids import CharacterId
from replay.state import Character, State
from tracker.features.gear.packs import load_of, overload

Weights = dict[CharacterId, int]


def loads(state: State) -> Weights:
    """Return the load of each player character and follower, in every part of a split party."""
    carried: Weights = {}
    for band in state.bands:
        carried |= _loads_in(state.seen_from(band.id))
    return carried


def _loads_in(state: State) -> Weights:
    """Return the loads in `state.band` alone: one part of a split party, or else all of it."""
    carriers = state.fed  # its player characters and its followers, such as porters
    own = {character.id: load_of(state, character.items) for character in carriers}
    stock = load_of(state, state.band.stock) if state.is_on("burden") else 0
    return with_the_stock(carriers, own, stock)


def left_unborne(state: State) -> int:
    """Return the weight of stock that nobody carries.

    It is what the followers can't take, while no player character has a capacity.
    """
    if not state.is_on("burden") or any(map(capacity_of, state.party)):
        return 0
    in_packs = sum(load_of(state, character.items) for character in state.fed)
    whole_weight = load_of(state, state.band.stock) + in_packs
    return whole_weight - sum(_loads_in(state).values())


def load_on(state: State, character: Character) -> int:
    """Return one character's load, with their share of the stock if they have one."""
    if state.is_on("burden") and state.is_fed(character.id):
        carried = loads(state)
        if character.id in carried:
            return carried[character.id]
    return load_of(state, character.items)


def with_the_stock(carriers: Sequence[Character], own: Weights, stock: int) -> Weights:
    """Return each carrier's own weight, plus their share of a stock that weighs that much.

    Followers take it first, each up to their capacity. Player characters share the rest in
    proportion to their capacities.
    """
    carried = dict(own)
    for character in carriers:
        if character.follower and stock:
            room = max(0, capacity_of(character) * WEIGHT_UNIT - own[character.id])
            share = min(stock, room)
            carried[character.id] += share
            stock -= share

    players = [character for character in carriers if character.player]
    capacity_left = sum(map(capacity_of, players))
    for character in players:
        if capacity := capacity_of(character):
            # Each share is of what is left, so that rounding down loses none of the weight.
            share = stock * capacity // capacity_left
            carried[character.id] += share
            stock -= share
            capacity_left -= capacity
    return carried


def capacity_of(character: Character) -> int:
    """Return their capacity, or 0 if their sheet gives none."""
    return character.numbers.get("capacity", 0)


def overloaded_among(state: State, carried: Weights) -> set[CharacterId]:
    """Return those for whom that load is more than their capacity."""
    return {
        who for who, load in carried.items() if overload(load, capacity_of(state.characters[who]))
    }
