"""Two things that searches need from the log: when the party was at a place, and earlier names.

An *entry* is a line of play. A *link* is an entry's place in the story, and its *depth* counts from
the story's start. A party may split into *bands*, of which the story follows one at a time.

`queries.holding(*kinds)` asks the search index for the entries that have an event of those kinds,
and `queries.befalling(id, *kinds)` for those where it is about that subject. A `Walk` replays the
story, to give the state before or after an entry.
"""

from collections.abc import Collection, Iterator

from events.bands import BandFollowed, BandsJoined, BandSplit
from events.cast import Renamed
from events.ids import Id
from events.routes import Journeyed
from events.world import PlaceNamed, TopicRenamed
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.story import Link, Story
from tracker.engine.campaign.walk import Walk

# The events that can change where the band followed is.
_ARRIVING = (PlaceNamed, Journeyed)
_REGROUPING = (BandFollowed, BandSplit, BandsJoined)
AT_ONCE = 32  # how many entries are read at a time
MOST_NAMED = 100  # places in one query; for more, every arrival is looked at


def stays(
    campaign: Campaign, journal: Journal, places: Collection[Id], newest_first: bool
) -> Iterator[tuple[Id, Link]]:
    """Yield each entry after which the band followed is at one of those places, with that place."""
    story = campaign.story
    walk = Walk(story)
    any_move = queries.holding(*_ARRIVING, *_REGROUPING)

    def place_after(link: Link) -> Id | None:
        return walk.after(link, story.entry(link).events).state.band.place

    def last_depth_at(place: Id, arrival: Link) -> int:
        """Return the depth of the last entry of the stay that began with that arrival."""
        for move in journal.links(any_move, since=arrival.entry):
            if move.depth > arrival.depth and place_after(move) != place:
                return move.depth - 1
        return story.length

    may_arrive = any_move
    if len(places) <= MOST_NAMED:
        arrivals = [queries.befalling(place, *_ARRIVING) for place in places]
        may_arrive = queries.any_of(queries.holding(*_REGROUPING), *arrivals)
    for arrival in journal.links(may_arrive, newest_first):
        place_before = walk.before(arrival).state.band.place
        place = place_after(arrival)
        if place is None or place not in places or place == place_before:
            continue
        last = last_depth_at(place, arrival)
        for link in _links_between(story, arrival.depth, last, newest_first):
            yield place, link


def _links_between(story: Story, first: int, last: int, newest_first: bool) -> Iterator[Link]:
    """Yield the links from one depth to another, both included, reading only a few at a time."""
    batch_starts = list(range(first, last + 1, AT_ONCE))
    if newest_first:
        batch_starts.reverse()
    for start in batch_starts:
        batch = list(story.links(start, min(last, start + AT_ONCE - 1)))
        if newest_first:
            batch.reverse()
        yield from batch


def former_names(campaign: Campaign, journal: Journal, id: Id) -> Iterator[str]:
    """Yield each name that this character, place or topic had before it was renamed."""
    for link in journal.links(queries.befalling(id, Renamed, TopicRenamed)):
        for event in campaign.story.entry(link).events:
            if isinstance(event, (Renamed, TopicRenamed)):
                renamed = event.who if isinstance(event, Renamed) else event.subject
                if renamed == id:
                    yield event.before
