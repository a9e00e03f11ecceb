"""Who is in the story, their groups, and the names that the players know them by."""

from typing import TYPE_CHECKING, Literal

from attrs import Factory, define, frozen

from events import cast
from events.ids import CharacterId
from replay.advancement import Purchase
from replay.projection import evolve, folds
from replay.spelling import bare

if TYPE_CHECKING:
    from replay.state import State


@define
class Group:
    name: str
    members: list[CharacterId]
    numbered: int  # for a wave of NPCs, the last number given out; else 0
    secret: bool  # made by a secret line, and none of its members has appeared since
    # Members who were dismissed in secret, and whom the players still count.
    left_unseen: list[CharacterId] = Factory(list)


# What the players believe of someone who was dismissed.
Belief = Literal["gone", "here", "never_met"]


@frozen
class Departure:
    name: str
    who: CharacterId
    earlier: int  # how many were dismissed before them
    belief: Belief


@folds
def character_created(state: "State", event: cast.CharacterCreated) -> None:
    character = state.add_character(event.who, event.name, event.player)
    character.secret, character.traits = event.secret, dict(event.traits)
    character.numbers, character.gauges = dict(event.numbers), dict(event.gauges)
    character.gauges_since = dict.fromkeys(event.gauges, state.clock)
    if not event.secret:
        _make_known(state, event.who, event.name)


@folds
def appeared(state: "State", event: cast.Appeared) -> None:
    state.characters[event.who].secret = False
    _make_known(state, event.who, event.name)
    for group in state.groups.values():
        group.secret &= event.who not in group.members


@folds
def renamed(state: "State", event: cast.Renamed) -> None:
    character = state.characters[event.who]
    known = state.known_as.get(event.who, character.name) if event.secret else event.after
    character.name = state.renamed[event.who] = event.after
    if not character.secret:
        _make_known(state, event.who, known)


@folds
def dismissed(state: "State", event: cast.Dismissed) -> None:
    character = state.characters.pop(event.who)
    belief: Belief = "never_met" if character.secret else "here" if event.secret else "gone"
    state.dismissed[bare(event.name)] = Departure(
        character.name, event.who, state.dismissals, belief
    )
    state.dismissals += 1
    for band in state.bands:
        band.members = [who for who in band.members if who != event.who]
    for group in [group for group in state.groups.values() if event.who in group.members]:
        group.members.remove(event.who)
        group.left_unseen += [event.who] if belief == "here" else []
        if not group.members:
            state.disbanded[bare(group.name)] = state.groups.pop(group.name)


@folds
def returned(state: "State", event: cast.Returned) -> None:
    character = state.add_character(event.who, event.name, event.player)
    state.dismissed.pop(bare(event.name), None)
    character.secret = event.hidden
    character.footing, character.footing_seen = list(event.footing), list(event.footing_seen)
    for part in ("traits", "numbers", "gauges", "gauges_since", "timers", "lore", "items"):
        setattr(character, part, dict(getattr(event, part)))
    for nested in (*event.wounds, *event.treated, *event.conditions, *event.paces):
        evolve(state, nested)
    character.ledger = [Purchase(b.trait, b.value, b.paid) for b in event.bought]
    for name in event.groups:
        if group := state.group(name):
            group.left_unseen = [who for who in group.left_unseen if who != event.who]
            state.disbanded.pop(bare(name), None)
            state.groups.setdefault(group.name, group).members.append(event.who)


@folds
def grouped(state: "State", event: cast.Grouped) -> None:
    earlier = state.group(event.name)
    unseen = earlier.left_unseen if earlier and {*earlier.members} <= {*event.members} else []
    state.disbanded.pop(bare(event.name), None)
    state.groups[event.name] = Group(
        event.name, list(event.members), event.numbered, event.secret, unseen
    )


@folds
def presence_changed(state: "State", event: cast.WentAway | cast.CameBack) -> None:
    state.characters[event.who].away = isinstance(event, cast.WentAway)


def departure_of(state: "State", who: CharacterId) -> Departure | None:
    return next((left for left in reversed(state.dismissed.values()) if left.who == who), None)


def stem_and_number(name: str) -> tuple[str, int]:
    """Spy and 12, for Spy12. A name with no number has 0."""
    stem = name.rstrip("0123456789")
    return stem, int(name[len(stem) :][-9:] or 0)


def _make_known(state: "State", who: CharacterId, name: str) -> None:
    state.known_as.pop(who, None)
    if name != state.characters[who].name:
        state.known_as[who] = name
    stem, number = stem_and_number(name)
    if number:
        state.numbered_up_to[stem] = max(number, state.numbered_up_to.get(stem, 0))
