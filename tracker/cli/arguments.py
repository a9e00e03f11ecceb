"""The arguments and options that several subcommands share.

The shelf is the list of the campaigns that this computer knows of.
"""

import re
import sys
from pathlib import Path

import click

from tracker import shelf
from tracker.i18n import LANGUAGES, _, system_language
from tracker.text import clean
from tracker.views.lines import QUIET, Line
from tracker.views.screen import Screen

PATH = click.Path(path_type=Path, readable=False)


def _found(context: click.Context, argument: click.Parameter, typed: Path) -> Path:
    """The file of the campaign that was named, by its path or by its name."""
    return shelf.find(typed)


def _found_or_latest(
    context: click.Context, argument: click.Parameter, typed: tuple[str, ...]
) -> Path:
    """The file of the campaign that was named or, if none was, of the one last played.

    In that case its path is printed to stderr, so that the output stays what was asked for.
    """
    if typed:
        return shelf.find(Path(" ".join(typed)))
    path = shelf.latest()
    Screen(sys.stderr).show([Line(_("The latest campaign: {path}", path=clean(str(path))), QUIET)])
    return path


def _session(
    context: click.Context, option: click.Parameter, typed: str | None
) -> int | str | None:
    """A session's number, or "all", or None if the option was not given."""
    if typed is None:
        return None
    if typed.lower() in ("all", "tous", "toutes"):
        return "all"
    if not re.fullmatch("[0-9]{1,9}", typed):
        raise click.BadParameter(_("Give a session's number, or `all`."))
    return int(typed)


file_argument = click.argument("file", type=PATH, metavar=_("FILE"), callback=_found)
# For a command that takes nothing else, so that a name of several words needs no quotes.
latest_argument = click.argument("file", nargs=-1, metavar=_("[FILE]"), callback=_found_or_latest)
at_option = click.option(
    "--at", type=click.IntRange(0, 10**12), metavar="N", help=_("Just after entry N, not now.")
)
json_option = click.option("--json", "as_json", is_flag=True, help=_("Print JSON, for programs."))
seed_option = click.option(
    "--seed", type=int, metavar="N", help=_("Make the tool's dice repeatable.")
)
session_option = click.option(
    "--session",
    callback=_session,
    metavar=_("N|all"),
    help=_("Which session. By default, the latest."),
)
lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=system_language,
    help=_("The language of answers. By default, the system's."),
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help=_("Replace OUT even if it was edited.")
)
