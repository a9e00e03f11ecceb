"""Folds for every kind of thing that the campaign knows, and for what each character carries.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. A gauge is a value such as hunger, and its menu lists the things that a meal may
use to restore it.
"""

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
    """What is known of one kind of thing, such as rope."""

    weight: int = 0  # in thousandths
    impact: int | None = None  # the damage that it deals, if it is a weapon
    armour: int | None = None
    was_ours: bool = False  # the party has had some


@folds
def thing_named(state: "State", event: gear.ThingNamed) -> None:
    state.things.setdefault(event.thing, Thing())


@folds
def thing_described(state: "State", event: gear.ThingDescribed) -> None:
    """Replace a thing's description, and put it on the menu of just the gauges it restores."""
    thing = state.things.setdefault(event.thing, Thing())
    thing.weight = event.weight
    thing.impact = event.impact
    thing.armour = event.armour
    for gauge, menu in state.menus.items():
        if event.thing in menu and gauge not in event.restores:
            menu.remove(event.thing)
    for gauge in event.restores:
        menu = state.menus.setdefault(gauge, [])
        if event.thing not in menu:
            menu.append(event.thing)


@folds
def holding_changed(state: "State", event: gear.HoldingChanged) -> None:
    character = state.characters[event.who]
    thing = state.things.setdefault(event.thing, Thing())
    if state.is_ours(event.who):
        thing.was_ours = True
    hold(character.items, event.thing, event.after)


@folds
def now_ours(state: "State", event: Stocked) -> None:
    state.things.setdefault(event.supply, Thing()).was_ours = True


def hold(pack: Pack, thing: str, count: int) -> None:
    """Set how many of a thing a pack has. With none, the thing is no longer listed."""
    if count:
        pack[thing] = count
    else:
        pack.pop(thing, None)
