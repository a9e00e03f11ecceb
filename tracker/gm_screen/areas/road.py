"""The Road tab: where they are, where they can go and by which ways, the map, and the charts.

The tab's view says what the GM has chosen: `to=` a place's id, and `way=` one of the ways there.
Choosing only looks. Nothing moves until Set out is tapped.
"""

from collections.abc import Iterator
from typing import NamedTuple

from attrs import evolve, frozen

from events.base import DAY
from events.ids import Id
from replay.bands import Band
from replay.routes import Route
from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.engine.objections import refusing
from tracker.features.apart import members_now
from tracker.features.bands.panels import called
from tracker.features.depots.panels import source_acts
from tracker.features.gear.panels import lot_text
from tracker.features.routes.atlas import atlas
from tracker.features.routes.panels import figures
from tracker.features.routes.rules import named
from tracker.features.routes.timetable import time_on_the_road
from tracker.features.routes.ways import Aim, Reachable, stages_of, within_reach
from tracker.features.travel.forecast import forecast
from tracker.features.travel.outlook import WayOnOffer, choices, forecast_lines
from tracker.gm_screen.areas.outlook import WayRemark, charts_of, remarks
from tracker.gm_screen.board import AT_FIRST, Board, Heading, shortened
from tracker.gm_screen.buttons import Button, with_icon, with_their_cards
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.refusal import Refusal
from tracker.views import cards
from tracker.views.crowds import by_name
from tracker.views.lines import QUIET
from tracker.views.panels import STORY_PANELS, story_items

NEAREST = 4  # destinations in the tab
LISTED = 60  # places in their pane. The filter finds any other
ON_THE_SMALL_MAP = 24  # places
ROUTES_IN_A_MENU = 6
HORIZONS = (3, 7, 14, 30)  # days that a chart may cover
USUAL_HORIZON = 7
DRAWN_WITH_THE_PLACES = ("sources",)  # panels that the tab does not list again


@frozen
class PlaceRow:
    """A place, as the tab lists it."""

    id: Id
    name: str
    is_secret: bool
    sources: list[str]  # the supplies that are free there, as water is at a well
    cache: str  # the things that the party has left there
    time: str = ""  # to get there, if a route leads there
    via: str = ""


@frozen
class BandRow:
    """One part of a party that has split, other than the part that is being played."""

    name: str
    members: str
    whereabouts: str
    buttons: list[Button]


@frozen
class WayCard:
    title: str
    time: str
    arrival: str
    remarks: list[WayRemark]


class Journey(NamedTuple):
    """The place that the GM has chosen, with the ways there; or else why there is none."""

    to: Id
    ways: list[WayOnOffer]
    chosen: int  # which of the ways, from 0
    trouble: str = ""

    @property
    def way(self) -> list[Id]:
        return self.ways[self.chosen].way if self.ways else []


@pane
def road(board: Board, asked: Query) -> str:
    state = board.state
    here = state.band.is_at
    return board.draw(
        "road",
        title=words.capital(cards.place_title(state)),
        here=_place_row(board, here) if here else None,
        bands=_other_bands(board),
        for_the_place=list(_for_a_place(board, here)) if here else [],
        expedition=_expedition(board),
        lists=[*board.rows("threats"), *_lists(board)],
    )


@pane
def ahead(board: Board, asked: Query) -> str:
    """The destinations or the ways, and the map.

    The page fetches this apart from the rest of the tab, so that no tap has to wait for it.
    """
    journey = _journey(board, asked)
    drawn = atlas(board.voice, journey.way if journey else (), most=ON_THE_SMALL_MAP)
    if journey is None:
        nearest = shortened(within_reach(board.state), NEAREST)
        rows = [_reached_row(board, reach) for reach in nearest.shown]
        return board.draw("ahead", atlas=drawn, journey=None, nearest=rows, more=nearest.more)
    setting_out = []
    if journey.ways:
        setting_out = board.buttons.for_draft(journey.ways[journey.chosen].draft, _("Set out"))
    return board.draw(
        "ahead",
        atlas=drawn,
        journey=journey,
        place=_place_row(board, journey.to),
        ways=[_way_card(board, offer) for offer in journey.ways],
        setting_out=setting_out,
        sending=list(_send_buttons(board, journey.to)),
        for_the_place=list(_for_a_place(board, journey.to)),
    )


@pane
def large_map(board: Board, asked: Query) -> str:
    journey = _journey(board, asked)
    drawn = atlas(board.voice, journey.way if journey else ())
    return board.draw("large_map", atlas=drawn, journey=journey)


