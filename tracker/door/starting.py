"""Starting a campaign or the demo, and a glance at one that is not open."""

import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker import features, shelf
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.games import DEFAULT_GAME, FOLDERS
from tracker.games.rulesets import beginning, blank_campaign
from tracker.i18n import _, language
from tracker.refusal import Refusal
from tracker.views import cards

DEMOS = Path(__file__).parent.with_name("demo")
DEMO_SEED = 33


class Glance(NamedTuple):
    game: str
    session: str  # the latest
    played: str  # a real date


def glance(shelved: shelf.Shelved) -> Glance:
    """Nothing is written, and a damaged one is still listed."""
    features.load()
    at = shelved.played_at
    played = time.strftime("%Y-%m-%d", time.localtime(at)) if at else ""
    with suppress(Refusal), Campaign.open(shelved.path, "read_only") as campaign:
        known = campaign.known
        session = cards.session_title(known) if known.session.rank else ""
        return Glance(known.ruleset.title, session, played)
    return Glance(_("can't be read"), "", played)


def latest_language() -> str:
    """A list of campaigns is in the language of the latest, which the system's may not be."""
    features.load()
    with suppress(Refusal), Campaign.open(shelf.latest(), "read_only") as campaign:
        return campaign.state.language
    return language()


def games() -> dict[str, str]:
    """Each one's title, by its key."""
    return {game: blank_campaign(game).ruleset.title for game in FOLDERS}


def create_demo(path: Path, tongue: str) -> None:
    from tracker.door.door import Door, tool_dice
    from tracker.door.script import read_script, run_script

    create(path, beginning(DEFAULT_GAME, tongue))
    with Campaign.open(path) as campaign:
        run_script(Door(campaign, tool_dice(DEMO_SEED)), read_script(DEMOS / f"{tongue}.txt"), None)
