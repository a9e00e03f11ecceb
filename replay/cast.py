"""Folds for who is in the story, their groups, and the names that the players know them by.

An NPC is `secret` until the players meet them. A wave is the numbered NPCs of a line such as `npc
Wolf x3`, who make a group.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A `bare` name has no capitals or accents.
"""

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
    """Characters who can be called by one name, such as Wolves."""

    name: str
    members: list[CharacterId]
    numbered: int  # for a wave of NPCs, the last number given out; else 0
    secret: bool  # made by a secret line, and none of its members has appeared since
    # Members who were dismissed in secret, and whom the players still count.
    left_unseen: list[CharacterId] = Factory(list)


# What the players believe of someone who was dismissed. "here" is after a secret dismissal.
Belief = Literal["gone", "here", "never_met"]


@frozen
class Departure:
    """All that the state keeps of someone who was dismissed. Their sheet stays in the log."""

    name: str
    who: CharacterId
    earlier: int  # how many were dismissed before them
    belief: Belief


@folds
def character_created(state: "State", event: cast.CharacterCreated) -> None:
    character = state.add_character(event.who, event.name, event.player)
    character.secret = event.secret
    character.traits = dict(event.traits)
    character.numbers = dict(event.numbers)
    character.gauges = dict(event.gauges)
    character.gauges_since = dict.fromkeys(event.gauges, state.clock)
    if not event.secret:
        _make_known(state, event.who, event.name)


@folds
def appeared(state: "State", event: cast.Appeared) -> None:
    """The players meet an NPC, and so learn of that NPC's groups too."""
    state.characters[event.who].secret = False
    _make_known(state, event.who, event.name)
    for group in state.groups.values():
        if event.who in group.members:
            group.secret = False


@folds
def renamed(state: "State", event: cast.Renamed) -> None:
    """After a secret renaming, the players go on using the name that they knew."""
    character = state.characters[event.who]
    old_name_for_players = state.known_as.get(event.who, character.name)
    name_for_players = old_name_for_players if event.secret else event.after
    character.name = event.after
    state.renamed[event.who] = event.after
    if not character.secret:
        _make_known(state, event.who, name_for_players)


@folds
def dismissed(state: "State", event: cast.Dismissed) -> None:
    """Take a character out of the cast, and out of every band and group."""
    character = state.characters.pop(event.who)
    belief: Belief
    if character.secret:
        belief = "never_met"
    elif event.secret:
        belief = "here"
    else:
        belief = "gone"
    state.dismissed[bare(event.name)] = Departure(
        name=character.name, who=event.who, earlier=state.dismissals, belief=belief
    )
    state.dismissals += 1
    for band in state.bands:
        band.members = [who for who in band.members if who != event.who]
    their_groups = [group for group in state.groups.values() if event.who in group.members]
    for group in their_groups:
        group.members.remove(event.who)
        if belief == "here":
            group.left_unseen.append(event.who)
        if not group.members:
            state.disbanded[bare(group.name)] = state.groups.pop(group.name)


@folds
def returned(state: "State", event: cast.Returned) -> None:
    """Bring back someone who was dismissed, with the sheet and the groups that the event holds."""
    character = state.add_character(event.who, event.name, event.player)
    state.dismissed.pop(bare(event.name), None)
    character.secret = event.hidden
    character.footing = list(event.footing)
    character.footing_seen = list(event.footing_seen)
    character.traits = dict(event.traits)
    character.numbers = dict(event.numbers)
    character.gauges = dict(event.gauges)
    character.gauges_since = dict(event.gauges_since)
    character.timers = dict(event.timers)
    character.lore = dict(event.lore)
    character.items = dict(event.items)
    # These parts are held as the events that first gave them, and are folded as such.
    for nested in (*event.wounds, *event.treated, *event.conditions, *event.paces):
        evolve(state, nested)
    character.ledger = [Purchase(each.trait, each.value, each.paid) for each in event.bought]
    for name in event.groups:
        if group := state.group(name):
            group.left_unseen = [who for who in group.left_unseen if who != event.who]
            state.disbanded.pop(bare(name), None)
            state.groups.setdefault(group.name, group).members.append(event.who)


@folds
def grouped(state: "State", event: cast.Grouped) -> None:
    """Make a group, or replace one. If it only grows, it still counts those who left it unseen."""
    earlier = state.group(event.name)
    left_unseen = []
    if earlier and set(earlier.members) <= set(event.members):
        left_unseen = earlier.left_unseen
    state.disbanded.pop(bare(event.name), None)
    state.groups[event.name] = Group(
        name=event.name,
        members=list(event.members),
        numbered=event.numbered,
        secret=event.secret,
        left_unseen=left_unseen,
    )


@folds
def presence_changed(state: "State", event: cast.WentAway | cast.CameBack) -> None:
    state.characters[event.who].away = isinstance(event, cast.WentAway)


def departure_of(state: "State", who: CharacterId) -> Departure | None:
    """What the state keeps of that character, if they were dismissed."""
    for departure in reversed(state.dismissed.values()):
        if departure.who == who:
            return departure
    return None


def stem_and_number(name: str) -> tuple[str, int]:
    """Spy and 12, for Spy12. A name with no number has 0."""
    stem = name.rstrip("0123456789")
    digits = name.removeprefix(stem)
    if not digits:
        return stem, 0
    return stem, int(digits[-9:])  # more digits might not fit a snapshot's integers


def _make_known(state: "State", who: CharacterId, name: str) -> None:
    """Note the name that the players have for a character.

    Once they know of a Spy2, that number is noted too, so that the next spy whom they meet is Spy3.
    """
    state.known_as.pop(who, None)
    if name != state.characters[who].name:
        state.known_as[who] = name
    stem, number = stem_and_number(name)
    if number:
        state.numbered_up_to[stem] = max(number, state.numbered_up_to.get(stem, 0))