@pane
def destinations(board: Board, asked: Query) -> str:
    """Every place: those that routes lead to, nearest first, and then the others."""
    state = board.state
    wanted = asked.text("called")
    reaches = {reach.place: reach for reach in within_reach(state)}
    others = [each for each, topic in state.topics.items() if topic.is_place]
    places = [
        place
        for place in dict.fromkeys([*reaches, *others])
        if place != state.band.is_at and bare(wanted) in bare(state.topics[place].name)
    ]
    listed = shortened(places, LISTED)
    rows = [
        _reached_row(board, reaches[place]) if place in reaches else _place_row(board, place)
        for place in listed.shown
    ]
    return board.draw("road_places", places=rows, more=listed.more, wanted=wanted)


@pane
def charts(board: Board, asked: Query) -> str:
    """Each supply and gauge: along the ways to the chosen place, or else over the days to come."""
    voice = board.voice
    journey = _journey(board, asked)
    ways = journey.ways if journey else []
    days = min(max(1, asked.number("days", USUAL_HORIZON)), HORIZONS[-1])
    forecasts = [offer.ahead for offer in ways]
    said = []
    trouble = ""
    if board.state.fed and not ways:  # there is a party, but no way is being looked at
        try:
            with refusing(board.state):
                forecasts = [forecast(board.state, days * DAY)]
            said = [line for line in forecast_lines(voice, days * DAY) if line.tone != QUIET]
        except Refusal as refusal:
            trouble = refusal.message
    return board.draw(
        "road_charts",
        journey=journey,
        ways=ways,
        days=days,
        horizons=HORIZONS,
        charts=charts_of(voice, forecasts) if forecasts else [],
        minutes=max((each.end - voice.clock for each in forecasts), default=0),
        said=said,
        trouble=trouble,
    )


def _journey(board: Board, asked: Query) -> Journey | None:
    """Return the ways to the place that is chosen, if one is, and they are not there already."""
    state = board.state
    to = Id(asked.number("to"))
    if to not in state.topics or to == state.band.is_at:
        return None
    try:
        ways = choices(board.voice, Aim((named(state, to),)))
    except Refusal as refusal:
        return Journey(to, ways=[], chosen=0, trouble=refusal.message)
    chosen = asked.number("way")
    return Journey(to, ways, chosen if chosen < len(ways) else 0)


def _way_card(board: Board, offer: WayOnOffer) -> WayCard:
    return WayCard(
        title=offer.title,
        time=words.duration(offer.ahead.end - board.state.clock),
        arrival=words.when(offer.ahead.end),
        remarks=[
            *_night_halts(board.state, offer),
            *remarks(board.voice, offer.ahead),
            *_useful_places_on(board, offer.way),
        ],
    )


def _night_halts(state: State, offer: WayOnOffer) -> Iterator[WayRemark]:
    """Yield why a way takes longer than its routes add up to, if it does."""
    on_the_road = time_on_the_road(stages_of(state, offer.way))
    halted = offer.ahead.end - state.clock - on_the_road
    if halted > 0:
        told = N_("{road} on the road, and {halt} halted for the night")
        text = _(told, road=words.duration(on_the_road), halt=words.duration(halted))
        yield WayRemark("moon", "quiet", text)


def _useful_places_on(board: Board, way: list[Id]) -> Iterator[WayRemark]:
    """Yield the sources and the caches that a way passes, if it passes any."""
    useful = []
    for place in way[:-1]:
        row = _place_row(board, place)
        holds = [*row.sources, _("cache")] if row.cache else row.sources
        if holds:
            useful.append(words.annotated(row.name, *holds))
    if useful:
        yield WayRemark("map-pin", "quiet", words.labelled(_("On the way"), words.listing(useful)))


def _place_row(board: Board, place_id: Id) -> PlaceRow:
    voice = board.voice
    place = board.state.topics[place_id]
    return PlaceRow(
        id=place_id,
        name=place.name,
        is_secret=place.secret,
        sources=[words.marked(voice.supply(key), secret) for key, secret in place.sources.items()],
        cache=words.listing(lot_text(voice, thing, n) for thing, n in place.cache.items()),
    )


def _reached_row(board: Board, reach: Reachable) -> PlaceRow:
    row = _place_row(board, reach.place)
    via = _("via {place}", place=board.state.topics[reach.before].name) if reach.before else ""
    is_secret = row.is_secret or reach.is_secret
    return evolve(row, time=words.duration(reach.minutes), via=via, is_secret=is_secret)


