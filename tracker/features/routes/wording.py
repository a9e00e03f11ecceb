"""Routes, and a band's progress along them, in words: refusals, answers and the list of routes.

A route joins two places. Its paces say how often gauges, such as fatigue, fall on it.

A band is the party or a part of it, and its way is the places that it is to reach.

`@answers` words an event for the GM just after its line. Salience is how much a fact matters in a
recap. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it other words.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence

from events.base import Event
from events.routes import Journeyed, Named, RouteReplaced, RouteSet, RouteTold, WayChosen
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.routes.panels import figures
from tracker.features.routes.rules import AgainstRoutes
from tracker.i18n import N_, _
from tracker.views.facts import (
    AsAnswered,
    Fact,
    Salience,
    revises,
    told_as_answered,
    told_with_others,
)
from tracker.views.lines import ALERT, HEADING, QUIET, Line
from tracker.views.panels import story_items
from tracker.views.wording import answers
from tracker.voice import Voice

# A recap tells this event in the words of its answer.
told_as_answered(Salience.MINOR, RouteSet)
# These events get no sentence of their own in a recap.
told_with_others(RouteReplaced, RouteTold, WayChosen, Journeyed)
# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstRoutes.TO_ITSELF: (
            N_("A route can't go from {text} to itself."),
            N_("Name two places."),
        ),
        AgainstRoutes.TOO_MANY: (
            N_("A campaign holds at most {n} routes."),
            N_("End one with `none` first."),
        ),
        AgainstRoutes.NO_ROUTE: (
            N_("There is no route between {text} and {other}."),
            N_("`route` alone lists them."),
        ),
        AgainstRoutes.NO_WAY: (
            N_("No way leads from {text} to {other}."),
            N_("Give one with `route`, its two places and its time. `place` puts them anywhere."),
        ),
        AgainstRoutes.NOWHERE: (
            N_("They are at no place, and on no route."),
            N_("Say where they are first: `place`, or Reach a place on the screen."),
        ),
        AgainstRoutes.ALREADY_THERE: (
            N_("They are already at {text}."),
            N_("`route` lists the ways."),
        ),
        AgainstRoutes.THROUGH_A_SECRET: (
            N_("That way passes {text}, which the players don't know."),
            N_("Name it after `via`."),
        ),
    }
)


def called(voice: Voice, place: Named) -> str:
    """Return the name that a place has now, which may not be the one that an event stored."""
    return voice.state.renamed.get(place.subject, place.name)


@revises(RouteSet)
def without_a_cut_route(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Leave out of a recap the removal of a route that was only cut in two. Its halves are told."""
    kept = []
    for fact in facts:
        route = fact.event if isinstance(fact, AsAnswered) else None
        if not (isinstance(route, RouteSet) and _where_it_is_cut(route, events)):
            kept.append(fact)
    return kept


def _where_it_is_cut(event: RouteSet, same_entry: Sequence[Event]) -> Named | None:
    """Return the new place on a route, if this event removes the route only to cut it in two.

    To cut Town–Oasis at Camp, one entry removes that route, then sets Town–Camp and Camp–Oasis. So
    the new place is the far end of the first half.
    """
    is_a_removal = event.minutes is None
    if not is_a_removal:
        return None
    for half in same_entry:
        if isinstance(half, RouteSet) and half.minutes is not None:
            return half.ends[1]
    return None


@answers
def route_set(voice: Voice, event: RouteSet) -> Iterator[Line]:
    one, other = (called(voice, end) for end in event.ends)
    if spot := _where_it_is_cut(event, voice.told.events if voice.told else ()):
        told = N_("The route between {one} and {other} now goes through {place}.")
        yield Line(_(told, one=one, other=other, place=called(voice, spot)))
        return
    if event.minutes is None:
        yield Line(_("No route is left between {one} and {other}.", one=one, other=other))
        return
    text = words.annotated(figures(voice, event.minutes, event.paces), event.text)
    yield Line(words.labelled(_("Route between {one} and {other}", one=one, other=other), text))
    for name in event.new:
        yield Line(words.labelled(_("New place"), name), QUIET)


@answers
def route_replaced(voice: Voice, event: RouteReplaced) -> Line:
    old = words.annotated(figures(voice, event.minutes, event.paces), event.text)
    return Line(_("It replaces: {line}", line=old), ALERT)


@answers
def route_told(voice: Voice, event: RouteTold) -> Line:
    one, other = (called(voice, end) for end in event.ends)
    told = N_("The players now know the route between {one} and {other}.")
    return Line(_(told, one=one, other=other), ALERT)


@answers
def way_chosen(voice: Voice, event: WayChosen) -> Line | None:
    """Say where a band was sent, to travel while the table follows another.

    The band followed needs no line here: it sets out at once, and its journey is told.
    """
    if not event.is_sent:
        return None
    way = " → ".join(called(voice, place) for place in event.way)
    told = N_("On their way to {way}, for {time}. They move whenever time passes.")
    return Line(_(told, way=way, time=words.duration(event.minutes)))


@answers
def journeyed(voice: Voice, event: Journeyed) -> Iterator[Line]:
    """Name each place that was reached, then the road that they are still on, if any."""
    for arrival in event.arrivals:
        told = _(
            "{place} reached on {when}",
            place=called(voice, arrival.place),
            when=words.when(arrival.at),
        )
        supplies = words.listing(map(voice.supply, arrival.filled))
        filled = _("they have their fill of {supplies}", supplies=supplies) if supplies else ""
        is_the_end = arrival is event.arrivals[-1] and not event.road
        line = Line(words.stop(words.annotated(told, filled)), HEADING if is_the_end else "")
        if is_the_end and arrival.at == voice.clock:  # the screen has that time beside the entry
            reached = _("They reach {place}", place=called(voice, arrival.place))
            line = line.for_taps(words.stop(words.annotated(reached, filled)))
        yield line
    if event.road:
        place = voice.state.renamed.get(event.road.to, event.toward)
        told = _(
            "on the road to {place}, {time} away", place=place, time=words.duration(event.road.left)
        )
        yield Line(words.stop(words.capital(told)))


def show_routes(campaign: Campaign) -> list[Line]:
    """Answer `route` alone, with a line for each route."""
    listed = [
        Line(words.labelled(item.label, item.text))
        for item in story_items(campaign.voice, "routes")
    ]
    none = Line(_("There is no route yet. `route Town to Oasis 2d` makes one."))
    return listed or [none.for_taps(_("There is no route yet."))]
