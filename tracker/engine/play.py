"""Creating a campaign, and playing one line in it: decide, append to the log, fold.

A line comes as a request, which is the line once understood. To decide is to run the rules on it,
which gives events. To fold those is to bring the state up to date with them. In the log the line
becomes a numbered entry, with a link that places it in the story, and an operation that records
that it was typed. The tip is the story's last link.
"""

from pathlib import Path

import attrs
from attrs import frozen

from events.base import EVENTS, Event
from events.frame import CampaignStarted
from events.ids import NO_ENTRY, CharacterId
from replay.state import State
from store import opening
from store.append import Append
from store.file import File
from store.log import Log
from store.rows import BEFORE_ANYTHING
from tracker.engine.campaign.campaign import Campaign, add_entry, real_time
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.story import Entry
from tracker.engine.decide import decide, is_allowed
from tracker.engine.objections import refusing
from tracker.engine.outcome import AgainstAnyLine, Dice, Impossible
from tracker.engine.registry import recalled
from tracker.engine.request import REQUESTS, Request, stored_request


@stored_request("start_campaign", version=2)
@frozen
class StartCampaign(Request):
    """The request of entry 0, which creates the campaign."""

    game: str
    lang: str


Beginning = tuple[CampaignStarted, *tuple[Event, ...]]  # the events of entry 0


def create(path: Path, beginning: Beginning) -> None:
    """Make a new campaign file at `path`."""
    with explained(path), opening.created(path) as file:
        begin(file, beginning)


def begin(file: File, beginning: Beginning) -> None:
    """Write entry 0 into an empty campaign file."""
    started = beginning[0]
    request = StartCampaign(game=started.ruleset.base, lang=str(started.ruleset.settings["lang"]))
    rows = Append(Log(file), previous=BEFORE_ANYTHING)
    link = rows.add(
        parent=None,
        entry=NO_ENTRY,
        text="",
        request=REQUESTS.encode(request),
        events=[EVENTS.encode(event) for event in beginning],
        clock=started.clock,
    )
    rows.close("create", line="", at=real_time(), tip=link, entry=NO_ENTRY)


def play(
    campaign: Campaign,
    text: str,
    request: Request,
    dice: Dice,
    author: CharacterId | None = None,
    attributes: str | None = None,
    state: State | None = None,
) -> Entry:
    """Play one line, and return its entry. Call it inside `campaign.writing()`.

    `text` is the line as typed, and `request` as understood. `author` is the character whose player
    does it, or None for the GM. `attributes` is JSON to store with the operation. `state` is the
    state against which the line was understood, if that is not the campaign's present one.
    """
    if author is not None and not is_allowed(campaign.state, request, author):
        with refusing(campaign.state):
            raise Impossible(AgainstAnyLine.NOT_THEIRS())
    request = attrs.evolve(request, entry=campaign.next_entry)
    # A few lines need something from earlier entries, as `back` needs a dismissed sheet.
    request = recalled(campaign.story, campaign.state, request)
    request, events = decide(state or campaign.state, request, dice)
    return append(campaign, text, request, events, campaign.append(author, attributes))


def append(
    campaign: Campaign, text: str, request: Request, events: list[Event], rows: Append | None = None
) -> Entry:
    """Store an entry that is already decided at the end of the story, then fold its events.

    `rows` is what writes it to the log, if the caller has given that an author or attributes.
    """
    cursor = campaign.cursor  # the story's last link, and the state there
    rows = rows or campaign.append()
    link = add_entry(rows, cursor.link, text, request, events)
    operation = rows.close("play", line=text, at=campaign.now(), tip=link, entry=request.entry)
    campaign.moved(operation, cursor)  # this is now the campaign's last operation
    cursor.step(link, events, in_play=True)  # `in_play` has snapshots of the state taken more often
    return Entry(text, request, events, link.clock)
