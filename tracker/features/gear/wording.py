"""Things in words: refusals, answers, `inventory`, and the panels of a character's sheet.

The stock is what the party holds in common, and a cache is what it has left at a place. A stash is
what a follower hides from the players. A load is the weight that someone carries, in thousandths;
their capacity is what they can carry with no penalty, in whole units.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from events.base import Event
from events.entry import Objection
from events.followers import StashChanged
from events.gear import (
    WEIGHT_UNIT,
    HoldingChanged,
    ImpactAbsorbed,
    LoadChanged,
    ThingDescribed,
    ThingNamed,
    ThingPassed,
)
from events.ids import CharacterId, Id
from events.ruleset import Gauge
from replay.state import Character, State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.gear.burden import capacity_of, left_unborne, load_on, loads
from tracker.features.gear.packs import AgainstThings, all_held, armour_of, overload
from tracker.features.gear.rules import description
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft
from tracker.language.reader import typeable
from tracker.views.answer import lines_for
from tracker.views.crowds import by_name
from tracker.views.lines import ALERT, NOTICE, Line
from tracker.views.panels import Item, panel, rows
from tracker.views.parts import Change
from tracker.views.surroundings import Surroundings
from tracker.views.wording import (
    answered_with_others,
    answers,
    answers_last,
    answers_together,
)
from tracker.voice import Voice, add_terms, local

add_terms(capacity=N_("capacity"), armour=N_("armour"), load=N_("load"))
answered_with_others(ThingPassed, HoldingChanged, StashChanged, LoadChanged)

_NOURISHING = {"eat": N_("food"), "drink": N_("drink")}


def cache_hint(state: State, supply: str) -> str:
    """Return a hint to take that supply from the cache here, or nothing if there is none."""
    here = state.band.is_at
    count = state.pack(here).get(supply, 0) if here else 0
    if not count:
        return ""
    name = typeable(Voice.of(state).supply(supply))
    return _("The cache here has {n}: `take {thing} {n}`.", n=count, thing=name)


def _not_enough(voice: Voice, why: Objection) -> tuple[str, str]:
    """Return the message and the hint for too few of a thing, in the stock or in a pack."""
    supply = str(why.values["supply"])
    figures = why.values | {"supply": voice.supply(supply)}
    message = _("Not enough {supply}: {needed} needed, {left} left.", **figures)
    if why.who is None:
        hint = cache_hint(voice.state, supply) or _("`stock` adds more.")
        return message, hint
    return words.labelled(voice.name(why.who), message), _("`give` adds more.")


objections(
    {
        AgainstThings.NEAR_MISS: (N_("There is no “{text}” yet."), N_("Did you mean {supply}?")),
        AgainstThings.NOT_ENOUGH: _not_enough,
        AgainstThings.NOT_CARRIED: (
            N_("{name} does not carry “{supply}”."),
            N_("`inventory` shows who has what."),
        ),
        AgainstThings.TOO_MANY_KINDS: (
            N_("A campaign knows at most {n} kinds of thing."),
            N_("`note` records anything else."),
        ),
        AgainstThings.TOO_MANY: (
            N_("A pack holds at most {n} of one thing."),
            N_("Count in larger units."),
        ),
    }
)


def weight_text(weight: int) -> str:
    """Write a weight that is in thousandths: 1500 is "1.5", or "1,5" in French."""
    units, thousandths = divmod(weight, WEIGHT_UNIT)
    decimals = f"{thousandths:03}".rstrip("0")
    return _("{units}.{decimals}", units=units, decimals=decimals) if decimals else str(units)


def nourishing(gauge: Gauge) -> str:
    """Return the word for all that restores a gauge, such as "food" for hunger."""
    return _(_NOURISHING[gauge.meal]) if gauge.meal in _NOURISHING else local(gauge.names)


def lot_text(voice: Voice, thing: str, count: int) -> str:
    """Write "rope" or "rope ×2". A name that looks plural always has its count: "arrows ×1"."""
    name = voice.supply(thing)
    if count == 1 and not thing.endswith(("s", "x")):
        return name
    return f"{name} ×{count}"


def carried_text(load: int) -> str:
    """Write a load. One above 1 with three decimals, as a share of the stock has, is shortened.

    So 3.334 goes up to 3.4, and not down: too much never looks like enough.
    """
    has_three_decimals = load % 10 != 0
    if has_three_decimals and load > WEIGHT_UNIT:
        tenth = WEIGHT_UNIT // 10
        load = (load // tenth + 1) * tenth
    return weight_text(load)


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


@answers
def thing_named(voice: Voice, event: ThingNamed) -> Line:
    return Line(words.labelled(_("New thing"), event.thing))


def _description_text(voice: Voice, thing: ThingDescribed) -> str:
    """Word what a thing is, as in "food, weight 0.5"."""
    parts = [nourishing(voice.state.ruleset.gauge(key)) for key in thing.restores]
    if thing.weight:
        parts.append(f"{spelled('weight')} {weight_text(thing.weight)}")
    if thing.impact is not None:
        parts.append(f"{voice.term('impact')} {thing.impact}")
    if thing.armour is not None:
        parts.append(f"{voice.term('armour')} {thing.armour}")
    return ", ".join(parts) or _("nothing special")


@answers
def thing_described(voice: Voice, event: ThingDescribed) -> Iterator[Line]:
    yield Line(
        words.labelled(words.capital(voice.supply(event.thing)), _description_text(voice, event))
    )
    if event.restores:
        yield Line(_("Meals take it by themselves."), NOTICE)


def show_thing(campaign: Campaign, thing: str) -> Iterator[str]:
    """Answer `item rope`: what it is, then who has how many."""
    voice = campaign.voice
    state = voice.state
    yield lines_for(voice, description(state, thing))[0].plain
    holders = []
    for character in state.characters.values():
        if thing in character.items:
            text = f"{character.name} {character.items[thing]}"
            holders.append(words.marked(text, secret=not state.is_ours(character.id)))
        if thing in character.stash:
            holders.append(words.marked(f"{character.name} {character.stash[thing]}", secret=True))
    if in_stock := state.band.stock.get(thing):
        holders.append(f"{spelled('stock')} {in_stock}")
    for place in state.topics.values():
        if thing in place.cache:
            holders.append(f"{place.name} {place.cache[thing]}")
    yield "  " + (", ".join(holders) or _("Nobody has any."))


@answers_together
def holding_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Give each pack's changes, as in "Itzel: arrows 20 → 17". Those alike share a line."""
    # Each key has a character, and whether the change is secret: those go on a line apart.
    texts: dict[tuple[Id, bool], list[str]] = defaultdict(list)
    changes: dict[tuple[Id, bool], list[Change]] = defaultdict(list)
    for event in events:
        if isinstance(event, (HoldingChanged, StashChanged)):
            key = (event.who, event.secret)
            thing = voice.supply(event.thing)
            texts[key].append(f"{thing} {event.before} → {event.after}")
            changes[key].append(Change(event.who, thing, event.before, event.after))
        elif isinstance(event, LoadChanged):
            key = (event.who, event.secret)
            texts[key].append(load_text(event.after, event.capacity, event.before))
    alike = defaultdict(list)
    for (who, secret), own_texts in texts.items():
        alike[", ".join(own_texts), secret].append(who)
    for (text, secret), crowd in alike.items():
        parts = tuple(change for who in crowd for change in changes[who, secret])
        yield Line(words.labelled(by_name(voice, crowd), text), parts=parts, secret=secret)


