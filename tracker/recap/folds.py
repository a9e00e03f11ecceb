"""Runs of entries that a recap tells as one beat: time passing, and blows exchanged."""

from collections import Counter
from collections.abc import Iterator

from events import harm, rolls, survival
from events.base import DAY, HOUR, Event
from tracker import words
from tracker.i18n import _, ngettext
from tracker.recap.sentences import loss, sentence
from tracker.rules.gauges import LOWEST
from tracker.views.rolls import NameOf


def passing(events: list[Event], name_of: NameOf) -> Iterator[str]:
    """Ticks, meals and nights, folded into a sentence or two."""
    passages = [event for event in events if isinstance(event, survival.TimePassed)]
    meals = [event for event in events if isinstance(event, survival.MealTaken)]
    if passages:
        yield _time_passes(passages)
    elif meals:
        yield (
            _("The party stops to eat and drink.")
            if len({m.gauge for m in meals}) > 1
            else (_("Time for a meal.") if meals[0].gauge == "hunger" else _("Time for a drink."))
        )
    ran_out: dict[str, int] = {}
    for event in events:
        if isinstance(event, survival.MealMissed | survival.MealTaken) and event.supply:
            if isinstance(event, survival.MealMissed) or not event.left:
                ran_out.setdefault(event.supply, event.at)
    for supply, at in ran_out.items():
        wording = (
            _("The water runs out on day {day}.")
            if supply == "water"
            else _("The rations run out on day {day}.")
        )
        yield wording.format(day=words.day(at))
    yield from _hardship(events, name_of)
    for event in events:
        if isinstance(event, harm.WoundHealed | harm.ConditionEnded | survival.ReminderDue):
            yield f"[{_('secret')}] " * event.secret + sentence(event, name_of, full=False)


def _time_passes(passages: list[survival.TimePassed]) -> str:
    minutes = passages[-1].end - passages[0].start
    days, hours = (minutes + DAY // 2) // DAY, (minutes + HOUR // 2) // HOUR
    if minutes >= 2 * DAY or minutes == DAY:
        text = ngettext("A day passes", "{n} days pass", days).format(n=days)
    elif minutes >= HOUR:
        text = ngettext("An hour passes", "{n} hours pass", hours).format(n=hours)
    else:
        text = ngettext("A minute passes", "{n} minutes pass", minutes).format(n=minutes)
    ways = {passage.how for passage in passages}
    wording = {
        "travel": _("{time_passes} on the road."),
        "sleep": _("{time_passes} in sleep."),
        "downtime": _("{time_passes} in safety."),
    }.get(ways.pop() if len(ways) == 1 else "", "{time_passes}.")
    return wording.format(time_passes=text)


def _hardship(events: list[Event], name_of: NameOf) -> Iterator[str]:
    """Who reached −4, and who has come out of it with a penalty that they did not have."""
    ticks = [event for event in events if isinstance(event, survival.GaugeMoved)]
    first = {(tick.who, tick.gauge): tick.before for tick in reversed(ticks)}
    last = {(tick.who, tick.gauge): tick.after for tick in ticks}
    lowest = {(tick.who, tick.gauge) for tick in ticks if tick.after == LOWEST}
    suffering: dict[tuple[bool, str], list[int]] = {}
    for (who, gauge), value in last.items():
        if (who, gauge) in lowest or value < 0 <= first[who, gauge]:
            suffering.setdefault(((who, gauge) in lowest, gauge), []).append(who)
    alike: dict[tuple[bool, tuple[int, ...]], list[str]] = {}
    for (worst, gauge), crowd in suffering.items():
        alike.setdefault((worst, tuple(crowd)), []).append(words.term(gauge))
    for (worst, ids), gauges in alike.items():
        if worst:
            wording = ngettext(
                "{names} reaches the limit ({gauges}).",
                "{names} reach the limit ({gauges}).",
                len(ids),
            )
        else:
            wording = ngettext(
                "{names} begins to weaken ({gauges}).",
                "{names} begin to weaken ({gauges}).",
                len(ids),
            )
        yield wording.format(names=words.listing(map(name_of, ids)), gauges=", ".join(gauges))


def skirmish(events: list[Event], name_of: NameOf) -> Iterator[str]:
    """Attacks with nothing to remember them by, except what they cost."""
    rolled = [event for event in events if isinstance(event, rolls.Rolled)]
    fighters = dict.fromkeys(side.pool.who for event in rolled for side in event.sides)
    yield _("{names} trade blows.").format(names=words.listing(map(name_of, fighters)))
    lost: Counter[int] = Counter()
    for event in events:
        if isinstance(event, harm.ImpactTaken):
            lost[event.who] += event.before - event.after
    yield from (loss(name_of(who), "vigueur", amount) for who, amount in lost.items())
