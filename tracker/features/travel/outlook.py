"""A forecast in words: the road ahead, or several ways to one place side by side.

A way is a list of places joined by routes. `forecast.py` works out what would happen on it: which
supplies fall short, and when gauges such as hunger begin to cost a penalty on rolls.

`ahead` is always such a `Forecast`. A spell is a stretch of time during which someone carries too
much. `falls_due` holds each feature's function for the events that time brings, and `foretells` the
words for them.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from operator import attrgetter, itemgetter
from typing import NamedTuple

import attrs
from attrs import frozen

from events.ids import CharacterId, Id
from replay.routes import route_key
from replay.state import State
from tracker import limits, words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import refusing
from tracker.engine.outcome import Impossible
from tracker.features.apart import who_travels
from tracker.features.gear.panels import nourishing
from tracker.features.hooks import falls_due
from tracker.features.routes.rules import AgainstRoutes
from tracker.features.routes.timetable import legs_of, stages_left, time_for
from tracker.features.routes.ways import Aim, stages_of, unnamed_secrets, ways_to
from tracker.features.survival.larder import menu_of
from tracker.features.travel.forecast import Forecast, Spell, forecast, on_short_rations
from tracker.features.travel.passage import check_length
from tracker.features.travel.wording import still_carried
from tracker.i18n import N_, NN_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.views.crowds import by_name, travellers
from tracker.views.lines import ALERT, HEADING, QUIET, Column, Grid, Line, Shown
from tracker.views.panels import NOTHING
from tracker.views.wording import foretells
from tracker.voice import Voice, verb_of

_MOST_FORETOLD = 8  # things that fall due on the way. The others are only counted
_MOST_SCANNED = limits.EVENTS_PER_LINE // 10  # events read from each feature, to find what is due
_PLACES_IN_A_TITLE = 2


class _Penalty(NamedTuple):
    """The minute at which a character's penalty begins, and what causes it, in words."""

    at: int
    causes: list[str]


def show_forecast(
    campaign: Campaign, minutes: int | None, limit: int | None = None, aim: Aim | None = None
) -> Iterator[Shown]:
    """Answer `forecast`: compare the ways to `aim` if there is one, or else look `minutes` ahead.

    With a `limit`, no meal gives more than that many points.
    """
    voice = attrs.evolve(campaign.voice, state=on_short_rations(campaign.state, limit))
    if aim:
        offers = choices(voice, aim)
        destination = voice.state.topics[offers[0].way[-1]]
        yield Line(_("To {place}:", place=destination.name), HEADING)
        yield compared(voice, offers)
        for number, offer in enumerate(offers, 1):
            yield Line(f"{number}. `{write(voice, offer.draft)}`", QUIET)
    else:
        yield from forecast_lines(voice, minutes)
    if limit:
        first_meal = next(iter(campaign.state.ruleset.meals.values()))
        told = N_("That is on short rations, which `routine {meal} limit {n}` begins.")
        yield Line(_(told, meal=verb_of(first_meal), n=limit), QUIET)


def supply_labels(voice: Voice) -> dict[str, str]:
    """Label each supply: "Rations", or "Food" if other things do as well for its meals."""
    state = voice.state
    labels = {}
    for gauge in state.ruleset.meals.values():
        supply = gauge.supply_key or ""
        has_substitutes = any(thing != supply for thing in menu_of(state, gauge))
        labels[supply] = nourishing(gauge) if has_substitutes else voice.supply(supply)
    for thing in state.band.uses:
        if thing not in labels:
            labels[thing] = voice.supply(thing)
    return {supply: words.capital(label) for supply, label in labels.items()}


def forecast_lines(voice: Voice, minutes: int | None) -> Iterator[Line]:
    """Word the road ahead: a heading, each supply, each traveller, then what falls due."""
    state = voice.state
    with refusing(state):
        ahead = forecast(state, minutes)
    yield _heading(voice, ahead)
    if not state.band.routine:
        yield Line(_("There is no `routine`, so nobody eats, drinks or sleeps."), QUIET)
    yield from _supply_lines(voice, ahead)
    yield from _traveller_lines(voice, ahead)

    ends_by_arriving = ahead.end - state.clock == time_for(state, stages_left(state))
    arrival = ahead.end if ends_by_arriving else None
    for what, at in falling_due(voice, ahead.end).items():
        yield Line(_("{what} on {when}", what=what, when=_when_due(at, arrival)), ALERT)


def _heading(voice: Voice, ahead: Forecast) -> Line:
    forms = NN_(
        "If {names} travels for {time}, until {when}:",
        "If {names} travel for {time}, until {when}:",
    )
    they = travellers(attrs.evolve(voice, band=who_travels(voice.state)))
    time = words.duration(ahead.end - voice.state.clock)
    return Line(they.does(forms, time=time, when=words.when(ahead.end)), HEADING)


