"""Looking ahead: the odds of a roll, and the forecast of a journey."""

from collections.abc import Iterator
from fractions import Fraction

from rich.text import Text

from replay.state import State
from tracker import words
from tracker.i18n import _
from tracker.rules.forecast import Forecast, Milestones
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
    return bound + _("{units}.{tenth}%").format(units=units, tenth=tenth)


def odds_lines(state: State, advice: Advice) -> Iterator[Text]:
    game, odds = GAMES[state.game], advice.odds
    for pool in odds.pools:
        yield Text(words.labelled(state.characters[pool.who].name, pool_text(game, pool)))
    if odds.stakes.target is None or odds.stakes.kind == "delicate":
        label = _("Success")
    else:
        label = _("Success against {target}").format(target=words.number(odds.stakes.target))
    yield Text(words.labelled(label, percent(odds.success)), HEADING)
    best_first = sorted(
        odds.verdicts, key=lambda v: (-v.success, -v.degree if v.success else v.degree)
    )
    degrees = [
        f"{game.degree(verdict).name} {percent(odds.verdicts[verdict])}" for verdict in best_first
    ]
    yield Text(" · ".join(degrees + [f"{_('tie')} {percent(odds.tie)}"] * bool(odds.tie)))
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
    time = words.duration(forecast.end - state.clock)
    opening = _("If the party travels for {time}, until {when}:")
    yield Text(opening.format(time=time, when=words.when(forecast.end)), HEADING)
    if not state.routine:
        yield Text(_("There is no `routine`, so nobody eats, drinks or sleeps."), QUIET)
    for supply in SUPPLY_FOR.values():
        label = words.capital(words.supply(supply))
        if missed := forecast.shortages.get(supply):
            short = _("short on {when} ({needed} needed, {left} left)")
            yield Text(
                words.labelled(
                    label,
                    short.format(
                        when=words.when(missed.at), needed=missed.needed, left=missed.left
                    ),
                ),
                ALERT,
            )
        elif supply in state.supplies:
            yield Text(
                words.labelled(
                    label, _("enough, with {left} left").format(left=forecast.left[supply])
                )
            )
    alike: dict[str, list[str]] = {}
    for character in state.party:
        outlook = [
            *_milestone(
                state, _("first penalty {when} ({gauges})"), forecast.penalised, character.id
            ),
            *_milestone(state, _("−4 {when} ({gauges})"), forecast.at_lowest, character.id),
        ]
        alike.setdefault(words.clauses(outlook) or _("no penalty"), []).append(character.name)
    yield from (Text(words.labelled(words.listing(names), text)) for text, names in alike.items())


def _milestone(state: State, wording: str, milestones: Milestones, who: int) -> Iterator[str]:
    if who in milestones:
        at, gauges = milestones[who]
        when = _("already") if at == state.clock else _("on {when}").format(when=words.when(at))
        yield wording.format(when=when, gauges=", ".join(map(words.term, gauges)))
