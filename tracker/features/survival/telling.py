"""Gauges and supplies in a recap: where they stand once a stretch of time is over.

A gauge is a number such as hunger. It is "low" below 0, where it costs a penalty, or at the bottom
of its scale. A recap is made of facts, each of which words itself. A function marked `@tells` turns
one event into a fact, `@revises` rewrites the facts of one line of play, and `@sums_up` merges
those of several lines. A fact's salience is how much it matters to the story.

The stock is what a band (the party, or a part of it that has split off) holds in common. `Lots` are
things with their counts.

A `Befell` is a fact about one character, and `befell` makes one from the function that words it. A
`Crowd` is all those who share one sentence.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

import attrs
from attrs import frozen

from events.base import Event
from events.depots import Cached
from events.followers import FollowersFared
from events.gear import HoldingChanged, ThingPassed
from events.routes import Refilled
from events.ruleset import Gauge, Ruleset
from events.supplies import MealGiven, SupplyUsed
from events.survival import GaugeMoved, GaugeShifted, GaugeTicked, MealTaken, Rested, Stocked
from events.trade import Bartered
from events.travel import TimePassed
from replay.state import State
from tracker import words
from tracker.engine.registry import first
from tracker.features.gear.telling import Lots, lots_text
from tracker.features.sheets.wording import stands_at
from tracker.features.survival.larder import all_taken, moved_by
from tracker.i18n import N_, NN_, _, ngettext
from tracker.plurals import is_plural
from tracker.views.crowds import Crowd, the_party, travellers
from tracker.views.facts import (
    Befell,
    Fact,
    Salience,
    befell,
    revises,
    sums_up,
    tells,
    told_with_others,
)
from tracker.voice import Voice, local

Levels = dict[str, int]  # by gauge
# What was used, counted by thing. The key is True for what meals took, and False for the rest.
Uses = dict[bool, Counter[str]]
Trend = Literal["worse", "relapsed", "better", "well", "dipped"]

_TRENDS: dict[Trend, tuple[str, str]] = {
    "worse": NN_("{names} weakens", "{names} weaken"),
    "relapsed": NN_("{names} picks up, then weakens again", "{names} pick up, then weaken again"),
    "better": NN_("{names} recovers a little", "{names} recover a little"),
    "well": NN_("{names} recovers", "{names} recover"),
    "dipped": NN_("{names} weakens, then recovers", "{names} weaken, then recover"),
}

# These events get no sentence of their own in a recap.
_ROUTINE_EVENTS = (GaugeTicked, Rested, MealTaken, MealGiven, FollowersFared, SupplyUsed, Refilled)
told_with_others(*_ROUTINE_EVENTS)


@frozen
class Fared(Befell):
    """Someone's gauges over a stretch of time. Only what bears on a penalty is told."""

    before: Levels
    after: Levels
    lowest: Levels  # that each reached meanwhile
    highest: Levels

    def told(self, voice: Voice, crowd: Crowd) -> str:
        clauses = []
        for trend, gauges in self.trends(voice.state.ruleset).items():
            is_at_the_bottom = any(self.after[gauge.key] == gauge.lowest for gauge in gauges)
            if trend == "worse" and is_at_the_bottom:
                forms = NN_("{names} is spent", "{names} are spent")
            else:
                forms = _TRENDS[trend]
            details = [self._detail(gauge, trend) for gauge in gauges]
            clauses.append(words.annotated(crowd.does(forms), *details))
        return words.clauses(clauses)

    def _detail(self, gauge: Gauge, trend: Trend) -> str:
        """Name the gauge, with its level if it is still low."""
        name = local(gauge.names)
        if trend in ("well", "dipped"):
            return name
        return _("{gauge} at {level}", gauge=name, level=words.number(self.after[gauge.key]))

    def trends(self, ruleset: Ruleset) -> dict[Trend, list[Gauge]]:
        """Group the gauges that are worth telling by their trend, in the order of `_TRENDS`."""
        by_trend = defaultdict(list)
        for gauge in ruleset.gauges:
            if gauge.key in self.before:
                by_trend[self._trend(gauge)].append(gauge)
        return {trend: by_trend[trend] for trend in _TRENDS if trend in by_trend}

    def _trend(self, gauge: Gauge) -> Trend | None:
        """Say how one gauge went, or return None if there is nothing to tell.

        From +1 to −1 is "worse", and from −2 to −1 is "better". From −1 to +1 is "well". From +1
        down to −1 and back is "dipped", and from −1 up to +1 and back is "relapsed".
        """
        before = self.before[gauge.key]
        after = self.after[gauge.key]
        if _is_low(gauge, after):
            if _is_low(gauge, before) and self.highest[gauge.key] > max(before, after):
                return "relapsed"
            if after == before:
                return None
            return "worse" if after < before else "better"
        if _is_low(gauge, before):
            return "well"
        if _is_low(gauge, self.lowest[gauge.key]):
            return "dipped"
        return None

    def then(self, later: "Fared") -> "Fared":
        """Merge this stretch with the `later` one, for the gauges that both have."""
        kept = self.before.keys() & later.before.keys()
        return attrs.evolve(
            later,
            before={key: self.before[key] for key in kept},
            lowest={key: min(self.lowest[key], later.lowest[key]) for key in kept},
            highest={key: max(self.highest[key], later.highest[key]) for key in kept},
        )


