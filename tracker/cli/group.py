"""The top of the shell command, and what its subcommands share.

Each subcommand imports what it needs when it runs, so that none pays for another's libraries.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from events.ids import EntryId
from tracker import features
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.story import Story
from tracker.i18n import _
from tracker.views.progress import PROGRESS
from tracker.views.terminal import is_terminal
from tracker.voice import voiced

PATH = click.Path(path_type=Path, readable=False)
file_argument = click.argument("file", type=PATH, metavar=_("FILE"))
at_option = click.option(
    "--at", type=click.IntRange(0, 10**12), metavar="N", help=_("Just after entry N, not now.")
)
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for programs."))
seed_option = click.option(
    "--seed", type=int, metavar="N", help=_("Make the tool's dice repeatable.")
)


def _session(
    context: click.Context, option: click.Parameter, typed: str | None
) -> int | str | None:
    if typed is None or typed.lower() in ("all", "tous", "toutes"):
        return typed and "all"
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise click.BadParameter(_("Give a session's number, or `all`."))
    return int(typed)


session_option = click.option(
    "--session",
    callback=_session,
    metavar=_("N|all"),
    help=_("Which session. By default, the latest."),
)


class InOrder(click.Group):
    """Lists the commands as a new user needs them, not by the alphabet."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=InOrder,
    help=_("A session tracker for Système 33, Catchaluk and Midjatt'. Try `veillee demo`."),
    subcommand_metavar=_("COMMAND [ARGS]..."),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="veillee", message="%(prog)s %(version)s")
def veillee() -> None:
    pass


@contextmanager
def opened(file: Path, **options: Any) -> Iterator[Campaign]:
    """The campaign, with everything in the block said in its language."""
    PROGRESS.arm()
    features.load()
    with (
        Campaign.open(file, progress=PROGRESS, **options) as campaign,
        voiced(campaign.state),
        explained(file, suspect_rows=True),
    ):
        yield campaign


def story_at(campaign: Campaign, entry: int | None) -> Story:
    story = campaign.story
    return story if entry is None else story.up_to(story.link_of(EntryId(entry)))


def at_terminal() -> bool:
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)
