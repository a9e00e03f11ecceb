"""`veillee status`: the party and the scene."""

from pathlib import Path

import click
import orjson

from tracker import features
from tracker.cli.arguments import at_option, json_option, latest_argument
from tracker.cli.opening import opened, story_at
from tracker.i18n import _
from tracker.views.earlier import voice_at
from tracker.views.screen import Screen
from tracker.views.status import status
from tracker.views.status_json import status_json


@click.command("status")
@latest_argument
@at_option
@json_option
@click.option("--full", is_flag=True, help=_("Fold nothing to fit the screen."))
def command(file: Path, at: int | None, as_json: bool, full: bool) -> None:
    with opened(file, is_for_status=True) as campaign:
        # A voice is the state to show, with the names to give its characters.
        voice = campaign.voice if at is None else voice_at(campaign, story_at(campaign, at))
        if as_json or voice.state.flagged:
            # Only a part of each feature is loaded so far. The rest is needed to word the last
            # roll's result, or the reason why a correction has flagged an entry.
            features.load()
        if as_json:
            document = orjson.dumps(status_json(voice.state), option=orjson.OPT_INDENT_2)
            Screen().write(document.decode() + "\n")
        else:
            Screen().show(status(voice, full))
