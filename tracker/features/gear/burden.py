"""Who carries the stock, with `rule burden on`. A share is no event: it follows from the state."""

from collections.abc import Sequence

from events.gear import WEIGHT_UNIT
from events.ids import CharacterId
from replay.state import Character, State
from tracker.features.gear.packs import load_of, overload

Weights = dict[CharacterId, int]


def loads(state: State) -> Weights:
    """Of every band's player characters and followers."""
    each = (_loads_in(state.seen_from(band.id)) for band in state.bands)
    return {who: load for carried in each for who, load in carried.items()}


def _loads_in(state: State) -> Weights:
    carriers = state.fed
    own = {character.id: load_of(state, character.items) for character in carriers}
    stock = load_of(state, state.band.stock) if state.is_on("burden") else 0
    return with_the_stock(carriers, own, stock)


def left_unborne(state: State) -> int:
    """What the followers can't take of the stock, while no player character has a capacity."""
    if not state.is_on("burden") or any(map(capacity_of, state.party)):
        return 0
    held = sum(load_of(state, pack) for pack in (state.band.stock, *(c.items for c in state.fed)))
    return held - sum(_loads_in(state).values())


def load_on(state: State, character: Character) -> int:
    is_shared = state.is_on("burden") and state.is_fed(character.id)
    return (loads(state) if is_shared else {}).get(character.id, load_of(state, character.items))


def with_the_stock(carriers: Sequence[Character], own: Weights, stock: int) -> Weights:
    """Followers take it first, each up to its capacity. The others share the rest by theirs."""
    carried = dict(own)
    for follower in (character for character in carriers if character.follower and stock):
        share = min(stock, max(0, capacity_of(follower) * WEIGHT_UNIT - own[follower.id]))
        carried[follower.id] += share
        stock -= share
    players = [character for character in carriers if character.player]
    strength = sum(map(capacity_of, players))
    for character in (character for character in players if capacity_of(character)):
        share = stock * capacity_of(character) // strength
        carried[character.id] += share
        stock, strength = stock - share, strength - capacity_of(character)
    return carried


def capacity_of(character: Character) -> int:
    return character.numbers.get("capacity", 0)


def overloaded_among(state: State, carried: Weights) -> set[CharacterId]:
    return {
        who for who, load in carried.items() if overload(load, capacity_of(state.characters[who]))
    }
