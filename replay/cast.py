"""Who is in the story, their groups, and the names that the players know them by."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from events import cast
from events.base import Event
from replay.projection import (
    folds,
    never_shown,
    shown_of_player_characters,
    shows,
)

if TYPE_CHECKING:
    from replay.state import State


@define
class Group:
    members: list[int]
    numbered: int
    secret: bool  # made by a secret line, and none of its members has appeared since
    seems_larger: bool = False  # a member whom the players know has left in secret


never_shown(cast.Grouped)
shown_of_player_characters(cast.WentAway, cast.CameBack)


@folds(cast.CharacterCreated)
def character_created(state: State, event: cast.CharacterCreated) -> None:
    character = state.add_character(event.who, event.name, event.player)
    character.secret, character.traits = event.secret, dict(event.traits)
    character.numbers, character.gauges = dict(event.numbers), dict(event.gauges)
    character.gauges_since = dict.fromkeys(event.gauges, state.clock)
    if not event.secret:
        _make_known(state, event.who, event.name)


@folds(cast.Appeared)
def appeared(state: State, event: cast.Appeared) -> None:
    state.characters[event.who].secret = False
    _make_known(state, event.who, event.name)
    for group in state.groups.values():
        group.secret &= event.who not in group.members


@shows(cast.CharacterCreated, cast.Appeared)
def an_npc_is_only_a_name(event: cast.CharacterCreated | cast.Appeared, known: State) -> Event:
    if isinstance(event, cast.CharacterCreated) and event.player:
        return event
    return cast.CharacterCreated(event.who, event.name, player=False)


@folds(cast.Renamed)
def renamed(state: State, event: cast.Renamed) -> None:
    character = state.characters[event.who]
    known = state.known_as.get(event.who, character.name) if event.secret else event.after
    character.name = state.renamed[event.who] = event.after
    if not character.secret:
        _make_known(state, event.who, known)


@shows(cast.Renamed)
def from_the_name_they_knew(event: cast.Renamed, known: State) -> Event | None:
    character = known.characters.get(event.who)
    return cast.Renamed(event.who, character.name, event.after) if character else None


@folds(cast.Dismissed)
def dismissed(state: State, event: cast.Dismissed) -> None:
    character = state.characters.pop(event.who)
    state.dismissed[character.name] = event.who
    for group in state.groups.values():
        if event.who in group.members:
            group.members.remove(event.who)
            group.seems_larger |= event.secret and not character.secret


@shows(cast.Dismissed)
def under_the_name_they_knew(event: cast.Dismissed, known: State) -> Event | None:
    character = known.characters.get(event.who)
    return cast.Dismissed(event.who, character.name) if character else None


@folds(cast.Grouped)
def grouped(state: State, event: cast.Grouped) -> None:
    state.groups[event.name] = Group(list(event.members), event.numbered, event.secret)


@folds(cast.WentAway, cast.CameBack)
def presence_changed(state: State, event: cast.WentAway | cast.CameBack) -> None:
    state.characters[event.who].away = isinstance(event, cast.WentAway)


def stem_and_number(name: str) -> tuple[str, int]:
    """Spy and 12, for Spy12. A name with no number has 0."""
    stem = name.rstrip("0123456789")
    return stem, int(name[len(stem) :][-9:] or 0)


def _make_known(state: State, who: int, name: str) -> None:
    state.known_as.pop(who, None)
    if name != state.characters[who].name:
        state.known_as[who] = name
    stem, number = stem_and_number(name)
    if number:
        state.numbered_up_to[stem] = max(number, state.numbered_up_to.get(stem, 0))
