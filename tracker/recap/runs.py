"""Runs of entries that a recap tells as one beat: time passing, and blows exchanged."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import attrs

from events.base import DAY, HOUR, Event
from events.reminders import ReminderDue
from events.rolls import Rolled
from events.survival import GaugeMoved, MealTaken
from events.tables import Drawn
from events.travel import MealMissed, TimePassed
from events.vigueur import ImpactTaken
from tracker import words
from tracker.features.vigueur.rules import MAIN
from tracker.features.vigueur.wording import tell_impact
from tracker.i18n import N_, _, ngettext
from tracker.recap.sentences import sentences
from tracker.voice import Voice

DRAWS_TOLD = 7  # the latest, besides any that stopped the journey
_SPENT = {
    "travel": N_("{time_passes} on the road."),
    "sleep": N_("{time_passes} in sleep."),
    "downtime": N_("{time_passes} in safety."),
}
# For the usual verbs and supplies. A ruleset's own get the plainer sentences below.
_MEALS = {
    frozenset({"eat"}): N_("Time for a meal."),
    frozenset({"drink"}): N_("Time for a drink."),
    frozenset({"eat", "drink"}): N_("Time to eat and drink."),
}
_ANY_MEAL = N_("The party makes a halt.")
_RUNS_OUT = {
    "rations": N_("The rations run out on {date}."),
    "water": N_("The water runs out on {date}."),
}


def passing(events: list[Event], voice: Voice) -> Iterator[str]:
    """Ticks, meals and nights, in a sentence or two."""
    if passages := [event for event in events if isinstance(event, TimePassed)]:
        yield _time_passes(passages)
    else:
        gauges = {event.gauge for event in events if isinstance(event, MealTaken)}
        meals = frozenset(voice.state.ruleset.gauge(key).meal or "" for key in gauges)
        yield _(_MEALS.get(meals, _ANY_MEAL))

    ran_out: dict[str, int] = {}
    for event in events:
        match event:
            case MealMissed(supply=supply) | MealTaken(supply=str(supply), left=0, own=False):
                ran_out.setdefault(supply, event.at)
    for supply, at in ran_out.items():
        message = _RUNS_OUT.get(supply, N_("No {supply} is left on {date}."))
        if supply not in voice.state.supplies:
            message = N_("There is not enough to go round on {date}.")
        yield _(message, date=words.date(at), supply=voice.supply(supply))
    yield from _hardship(events, voice)
    daily = {event.reminder: event for event in events if isinstance(event, ReminderDue)}
    once = [e for e in events if not isinstance(e, ReminderDue) or daily[e.reminder] is e]
    draws = [e for e in once if isinstance(e, Drawn) and not (e.stops or e.secret or voice.full)]
    passed_over = set(map(id, draws[:-DRAWS_TOLD]))
    once = [event for event in once if id(event) not in passed_over]
    on_the_way = sentences(attrs.evolve(voice, full=False), once)
    yield from (words.marked(text, secret) for text, secret in on_the_way)


def _time_passes(passages: list[TimePassed]) -> str:
    minutes = passages[-1].end - passages[0].start
    if minutes >= 2 * DAY or minutes == DAY:
        text = ngettext("A day passes", "{n} days pass", (minutes + DAY // 2) // DAY)
    elif minutes >= HOUR:
        text = ngettext("An hour passes", "{n} hours pass", (minutes + HOUR // 2) // HOUR)
    else:
        text = ngettext("A minute passes", "{n} minutes pass", minutes)
    how, *other_ways = {passage.how for passage in passages}
    return f"{text}." if other_ways or how not in _SPENT else _(_SPENT[how], time_passes=text)


def _hardship(events: list[Event], voice: Voice) -> Iterator[str]:
    """Who reached a gauge's lowest, and who has come out with a penalty that they did not have."""
    moves = [event for event in events if isinstance(event, GaugeMoved)]
    floors = {gauge.key: gauge.lowest for gauge in voice.state.ruleset.gauges}
    began = {(move.who, move.gauge): move.before for move in reversed(moves)}
    ended = {(move.who, move.gauge): move.after for move in moves}
    lowest = {(move.who, move.gauge) for move in moves if move.after == floors[move.gauge]}
    suffering = defaultdict(list)
    for (who, gauge), value in ended.items():
        if (worst := (who, gauge) in lowest) or value < 0 <= began[who, gauge]:
            suffering[worst, gauge].append(who)
    alike = defaultdict(list)
    for (worst, gauge), crowd in suffering.items():
        alike[worst, tuple(sorted(crowd))].append(voice.term(gauge))
    for (worst, ids), gauges in alike.items():
        names, count = voice.crowd(ids)
        if worst:
            text = ngettext(
                "{names} is at the limit", "{names} are at the limit", count, names=names
            )
        else:
            text = ngettext("{names} weakens", "{names} weaken", count, names=names)
        yield words.annotated(text, *gauges) + "."


def skirmish(events: list[Event], voice: Voice) -> Iterator[str]:
    """Attacks with nothing to remember them by, except what they cost."""
    fighters: dict[int, dict[str, None]] = defaultdict(dict)
    for rolled in (event for event in events if isinstance(event, Rolled)):
        for who, weapon in zip(rolled.about, rolled.stakes.weapons or ("", ""), strict=True):
            fighters[who][weapon] = None
    called = (words.annotated(voice.name(who), *weapons) for who, weapons in fighters.items())
    yield _("{names} trade blows.", names=words.listing(called))
    lost: Counter[int] = Counter()
    for event in events:
        if isinstance(event, ImpactTaken):
            lost[event.who] += event.before - event.after
    for who, amount in lost.items():
        yield tell_impact(voice, ImpactTaken(who, MAIN, amount, amount, 0, "", None))
