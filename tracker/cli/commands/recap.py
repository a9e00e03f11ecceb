"""`veillee recap`: a session's story, printed or saved."""

import sys
from pathlib import Path

import click

from tracker.cli.arguments import PATH, latest_argument, overwrite_option, session_option
from tracker.cli.opening import opened
from tracker.cli.output_format import FORMATS, format_of
from tracker.i18n import _
from tracker.recap import export
from tracker.recap.build import build_recap
from tracker.recap.model import Recap
from tracker.refusal import Refusal
from tracker.views.screen import Screen
from tracker.views.terminal import is_terminal

# File permissions: to read and write.
_FOR_THE_OWNER = 0o600
_FOR_ANYONE = 0o666


@click.command("recap")
@latest_argument
@session_option
@click.option(
    "--format",
    "form",
    type=click.Choice(FORMATS, case_sensitive=False),
    help=_("By default Markdown, or what OUT's extension says."),
)
@click.option("--full", is_flag=True, help=_("Every roll, with its dice and modifiers."))
@click.option("--gm", is_flag=True, help=_("Include the secrets."))
@click.option(
    "-o",
    "--output",
    type=PATH,
    metavar=_("OUT"),
    help=_("A file; for Discord or Obsidian, a folder."),
)
@overwrite_option
def command(
    file: Path,
    session: int | str | None,
    form: str | None,
    full: bool,
    gm: bool,
    output: Path | None,
    overwrite: bool,
) -> None:
    form = format_of(output, form)
    if form == "html" and output is None and is_terminal(sys.stdout):
        raise Refusal(
            _("A page is no use in a terminal."), _("`-o recap.html` writes it to a file.")
        )
    with opened(file) as campaign:
        if form == "obsidian":
            _check_obsidian_options(session, output)
            session = "all"
        recap = build_recap(campaign, session, export.options_for(form, gm, full))
        if output is None:
            _print(recap, form)
        else:
            # A file that holds secrets is as private as the campaign.
            mode = (file.stat().st_mode | _FOR_THE_OWNER) if gm else _FOR_ANYONE
            Screen().show(export.save(recap, form, output, mode, overwrite))


def _print(recap: Recap, form: str) -> None:
    """Plain text is wrapped for the terminal. Any other format is written exactly as it is."""
    for piece in export.pieces(recap, form):
        if form == "text":
            Screen().show(piece.splitlines())
        else:
            Screen().write(piece)


def _check_obsidian_options(session: int | str | None, output: Path | None) -> None:
    if output is None:
        raise Refusal(_("Obsidian's notes go in a folder."), _("Name one with `-o`."))
    if session not in (None, "all"):
        raise Refusal(_("Obsidian's notes cover every session."), _("Leave `--session` out."))