def unborne_text(weight: int) -> str:
    """Say that nobody carries that much of the stock."""
    told = N_("Nobody carries {weight} of the stock's weight: `set all capacity 10` shares it out.")
    return _(told, weight=carried_text(weight))


@answers_last
def load_lines(around: Surroundings) -> Iterator[Line]:
    """Give the loads that a line has changed, if the stock is carried (`rule burden on`).

    A follower's is given only if it is too much, or was.
    """
    state = around.after
    if not state.is_on("burden"):
        return
    loads_before = loads(around.before)
    alike = defaultdict(list)
    for who, after in loads(state).items():
        character = state.characters[who]
        capacity = capacity_of(character)
        before = loads_before.get(who, 0)
        if not capacity or after == before:
            continue
        is_too_much = bool(overload(after, capacity))
        if character.player or is_too_much or overload(before, capacity):
            alike[load_text(after, capacity, before), is_too_much].append(who)
    for (text, is_too_much), crowd in alike.items():
        yield Line(words.labelled(by_name(around.voice, crowd), text), ALERT if is_too_much else "")
    unborne = left_unborne(state)
    if unborne > left_unborne(around.before):
        yield Line(unborne_text(unborne), ALERT)


@answers
def absorbed(voice: Voice, event: ImpactAbsorbed) -> Line:
    text = _("{name}'s armour stops {n}", name=voice.name(event.who), n=event.amount)
    return Line(words.annotated(text, event.thing))


