"""The answer to `odds`: a roll's chances, in words.

A pool is the dice that one side throws. A verdict is a success or a failure, and its degree is the
game's name for how well it went. `refusing` turns a roll that can't be made into a refusal.

A `@looks` function answers a line that changes nothing. For the GM's screen, `for_typists` leaves a
line out.
"""

import math
from collections.abc import Iterator
from fractions import Fraction

from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import refusing
from tracker.features.dice.notation import notation_of
from tracker.features.odds.grammar import ShowOdds
from tracker.features.odds.rules import Advice, advice, odds_of
from tracker.features.rolls.rules import Roll
from tracker.features.rolls.together import RollTogether
from tracker.features.rolls.wording import pool_text
from tracker.i18n import _
from tracker.views.lines import HEADING, QUIET, Line
from tracker.views.wording import looks
from tracker.voice import Voice


def percent(chance: Fraction) -> str:
    """That chance to one decimal, such as "62.5%".

    What is only very likely or very unlikely is not called certain: it is ">99.9%" or "<0.1%".
    """
    tenths = int(chance * 1000 + Fraction(1, 2))  # of one per cent, rounded half up
    if tenths == 0 and chance > 0:
        return "<" + _in_per_cent(1)
    if tenths == 1000 and chance < 1:
        return ">" + _in_per_cent(999)
    return _in_per_cent(tenths)


def _in_per_cent(tenths: int) -> str:
    units, tenth = divmod(tenths, 10)
    return _("{units}.{tenth}%", units=units, tenth=tenth)


@looks
def show_odds(campaign: Campaign, action: ShowOdds) -> Iterator[Line]:
    voice = campaign.voice
    if isinstance(action.roll, RollTogether):
        yield from _together(voice, action.roll)
    else:
        yield from _alone(voice, action.roll)
    yield Line(_("`= DICE` makes this roll; `= ?` lets the tool roll."), QUIET).for_typists()


def _together(voice: Voice, request: RollTogether) -> Iterator[Line]:
    """For several: each one's chance, then those of any and of all succeeding."""
    with refusing(voice.state):
        each = [odds_of(voice.state, roll) for roll in request.rolls(voice.state)]
    for odds in each:
        yield Line(f"{pool_text(voice, odds.pools[0])} → {percent(odds.success)}")
    all_fail = math.prod((1 - odds.success for odds in each), start=Fraction(1))
    all_succeed = math.prod((odds.success for odds in each), start=Fraction(1))
    yield Line(words.labelled(_("At least one succeeds"), percent(1 - all_fail)), HEADING)
    yield Line(words.labelled(_("All succeed"), percent(all_succeed)), HEADING)


def _alone(voice: Voice, roll: Roll) -> Iterator[Line]:
    """For one roll: the pools, the chance of success and of each degree, and what would help."""
    with refusing(voice.state):
        prospects = advice(voice.state, roll)
    name_of_degree = notation_of(voice.state).degree
    odds = prospects.odds
    for pool in odds.pools:
        yield Line(pool_text(voice, pool))
    # A delicate action is a kind of roll that is typed with no target, so none is shown.
    if odds.stakes.target is None or odds.stakes.kind == "delicate":
        label = _("Success")
    else:
        label = _("Success against {target}", target=words.number(odds.stakes.target))
    yield Line(words.labelled(label, percent(odds.success)), HEADING)
    best_first = sorted(odds.verdicts, key=lambda verdict: -verdict.rank)
    degrees = [
        f"{name_of_degree(verdict)} {percent(odds.verdicts[verdict])}" for verdict in best_first
    ]
    if odds.tie:
        degrees.append(_("tie {chance}", chance=percent(odds.tie)))
    yield Line(" · ".join(degrees))
    for label, chance in _what_if(prospects):
        yield Line(words.labelled(label, percent(chance)))


def _what_if(advice: Advice) -> Iterator[tuple[str, Fraction]]:
    """A label and the chance of success, for each other way in which the roll could be made.

    A Dilemme buys one more die for a price, and an Effort rerolls a failure.
    """
    if advice.unburdened:
        yield _("Without gauges, wounds and conditions"), advice.unburdened.success
    if advice.with_dilemme:
        yield _("With a Dilemme"), advice.with_dilemme.success
    if advice.effort:
        yield _("With an Effort after a failure"), advice.odds.with_effort
    if advice.effort and advice.with_dilemme:
        yield _("With both"), advice.with_dilemme.with_effort
