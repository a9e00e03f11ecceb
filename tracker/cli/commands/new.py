"""`veillee new`: create a campaign."""

from pathlib import Path

import click

from tracker import shelf
from tracker.cli.arguments import lang_option
from tracker.engine.campaign import trail
from tracker.engine.play import create
from tracker.games import DEFAULT_GAME
from tracker.games.rulesets import beginning
from tracker.i18n import _, speaking
from tracker.text import clean
from tracker.views.screen import Screen


@click.command("new")
@click.argument("name", nargs=-1, required=True, metavar=_("FILE"))
@click.option(
    "--system",
    metavar=_("NAME|FILE"),
    default=DEFAULT_GAME,
    help=_("s33 (the default), catchaluk, midjatt, or a ruleset's file."),
)
@lang_option
def command(name: tuple[str, ...], system: str, lang: str) -> None:
    """Create a campaign.

    A name of one word is the file's exact name. Several words are a title, which gets `.db` added.
    """
    file_name = " ".join(name)
    if len(name) > 1 and not file_name.endswith(shelf.ENDING):
        file_name += shelf.ENDING
    with speaking(lang):
        create_campaign(Path(file_name), system, lang)
        Screen().show([_("`veillee play` opens it, from any folder.")])


def create_campaign(file: Path, system: str, lang: str) -> None:
    """Create the file, add it to this computer's list of campaigns, and say so."""
    events = beginning(system, lang)
    create(file, events)
    trail.forget(file)  # or the lines of an earlier file of that name would be reported missing
    shelf.remember(file, is_played=True)
    path = clean(str(file.absolute()))
    game = events[0].ruleset.title  # the first event starts the campaign
    Screen().show([_("Created {path}, for {game}.", path=path, game=game)])
