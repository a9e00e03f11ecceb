"""Gauges and supplies in words: the answers to a line, and its alerts.

A gauge is a number such as hunger, which falls with time and which meals restore. The log holds
each of its steps, but the GM is told only the outcome.

The stock is what the party holds in common, and a pack is what one character carries. A holder is
either. A crowd is the characters who share one line.

`@answers` words an event for the GM just after its line, and `@answers_together` words several of a
line's events at once. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it
other words, and `drawn_as` gives what is drawn instead.

A `Voice` is the campaign's state, with the way to name its characters, and `voice.told` is the
entry being answered. `bare` strips case and accents.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from events.base import Event
from events.followers import FollowersFared
from events.ids import STOCK, Id
from events.routes import Journeyed, Refilled
from events.ruleset import Gauge
from events.sheets import FieldSet
from events.supplies import MealGiven, SupplyUsed
from events.survival import GaugeMoved, GaugeShifted, GaugeTicked, MealTaken, Rested, Stocked
from replay.spelling import bare
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.registry import first
from tracker.features.gear.panels import nourishing
from tracker.features.survival.larder import all_taken, menu_of, moved_by
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.views.crowds import by_name
from tracker.views.lines import ALERT, NOTICE, QUIET, Line
from tracker.views.panels import rows
from tracker.views.parts import Change, Changes, Offer, Part
from tracker.views.wording import answered_with_others, answers, answers_together
from tracker.voice import Voice, local

_BELOW_ZERO = -1  # the level at which a gauge begins to cost a penalty
_Meal = tuple[str, str | None]  # the key of the gauge that it restored, and any thing that it took


class Alert(NamedTuple):
    """Something to warn the GM of, and the minute on the game's clock at which it happened."""

    at: int
    text: str
    on_screen: tuple[Part, ...] | None = None  # what the screen draws instead of its text
    is_urgent: bool = True  # or else it is only news, such as the day's weather
    is_secret: bool = False


# These events get no line of their own in an answer.
_SUMMED_UP = (
    GaugeTicked,
    Rested,
    GaugeShifted,
    MealTaken,
    MealGiven,
    FollowersFared,
    SupplyUsed,
    Refilled,
)
answered_with_others(*_SUMMED_UP)


@answers_together
def gauge_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Give each gauge and supply as first value → last. Those who fared alike share a line."""
    alike = defaultdict(list)  # by the changes of a line: whom it is about
    for who, spans in sorted(_first_and_last_levels(events).items()):
        own_changes = []
        for gauge in voice.state.ruleset.gauges:
            before, after = spans.get(gauge.key, (0, 0))  # by default, it has not moved
            if before != after:
                name = local(gauge.names)
                own_changes.append(Change(name, before, after, is_signed=gauge.lowest < 0))
        if own_changes:
            alike[tuple(own_changes)].append(who)
    for changes, crowd in alike.items():
        names = by_name(voice, crowd)
        text = ", ".join(change.text for change in changes)
        yield Line(words.labelled(names, text)).drawn_as(Changes(names, changes))

    supply_lines = list(_supply_lines(voice, events))
    yield from supply_lines
    yield from _free_meal_lines(voice, events)
    yield from _meal_notices(voice, events, any_was_used=bool(supply_lines))


def _first_and_last_levels(events: Sequence[Event]) -> dict[Id, dict[str, tuple[int, int]]]:
    """By character, then by gauge: return its level before those events, and after them."""
    spans: dict[Id, dict[str, tuple[int, int]]] = defaultdict(dict)
    for event in events:
        if not isinstance(event, (GaugeMoved, FollowersFared)):
            continue
        for who in moved_by(event):
            own = spans[who]
            before, _after = own.get(event.gauge, (event.before, event.after))
            own[event.gauge] = (before, event.after)
    return spans


def _supply_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Give a line for the stock and for each pack that was drawn on, as in "Rations 9 → 5"."""
    # By holder, then by thing: the count before those events, and after them.
    spans: dict[Id, dict[str, tuple[int, int]]] = defaultdict(dict)
    for taken in all_taken(events):
        own = spans[taken.holder]
        before, _after = own.get(taken.thing, (taken.left + taken.used, taken.left))
        own[taken.thing] = (before, taken.left)
    for holder, own in sorted(spans.items()):
        changes = tuple(
            Change(voice.supply(thing), before, after, is_a_count=True)
            for thing, (before, after) in own.items()
        )
        text = ", ".join(change.text for change in changes)
        if holder == STOCK:
            yield Line(words.capital(text)).drawn_as(Changes("", changes))
        else:
            name = voice.name(holder)
            yield Line(words.labelled(name, text)).drawn_as(Changes(name, changes))


