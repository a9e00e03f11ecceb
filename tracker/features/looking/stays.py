"""What the log holds of a place or a name, beyond the entries that are about it."""

from collections.abc import Collection, Iterator

from events.bands import BandFollowed, BandsJoined, BandSplit
from events.cast import Renamed
from events.ids import Id
from events.routes import Journeyed
from events.world import PlaceNamed, TopicRenamed
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.story import Link
from tracker.engine.campaign.walk import Walk

_ARRIVING, _REGROUPING = (PlaceNamed, Journeyed), (BandFollowed, BandSplit, BandsJoined)
AT_ONCE = 32  # entries
MOST_NAMED = 100  # places in one query; for more, every arrival is looked at


def stays(
    campaign: Campaign, journal: Journal, places: Collection[Id], newest_first: bool
) -> Iterator[tuple[Id, Link]]:
    """Each entry after which the band followed is at one of those places, with that place."""
    story, walk, step = campaign.story, Walk(campaign.story), -1 if newest_first else 1

    def place_after(link: Link) -> Id | None:
        return walk.after(link, story.entry(link).events).state.band.place

    moves = queries.holding(*_ARRIVING, *_REGROUPING)
    starts = queries.any_of(
        queries.holding(*_REGROUPING), *(queries.befalling(id, *_ARRIVING) for id in places)
    )
    for start in journal.links(starts if len(places) <= MOST_NAMED else moves, newest_first):
        before = walk.before(start).state.band.place
        if (place := place_after(start)) is None or place not in places or place == before:
            continue
        later = (
            link for link in journal.links(moves, since=start.entry) if link.depth > start.depth
        )
        end = next((link.depth - 1 for link in later if place_after(link) != place), story.length)
        for first in range(start.depth, end + 1, AT_ONCE)[::step]:
            links = list(story.links(first, min(end, first + AT_ONCE - 1)))
            yield from ((place, link) for link in links[::step])


def former_names(campaign: Campaign, journal: Journal, id: Id) -> Iterator[str]:
    for link in journal.links(queries.befalling(id, Renamed, TopicRenamed)):
        for event in campaign.story.entry(link).events:
            if isinstance(event, (Renamed, TopicRenamed)):
                own = event.who if isinstance(event, Renamed) else event.subject
                yield from [event.before] * (own == id)