def _is_low(gauge: Gauge, level: int) -> bool:
    return level < 0 or level == gauge.lowest


@frozen
class Ate(Befell):
    """Someone takes a meal that restores that gauge."""

    gauge: Gauge

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.gauge.meal == "eat":
            return crowd.does(NN_("{names} eats", "{names} eat"))
        if self.gauge.meal == "drink":
            return crowd.does(NN_("{names} drinks", "{names} drink"))
        forms = NN_("{names} makes a halt", "{names} make a halt")
        return words.annotated(crowd.does(forms), local(self.gauge.names))


@frozen
class Used(Fact):
    """What meals took; or else the routine, in wages, torches and the like."""

    lots: Lots
    by_meals: bool = True

    def told(self, voice: Voice, crowd: Crowd) -> str:
        told = N_("meals take {lots}") if self.by_meals else N_("{party} uses up {lots}")
        return _(told, party=the_party(voice), lots=lots_text(voice, self.lots))


@frozen
class RanOut(Fact):
    """Neither the stock nor anyone in the party has any left."""

    supply: str
    at: int | None = None  # given if time was passing

    def told(self, voice: Voice, crowd: Crowd) -> str:
        name = voice.supply(self.supply)
        forms = NN_("the {supply} runs out", "the {supply} run out")
        # The verb agrees with the supply's name: water runs out, but rations run out.
        text = ngettext(*forms, 2 if is_plural(name) else 1, supply=name)
        if voice.band:  # the party has split, and this is about one part of it
            text = _("{text} for {names}", text=text, names=travellers(voice).names)
        if self.at is None:
            return text
        return _("{text} on {date}", text=text, date=words.date(self.at))

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """Return a few words for a headline, unless the party has split."""
        name = voice.supply(self.supply)
        return "" if self.band else _("the last of the {supply}", supply=name)


@frozen
class Restocked(Fact):
    """The count of a supply in the party's stock goes up or down."""

    supply: str
    before: int
    after: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        lots = lots_text(voice, [(self.supply, abs(self.after - self.before))])
        if self.after > self.before:
            return _("{party} adds {lots} to its stock", party=the_party(voice), lots=lots)
        return _("{party} has {lots} less", party=the_party(voice), lots=lots)


def heart_moves(voice: Voice, crowd: Crowd, rises: bool) -> str:
    """Word a rise or a fall in morale."""
    if rises:
        return crowd.does(NN_("{names} takes heart", "{names} take heart"))
    return crowd.does(NN_("{names} loses heart", "{names} lose heart"))


@tells
def tell_shift(voice: Voice, event: GaugeShifted) -> Fact:
    if event.gauge == "morale":
        return befell(event.who, heart_moves, event.after > event.before)
    return befell(event.who, stands_at, voice.state.ruleset.gauge(event.gauge), event.after)


@tells
def tell_stock(voice: Voice, event: Stocked) -> Fact | None:
    """Tell of a change in the stock. A mere fall is bookkeeping, and so is minor.

    Before the first session nothing is told: it is what the party sets out with.
    """
    before = event.before or 0
    if not voice.state.session.rank or before == event.after:
        return None
    salience = Salience.PLAIN if event.after > before else Salience.MINOR
    return Restocked(event.supply, before, event.after, salience=salience)


