"""Gauges and supplies in a recap: where they stand once a stretch of time is over."""

from collections import Counter
from collections.abc import Iterator, Sequence

import attrs
from attrs import frozen

from events.base import Event
from events.gear import HoldingChanged, ThingPassed
from events.ruleset import Gauge, Ruleset
from events.survival import GaugeMoved, GaugeShifted, GaugeTicked, MealTaken, Rested, Stocked
from events.travel import TimePassed
from replay.state import State
from tracker import words
from tracker.engine.registry import first
from tracker.features.gear.telling import Lots, is_plural, lots_text
from tracker.features.sheets.wording import Written
from tracker.i18n import N_, NN_, _, ngettext
from tracker.views.crowds import Crowd
from tracker.views.facts import Befell, Fact, Salience, revises, sums_up, tells, told_with_others
from tracker.voice import Voice, local

Levels = dict[str, int]  # by gauge

told_with_others(GaugeTicked, Rested, MealTaken)


@frozen
class Fared(Befell):
    """Someone's gauges, before and after. Only a penalty that grew or shrank is told."""

    before: Levels
    after: Levels

    def told(self, voice: Voice, crowd: Crowd) -> str:
        worse, better = self.worse_and_better(voice.state.ruleset)
        levels = [
            _("{gauge} at {level}", gauge=local(g.names), level=words.number(self.after[g.key]))
            for g in worse or better
        ]
        if any(self.after[gauge.key] == gauge.lowest for gauge in worse):
            forms = NN_("{names} is spent", "{names} are spent")
        elif worse:
            forms = NN_("{names} weakens", "{names} weaken")
        elif any(self.after[gauge.key] < 0 for gauge in better):
            forms = NN_("{names} recovers a little", "{names} recover a little")
        else:
            forms = NN_("{names} recovers", "{names} recover")
            levels = [local(gauge.names) for gauge in better]
        return words.annotated(crowd.does(forms), *levels) if levels else ""

    def worse_and_better(self, ruleset: Ruleset) -> tuple[list[Gauge], list[Gauge]]:
        worse, better = [], []
        for gauge in ruleset.gauges:
            before, after = self.before.get(gauge.key, 0), self.after.get(gauge.key, 0)
            if after < before and (after < 0 or after == gauge.lowest):
                worse.append(gauge)
            elif before < after and (before < 0 or before == gauge.lowest):
                better.append(gauge)
        return worse, better


@frozen
class Ate(Befell):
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
    """What meals took."""

    lots: Lots

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return _("meals take {lots}", lots=lots_text(voice, self.lots))


@frozen
class RanOut(Fact):
    """Neither the stock nor anyone in the party has any left."""

    supply: str
    at: int | None = None  # given if time was passing

    def told(self, voice: Voice, crowd: Crowd) -> str:
        name = voice.supply(self.supply)
        forms = NN_("the {supply} runs out", "the {supply} run out")
        text = ngettext(*forms, 1 + is_plural(name), supply=name)
        return (
            text if self.at is None else _("{text} on {date}", text=text, date=words.date(self.at))
        )

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        name = voice.supply(self.supply)
        return _("the last of the {supply}", supply=name)


@frozen
class Restocked(Fact):
    supply: str
    before: int
    after: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.after > self.before:
            lots = lots_text(voice, [(self.supply, self.after - self.before)])
            return _("the party adds {lots} to its stock", lots=lots)
        name = voice.supply(self.supply)
        message = N_("the stock of {supply} falls from {before} to {after}")
        return _(message, supply=name, before=self.before, after=self.after)


@frozen
class Heartened(Befell):
    rises: bool

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.rises:
            return crowd.does(NN_("{names} takes heart", "{names} take heart"))
        return crowd.does(NN_("{names} loses heart", "{names} lose heart"))


