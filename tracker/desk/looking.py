"""Answering the lines that only look."""

from collections.abc import Iterable, Iterator
from itertools import islice

from rich.console import RenderableType
from rich.text import Text

from tracker.campaign import restore
from tracker.campaign.campaign import Campaign
from tracker.campaign.journal import as_typed
from tracker.commands import actions
from tracker.commands.registry import COMMANDS
from tracker.desk import help, search
from tracker.desk.why import why
from tracker.i18n import _
from tracker.recap import formats
from tracker.recap.build import build_recap
from tracker.recap.previously import previously
from tracker.rules.forecast import forecast
from tracker.rules.odds import advice
from tracker.views import outlook, settings, status
from tracker.views.journal import entry_line
from tracker.views.screen import HEADING, QUIET
from tracker.views.sheet import sheet

LOG_LINES = 20
FOUND_LINES = 100


def look(campaign: Campaign, action: actions.Look) -> list[RenderableType]:
    return [Text(line) if isinstance(line, str) else line for line in _look(campaign, action)]


def _look(campaign: Campaign, action: actions.Look) -> Iterable[RenderableType]:
    state = campaign.state
    match action:
        case actions.Status(who=()):
            return status.status(state, campaign.name_of)
        case actions.Status(who=who):
            return [line for id in who for line in sheet(state, state.characters[id])]
        case actions.At(entry=number, later=later):
            return _at(campaign, number, later)
        case actions.ShowStoriesLeft():
            return _stories_left(campaign)
        case actions.ShowLog(words=words):
            return _log(campaign, words)
        case actions.Why():
            return why(campaign, action)
        case actions.ShowRecap(session=session, full=full, gm=gm):
            return formats.text(build_recap(campaign, session, full=full, gm=gm)).splitlines()
        case actions.Previously():
            return previously(campaign)
        case actions.ShowOdds(roll=roll):
            return outlook.odds_lines(state, advice(state, roll))
        case actions.ShowForecast(minutes=minutes):
            return outlook.forecast_lines(state, forecast(state, minutes))
        case actions.ShowRules():
            return settings.rules(state)
        case actions.ShowRoutine():
            return settings.routine(state)
        case actions.ShowStock():
            return [status.supplies_line(state) if state.supplies else _("Nothing is stocked.")]
        case actions.Help(command=command):
            return help.on_command(state, command) if command else help.overview(state)
    return []


def _at(campaign: Campaign, number: int, later: int) -> Iterator[RenderableType]:
    if later:
        operation = restore.named(campaign, number, later)
        link, line = campaign.log.link(operation.tip), as_typed(operation)
    else:
        link = campaign.story.link_of(number)
        line = f"#{number} {campaign.story.entry(link).text}"
    yield Text(_("Just after {line}", line=line), QUIET)
    if not campaign.log.find(campaign.story.tip, number):
        yield Text(_("Entry #{n} was undone or dropped.", n=number), QUIET)
    yield from status.status(campaign.story.up_to(link).end.state, campaign.name_of)


def _stories_left(campaign: Campaign) -> Iterator[Text]:
    stories = list(islice(restore.stories_left(campaign), LOG_LINES))
    yield Text(
        _("Stories that were left, the latest last, each with its last line:")
        if stories
        else _("No story was left. `restore N` goes back to just after entry N.")
    )
    for name, operation in reversed(stories):
        yield Text.assemble(
            (f"  {COMMANDS['restore'].spelled} {name}", HEADING), f"  {as_typed(operation)}"
        )


def _log(campaign: Campaign, words: str) -> Iterator[Text]:
    most = FOUND_LINES if words else LOG_LINES
    latest = search.latest(campaign, words, most + 1)
    if len(latest) > most:
        yield Text(
            _("The latest {n}. `log WORDS` narrows it; `veillee log` prints all.", n=most),
            QUIET,
        )
    elif not latest:
        yield Text(_("No entry matches.") if words else _("Nothing has been played yet."))
    for entry, standing in reversed(latest[:most]):
        yield entry_line(entry, standing, campaign.state, campaign.name_of)
