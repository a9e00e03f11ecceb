"""Gauges and supplies, in words. The log holds every tick; the table hears the outcome."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from rich.console import RenderableType

from events.base import Event
from events.gear import STOCK
from events.ruleset import Gauge
from events.sheets import FieldSet
from events.survival import GaugeMoved, GaugeShifted, GaugeTicked, MealTaken, Rested, Stocked
from replay.state import Character, State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.gear.wording import nourishing
from tracker.features.survival.larder import menu_of
from tracker.features.survival.stock_grammar import ShowStock
from tracker.features.travel.pace import days_left
from tracker.i18n import N_, _, ngettext
from tracker.views.listing import Listing
from tracker.views.screen import ALERT, QUIET, Line
from tracker.views.wording import (
    NOTHING,
    Json,
    Value,
    Values,
    answered_with_others,
    answers,
    character_json,
    character_values,
    ends_answer,
    in_status,
    looks,
    opens_answer,
    status_notes,
    story_json,
    story_values,
)
from tracker.voice import Voice, local

Alert = tuple[int, str]  # a game minute, and what happened then

answered_with_others(GaugeTicked, Rested, GaugeShifted, MealTaken)


@opens_answer(10)
def gauge_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Each gauge and supply, first value → last. Those who fared alike share a line."""
    spans: dict[int, dict[str, tuple[int, int]]] = defaultdict(dict)
    for event in events:
        if isinstance(event, GaugeMoved):
            before = spans[event.who].get(event.gauge, (event.before,))[0]
            spans[event.who][event.gauge] = before, event.after
    if not spans:
        return
    alike = defaultdict(list)
    for who, own in sorted(spans.items()):
        moved = ((g, *own[g.key]) for g in voice.state.ruleset.gauges if g.key in own)
        said = (f"{local(g.names)} {_level(g, a)} → {_level(g, b)}" for g, a, b in moved if a != b)
        if text := ", ".join(said):
            alike[text].append(voice.name(who))
    yield from (Line(words.labelled(words.listing(crowd), text)) for text, crowd in alike.items())
    yield from _what_meals_used(voice, [e for e in events if isinstance(e, MealTaken)])


def _level(gauge: Gauge, value: int) -> str:
    return words.signed(value) if gauge.lowest < 0 else str(value)


def _what_meals_used(voice: Voice, meals: list[MealTaken]) -> Iterator[Line]:
    packs: dict[int, dict[str, list[int]]] = defaultdict(dict)
    for meal in meals:
        if meal.supply:
            pack = packs[meal.who if meal.own else STOCK]
            pack.setdefault(meal.supply, [meal.left + meal.used, 0])[1] = meal.left
    for holder, pack in sorted(packs.items()):
        used = ", ".join(f"{voice.supply(name)} {a} → {b}" for name, (a, b) in pack.items())
        yield Line(words.labelled(voice.name(holder), used) if holder else words.capital(used))
    ruleset, taken = voice.state.ruleset, dict.fromkeys((meal.gauge, meal.supply) for meal in meals)
    free = (ruleset.gauge(key).supply_key for key, supply in taken if supply is None)
    if unstocked := words.choices(map(voice.supply, filter(None, free))):
        message = N_("Nothing was used: no {supplies} in `stock`.")
        message = N_("The other meals were free: no {supplies} in `stock`.") if packs else message
        yield Line(_(message, supplies=unstocked), QUIET)
    for key, supply in taken:
        gauge = ruleset.gauge(key)
        if supply and supply not in (gauge.supply_key, *voice.state.menus.get(key, ())):
            once = N_("Only this once: `item {thing} {kind}` lets meals take it by themselves.")
            yield Line(_(once, thing=supply, kind=nourishing(gauge)), QUIET)


@ends_answer(10)
def alert_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    yield from (
        Line(f"! {words.capital(text)}", ALERT) for _at, text in gauge_alerts(voice, events)
    )


def gauge_alerts(voice: Voice, events: Sequence[Event]) -> Iterator[Alert]:
    """One alert for all who cross the same line, on the same gauges, in the same minute."""
    crowds = defaultdict(list)
    for (who, gauge, level), at in _first_crossings(voice, events).items():
        crowds[at, level, gauge].append(who)
    merged = defaultdict(list)
    for (at, level, gauge), crowd in crowds.items():
        merged[at, level, tuple(crowd)].append(voice.state.ruleset.gauge(gauge))
    for (at, level, ids), gauges in merged.items():
        if level != gauges[0].lowest:
            alert = N_("{gauges} below 0 for {names}.")
        elif any(gauge.supply for gauge in gauges):
            alert = N_("{gauges} at {level} for {names}. Fainting or death may follow: you decide.")
        else:
            alert = N_("{gauges} at {level} for {names}. Fainting may follow: you decide.")
        listed, called = (
            words.listing(local(g.names) for g in gauges),
            words.listing(map(voice.name, ids)),
        )
        yield at, _(alert, gauges=listed, names=called, level=words.number(level))