@revises(Stocked, HoldingChanged)
def with_what_ran_out(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Add each supply that the line has exhausted.

    A thing that was given, traded or left in a cache is told as that, and not again as a count.
    """
    if first(Cached, events):
        return [fact for fact in facts if not isinstance(fact, Restocked)]
    if first(ThingPassed, events) or first(Bartered, events):
        facts = [fact for fact in facts if not isinstance(fact, Restocked)]
    return [*facts, *_exhausted(voice.state, events)]


@revises(MealTaken, MealGiven, FollowersFared, TimePassed)
def with_how_they_fared(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Add what a meal or a passage of time used, what ran out, and how everyone's gauges went."""
    state = voice.state
    moves = [event for event in events if isinstance(event, (GaugeMoved, FollowersFared))]
    fared = _how_each_fared(state, moves)
    used: Uses = defaultdict(Counter)
    for taken in all_taken(events):
        if taken.used > 0:
            by_meals = bool(taken.gauge)
            used[by_meals][taken.thing] += taken.used
    exhausted = _exhausted(state, events) if used else []
    consequences = [fact for fact in exhausted if fact not in facts]

    if first(TimePassed, events):
        consequences += fared
        return [*facts, *_used_facts(used, Salience.PLAIN), *consequences]

    # It is a single meal, which is a minor matter unless something comes of it.
    consequences += [each for each in fared if each.trends(state.ruleset)]
    salience = Salience.PLAIN if consequences else Salience.MINOR
    eaten = dict.fromkeys((who, meal.gauge) for meal in moves for who in moved_by(meal))
    meals = [Ate(who, state.ruleset.gauge(key), salience=salience) for who, key in eaten]
    return [*facts, *meals, *_used_facts(used, Salience.MINOR), *consequences]


def _how_each_fared(state: State, moves: Sequence[GaugeMoved | FollowersFared]) -> list[Fared]:
    """Return a fact for each member of the band. `state` is the one after those moves."""
    members = [each for each in state.characters.values() if each.id in state.band.members]
    # Start from where the gauges now stand, and go back through the moves.
    before = {member.id: dict(member.gauges) for member in members}
    lowest = {member.id: dict(member.gauges) for member in members}
    highest = {member.id: dict(member.gauges) for member in members}
    for move in reversed(moves):
        gauge = move.gauge
        level = move.before
        for who in moved_by(move):
            before[who][gauge] = level
            if level < lowest[who][gauge]:
                lowest[who][gauge] = level
            elif level > highest[who][gauge]:
                highest[who][gauge] = level
    return [
        Fared(
            member.id,
            before=before[member.id],
            after=dict(member.gauges),
            lowest=lowest[member.id],
            highest=highest[member.id],
        )
        for member in members
    ]


def _used_facts(used: Uses, salience: Salience) -> Iterator[Used]:
    for by_meals, counts in used.items():
        yield Used(tuple(counts.items()), by_meals, salience=salience)


def _exhausted(state: State, events: Sequence[Event]) -> Iterator[Fact]:
    """Yield a fact for each supply that those events emptied, if nobody in the party has more."""
    for thing, at in _emptied(state, events).items():
        if is_a_supply(state, thing) and not held_by_the_party(state, thing):
            is_staple = thing in state.ruleset.staples  # one of the game's own, such as water
            yield RanOut(thing, at, salience=Salience.MAJOR if is_staple else Salience.PLAIN)


def _emptied(state: State, events: Sequence[Event]) -> dict[str, int | None]:
    """Return each thing of which some holder has lost the last, with when if time was passing."""
    emptied: dict[str, int | None] = {}
    party = {character.id for character in state.fed}
    is_timed = first(TimePassed, events) is not None
    for event in events:
        match event:
            case MealTaken(left=0) | SupplyUsed(left=0):
                if event.used and event.supply is not None:
                    emptied[event.supply] = event.at if is_timed else None
            case Stocked(after=0) if event.before:
                emptied[event.supply] = None
            case HoldingChanged(after=0) if event.who in party:
                emptied[event.thing] = None
    return emptied


def held_by_the_party(state: State, thing: str) -> int:
    """Count a thing in the stock, and in the packs of those who are there."""
    in_packs = sum(character.items.get(thing, 0) for character in state.fed)
    return state.band.stock.get(thing, 0) + in_packs


def is_a_supply(state: State, thing: str) -> bool:
    """Has that thing been in the stock, or do meals take it?"""
    is_food = thing in state.ruleset.staples or any(thing in menu for menu in state.menus.values())
    return is_food or thing in state.band.stock


@sums_up
def from_first_to_last(facts: list[Fact]) -> list[Fact]:
    """Add up what was used and how everyone fared, and tell it once, at the end."""
    used: Uses = defaultdict(Counter)
    fared: dict[int, Fared] = {}  # by character
    ran_out = []
    others = []
    for fact in facts:
        if isinstance(fact, Used):
            if fact.salience > Salience.MINOR:
                used[fact.by_meals].update(dict(fact.lots))
        elif isinstance(fact, Fared):
            earlier = fared.get(fact.who)
            fared[fact.who] = earlier.then(fact) if earlier else fact
        elif isinstance(fact, RanOut):
            ran_out.append(fact)
        else:
            others.append(fact)
    if not (used or fared):
        return facts
    meals_first = {by_meals: used[by_meals] for by_meals in (True, False) if by_meals in used}
    return [*others, *_used_facts(meals_first, Salience.PLAIN), *ran_out, *fared.values()]