def _pack_text(voice: Voice, character: Character) -> str:
    """Word all that a character holds, then any load."""
    load = load_on(voice.state, character)
    capacity = capacity_of(character)
    things = ", ".join(item.brief for item in items(voice, character)) or _("nothing")
    return f"{things} · {load_text(load, capacity)}" if load or capacity else things


def _pack_line(voice: Voice, label: str, character: Character) -> str:
    """Give their pack after that label. An NPC's is marked as secret."""
    text = words.labelled(label, _pack_text(voice, character))
    return words.marked(text, secret=not voice.state.is_ours(character.id))


def show_inventory(campaign: Campaign, asked: tuple[CharacterId, ...]) -> Iterator[str]:
    """Answer `inventory`: the packs of those asked for, or else all, with the stock and caches."""
    voice = campaign.voice
    characters = campaign.state.characters
    if asked:
        listed = [characters[who] for who in asked]
    else:
        listed = [character for character in characters.values() if _is_worth_listing(character)]
    for character in sorted(listed, key=lambda character: not character.player):
        yield _pack_line(voice, voice.name(character.id), character)
    if asked:
        return
    stock = voice.state.band.stock
    stocked = (lot_text(voice, thing, count) for thing, count in stock.items() if count)
    yield words.labelled(words.capital(spelled("stock")), ", ".join(stocked) or _("nothing"))
    caches = rows(voice)["caches"]
    if caches.items:
        yield caches.text().plain


def _is_worth_listing(character: Character) -> bool:
    """Do they hold anything, or are they a living player character?"""
    return bool(character.items or character.stash) or (character.player and not character.dead)


@panel("map", "things")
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


@panel(None, "troubles", is_minor=True)
def overloaded(voice: Voice, character: Character) -> Iterator[Item]:
    """A character's load and its penalty, if it is more than their capacity."""
    capacity = capacity_of(character)
    if not capacity:
        return
    weight = load_on(voice.state, character)
    if points := overload(weight, capacity):
        label = _("load")
        yield Item("load", brief=f"{label} {carried_text(weight)}/{capacity} (−{points})")


@panel("keys")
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
        detail=_pack_line(voice, _("Carries"), character) if has_a_pack else "",
        acts=(Act(Draft.of("give", who=character.name)),),
    )
    yield Item("capacity", capacity or None)
    armour, _given_by = armour_of(voice.state, character)
    yield Item("armour", armour)


@panel(None)
def things(voice: Voice) -> Iterator[Item]:
    """Each thing of which `item` has said anything."""
    for name in voice.state.things:
        described = description(voice.state, name)
        if described != ThingDescribed(name):
            text = f"({_description_text(voice, described)})"
            yield Item(name, label=voice.supply(name), text=text)