def _first_crossings(voice: Voice, events: Sequence[Event]) -> dict[tuple[int, str, int], int]:
    """When each gauge of each character first goes below 0, and first reaches its lowest."""
    found: dict[tuple[int, str, int], int] = {}
    lowest = {gauge.key: gauge.lowest for gauge in voice.state.ruleset.gauges}
    for event in events:
        if isinstance(event, GaugeMoved) and event.after < 0:
            gauge, before, at = event.gauge, event.before, event.at
        elif isinstance(event, FieldSet) and event.field in lowest and event.after < 0:
            gauge, before, at = event.field, event.before or 0, voice.clock
        else:
            continue
        level = lowest[gauge] if event.after == lowest[gauge] else -1
        if level < before:
            found.setdefault((event.who, gauge, level), at)
    return found


@answers(Stocked)
def stocked(voice: Voice, event: Stocked) -> Line:
    supply = voice.supply(event.supply)
    if event.before is None:
        return Line(words.labelled(_("New supply"), f"{supply} {event.after}"))
    return Line(f"{words.capital(supply)} {event.before} → {event.after}")


def supplies(voice: Voice) -> list[str]:
    return [f"{voice.supply(name)} {count}" for name, count in voice.state.supplies.items()]


def supplies_to_tell(voice: Voice) -> list[str]:
    """A sword that has only passed through the stock is not missed, as rations are."""
    state = voice.state
    held = zip(supplies(voice), state.supplies.items(), strict=True)
    return [text for text, (name, count) in held if count or name in state.ruleset.staples]


@in_status(30)
def supplies_in_status(voice: Voice) -> Iterator[Listing]:
    """How long they last stands by the gauge's supply, or first if other things count too."""
    state, lasting = voice.state, []
    items, days = dict(zip(state.supplies, supplies(voice), strict=True)), days_left(state)
    for gauge in state.ruleset.meals.values():
        if left := days.get(supply := gauge.supply_key or ""):
            time = ngettext("{n} day", "{n} days", int(left)) if left >= 1 else _("under a day")
            is_carried = any(supply in character.items for character in state.party)
            if menu_of(state, gauge) == [supply] and not is_carried:
                items[supply] = words.annotated(items[supply], time)
            else:
                lasting.append(_("{kind} for {time}", kind=nourishing(gauge), time=time))
    yield Listing(_("Supplies"), [*lasting, *items.values()])


@looks(ShowStock)
def show_stock(campaign: Campaign, action: ShowStock) -> Iterable[RenderableType]:
    [listing] = supplies_in_status(campaign.voice)
    return [listing.text() if listing.items else _("Nothing is stocked.")]


@status_notes(10)
def at_their_lowest(voice: Voice, character: Character) -> Iterator[str]:
    state, alike = voice.state, defaultdict(list)
    for gauge in state.ruleset.gauges if not character.dead else ():
        if character.gauges[gauge.key] == gauge.lowest < 0:
            lasted = state.clock - character.gauges_since[gauge.key]
            alike[gauge.lowest, lasted].append(local(gauge.names))
    for (level, lasted), gauges in alike.items():
        figures = {"level": words.number(level), "time": words.duration(lasted)}
        yield _("{gauges} at {level} for {time}", gauges=words.listing(gauges), **figures)


@character_values(16)
def lowest_values(voice: Voice, character: Character) -> Values:
    notes = words.clauses(at_their_lowest(voice, character)) if character.player else ""
    return {"lowest": Value("", notes or NOTHING, quiet=True, is_detail=True)}


@story_values(30)
def supply_values(voice: Voice) -> Values:
    held = voice.state.supplies.items()
    return {f"supply:{name}": Value(voice.supply(name), str(count)) for name, count in held}


@story_json(20)
def supplies_json(state: State) -> Json:
    return {"supplies": state.supplies}


@character_json(-1)  # first, so that a gauge's key hides no other
def gauges_json(state: State, character: Character) -> Json:
    each = {gauge.key: character.gauges.get(gauge.key) for gauge in state.ruleset.gauges}
    return each | {"gauges": character.gauges}
