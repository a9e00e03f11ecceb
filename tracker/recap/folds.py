"""Runs of entries that a recap tells as one beat: time passing, and blows exchanged."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from events import harm, rolls, survival
from events.base import DAY, HOUR, Event
from tracker import words
from tracker.i18n import N_, _, ngettext
from tracker.recap.sentences import Cast, loss, sentence
from tracker.rules.gauges import LOWEST

_SPENT = {
    "travel": N_("{time_passes} on the road."),
    "sleep": N_("{time_passes} in sleep."),
    "downtime": N_("{time_passes} in safety."),
}
_MEALS = {
    frozenset({"hunger"}): N_("Time for a meal."),
    frozenset({"thirst"}): N_("Time for a drink."),
    frozenset({"hunger", "thirst"}): N_("Time to eat and drink."),
}
_RUNS_OUT = {
    "rations": N_("The rations run out on day {day}."),
    "water": N_("The water runs out on day {day}."),
}


def passing(events: list[Event], cast: Cast) -> Iterator[str]:
    """Ticks, meals and nights, folded into a sentence or two."""
    if passages := [event for event in events if isinstance(event, survival.TimePassed)]:
        yield _time_passes(passages)
    else:
        yield _(_MEALS[frozenset(e.gauge for e in events if isinstance(e, survival.MealTaken))])
    ran_out: dict[str, int] = {}
    for event in events:
        match event:
            case (
                survival.MealMissed(supply=supply) | survival.MealTaken(supply=str(supply), left=0)
            ):
                ran_out.setdefault(supply, event.at)
    yield from (_(_RUNS_OUT[supply], day=words.day(at)) for supply, at in ran_out.items())
    yield from _hardship(events, cast)
    for event in events:
        if isinstance(event, (harm.WoundHealed, harm.ConditionEnded, survival.ReminderDue)):
            yield words.marked(sentence(event, cast.name_of, full=False), event.secret)


def _time_passes(passages: list[survival.TimePassed]) -> str:
    minutes = passages[-1].end - passages[0].start
    if minutes >= 2 * DAY or minutes == DAY:
        text = ngettext("A day passes", "{n} days pass", (minutes + DAY // 2) // DAY)
    elif minutes >= HOUR:
        text = ngettext("An hour passes", "{n} hours pass", (minutes + HOUR // 2) // HOUR)
    else:
        text = ngettext("A minute passes", "{n} minutes pass", minutes)
    how, *other_ways = {passage.how for passage in passages}
    return f"{text}." if other_ways or how not in _SPENT else _(_SPENT[how], time_passes=text)


def _hardship(events: list[Event], cast: Cast) -> Iterator[str]:
    """Who reached −4, and who has come out of it with a penalty that they did not have."""
    moves = [event for event in events if isinstance(event, survival.GaugeMoved)]
    first = {(move.who, move.gauge): move.before for move in reversed(moves)}
    last = {(move.who, move.gauge): move.after for move in moves}
    lowest = {(move.who, move.gauge) for move in moves if move.after == LOWEST}
    suffering = defaultdict(list)
    for (who, gauge), value in last.items():
        if (worst := (who, gauge) in lowest) or value < 0 <= first[who, gauge]:
            suffering[worst, gauge].append(who)
    alike = defaultdict(list)
    for (worst, gauge), crowd in suffering.items():
        alike[worst, tuple(sorted(crowd))].append(words.term(gauge))
    for (worst, ids), gauges in alike.items():
        names, count = cast.crowd(ids)
        if worst:
            text = ngettext(
                "{names} is at the limit", "{names} are at the limit", count, names=names
            )
        else:
            text = ngettext("{names} weakens", "{names} weaken", count, names=names)
        yield words.annotated(text, *gauges) + "."


def skirmish(events: list[Event], cast: Cast) -> Iterator[str]:
    """Attacks with nothing to remember them by, except what they cost."""
    rolled = [event for event in events if isinstance(event, rolls.Rolled)]
    fighters = dict.fromkeys(side.pool.who for event in rolled for side in event.sides)
    yield _("{names} trade blows.", names=words.listing(map(cast.name_of, fighters)))
    lost: Counter[int] = Counter()
    for event in events:
        if isinstance(event, harm.ImpactTaken):
            lost[event.who] += event.before - event.after
    yield from (loss(cast.name_of(who), "vigueur", amount) for who, amount in lost.items())
