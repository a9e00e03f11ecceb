"""The description of every person, place, topic and quest: the first words that describe it.

They are in the log, and not in the state. A list of hundreds can't read the log for each, so they
are read once for an open campaign, and then kept up to date.

The story is the entries (lines of play) that now count. A link is one entry's place in it, its
depth is its position, and the tip is the last link.

`bare` drops case and accents.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple
from weakref import WeakKeyDictionary

from events.ids import Id
from events.world import WorldEvent
from replay.spelling import bare
from tracker.engine.campaign import queries
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Journal
from tracker.engine.campaign.story import Entry, Link, Story
from tracker.features.looking.recall import GIVING_FACTS, Given, description_in

MOST_READ_IN_TURN = 200  # new entries. For more, it is quicker to ask the search index


class Description(NamedTuple):
    fact: Given
    plain: str  # its text with no case or accents, for a filter
    depth: int  # the position of its entry in the story


class _DescriptionsRead(NamedTuple):
    """The descriptions in the story that ends at `tip`."""

    tip: Link
    found: dict[Id, Description]


_READ = WeakKeyDictionary[Campaign, _DescriptionsRead]()


def descriptions(campaign: Campaign) -> Mapping[Id, Description]:
    """Return the description of each subject that has one."""
    story = campaign.story
    earlier = _READ.get(campaign)
    if earlier and _goes_on_from(story, earlier.tip):
        # Play has gone on since the last reading, so only the new entries are read.
        found = earlier.found
        _note_first_descriptions(found, story, list(story.links(earlier.tip.depth + 1)))
    elif earlier and _goes_on_from(story.up_to(earlier.tip), story.tip):  # after an undo
        found = {id: each for id, each in earlier.found.items() if each.depth <= story.length}
    else:
        # Read everything: the search index lists the entries that give a fact.
        found = {}
        _note_first_descriptions(
            found, story, list(Journal(campaign).links(queries.holding(*GIVING_FACTS)))
        )
    _READ[campaign] = _DescriptionsRead(story.tip, found)
    return found


def _goes_on_from(story: Story, link: Link) -> bool:
    """Does the story pass through that link, and end no more than a few entries after it?"""
    if not 0 <= story.length - link.depth <= MOST_READ_IN_TURN:
        return False
    return story.log.ancestor(story.tip, link.depth) == link


def _note_first_descriptions(found: dict[Id, Description], story: Story, links: list[Link]) -> None:
    """Note the first description that those entries give of any subject that has none."""
    for link, entry in zip(links, story.entries_of(links), strict=True):
        for subject in set(_subjects_in(entry)) - found.keys():
            if fact := description_in(entry, subject):
                found[subject] = Description(fact, bare(fact.text), link.depth)


def _subjects_in(entry: Entry) -> Iterator[Id]:
    for event in entry.events:
        if isinstance(event, WorldEvent):
            yield event.subject
        elif isinstance(event, GIVING_FACTS):
            yield from event.about