def _supply_lines(voice: Voice, ahead: Forecast) -> Iterator[Line]:
    """Say when each supply falls short, or else how much of it is left."""
    for supply, label in supply_labels(voice).items():
        if missed := ahead.shortages.get(supply):
            short = N_("short on {when} ({needed} needed, {left} left)")
            text = _(short, when=words.when(missed.at), needed=missed.needed, left=missed.left)
            yield Line(words.labelled(label, text), ALERT)
            if carriers := ahead.carriers[supply]:
                yield still_carried([voice.name(who) for who in carriers])
        elif supply in ahead.left:
            text = _("enough, with {left} left", left=ahead.left[supply])
            yield Line(words.labelled(label, text))


def _traveller_lines(voice: Voice, ahead: Forecast) -> Iterator[Line]:
    """Say what awaits each traveller. Those who fare alike share a line."""
    alike = defaultdict(list)
    for character in voice.state.fed:  # the party and its followers
        outlook = words.clauses(_what_awaits(voice, ahead, character.id))
        alike[outlook or _("no penalty")].append(character.id)
    for outlook, ids in alike.items():
        yield Line(words.labelled(by_name(voice, ids), outlook))


def falling_due(voice: Voice, end: int) -> dict[str, int]:
    """Return what time will bring by that minute, such as reminders: each text, with its minute.

    Only the soonest few are named, each the first time that it comes. A last item counts the rest.
    """
    first_times: dict[str, int] = {}
    for source in falls_due:
        for event in islice(source(voice.state, end), _MOST_SCANNED):
            if type(event) not in foretells:
                continue
            if what := foretells[type(event)](voice, event):
                text = words.marked(words.capital(what), event.secret)
                first_times.setdefault(text, getattr(event, "at", end))
    in_order = sorted(first_times.items(), key=itemgetter(1))
    told = dict(in_order[:_MOST_FORETOLD])
    others = dict(in_order[_MOST_FORETOLD:])
    if len(others) > 1:
        # A caller adds the time to this text: "3 more things, the first on …".
        told[_("{n} more things, the first", n=len(others))] = min(others.values())
    else:
        told.update(others)  # a single one takes no more room than its count would
    return told


def _when_due(at: int, arrival: int | None) -> str:
    """Word that minute, with how long it is before any arrival."""
    if not arrival:
        return words.when(at)
    if at < arrival:
        remark = _("{time} before they arrive", time=words.duration(arrival - at))
    else:
        remark = _("as they arrive")
    return words.annotated(words.when(at), remark)


def _penalties(voice: Voice, ahead: Forecast, who: CharacterId) -> list[_Penalty]:
    """List that character's penalties, soonest first."""
    causes_by_minute: dict[int, list[str]] = defaultdict(list)
    if who in ahead.penalised:
        at, gauges = ahead.penalised[who]
        causes_by_minute[at] += map(voice.term, gauges)
    for ailment in ahead.ailments[who]:
        cause = words.marked(ailment.name or _("wounded"), ailment.secret)
        if cause not in causes_by_minute[ailment.at]:
            causes_by_minute[ailment.at].append(cause)
    return [_Penalty(at, causes) for at, causes in sorted(causes_by_minute.items())]


def _what_awaits(voice: Voice, ahead: Forecast, who: CharacterId) -> Iterator[str]:
    """Yield a clause for each of a character's penalties, a gauge at its lowest, and their load."""
    for rank, (at, causes) in enumerate(_penalties(voice, ahead, who)):
        if at == voice.clock:
            text = _("a penalty already")
        elif rank == 0:
            text = _("first penalty on {when}", when=words.when(at))
        else:
            text = _("another on {when}", when=words.when(at))
        yield words.annotated(text, *causes)
    if who in ahead.at_lowest:
        at, gauges = ahead.at_lowest[who]
        level = words.number(voice.state.ruleset.gauge(gauges[0]).lowest)
        if at == voice.clock:
            text = _("{level} already", level=level)
        else:
            text = _("{level} on {when}", level=level, when=words.when(at))
        yield words.annotated(text, *map(voice.term, gauges))
    if who in ahead.too_heavy:
        too_much = _("too much to carry")
        yield f"{too_much}, {_spell_text(voice, ahead.too_heavy[who])}"


def _spell_text(voice: Voice, spell: Spell) -> str:
    """Say from when until when someone carries too much."""
    parts = []
    if spell.start > voice.clock:
        parts.append(_("from {when}", when=words.when(spell.start)))
    if spell.end:
        parts.append(_("until {when}", when=words.when(spell.end)))
    return " ".join(parts) or _("all the way")


@frozen
class WayOnOffer:
    """One way to a place."""

    way: list[Id]  # the places to reach, in order
    title: str  # such as "Via Ford"
    draft: Draft  # the `travel` line that takes it
    ahead: Forecast


