"""The top of the shell command, and the list of its subcommands.

Each subcommand has a module of its name in `commands/`, which is imported only when it is asked
for. So none pays for another's libraries, and `veillee --help` for none.
"""

import sys
from importlib import import_module

import click

from tracker.i18n import N_, _, speaking
from tracker.views.terminal import is_terminal

# Each subcommand's help, in the order in which a new user needs them.
SUBCOMMANDS = {
    "screen": N_("Open the GM's screen, in your browser."),
    "shortcut": N_("Put a launcher for the screen on your desktop."),
    "demo": N_("Look at a sample campaign, and play on in it."),
    "new": N_("Create a campaign. It never overwrites a file."),
    "list": N_("List the campaigns in your Veillée folder, and those opened here."),
    "ruleset": N_("Print a ruleset, to start your own from."),
    "play": N_("Open the prompt, or play lines from a pipe."),
    "run": N_("Play a text file of lines: all of it, or none."),
    "status": N_("Show the party and the scene."),
    "log": N_("List every entry, undone ones too. WORDS finds some of them."),
    "recap": N_("Tell a session's story, for the players."),
    "sheet": N_("Show a sheet as its player knows it, or make a page to print."),
    "replay": N_("Step through the past, entry by entry."),
    "serve": N_("Serve the players' pages."),
    "discord": N_("Bring the campaign's Discord channel up to date, and exit."),
    "fork": N_("Make a what-if copy, from any entry."),
    "verify": N_("Check the file. That covers the log's checksums and the snapshots."),
    "rebuild": N_("Drop every cache, and replay from the first event."),
    "backup": N_("Make a checked copy, even while playing. It never overwrites."),
    "salvage": N_("Recover what can be read of a damaged campaign. FILE is not touched."),
}
OTHER_NAMES = {"open": "play", "ouvre": "play", "ouvrir": "play"}


class LazyGroup(click.Group):
    """Its `commands` are stand-ins that have only a name and a help, which is all that click needs
    to list them or to suggest one. The real one is loaded when it is to run.
    """

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(OTHER_NAMES.get(cmd_name, cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        typed, stand_in, rest = super().resolve_command(ctx, args)
        if stand_in is None:
            return typed, None, rest
        real: click.Command = import_module(f"tracker.cli.commands.{stand_in.name}").command
        real.help = stand_in.help
        return typed, real, rest


@click.group(
    cls=LazyGroup,
    commands=[click.Command(name, help=_(text)) for name, text in SUBCOMMANDS.items()],
    invoke_without_command=True,
    help=_(
        "A session tracker for Système 33, Catchaluk and Midjatt'. Alone, it lists your campaigns."
    ),
    subcommand_metavar=_("COMMAND [ARGS]..."),
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="veillee", message="%(prog)s %(version)s")
@click.pass_context
def veillee(context: click.Context) -> None:
    """With no subcommand, a person at a terminal is offered their campaigns."""
    if context.invoked_subcommand:
        return
    if not at_terminal():
        raise click.exceptions.NoArgsIsHelpError(context)
    from tracker.cli.choosing import choose
    from tracker.door.starting import latest_language

    with speaking(latest_language()):
        choose(context)


def at_terminal() -> bool:
    """Is a person typing and reading, and no pipe or script?"""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)
