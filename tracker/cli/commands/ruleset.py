"""`veillee ruleset`: print a ruleset that comes with Veillée."""

import click

from tracker.games import RULESETS
from tracker.games.rulesets import text_of
from tracker.i18n import _
from tracker.views.screen import Screen


@click.command("ruleset")
@click.argument("name", type=click.Choice(list(RULESETS), case_sensitive=False), metavar=_("NAME"))
def command(name: str) -> None:
    Screen().write(text_of(name))
