"""Showing what each character carries, their load, and what things are like.

A load is the weight carried, in thousandths. A capacity is what can be carried with no penalty, in
whole units. A stash is what a follower hides from the players, and the stock is what the party
shares. The panels come first, then the phrases that they share with the feature's answers.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. A correction
mentions an `is_minor` panel only if nothing else changed. An item's `text` is what a correction
compares, `brief` is its short form, and `detail` is its full line. An `Act` is a button, which
holds a command with some fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from events.gear import WEIGHT_UNIT, ThingDescribed
from events.ruleset import Gauge
from replay.state import Character
from tracker import words
from tracker.features.gear.burden import capacity_of, load_on
from tracker.features.gear.packs import all_held, armour_of, description, overload
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice, local

_NOURISHING = {"eat": N_("food"), "drink": N_("drink")}


@panel(json="map", place="things")
def items(voice: Voice, character: Character) -> Iterator[Item]:
    """Each thing that a character holds. What is in their stash is marked as secret."""
    held = all_held(character) if character.stash else character.items
    for thing, count in held.items():
        lots = []
        if thing in character.items:
            lots.append(lot_text(voice, thing, character.items[thing]))
        if thing in character.stash:
            lots.append(words.marked(lot_text(voice, thing, character.stash[thing]), secret=True))
        name = voice.supply(thing)
        yield Item(
            key=thing,
            value=count,
            label=name,
            text=str(count),
            brief=", ".join(lots),
            acts=(Act(Draft.of("lose", who=character.name, thing=name)),),
        )


@panel(json="keys")
def load(voice: Voice, character: Character) -> Iterator[Item]:
    """A character's load, capacity and armour. On a sheet, the load's line lists their pack."""
    weight = load_on(voice.state, character)
    capacity = capacity_of(character)
    has_a_pack = character.items or character.stash or capacity
    is_whole = weight % WEIGHT_UNIT == 0
    yield Item(
        key="load",
        value=weight // WEIGHT_UNIT if is_whole else weight / WEIGHT_UNIT,  # 8 in JSON, not 8.0
        label=_("load"),
        text=carried_text(weight),
        detail=pack_line(voice, _("Carries"), character) if has_a_pack else "",
        acts=(Act(Draft.of("give", who=character.name)),),
    )
    yield Item("capacity", value=capacity or None)
    armour, _given_by = armour_of(voice.state, character)
    yield Item("armour", value=armour)


@panel(json=None, place="troubles", is_minor=True)
def overloaded(voice: Voice, character: Character) -> Iterator[Item]:
    """A character's load and its penalty, if it is more than their capacity."""
    capacity = capacity_of(character)
    if not capacity:
        return
    weight = load_on(voice.state, character)
    if points := overload(weight, capacity):
        label = _("load")
        yield Item("load", brief=f"{label} {carried_text(weight)}/{capacity} (−{points})")


@panel(json=None)
def things(voice: Voice) -> Iterator[Item]:
    """Each thing that the GM has described with the `item` command, such as by its weight."""
    for name in voice.state.things:
        described = description(voice.state, name)
        if described != ThingDescribed(name):  # that is, a description with nothing in it
            text = f"({description_text(voice, described)})"
            yield Item(name, label=voice.supply(name), text=text)


def pack_line(voice: Voice, label: str, character: Character) -> str:
    """Give their pack after that label. An NPC's is marked as secret."""
    text = words.labelled(label, _pack_text(voice, character))
    return words.marked(text, secret=not voice.state.is_ours(character.id))


def _pack_text(voice: Voice, character: Character) -> str:
    """Word all that a character holds, then any load."""
    load = load_on(voice.state, character)
    capacity = capacity_of(character)
    things = ", ".join(item.brief for item in items(voice, character)) or _("nothing")
    return f"{things} · {load_text(load, capacity)}" if load or capacity else things


def lot_text(voice: Voice, thing: str, count: int) -> str:
    """Write "rope" or "rope ×2". A name that looks plural always has its count: "arrows ×1"."""
    name = voice.supply(thing)
    if count == 1 and not thing.endswith(("s", "x")):
        return name
    return f"{name} ×{count}"


def load_text(load: int, capacity: int, before: int | None = None) -> str:
    """Word a load, with any earlier one and penalty: "load 8 → 12/10 (−1 on physical rolls)"."""
    figures = carried_text(load)
    if before is not None:
        figures = f"{carried_text(before)} → {figures}"
    if capacity:
        figures += f"/{capacity}"
    points = overload(load, capacity)
    penalty = _("−{n} on physical rolls", n=points) if points else ""
    return words.annotated(_("load") + " " + figures, penalty)


def carried_text(load: int) -> str:
    """Write a load, rounded up to one decimal if it has three and is above 1.

    A share of the stock may weigh 3.334, which is written 3.4. It is rounded up so that an overload
    never looks as if it fitted.
    """
    has_three_decimals = load % 10 != 0  # since the load is in thousandths
    if has_three_decimals and load > WEIGHT_UNIT:
        tenth = WEIGHT_UNIT // 10
        load = (load // tenth + 1) * tenth
    return weight_text(load)


def weight_text(weight: int) -> str:
    """Write a weight that is in thousandths: 1500 is "1.5", or "1,5" in French."""
    units, thousandths = divmod(weight, WEIGHT_UNIT)
    decimals = f"{thousandths:03}".rstrip("0")
    return _("{units}.{decimals}", units=units, decimals=decimals) if decimals else str(units)


def unborne_text(weight: int) -> str:
    """Say that nobody carries that much of the stock."""
    told = N_("Nobody carries {weight} of the stock's weight: `set all capacity 10` shares it out.")
    return _(told, weight=carried_text(weight))


def description_text(voice: Voice, thing: ThingDescribed) -> str:
    """Word what a thing is, as in "food, weight 0.5"."""
    parts = [nourishing(voice.state.ruleset.gauge(key)) for key in thing.restores]
    if thing.weight:
        parts.append(f"{spelled('weight')} {weight_text(thing.weight)}")
    if thing.impact is not None:
        parts.append(f"{voice.term('impact')} {thing.impact}")
    if thing.armour is not None:
        parts.append(f"{voice.term('armour')} {thing.armour}")
    return ", ".join(parts) or _("nothing special")


def nourishing(gauge: Gauge) -> str:
    """Return the word for all that restores a gauge, such as "food" for hunger."""
    return _(_NOURISHING[gauge.meal]) if gauge.meal in _NOURISHING else local(gauge.names)
