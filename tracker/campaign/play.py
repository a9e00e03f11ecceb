"""Starting a campaign, and playing one line."""

from pathlib import Path

from events.base import EVENTS, Event
from store import opening
from store.append import Append
from store.file import File
from store.log import Log
from store.rows import BEFORE_ANYTHING
from tracker.campaign.campaign import Campaign, add_entry, real_time
from tracker.campaign.faults import explained
from tracker.campaign.story import Entry
from tracker.rules.decide import decide
from tracker.rules.frame import FIRST_MORNING, start_campaign
from tracker.rules.game import Dice
from tracker.rules.requests import REQUESTS, Request, StartCampaign


def create(path: Path, game: str, language: str) -> None:
    with explained(path), opening.created(path) as file:
        begin(file, StartCampaign(game, language, with_routine=True))


def begin(file: File, request: StartCampaign) -> None:
    """Entry 0 says which game it is."""
    events, append = start_campaign(request), Append(Log(file), BEFORE_ANYTHING)
    rows = [EVENTS.encode(event) for event in events]
    link = append.add(None, 0, "", REQUESTS.encode(request), rows, FIRST_MORNING)
    append.close("create", "", real_time(), link, 0)


def play(campaign: Campaign, text: str, request: Request, dice: Dice) -> Entry:
    """Decide, append, fold. Call it inside `campaign.writing()`."""
    number = campaign.last.last_entry + 1
    return append(campaign, number, text, request, decide(campaign.state, request, number, dice))


def append(
    campaign: Campaign, number: int, text: str, request: Request, events: list[Event]
) -> Entry:
    cursor, rows = campaign.cursor, campaign.append()
    link = add_entry(rows, cursor.link, number, text, REQUESTS.encode(request), events)
    campaign.moved(rows.close("play", text, campaign.now(), link, number), cursor)
    cursor.step(link, events)
    return Entry(number, text, request, events, link.clock)
