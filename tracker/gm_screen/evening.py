"""The log, a screenful at a time."""

from itertools import islice

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import LogLine
from tracker.features.looking import search
from tracker.gm_screen.entry_cards import EntryCard as EntryCard
from tracker.gm_screen.entry_cards import EntryWriter
from tracker.views.surroundings import Walks

AT_ONCE = 30  # entries


def latest(campaign: Campaign, before: int | None = None, after: int = 0) -> list[EntryCard]:
    """Those between two depths, but no more than a screenful. Each shows the time if it is new."""
    story = campaign.story
    last = story.length if before is None else max(0, min(before - 1, story.length))
    first = max(after, last - AT_ONCE) + 1
    if first > last:
        return []
    links = list(story.links(max(1, first - 1), last))
    clock = links.pop(0).clock if first > 1 else None
    writer = EntryWriter(campaign, Walks(campaign))
    cards = []
    for entry, link in zip(story.entries_of(links), links, strict=True):
        cards.append(
            writer.card(LogLine(entry, "active", link), shows_the_time=link.clock != clock)
        )
        clock = link.clock
    return cards


def found(campaign: Campaign, wanted: str, skipping: int) -> list[EntryCard]:
    """Those that a search finds. They may be far apart, so each shows its time."""
    lines = islice(
        search.entries(campaign, wanted, newest_first=True), skipping, skipping + AT_ONCE
    )
    writer = EntryWriter(campaign)
    return [writer.card(line, shows_the_time=True) for line in lines][::-1]


def added_since(campaign: Campaign, seen: int) -> list[EntryCard] | None:
    """None if the story has done more than grow a little, so that the log must be drawn anew."""
    if not 0 <= campaign.last.id - seen <= AT_ONCE:
        return None
    since = campaign.lines_after(seen)
    if any(operation.kind != "play" for operation in since):
        return None
    return latest(campaign, after=campaign.story.length - len(since))
