"""Starting a campaign, and playing one line."""

from pathlib import Path

from events.base import EVENTS
from store import file as files
from store.append import Append
from store.log import Log
from store.rows import BEFORE_ANYTHING
from tracker.campaign.campaign import Campaign, add_entry, real_time
from tracker.campaign.faults import explained
from tracker.campaign.story import Entry
from tracker.rules.decide import decide
from tracker.rules.frame import start_campaign
from tracker.rules.game import Dice
from tracker.rules.requests import REQUESTS, Request, StartCampaign


def create(path: Path, game: str, language: str) -> None:
    """A new file, whose entry 0 says which game it is."""
    request = StartCampaign(game, language)
    started = start_campaign(request)
    with explained(path), files.created(path) as file:
        append = Append(Log(file), BEFORE_ANYTHING)
        rows = [EVENTS.encode(started)]
        link = append.add(None, 0, "", REQUESTS.encode(request), rows, started.clock)
        append.close("create", "", real_time(), link, 0)


def play(campaign: Campaign, text: str, request: Request, dice: Dice) -> Entry:
    """Decide, append, fold. Call it inside `campaign.writing()`."""
    cursor, append = campaign.cursor, campaign.append()
    number = campaign.last.last_entry + 1
    events = decide(campaign.state, request, number, dice)
    link = add_entry(append, cursor.link, number, text, REQUESTS.encode(request), events)
    campaign.moved(append.close("play", text, campaign.now(), link, number), cursor)
    cursor.step(link, events)
    return Entry(number, text, request, events, link.clock)
