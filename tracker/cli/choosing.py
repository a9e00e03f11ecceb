"""`veillee` alone, and `veillee list`: the campaigns that were opened here."""

import time
from contextlib import suppress
from pathlib import Path

import click

from replay.spelling import bare
from tracker import features, shelf
from tracker.cli import playing
from tracker.engine.campaign.campaign import Campaign
from tracker.games import DEFAULT_GAME, FOLDERS
from tracker.games.rulesets import blank_campaign
from tracker.i18n import _, language, speaking
from tracker.refusal import Refusal
from tracker.text import clean, same, starts
from tracker.views import cards
from tracker.views.lines import HEADING, Column, Grid, Line
from tracker.views.screen import Screen

MOST = 9  # that the menu offers


def shelf_grid(campaigns: list[shelf.Shelved]) -> Grid:
    titles = ("", _("Campaign"), _("Game"), _("Last session"), _("Played"))
    grid = Grid([Column(title) for title in titles], [], gap=2)
    for number, each in enumerate(campaigns, start=1):
        when = time.strftime("%Y-%m-%d", time.localtime(each.played_at)) if each.played_at else ""
        grid.rows.append(
            [
                Line(str(number), HEADING),
                Line(each.name, HEADING),
                *map(Line, (*_glance(each.path), when)),
            ]
        )
    return grid


def _glance(path: Path) -> tuple[str, str]:
    """Its game and its latest session. Nothing is written, and a damaged one is still listed."""
    features.load()
    with suppress(Refusal), Campaign.open(path, "read_only") as campaign:
        known = campaign.known
        return known.ruleset.title, cards.session_title(known) if known.session.rank else ""
    return _("can't be read"), ""


def latest_language() -> str:
    """The list is in the language of the latest campaign, which the system's may not be."""
    features.load()
    with suppress(Refusal), Campaign.open(shelf.latest(), "read_only") as campaign:
        return campaign.state.language
    return language()


def choose(context: click.Context) -> None:
    campaigns, screen = shelf.shelved(), Screen()
    if campaigns:
        screen.show([shelf_grid(campaigns[:MOST])])
    screen.show([Line("N  " + _("New campaign"), HEADING), Line("D  " + _("Demo"), HEADING)])
    question = (
        _("Which one? Enter opens {name}.", name=campaigns[0].name)
        if campaigns
        else _("Which one? Enter starts a new campaign.")
    )
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            reply = clean(prompt(f"{question} "))
            named = [
                c for n, c in enumerate(campaigns, 1) if reply == str(n) or same(reply, [c.name])
            ]
            if not named and (
                bare(reply) in ("n", "new", "nouvelle", "nouveau") or not (reply or campaigns)
            ):
                return playing.open_prompt(_new())
            if not named and bare(reply) in ("d", "demo"):
                context.invoke(playing.demo, file=None, lang=language())
                return None
            if not named and bare(reply) in ("q", "quit", "exit", "quitte", "quitter"):
                return None
            named = named or [c for c in campaigns if starts(reply, c.name)]
            if len(named) == 1 or not reply:
                return playing.open_prompt((named or campaigns)[0].path)
            screen.show([_("Type a number from the list, N or D.")])


def prompt(message: str) -> str:
    from prompt_toolkit import prompt as ask

    return ask(message)


def _new() -> Path:
    tongue = _one_of(_("In which language?"), {"en": "English", "fr": "Français"}, language())
    with speaking(tongue):
        while (
            not (name := clean(prompt(_("What is the campaign called?") + " ")))
            or (path := shelf.home_of(name)).exists()
        ):
            Screen().show([_("There is one of that name already.")] if name else [])
        games = {game: blank_campaign(game).ruleset.title for game in FOLDERS}
        playing.create_campaign(path, _one_of(_("Which game?"), games, DEFAULT_GAME), tongue)
    return path


def _one_of(question: str, titles: dict[str, str], default: str) -> str:
    """By its number, its key, or the start of its title."""
    numbered = " · ".join(f"{n} {title}" for n, title in enumerate(titles.values(), start=1))
    while True:
        enter = _("Enter: {reply}", reply=titles[default])
        reply = clean(prompt(f"{question} {numbered} · {enter}\n? "))
        fits = [k for n, k in enumerate(titles, 1) if reply == str(n)] or [
            k for k, title in titles.items() if bare(reply) == k or starts(reply, title)
        ]
        if not reply or len(fits) == 1:
            return fits[0] if reply else default
