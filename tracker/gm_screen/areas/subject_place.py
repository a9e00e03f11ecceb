"""What the GM's screen shows of one place: its routes, its sources and its cache, with buttons.

A source is a supply that is free there, as water is at a well. A cache is what the party has left
there. A `Draft` is the command that a button plays, with some of its fields filled in.
"""

from attrs import evolve, frozen

from events.ids import Id
from replay.routes import Route
from tracker import words
from tracker.features.depots.panels import source_acts
from tracker.features.gear.panels import lot_text
from tracker.features.routes.panels import figures
from tracker.gm_screen.board import Board, BoardItem
from tracker.gm_screen.buttons import Button
from tracker.i18n import _
from tracker.language.drafts.draft import Draft


@frozen
class RouteFromHere:
    to: Id
    name: str  # of that place
    text: str
    is_secret: bool
    change: list[Button]


@frozen
class PlaceOnACard:
    routes: list[RouteFromHere]
    add_a_route: list[Button]
    sources: list[BoardItem]
    mark_a_source: list[Button]
    cache: list[str]
    use_the_cache: list[Button]


def surroundings_of(board: Board, id: Id) -> PlaceOnACard:
    """Gather the routes, sources and cache of the place with that id.

    If the players don't know the place, its buttons play secret lines, so as not to reveal it.
    """
    state = board.state
    buttons = board.buttons
    place = state.topics[id]
    routes = [_route_row(board, id, route) for route in state.routes.values() if id in route.ends]
    new_route = evolve(Draft.of("route", origin=place.name), secret=place.secret)
    # The first action adds a source. Each of the others removes one, in the sources' order.
    addition, *removals = source_acts(board.voice, id)
    sources = []
    for supply, removal in zip(place.sources, removals, strict=True):
        removing = [
            evolve(each, icon="x") for each in buttons.for_draft(removal.draft, removal.label)
        ]
        sources.append(BoardItem(board.voice.supply(supply), removing, removal.draft.secret))
    use_the_cache = []
    if state.band.is_at == id:  # the party is there now
        use_the_cache = buttons.card_of("leave")
        if place.cache:
            use_the_cache += buttons.card_of("take")
    return PlaceOnACard(
        routes=routes,
        add_a_route=buttons.for_draft(new_route, _("Add a route")),
        sources=sources,
        mark_a_source=buttons.for_draft(addition.draft),
        cache=[lot_text(board.voice, thing, count) for thing, count in place.cache.items()],
        use_the_cache=use_the_cache,
    )


def _route_row(board: Board, origin: Id, route: Route) -> RouteFromHere:
    """Describe a route as seen from `origin`, with a button that opens its filled-in form."""
    topics = board.state.topics
    one, other = route.ends
    to = other if one == origin else one
    # A pace is how often a gauge, such as fatigue, falls on this route. Each has its own field.
    paces = {f"pace-{gauge}": words.duration(every) for gauge, every in route.paces.items()}
    draft = Draft.of(
        "route",
        origin=topics[one].name,
        to=topics[other].name,
        time=words.duration(route.minutes),
        text=route.text,
        **paces,
    )
    change = board.buttons.for_draft(evolve(draft, secret=route.secret), _("Change"))
    return RouteFromHere(
        to=to,
        name=topics[to].name,
        text=words.annotated(figures(board.voice, route.minutes, route.paces), route.text),
        is_secret=route.secret,
        change=[evolve(button, opens_its_card=True, icon="pencil") for button in change],
    )