@tells(GaugeShifted)
def tell_shift(voice: Voice, event: GaugeShifted) -> Fact:
    if event.gauge == "morale":
        return Heartened(event.who, event.after > event.before)
    return Written(event.who, voice.state.ruleset.gauge(event.gauge), event.after)


@tells(Stocked)
def tell_stock(voice: Voice, event: Stocked) -> Fact | None:
    """Before play begins, it is what the party sets out with."""
    before, has_begun = event.before or 0, voice.state.session.number
    return (
        Restocked(event.supply, before, event.after)
        if has_begun and before != event.after
        else None
    )


@revises(50, Stocked, HoldingChanged)
def with_what_ran_out(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """A thing that passed is told as that, and not again as a count."""
    if first(ThingPassed, events):
        facts = [fact for fact in facts if not isinstance(fact, Restocked)]
    return [*facts, *_exhausted(voice.state, events)]


@revises(50, MealTaken, TimePassed)
def with_how_they_fared(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    state, passed = voice.state, first(TimePassed, events)
    before = {character.id: dict(character.gauges) for character in state.players}
    used: Counter[str] = Counter()
    for event in reversed(events):
        if isinstance(event, GaugeMoved):
            before[event.who][event.gauge] = event.before
    for meal in (meals := [event for event in events if isinstance(event, MealTaken)]):
        if meal.supply and meal.used:
            used[meal.supply] += meal.used
    fared = [Fared(c.id, before[c.id], dict(c.gauges)) for c in state.players]
    outcome = [*(_exhausted(state, events) if used else ())]
    outcome += [each for each in fared if passed or any(each.worse_and_better(state.ruleset))]
    if not passed:
        salience = Salience.PLAIN if outcome else Salience.MINOR
        eaten = dict.fromkeys((meal.who, meal.gauge) for meal in meals)
        facts += (Ate(who, state.ruleset.gauge(key), salience=salience) for who, key in eaten)
    if used:
        salience = Salience.PLAIN if passed else Salience.MINOR
        facts.append(Used(tuple(used.items()), salience=salience))
    return facts + outcome


def _exhausted(state: State, events: Sequence[Event]) -> Iterator[Fact]:
    emptied: dict[str, int | None] = {}
    party, is_timed = {character.id for character in state.party}, first(TimePassed, events)
    for event in events:
        match event:
            case MealTaken(left=0, supply=str(supply)) if event.used:
                emptied[supply] = event.at if is_timed else None
            case Stocked(after=0) if event.before:
                emptied[event.supply] = None
            case HoldingChanged(after=0) if event.who in party:
                emptied[event.thing] = None
    for thing, at in emptied.items():
        packs = [state.supplies, *(character.items for character in state.party)]
        if is_a_supply(state, thing) and not any(pack.get(thing) for pack in packs):
            is_staple = thing in state.ruleset.staples
            yield RanOut(thing, at, salience=Salience.MAJOR if is_staple else Salience.PLAIN)


def is_a_supply(state: State, thing: str) -> bool:
    """It has been in the stock, or meals take it."""
    is_food = thing in state.ruleset.staples or any(thing in menu for menu in state.menus.values())
    return is_food or thing in state.supplies


@sums_up(30)
def from_first_to_last(facts: list[Fact]) -> list[Fact]:
    """What the meals took and how everyone fared are told once, at the end."""
    used: Counter[str] = Counter()
    fared: dict[int, Fared] = {}
    for fact in facts:
        if isinstance(fact, Used) and fact.salience > Salience.MINOR:
            used.update(dict(fact.lots))
        elif isinstance(fact, Fared):
            fared[fact.who] = attrs.evolve(fact, before=fared.get(fact.who, fact).before)
    if not (used or fared):
        return facts
    kept = [fact for fact in facts if not isinstance(fact, (Used, Fared, RanOut))]
    ran_out = (fact for fact in facts if isinstance(fact, RanOut))
    return [*kept, *([Used(tuple(used.items()))] if used else []), *ran_out, *fared.values()]
