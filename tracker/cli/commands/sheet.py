"""`veillee sheet`: one character's sheet, as their player knows it."""

from pathlib import Path

import click

from tracker.cli.arguments import PATH, file_argument, overwrite_option
from tracker.cli.opening import opened
from tracker.cli.output_format import format_of
from tracker.features.looking.wording import ShowSheet, sheet_of
from tracker.i18n import _
from tracker.language.parse import check_length, parse
from tracker.recap import handout, saving
from tracker.text import clean
from tracker.views.screen import Screen
from tracker.views.status import sheet


@click.command("sheet")
@file_argument
@click.argument("name", nargs=-1, required=True, metavar=_("NAME"))
@click.option(
    "-o", "--output", type=PATH, metavar=_("OUT"), help=_("A file: a page if it ends in .html.")
)
@overwrite_option
def command(file: Path, name: tuple[str, ...], output: Path | None, overwrite: bool) -> None:
    with opened(file) as campaign:
        # The name is read as it would be at the prompt, so a short one will do.
        line = clean(f"sheet {' '.join(name)}")
        check_length(line)
        asked = parse(line, campaign.state)
        assert isinstance(asked, ShowSheet)
        voice, character = sheet_of(campaign, asked.who, for_players=True)
        if output is None:
            Screen().show(sheet(voice, character))
            return
        if format_of(output, asked=None) == "html":
            text = handout.page(voice, character)
        else:
            text = handout.text(voice, character)
        saving.save_file(output, [text], mode=0o666, overwrite=overwrite)
        Screen().show([_("Written to {path}.", path=clean(str(output)))])