def _expedition(board: Board) -> dict[str, list[Button]]:
    """Return the buttons of the Expedition menu, by their captions."""
    buttons = board.buttons
    # Between two places, a cache's card asks at once for the spot's name.
    leave = buttons.of("leave") if board.state.band.is_at else buttons.asking_for("leave", "place")
    return {
        _("Supplies"): [
            *buttons.of("buy", _("Buy")),
            *buttons.of("sell", _("Sell")),
            *buttons.card_of("fill"),
            *leave,
            *buttons.card_of("source"),
            *with_icon(buttons.of("item", _("Describe a thing")), "tag"),
        ],
        _("Party"): [
            *buttons.of("follower", _("Add a follower")),
            *_split_button(board),
            *buttons.of("place", _("They reach a place")),
        ],
        _("Time"): [
            *buttons.of("remind", _("Reminder")),
            *with_icon(buttons.of("downtime"), "calendar"),
        ],
    }


def _for_a_place(board: Board, place_id: Id) -> Iterator[Button]:
    """Yield the buttons of a place's menu: for its sources, and for the routes that leave it."""
    buttons = board.buttons
    state = board.state
    place = state.topics[place_id]
    for act in source_acts(board.voice, place_id):
        yield from buttons.for_draft(act.draft, act.label)
    adding = evolve(Draft.of("route", origin=place.name), secret=place.secret)
    yield from buttons.for_draft(adding, _("Add a route from here"))
    routes = [route for route in state.routes.values() if place_id in route.ends]
    for route in routes[:ROUTES_IN_A_MENU]:
        [other] = (state.topics[end].name for end in route.ends if end != place_id)
        label = _("Change the route to {place}", place=other)
        label = words.annotated(label, figures(board.voice, route.minutes, route.paces))
        changing = buttons.for_draft(_draft_of_route(route, place.name, other), label)
        yield from with_their_cards(changing)  # the form opens, though every field is filled


def _draft_of_route(route: Route, origin: str, to: str) -> Draft:
    """Return the draft that would give that route again, with all that it now has."""
    paces = {f"pace-{gauge}": words.duration(every) for gauge, every in route.paces.items()}
    time = words.duration(route.minutes)
    draft = Draft.of("route", origin=origin, to=to, time=time, text=route.text, **paces)
    return evolve(draft, secret=route.secret)


def _split_button(board: Board) -> list[Button]:
    """The button that splits the party. It fills in "Scouts" as the name, unless that is taken."""
    state = board.state
    name = _("Scouts")
    if len(state.fed) < 2:  # `fed` is the player characters and their followers
        return []
    if state.members_of(name) or any(band.name == name for band in state.bands):
        return board.buttons.of("split")
    return board.buttons.of("split", name=name)


def _other_bands(board: Board) -> list[BandRow]:
    state = board.state
    if len(state.bands) == 1:
        return []
    rows = []
    for band, item in zip(state.bands, story_items(board.voice, "bands"), strict=True):
        if band is not state.band:
            members = by_name(board.voice, members_now(state, band))
            row = BandRow(_name_of(band), members, _where(state, band), board.buttons.acts(item))
            rows.append(row)
    return rows


def _name_of(band: Band) -> str:
    return band.name or _("Main band")


def _where(state: State, band: Band) -> str:
    if band.spot == state.band.spot:
        return _("here too")
    place = cards.place_title(state.seen_from(band.id))
    is_halted = bool(band.way) and not band.is_sent
    return words.annotated(place, _("halted") if is_halted else "")


def _send_buttons(board: Board, to: Id) -> Iterator[Button]:
    """Yield a button for each other band that a route could take there."""
    state = board.state
    for band in state.bands:
        if band is state.band:
            continue
        for reach in within_reach(state.seen_from(band.id)):
            if reach.place == to:
                label = _("Send {band} there", band=_name_of(band))
                label = words.annotated(label, words.duration(reach.minutes))
                name = state.topics[to].name
                yield from board.buttons.of("send", label, band=called(state, band), to=name)


def _lists(board: Board) -> Iterator[Heading]:
    """Yield the panels that features want in this tab, less what it has shown already."""
    for panel in STORY_PANELS:
        if panel.on_screen != "road" or panel.name in DRAWN_WITH_THE_PLACES:
            continue
        heading = board.heading(panel.name, AT_FIRST)
        # Leave out the cache where the party is, which is shown above. Only that one has a button.
        if panel.name == "caches":
            heading = evolve(heading, items=[item for item in heading.items if not item.buttons])
        if heading.items:
            yield heading
