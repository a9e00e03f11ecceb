"""`veillee` alone: a menu of this computer's campaigns, which `veillee list` also prints.

The shelf is the list of those campaigns. Replies are matched whatever their capitals and accents:
`bare` removes those, `same` matches a whole name, and `starts` the start of one of its words.
"""

from contextlib import suppress
from pathlib import Path

import click

from replay.spelling import bare
from tracker import shelf
from tracker.cli.commands import demo
from tracker.cli.commands.new import create_campaign
from tracker.cli.commands.play import play
from tracker.door.listing import listed
from tracker.door.starting import games
from tracker.games import DEFAULT_GAME
from tracker.i18n import _, language, speaking
from tracker.shelf import Shelved
from tracker.text import clean, same, starts
from tracker.views.lines import HEADING, QUIET, Column, Grid, Line, Shown
from tracker.views.screen import Screen

MOST_IN_THE_MENU = 9
NEW = ("n", "new", "nouvelle", "nouveau")
DEMO = ("d", "demo")
QUIT = ("q", "quit", "exit", "quitte", "quitter")


def shelf_lines(campaigns: list[Shelved]) -> list[Shown]:
    """A numbered table of the campaigns, then notes that tell the copies of one apart."""
    titles = ("", _("Campaign"), _("Game"), _("Last session"), _("Played"))
    grid = Grid([Column(title) for title in titles], [], gap=2)
    notes = []
    for number, each in enumerate(listed(campaigns), start=1):
        row = [Line(str(number), HEADING), Line(each.shelved.name, HEADING)]
        row += [Line(cell) for cell in each.glance]  # its game, last session and date
        grid.rows.append(row)
        if each.notes:
            notes.append(Line(f"{number}  {' '.join(each.notes)}"))
    return [grid, *notes]


def choose(context: click.Context) -> None:
    """Show the menu, and ask until a reply can be carried out. Ctrl-C or Ctrl-D leaves."""
    campaigns = shelf.shelved()
    _show_the_menu(campaigns)
    if campaigns:
        question = _("Which one? Enter opens {name}.", name=campaigns[0].name)
    else:
        question = _("Which one? Enter starts a new campaign.")
    with suppress(EOFError, KeyboardInterrupt):
        while not _carry_out(_ask(f"{question} "), campaigns, context):
            Screen().show([_("Type a number from the list, N or D.")])


def _show_the_menu(campaigns: list[Shelved]) -> None:
    screen = Screen()
    if campaigns:
        screen.show(shelf_lines(campaigns[:MOST_IN_THE_MENU]))
    if len(campaigns) > MOST_IN_THE_MENU:
        others = _("For any other, type its name. `veillee list` shows them all.")
        screen.show([Line(others, QUIET)])
    screen.show([Line("N  " + _("New campaign"), HEADING), Line("D  " + _("Demo"), HEADING)])


def _carry_out(reply: str, campaigns: list[Shelved], context: click.Context) -> bool:
    """Do what the reply asks. Returns False if that is not clear.

    A campaign's number or whole name comes first, so that one called "Demo" can be opened.
    """
    if not reply:
        play(campaigns[0].path if campaigns else _new_campaign())
        return True
    exact = [
        campaign
        for number, campaign in enumerate(campaigns, start=1)
        if reply == str(number) or same(reply, [campaign.name])
    ]
    if exact:
        return _open_if_only_one(exact)
    if bare(reply) in NEW:
        play(_new_campaign())
        return True
    if bare(reply) in DEMO:
        context.invoke(demo.command, file=None, lang=language())
        return True
    if bare(reply) in QUIT:
        return True
    return _open_if_only_one([each for each in campaigns if starts(reply, each.name)])


def _open_if_only_one(candidates: list[Shelved]) -> bool:
    if len(candidates) != 1:
        return False
    play(candidates[0].path)
    return True


def _ask(question: str) -> str:
    from prompt_toolkit import prompt

    return clean(prompt(question))


def _new_campaign() -> Path:
    """Ask for its language, its name and its game, and create it in the Veillée folder."""
    tongue = _one_of(_("In which language?"), {"en": "English", "fr": "Français"}, language())
    with speaking(tongue):
        path = _free_path()
        game = _one_of(_("Which game?"), games(), DEFAULT_GAME)
        create_campaign(path, game, tongue)
    return path


def _free_path() -> Path:
    """Ask for a name until one is given that no campaign has."""
    while True:
        name = _ask(_("What is the campaign called?") + " ")
        if not name:
            continue
        path = shelf.home_of(name)
        if not path.exists():
            return path
        Screen().show([_("There is one of that name already.")])


def _one_of(question: str, titles: dict[str, str], default: str) -> str:
    """Ask for one of those keys. It is given by its number, itself, or the start of its title."""
    by_number = {str(number): key for number, key in enumerate(titles, start=1)}
    menu = " · ".join(f"{number} {titles[key]}" for number, key in by_number.items())
    enter = _("Enter: {reply}", reply=titles[default])
    while True:
        reply = _ask(f"{question} {menu} · {enter}\n? ")
        if not reply:
            return default
        if reply in by_number:
            return by_number[reply]
        fits = [key for key, title in titles.items() if bare(reply) == key or starts(reply, title)]
        if len(fits) == 1:
            return fits[0]
