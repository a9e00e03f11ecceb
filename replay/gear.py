"""Every kind of thing that the campaign knows, and what each character carries."""

from typing import TYPE_CHECKING

from attrs import define

from events import gear
from events.survival import Stocked
from replay.bands import Pack
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Thing:
    weight: int = 0
    impact: int | None = None
    armour: int | None = None
    was_ours: bool = False  # the party has had some


@folds
def thing_named(state: "State", event: gear.ThingNamed) -> None:
    state.things.setdefault(event.thing, Thing())


@folds
def thing_described(state: "State", event: gear.ThingDescribed) -> None:
    thing = state.things.setdefault(event.thing, Thing())
    thing.weight, thing.impact, thing.armour = event.weight, event.impact, event.armour
    for gauge, menu in state.menus.items():
        if event.thing in menu and gauge not in event.restores:
            menu.remove(event.thing)
    for gauge in event.restores:
        if event.thing not in (menu := state.menus.setdefault(gauge, [])):
            menu.append(event.thing)


@folds
def holding_changed(state: "State", event: gear.HoldingChanged) -> None:
    character = state.characters[event.who]
    state.things.setdefault(event.thing, Thing()).was_ours |= state.is_ours(event.who)
    hold(character.items, event.thing, event.after)


@folds
def now_ours(state: "State", event: Stocked) -> None:
    state.things.setdefault(event.supply, Thing()).was_ours = True


def hold(pack: Pack, thing: str, count: int) -> None:
    if count:
        pack[thing] = count
    else:
        pack.pop(thing, None)
