"""`veillee demo`, `new`, `play` and `run`."""

import io
import shutil
import sys
import tempfile
from pathlib import Path

import click

from tracker.cli.group import PATH, at_terminal, file_argument, opened, seed_option
from tracker.i18n import LANGUAGES, _, speak, system_language
from tracker.rules.games import DEFAULT_GAME, GAMES
from tracker.text import clean
from tracker.views.progress import PROGRESS
from tracker.views.screen import Screen

DEMOS = Path(__file__).parent.with_name("demo")
DEMO_SEED = 33

lang_option = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default=system_language,
    help=_("The language of answers. By default, the system's."),
)


@click.command(help=_("Look at a sample campaign, and play on in it."))
@click.argument("file", type=PATH, required=False, metavar=_("[FILE]"))
@lang_option
def demo(file: Path | None, lang: str) -> None:
    from tracker.campaign.play import create
    from tracker.commands.actions import ShowRecap, Status
    from tracker.desk.desk import Desk, tool_dice
    from tracker.desk.looking import look
    from tracker.desk.script import read_script, run_script

    speak(lang)
    with tempfile.TemporaryDirectory(prefix="veillee-") as folder:
        path = file or Path(folder, "demo.db")
        create(path, DEFAULT_GAME, lang)
        with opened(path) as campaign:
            run_script(
                Desk(campaign, tool_dice(DEMO_SEED)), read_script(DEMOS / f"{lang}.txt"), None
            )
            closing = _(
                "Try `log`, `forecast` or `odds itz phy+lance vs 2`. `help` lists the rest."
            )
            remark = (
                []
                if file
                else [
                    _("This sample is thrown away when you leave. `veillee new` starts your own.")
                ]
            )
            story, status = (
                look(campaign, ShowRecap("all", full=False, gm=False)),
                look(campaign, Status(())),
            )
            Screen().show([*story, "", *status, "", closing, *remark])
            if at_terminal():
                from tracker.prompt.prompt import Prompt

                Prompt(campaign, tool_dice()).run(greet=False)


@click.command(help=_("Create a campaign. It never overwrites a file."))
@file_argument
@click.option(
    "--system",
    type=click.Choice(list(GAMES), case_sensitive=False),
    default=DEFAULT_GAME,
    help=_("Whose dice it uses. By default, Système 33's."),
)
@lang_option
def new(file: Path, system: str, lang: str) -> None:
    from tracker.campaign.play import create

    speak(lang)
    create(file, system, lang)
    path, game = clean(str(file)), GAMES[system].profile.title
    Screen().show([_("Created {path}, for {game}. `veillee play` opens it.", path=path, game=game)])


@click.command(help=_("Open the prompt, or play lines from a pipe."))
@file_argument
@seed_option
def play(file: Path, seed: int | None) -> None:
    from tracker.desk.desk import Desk, tool_dice
    from tracker.desk.script import play_piped

    with opened(file) as campaign:
        PROGRESS.clear()
        if at_terminal():
            from tracker.prompt.prompt import Prompt

            Prompt(campaign, tool_dice(seed)).run()
        elif sys.stdin:
            desk = Desk(campaign, tool_dice(seed))
            sys.exit(0 if play_piped(desk, sys.stdin.buffer, Screen(), Screen(sys.stderr)) else 1)


@click.command(help=_("Play a text file of lines: all of it, or none."))
@file_argument
@click.argument("script", type=PATH)
@seed_option
@click.option("--quiet", "-q", is_flag=True, help=_("Don't print the answers."))
def run(file: Path, script: Path, seed: int | None, quiet: bool) -> None:
    from tracker.desk.desk import Desk, tool_dice
    from tracker.desk.script import read_script, run_script

    # Answers are held back until the whole script is stored.
    held = io.TextIOWrapper(io.BytesIO(), "utf-8")
    with opened(file) as campaign:
        desk = Desk(campaign, tool_dice(seed))
        run_script(desk, read_script(script), None if quiet else Screen(held))
        backup = desk.keep_backup()
    PROGRESS.clear()
    held.seek(0)
    shutil.copyfileobj(held, sys.stdout)
    Screen().show(backup)


COMMANDS = (demo, new, play, run)
