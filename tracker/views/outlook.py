"""Looking ahead: the odds of a roll, and the forecast of a journey."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from rich.text import Text

from replay.state import State
from tracker import words
from tracker.i18n import N_, _
from tracker.rules.forecast import Forecast
from tracker.rules.games import GAMES
from tracker.rules.gauges import SUPPLY_FOR
from tracker.rules.odds import Advice, Odds
from tracker.views.rolls import pool_text
from tracker.views.screen import ALERT, HEADING, QUIET


def percent(chance: Fraction) -> str:
    """To one decimal. What is merely very likely, or very unlikely, is not called certain."""
    tenths = int(chance * 1000 + Fraction(1, 2))
    bound = "<" if tenths == 0 < chance else ">" if chance < 1 and tenths == 1000 else ""
    units, tenth = divmod(tenths + (bound == "<") - (bound == ">"), 10)
    return bound + _("{units}.{tenth}%", units=units, tenth=tenth)


def odds_lines(state: State, advice: Advice) -> Iterator[Text]:
    game, odds = GAMES[state.game], advice.odds
    for pool in odds.pools:
        yield Text(words.labelled(state.characters[pool.who].name, pool_text(game, pool)))
    if odds.stakes.target is None or odds.stakes.kind == "delicate":
        label = _("Success")
    else:
        label = _("Success against {target}", target=words.number(odds.stakes.target))
    yield Text(words.labelled(label, percent(odds.success)), HEADING)
    best_first = sorted(odds.verdicts, key=lambda verdict: -verdict.rank)
    degrees = [
        f"{game.degree(verdict).name} {percent(odds.verdicts[verdict])}" for verdict in best_first
    ]
    if odds.tie:
        degrees.append(_("tie {chance}", chance=percent(odds.tie)))
    yield Text(" · ".join(degrees))
    yield from (
        Text(words.labelled(label, percent(chance))) for label, chance in _what_if(advice, odds)
    )
    yield Text(_("`= DICE` makes this roll; `= ?` lets the tool roll."), QUIET)


def _what_if(advice: Advice, odds: Odds) -> Iterator[tuple[str, Fraction]]:
    if advice.unburdened:
        yield _("Without gauges, wounds and conditions"), advice.unburdened.success
    if advice.with_dilemme:
        yield _("With a Dilemme"), advice.with_dilemme.success
    if advice.effort:
        yield _("With an Effort after a failure"), odds.with_effort
    if advice.effort and advice.with_dilemme:
        yield _("With both"), advice.with_dilemme.with_effort


def forecast_lines(state: State, forecast: Forecast) -> Iterator[Text]:
    time, end = words.duration(forecast.end - state.clock), words.when(forecast.end)
    yield Text(_("If the party travels for {time}, until {when}:", time=time, when=end), HEADING)
    if not state.routine:
        yield Text(_("There is no `routine`, so nobody eats, drinks or sleeps."), QUIET)
    for supply in SUPPLY_FOR.values():
        label = words.capital(words.supply(supply))
        if missed := forecast.shortages.get(supply):
            short = N_("short on {when} ({needed} needed, {left} left)")
            text = _(short, when=words.when(missed.at), needed=missed.needed, left=missed.left)
            yield Text(words.labelled(label, text), ALERT)
        elif supply in state.supplies:
            text = _("enough, with {left} left", left=forecast.left[supply])
            yield Text(words.labelled(label, text))
    alike = defaultdict(list)
    for character in state.party:
        outlook = words.clauses(_milestones(state, forecast, character.id))
        alike[outlook or _("no penalty")].append(character.name)
    yield from (Text(words.labelled(words.listing(names), text)) for text, names in alike.items())


def _milestones(state: State, forecast: Forecast, who: int) -> Iterator[str]:
    for milestones, already, later in (
        (forecast.penalised, N_("a penalty already"), N_("first penalty on {when}")),
        (forecast.at_lowest, N_("−4 already"), N_("−4 on {when}")),
    ):
        if who in milestones:
            at, gauges = milestones[who]
            text = _(already if at == state.clock else later, when=words.when(at))
            yield words.annotated(text, *map(words.term, gauges))
