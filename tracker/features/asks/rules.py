"""Asking a player for a roll, and withdrawing the request.

The request waits on their phone, and holds the roll's terms: all of it but its dice. The player's
answer is then an ordinary roll, which ends the request.

A `@decides` function turns a request (a typed line, once understood) into events. An objection that
it yields can be overridden with `force`; raising `Impossible` can't. `is_play = False` marks a line
that only sets things up, and so opens no session.
"""

from attrs import frozen

from events.asks import Asked, AskEnded, Terms
from events.ids import CharacterId
from events.rolls import Rolled
from replay.state import State
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, stored_request
from tracker.features.crowd import players_among
from tracker.features.gear.packs import Packs
from tracker.features.hooks import reacts
from tracker.features.rolls.rules import (
    MissingWeapon,
    Roll,
    check_playable,
    owed_test,
    set_up,
    unless_able,
)
from tracker.features.vigueur.rules import Tally


class AgainstAsks(Code):
    SECRET_TEST = "ask_secret_test"
    NOT_ASKED = "not_asked"


@stored_request("ask", version=2)
@frozen
class Ask(ForSeveral):
    terms: tuple[Terms, ...]  # one for each of those who are asked
    missing: tuple[MissingWeapon, ...] = ()  # usual weapons that a side no longer holds

    @property
    def about(self) -> tuple[CharacterId, ...]:
        """Those who are asked, and their opponents. An approach is one side's part in a roll."""
        sides = (approach.who for terms in self.terms for approach in terms.approaches)
        return tuple(dict.fromkeys((*self.who.ids, *sides)))

    def resumes_play(self, state: State) -> bool:
        return True


@stored_request("withdraw_ask")
@frozen
class WithdrawAsk(ForSeveral):
    is_play = False


def roll_for(terms: Terms, accepts: bool, force: bool = False) -> Roll:
    """The roll that answers those terms, with no dice yet.

    If the player `accepts`, it has the Dilemme that was offered: one more die, for a price.
    """
    return Roll(
        terms.kind,
        terms.approaches,
        target=terms.target,
        favoured=terms.favoured,
        impact=terms.impact,
        dilemme=terms.dilemme if accepts else None,
        weapons=terms.weapons,
        caption=terms.why,
        force=force,
    )


@decides
def ask(state: State, request: Ask, dice: Dice) -> Outcomes:
    """Ask each of those players for their roll, in place of any earlier request.

    Whatever would stop the roll is said now, to the GM.
    """
    for character in players_among(state, request.who):
        # An approach is one side's part in a roll: this finds the roll that they are in.
        for terms in request.terms:
            if any(approach.who == character.id for approach in terms.approaches):
                yield from _objections_to(state, roll_for(terms, accepts=True))
                if character.id in state.asks:
                    yield AskEnded(character.id, rolled=False)
                yield Asked(character.id, request.entry, terms, forced=request.force)


def _objections_to(state: State, roll: Roll) -> Outcomes:
    """Yield or raise every objection that this roll could meet, however its dice fall."""
    # A debt is a test that a character owes. Asking for a secret one would give it away.
    debt = owed_test(state, roll)
    if debt and debt.secret:
        raise Impossible(AgainstAsks.SECRET_TEST(debt.who))
    yield from unless_able(state, roll)
    # Work out each side's dice as a real roll would, and raise if they can't be thrown.
    stakes, pools = set_up(state, roll)
    check_playable(stakes, pools)
    dilemme = roll.dilemme
    if dilemme and dilemme.price == "lose":
        packs = Packs(state)
        yield from packs.unless_held(dilemme.who, packs.called(dilemme.text), dilemme.amount)
    for who in _may_be_hit(roll):
        # The level itself is not needed: asking for it raises if the sheet has no hit points.
        Tally(state).level(state.characters[who])


def _may_be_hit(roll: Roll) -> list[CharacterId]:
    """Those who may lose hit points by that roll, or as its Dilemme's price."""
    at_risk: list[CharacterId] = []
    if roll.kind == "attack" or roll.impact:
        at_risk += roll.about
    if roll.dilemme and roll.dilemme.price == "hit":
        at_risk.append(roll.dilemme.who)
    return at_risk


@decides
def withdraw(state: State, request: WithdrawAsk, dice: Dice) -> Outcomes:
    asked = [who for who in request.who.ids if who in state.asks]
    if not asked:
        yield AgainstAsks.NOT_ASKED()
    yield from (AskEnded(who, rolled=False) for who in asked)


@reacts
def answered(state: State, rolled: Rolled) -> Outcomes:
    """End the request of anyone who has just rolled.

    A secret roll ends none, since the player would see it go.
    """
    if not rolled.secret:
        yield from (AskEnded(who, rolled=True) for who in rolled.about if who in state.asks)