def _free_meal_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """Say which meals were free, unless a journey's arrival at a source says so already."""
    if voice.told and first(Journeyed, voice.told.events):
        return
    free = dict.fromkeys(
        event.gauge for event in events if isinstance(event, MealGiven) and event.is_free
    )
    if free:
        kinds = [nourishing(voice.state.ruleset.gauge(key)) for key in free]
        yield Line(_("Free, this time: {kinds}.", kinds=words.listing(kinds)), QUIET)


def _meal_notices(voice: Voice, events: Sequence[Event], any_was_used: bool) -> Iterator[Line]:
    """Point out meals whose supply was never stocked, and those that took an unusual thing."""
    # `isinstance` would also match its subclass `MealGiven`, which never names a supply.
    meals = dict.fromkeys(
        (event.gauge, event.supply) for event in events if type(event) is MealTaken
    )
    yield from _unstocked_notice(voice, list(meals), any_was_used)
    yield from _unusual_thing_notices(voice, list(meals))


def _unstocked_notice(voice: Voice, meals: Sequence[_Meal], any_was_used: bool) -> Iterator[Line]:
    """Say that some meals took nothing, as when the party drinks and water was never stocked."""
    unstocked = []
    for key, supply in meals:
        usual_supply = voice.state.ruleset.gauge(key).supply_key
        if supply is None and usual_supply:
            unstocked.append(voice.supply(usual_supply))
    if not unstocked:
        return
    if any_was_used:
        message = N_("The other meals were free: no {supplies} in `stock`.")
        on_screen_message = N_("The other meals were free: no {supplies} in the stock.")
    else:
        message = N_("Nothing was used: no {supplies} in `stock`.")
        on_screen_message = N_("Nothing was used: no {supplies} in the stock.")
    supplies = words.choices(unstocked)
    yield Line(_(message, supplies=supplies), NOTICE).for_taps(
        _(on_screen_message, supplies=supplies)
    )


def _unusual_thing_notices(voice: Voice, meals: Sequence[_Meal]) -> Iterator[Line]:
    """If a meal took a thing that is not known as food or drink, say that later meals won't."""
    for key, supply in meals:
        gauge = voice.state.ruleset.gauge(key)
        usual_things = (gauge.supply_key, *voice.state.menus.get(key, ()))
        if supply and supply not in usual_things:
            once = N_("Only this once: `item {thing} {kind}` lets meals take it by themselves.")
            yield Line(_(once, thing=supply, kind=nourishing(gauge)), NOTICE).for_taps(
                _("Meals don't take {thing} by themselves.", thing=supply),
                *_offer_to_let_meals_take(supply, gauge),
            )


def _offer_to_let_meals_take(thing: str, gauge: Gauge) -> Iterator[Offer]:
    """Offer to let that gauge's meals take a thing by themselves. Only food and drink can."""
    if gauge.meal in ("eat", "drink"):
        yield Offer(_("Let meals take it"), Draft.of("item", thing=thing, meals=gauge.meal))


