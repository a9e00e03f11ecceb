"""Every kind of thing that the campaign knows, and what each character carries."""

from __future__ import annotations

from typing import TYPE_CHECKING

from attrs import define

from events import gear
from events.base import Event
from events.survival import Stocked
from replay.projection import (
    folds,
    leaves_no_trace,
    never_shown,
    shown_of_player_characters,
    shown_whole,
    shows,
)

if TYPE_CHECKING:
    from replay.state import Character, State


@define
class Thing:
    weight: int = 0
    impact: int | None = None
    armour: int | None = None
    was_ours: bool = False  # the party has had some


leaves_no_trace(gear.ThingPassed, gear.LoadChanged, gear.ImpactAbsorbed)
never_shown(gear.ThingNamed)
shown_whole(gear.ThingDescribed)  # so that their load is true. It is told nowhere
shown_of_player_characters(gear.HoldingChanged, gear.LoadChanged, gear.ImpactAbsorbed)


@shows(gear.ThingPassed)
def between_people_they_know(event: gear.ThingPassed, known: State) -> Event | None:
    return event if known.characters.keys() >= set(event.about) else None


@folds(gear.ThingNamed)
def thing_named(state: State, event: gear.ThingNamed) -> None:
    state.things.setdefault(event.thing, Thing())


@folds(gear.ThingDescribed)
def thing_described(state: State, event: gear.ThingDescribed) -> None:
    thing = state.things.setdefault(event.thing, Thing())
    thing.weight, thing.impact, thing.armour = event.weight, event.impact, event.armour
    for gauge, menu in state.menus.items():
        if event.thing in menu and gauge not in event.restores:
            menu.remove(event.thing)
    for gauge in event.restores:
        if event.thing not in (menu := state.menus.setdefault(gauge, [])):
            menu.append(event.thing)


@folds(gear.HoldingChanged)
def holding_changed(state: State, event: gear.HoldingChanged) -> None:
    character = state.characters[event.who]
    state.things.setdefault(event.thing, Thing()).was_ours |= character.player
    hold(character, event.thing, event.after)


@folds(Stocked)
def now_ours(state: State, event: Stocked) -> None:
    state.things.setdefault(event.supply, Thing()).was_ours = True


def hold(character: Character, thing: str, count: int) -> None:
    if count:
        character.items[thing] = count
    else:
        character.items.pop(thing, None)