def choices(voice: Voice, aim: Aim) -> list[WayOnOffer]:
    """List the ways to a place, each with its forecast. The one that `travel` takes is first."""
    state = voice.state
    with refusing(state):
        ways = ways_to(state, aim)
        if not ways[0]:
            raise Impossible(AgainstRoutes.ALREADY_THERE(text=state.place_name))
        times = [time_for(state, stages_of(state, way)) for way in ways]
        check_length(times[0])
        ways = [way for way, time in zip(ways, times, strict=True) if time <= limits.PASSAGE]
        # Would a plain `travel to` take the first way? Not if this line chose it with `via` or
        # `direct`, nor if it passes a secret place that the line did not name.
        first_is_usual = not (aim.says_how or unnamed_secrets(state, aim, ways[0]))
        return [
            WayOnOffer(
                way=way,
                title=_title(state, way, ways),
                draft=_line_that_takes(state, way, is_usual=first_is_usual and rank == 0),
                ahead=forecast(state, minutes=None, way=way),
            )
            for rank, way in enumerate(ways)
        ]


def _title(state: State, way: list[Id], all_ways: list[list[Id]]) -> str:
    """Name a way by the places that best tell it from the others. Mark it if a route is secret."""

    def ways_through(place: Id) -> int:
        return sum(1 for other in all_ways if place in other)

    # The places that the fewest ways pass. The destination is left out, as every way ends there.
    rarest = sorted(way[:-1], key=ways_through)[:_PLACES_IN_A_TITLE]
    passed = words.listing(state.topics[place].name for place in way if place in rarest)
    title = _("Via {places}", places=passed) if passed else _("Direct")
    routes = (state.routes.get(route_key(leg.origin, leg.to)) for leg in legs_of(state, way))
    return words.marked(title, any(route and route.secret for route in routes))


def _line_that_takes(state: State, way: list[Id], is_usual: bool) -> Draft:
    """Draft a `travel` line. Any way but the usual is spelled out, so that it can mean no other."""
    *passed, destination = (state.topics[place].name for place in way)
    if is_usual:
        return Draft.of("travel", to=destination, via=None)
    return Draft.of("travel", to=destination, via=passed, direct="direct")


def compared(voice: Voice, found: Sequence[WayOnOffer]) -> Grid:
    """Lay those ways out as a table: a column for each, after one of labels."""
    titles = [Line(f"{number}. {offer.title}", HEADING) for number, offer in enumerate(found, 1)]
    heading = [Line(), *titles]
    rows = [heading]
    for label, cells in _compared_rows(voice, [offer.ahead for offer in found]).items():
        rows.append([Line(label, QUIET), *cells])
    return Grid(columns=[Column() for _cell in heading], rows=rows, gap=2)


def _compared_rows(voice: Voice, forecasts: list[Forecast]) -> dict[str, list[Line]]:
    """Return the rows of the table by their labels, each with a cell for each forecast."""
    rows = {_("Arrival"): [_arrival_cell(voice, ahead) for ahead in forecasts]}
    for supply, label in supply_labels(voice).items():
        if supply in forecasts[0].left:
            rows[label] = [_supply_cell(ahead, supply) for ahead in forecasts]
    rows[_("First penalty")] = [_penalty_cell(voice, ahead) for ahead in forecasts]
    if any(ahead.too_heavy for ahead in forecasts):
        label = words.capital(_("too much to carry"))
        rows[label] = [_load_cell(voice, ahead) for ahead in forecasts]
    latest_arrival = max(ahead.end for ahead in forecasts)
    for what, at in falling_due(voice, latest_arrival).items():
        rows[what] = [_due_cell(at, arrival=ahead.end) for ahead in forecasts]
    return rows


def _arrival_cell(voice: Voice, ahead: Forecast) -> Line:
    time_taken = words.duration(ahead.end - voice.state.clock)
    return Line(words.annotated(words.when(ahead.end), time_taken))


def _supply_cell(ahead: Forecast, supply: str) -> Line:
    left = _("{n} left", n=ahead.left[supply])
    if missed := ahead.shortages.get(supply):
        short = _("short on {when}", when=words.when(missed.at))
        return Line(words.clauses([short, left]), ALERT)
    return Line(left)


def _load_cell(voice: Voice, ahead: Forecast) -> Line:
    """Give the earliest spell during which anyone carries too much."""
    if not ahead.too_heavy:
        return Line(NOTHING)
    earliest = min(ahead.too_heavy.values(), key=attrgetter("start"))
    return Line(_spell_text(voice, earliest), ALERT)


def _due_cell(at: int, arrival: int) -> Line:
    if at > arrival:
        return Line(_("after they arrive"))
    return Line(_when_due(at, arrival), ALERT)


def _penalty_cell(voice: Voice, ahead: Forecast) -> Line:
    """Give the party's first penalty.

    A penalty that has already begun is the same on every way, so the next one is given as well.
    """
    penalties = []
    for character in voice.state.fed:
        penalties += _penalties(voice, ahead, character.id)
    present_causes = []
    coming = []
    for penalty in sorted(penalties):
        if penalty.at == voice.clock:
            present_causes += penalty.causes
        elif penalty.at > voice.clock:
            coming.append(penalty)
    parts = []
    if present_causes:
        parts.append(words.annotated(_("now"), *dict.fromkeys(present_causes)))
    if coming:
        soonest = coming[0]
        parts.append(words.annotated(words.when(soonest.at), *soonest.causes))
    return Line(words.clauses(parts), ALERT) if parts else Line(NOTHING)