@answers_together.only_for(GaugeMoved, FollowersFared, FieldSet)
def alert_lines(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    for alert in gauge_alerts(voice, events):
        text = words.capital(alert.text)
        yield Line(f"! {text}", ALERT).for_taps(text)


def gauge_alerts(voice: Voice, events: Sequence[Event]) -> Iterator[Alert]:
    """Warn of each gauge that goes below 0, or reaches its lowest.

    There is one alert for all who reach the same level, on the same gauges, in the same minute.
    """
    # First gather the characters who reach a level together, as in "hunger for Ana and Bo". Then
    # gather the gauges that those same characters share: "hunger and fatigue for Ana and Bo".
    crowds = defaultdict(list)
    for (who, gauge_key, level), at in _first_crossings(voice, events).items():
        crowds[at, level, gauge_key].append(who)
    gauges_of_a_crowd = defaultdict(list)
    for (at, level, gauge_key), crowd in crowds.items():
        gauges_of_a_crowd[at, level, tuple(crowd)].append(voice.state.ruleset.gauge(gauge_key))
    for (at, level, ids), gauges in gauges_of_a_crowd.items():
        # At its lowest, only a gauge that takes a supply, as hunger does, may kill.
        if level != gauges[0].lowest:
            alert = N_("{gauges} below 0 for {names}.")
        elif any(gauge.supply for gauge in gauges):
            alert = N_("{gauges} at {level} for {names}. Fainting or death may follow: you decide.")
        else:
            alert = N_("{gauges} at {level} for {names}. Fainting may follow: you decide.")
        text = _(
            alert,
            gauges=words.listing(local(gauge.names) for gauge in gauges),
            names=by_name(voice, ids),
            level=words.number(level),
        )
        yield Alert(at, text)


def _first_crossings(voice: Voice, events: Sequence[Event]) -> dict[tuple[Id, str, int], int]:
    """Find when each gauge first goes below 0, and first reaches its lowest.

    Each key has the character, the gauge and the level. Its value is the minute.
    """
    found: dict[tuple[Id, str, int], int] = {}
    lowest = {gauge.key: gauge.lowest for gauge in voice.state.ruleset.gauges}
    for event in events:
        if isinstance(event, (GaugeMoved, FollowersFared)) and event.after < 0:
            gauge = event.gauge
            before = event.before
            at = event.at
        elif isinstance(event, FieldSet) and event.field in lowest and event.after < 0:
            gauge = event.field  # the GM has set it by hand
            before = event.before or 0
            at = voice.clock
        else:
            continue
        level = lowest[gauge] if event.after == lowest[gauge] else _BELOW_ZERO
        if before > level:  # so it has only just come down to that level
            for who in moved_by(event):
                found.setdefault((who, gauge, level), at)
    return found


# By the supply that meals take: other names under which a GM may stock it by mistake.
_SOUNDS_LIKE = {
    "rations": "food meals provisions supplies nourriture repas bouffe",
    "water": "drink drinks waterskins boisson boissons outres gourdes",
}


@answers
def stocked(voice: Voice, event: Stocked) -> Iterator[Line]:
    """Give a supply's new count. Warn of a new one that sounds like food, if no meal takes it."""
    supply = voice.supply(event.supply)
    change = Change(supply, event.before, event.after, is_a_count=True)
    if event.before is not None:
        yield Line(words.capital(change.text)).drawn_as(Changes("", (change,)))
        return
    line = Line(words.labelled(_("New supply"), f"{supply} {event.after}"))
    yield line.drawn_as(Changes("", (change,)))
    for gauge in voice.state.ruleset.meals.values():
        other_names = _SOUNDS_LIKE.get(gauge.supply_key or "", "").split()
        if bare(supply) in other_names and event.supply not in menu_of(voice.state, gauge):
            told = N_("Meals take {staple}, and not {thing}. `item {thing} {kind}` changes that.")
            staple = voice.supply(gauge.supply_key or "")
            line = Line(_(told, staple=staple, thing=supply, kind=nourishing(gauge)), ALERT)
            yield line.for_taps(
                _("Meals take {staple}, and not {thing}.", staple=staple, thing=supply),
                *_offer_to_let_meals_take(supply, gauge),
            )


def show_stock(campaign: Campaign) -> list[Line | str]:
    """Answer `stock` alone."""
    listing = rows(campaign.voice)["supplies"]
    return [listing.text() if listing.items else _("Nothing is stocked.")]
