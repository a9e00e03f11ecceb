"""Starting a campaign: a new one, the demo, or one made from a backup."""

import os
import re
from contextlib import suppress
from pathlib import Path

from tracker import features, shelf
from tracker.engine.campaign import trail, upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import free_name
from tracker.engine.play import create
from tracker.games import DEFAULT_GAME, FOLDERS
from tracker.games.importing.sample_files import sample
from tracker.games.rulesets import beginning, blank_campaign
from tracker.i18n import _, language, speaking
from tracker.refusal import Refusal

DEMOS = Path(__file__).parent.with_name("demo")
DEMO_SEED = 33  # for the dice, so that the demo is always the same
# What follows the campaign's name in a backup's: `.bak`, `.db.bak` or `.db.3.bak`.
_BACKUP_ENDING = r"(\.db)?(\.[0-9]+)?\.bak$"


def latest_language() -> str:
    """Return the language of the latest campaign, or the present one if there is no campaign.

    The list of campaigns is shown in it, since the system's language may not be the GM's.
    """
    features.load()
    with suppress(Refusal), Campaign.open(shelf.latest(), "read_only") as campaign:
        return campaign.state.language
    return language()


def games() -> dict[str, str]:
    """Return the title of each game that a campaign can play, by the game's key."""
    return {game: blank_campaign(game).ruleset.title for game in FOLDERS}


def from_backup(backup: Path) -> Path:
    """Copy a backup as a new campaign, and return its path. No other file is changed.

    It goes beside the backup, or in the Veillée folder if nothing can be written there.
    """
    name = re.sub(_BACKUP_ENDING, "", backup.name)
    if os.access(backup.parent, os.W_OK):
        original = backup.with_name(name + shelf.ENDING)
    else:
        original = shelf.home_of(name)
    path = free_name(original, _("restored"))  # a name like the original's, which no file has
    with Campaign.open(backup, "read_only") as campaign:
        upkeep.copy(campaign, path)
    trail.forget(path)  # what was remembered of any earlier file at that path
    return path


def create_demo(path: Path, tongue: str) -> None:
    """Create the demo campaign at that path, by playing its script in the language `tongue`.

    It starts with the sample tables, which a script could only name by their path.
    """
    from tracker.door.door import Door, tool_dice
    from tracker.door.script import read_script, run_script
    from tracker.language.drafts.draft import Draft
    from tracker.language.drafts.writing import write

    create(path, beginning(DEFAULT_GAME, tongue))
    trail.forget(path)  # what was remembered of any earlier demo at that path
    with Campaign.open(path) as campaign:
        door = Door(campaign, tool_dice(DEMO_SEED))
        with speaking(tongue):
            tables = Draft.of("import", file=str(sample("tables", tongue)))
            importing = write(campaign.voice, tables)
        script = read_script(DEMOS / f"{tongue}.txt")
        run_script(door, f"{importing}\n{script}", screen=None)
