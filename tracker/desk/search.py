"""Finding entries, so that the GM can get the number to fix."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from events import harm, rolls
from events.base import Event
from tracker.campaign.campaign import Campaign
from tracker.campaign.journal import journal
from tracker.campaign.story import Entry
from tracker.commands.parse import command_of
from tracker.commands.registry import COMMANDS
from tracker.views.journal import matches, search_terms

# A wound is found by `wound` even when it was a Dilemme's price, and so on.
_ALSO_A: dict[type[Event], str] = {
    harm.ImpactTaken: "hit",
    harm.Wounded: "wound",
    rolls.Rolled: "roll",
}


def entries(
    campaign: Campaign, words: str, newest_first: bool = False, start: int = 1
) -> Iterator[tuple[Entry, str]]:
    """Punctuation is ignored, unless there is nothing else to look for."""
    terms, name_of = search_terms(words), cache(campaign.name_of)
    for entry, status in journal(campaign, newest_first, start):
        if matches(terms, entry, status, _kinds(entry), name_of) if terms else words in entry.text:
            yield entry, status


def latest(campaign: Campaign, words: str, count: int) -> list[tuple[Entry, str]]:
    """That many of them, newest first, reading no more of a long story than it takes."""
    for start in campaign.story.looking_back(8 * count):
        found = list(islice(entries(campaign, words, newest_first=True, start=start), count))
        if len(found) == count:
            break
    return found


def _kinds(entry: Entry) -> list[str]:
    commands = [
        command_of(entry.text),
        *(COMMANDS[_ALSO_A[type(e)]] for e in entry.events if type(e) in _ALSO_A),
    ]
    return [name for command in commands if command for name in (command.name, command.french)]
