"""Making a roll, and what follows from it. `make_roll` is the place to start.

A roll has one side against a target number, or two sides against each other. Each side throws a
pool of dice. A Dilemme buys one more die for a price, and an Impact is a loss of hit points. A
serious wound may leave a debt: a test that is owed, and that the `endure` roll settles.

The functions that return `Outcomes` change nothing. They yield the events that happen, and any
objections to the line.

A `Tally` keeps count of hit points through one line, and `Packs` of things carried. The `settle` of
each yields what follows, such as someone falling.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it.

`same` finds a name whatever its case and accents.
"""

from collections.abc import Sequence

import attrs
from attrs import frozen

from events.dice import Throw
from events.ids import CharacterId, EntryId
from events.rolls import (
    AdvantageGained,
    Approach,
    DebtSettled,
    Dilemme,
    DilemmePricePaid,
    Pool,
    Rolled,
    RollKind,
    Side,
    Stakes,
)
from events.wounds import Wounded
from replay.rolls import Debt
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.game import Degree, Faces, Verdict, game_of
from tracker.features.gear.packs import Packs
from tracker.features.hooks import reactions
from tracker.features.rolls.pools import judged, pool_of
from tracker.features.vigueur.rules import Tally
from tracker.features.wounds.rules import inflict, leave_dying
from tracker.text import same


class AgainstRolls(Code):
    """The objections that the rules may have to a roll. `wording.py` words them."""

    INCAPABLE = "incapable"
    NO_TEST = "no_test"
    NO_SKILL = "no_skill"
    TOO_MANY_DICE = "too_many_dice"
    WRONG_DICE = "wrong_dice"
    SECRET_HARM = "secret_harm"
    SECRET_LOSS = "secret_loss"
    UNTRAINED = "untrained"
    ROLL_DIFFERS = "roll_differs"
    WEAPON_HELD = "weapon_held"


@frozen
class MissingWeapon:
    """A side's remembered weapon, which they no longer hold. They fight without it."""

    who: CharacterId
    weapon: str


@stored_request("roll", version=3)
@frozen
class Roll(Request):
    """The request for one roll, such as `roll itz phy vs 2 = 5 5 1`."""

    kind: RollKind
    approaches: tuple[Approach, ...]  # the roller's, then any opponent's
    target: int | None = None  # None against an opponent, or if the game sets it
    favoured: CharacterId | None = None  # who wins a tie
    impact: int | None = None  # the hit points at stake, if the line says
    dilemme: Dilemme | None = None
    dice: tuple[Faces | None, ...] = ()  # empty when no `=` was typed; None for a `?`
    weapons: tuple[str, ...] = ()  # of each side, if either has one
    missing: tuple[MissingWeapon, ...] = ()

    secrecy = Secrecy.AS_ITS_CAUSE

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return tuple(approach.who for approach in self.approaches)

    def resumes_play(self, state: State) -> bool:
        """Whether this roll, typed between sessions, starts the next one.

        A roll in the open does, unless it is a hidden NPC's, with no player character in it.
        """
        sides = [state.characters[who] for who in self.about if who in state.characters]
        is_open = any(side.player for side in sides) or not any(side.secret for side in sides)
        return is_open and not (self.secret or self.revealed or self.kind == "endure")


@decides
def make_roll(state: State, request: Roll, dice: Dice) -> Outcomes:
    """Work out each side's pool, read or throw its dice, judge them, and yield what follows."""
    yield from unless_able(state, request)
    if request.kind == "attack":
        for who in request.about:
            _check_has_hit_points(state, who)  # either side may be hit
    stakes, pools = set_up(state, request)
    check_playable(stakes, pools)
    typed = request.dice or [None for _pool in pools]
    throws = [throw_of(state, pool, faces, dice) for pool, faces in zip(pools, typed, strict=True)]
    sides = judged(state, stakes, pools, throws)
    yield from what_follows(state, request, Rolled(request.entry, stakes, sides))


def _check_has_hit_points(state: State, who: CharacterId) -> None:
    """Raise `Impossible` if their sheet has no hit points, as asking for their level does."""
    Tally(state).level(state.characters[who])


def unless_able(state: State, request: Roll) -> Outcomes:
    """Yield an objection for each reason why a side can't make that roll.

    Someone who is out, dying or dead rolls only for a test that is owed.
    """
    if owed_test(state, request):
        return
    if request.kind == "endure":
        yield AgainstRolls.NO_TEST(request.about[0])
    for who in request.about:
        character = state.characters[who]
        if character.state != "ok":
            yield AgainstRolls.INCAPABLE(character.id, term=character.state)
    for who, weapon in zip(request.about, request.weapons, strict=False):
        if weapon:
            packs = Packs(state)
            yield from packs.unless_held(who, packs.called(weapon))
    if state.settings.get("untrained") == "off":  # nobody may roll a trait that they lack
        yield from _unless_trained(state, request)


def _unless_trained(state: State, request: Roll) -> Outcomes:
    """Yield an objection for each side that uses a trait which its sheet lacks."""
    for approach in request.approaches:
        if approach.trait and not same(approach.trait, state.characters[approach.who].traits):
            short_base = (approach.base or "")[:3].lower()  # `phy`, for the line in the hint
            yield AgainstRolls.UNTRAINED(approach.who, trait=approach.trait, base=short_base)


def what_follows(state: State, request: Roll, rolled: Rolled) -> Outcomes:
    """Yield that roll, then all that it brings: a Dilemme's price, a debt settled, harm done."""
    tally = Tally(state)
    debt = owed_test(state, request)
    if debt:
        yield Follows(debt.secret)  # the events after this are as secret as the debt
    rolled = attrs.evolve(rolled, secret=debt.secret if debt else request.secret)
    yield rolled
    yield from reactions(state, rolled)
    if request.dilemme:
        yield from _pay(state, request.dilemme, request.entry, tally)
    if debt:
        yield DebtSettled(debt.who, debt.id, debt.what)
    yield from follow_through(state, rolled, tally)
    if rolled.secret:
        yield from _unless_it_stays_secret(state, request.dilemme, tally)
    yield from tally.settle()


def _unless_it_stays_secret(state: State, dilemme: Dilemme | None, tally: Tally) -> Outcomes:
    """Object if a secret roll takes a player's thing or hit points, which they would see go."""
    if dilemme and dilemme.price == "lose" and state.is_player(dilemme.who):
        yield AgainstRolls.SECRET_LOSS(dilemme.who)
    for character in tally.hurt:
        if character.player:
            yield AgainstRolls.SECRET_HARM(character.id)


def _pay(state: State, dilemme: Dilemme, entry: EntryId, tally: Tally) -> Outcomes:
    """Pay a Dilemme's price, whether the roll is won or lost.

    It is paid before the roll's own Impact, so that an Effort (a reroll) never refunds it.
    """
    yield DilemmePricePaid(dilemme.who, dilemme.price, dilemme.text, dilemme.amount)
    if dilemme.price == "hit":
        yield from tally.take(state.characters[dilemme.who], dilemme.amount)
    elif dilemme.price == "lose":
        packs = Packs(state)
        yield from packs.take(dilemme.who, packs.called(dilemme.text), dilemme.amount)
        yield from packs.settle()
    elif dilemme.price != "text":  # then the price is a wound: "light" or "serious"
        yield from inflict(state, Wounded(dilemme.who, entry, dilemme.price, dilemme.text))


def follow_through(state: State, rolled: Rolled, tally: Tally) -> Outcomes:
    """What a result brings: an advantage, an Impact, or a character left dying."""
    yield from map(AdvantageGained, advantaged(state, rolled))
    yield from game_of(state).aftermath(state, rolled, tally)
    if rolled.stakes.kind == "endure" and not rolled.sides[0].success:
        yield from leave_dying(state.characters[rolled.about[0]], rolled)


def degree_of(state: State, side: Side) -> Degree:
    """What the game makes of that side's result: whether it is notable, say."""
    return game_of(state).degree(Verdict(side.success, side.degree))


def advantaged(state: State, rolled: Rolled) -> list[CharacterId]:
    """Those who did so well in that roll that they have an advantage until the scene ends."""
    return [side.pool.who for side in rolled.sides if degree_of(state, side).advantage]


def owed_test(state: State, request: Roll) -> Debt | None:
    """Return the debt that this roll settles, if any. Only an `endure` settles one.

    A secret line takes the oldest secret debt, and a public line the oldest public one. Failing
    that, it takes the oldest.
    """
    # A debt's `what` and a roll's `kind` have only one value in common, which is "endure".
    owed = (
        debt for debt in state.debts if (debt.who, debt.what) == (request.about[0], request.kind)
    )
    return min(owed, key=lambda debt: debt.secret != request.secret, default=None)


def set_up(state: State, request: Roll) -> tuple[Stakes, tuple[Pool, ...]]:
    """The stakes and each side's pool, for these characters as they are now."""
    game = game_of(state)
    approaches = request.approaches
    target = request.target
    roller = state.characters[request.about[0]]
    if request.kind == "endure":
        debt = owed_test(state, request)
        # A test that is not owed counts at least the two serious wounds that would bring one.
        wounds = debt.wounds if debt else max(2, len(roller.wounds_of("serious")))
        approach, target = game.endurance(roller, wounds)
        approaches = (approach,)
    paying = request.dilemme.who if request.dilemme else None
    pools = tuple(
        pool_of(state, request.kind, each, has_dilemme=each.who == paying) for each in approaches
    )
    if target is None and len(pools) == 1:
        target = game.own_target(roller, approaches[0], request.kind, pools[0])
    stakes = Stakes(
        request.kind,
        target=target,
        favoured=request.favoured,
        impact=request.impact,
        weapons=request.weapons,
    )
    return stakes, pools


def check_playable(stakes: Stakes, pools: Sequence[Pool]) -> None:
    """Raise `Impossible` if the roll has nothing to be against, or too many dice."""
    if stakes.target is None and len(pools) == 1:
        raise Impossible(AgainstRolls.NO_SKILL())
    most = max(len(pool.dice) for pool in pools)
    if most > limits.DICE:
        raise Impossible(AgainstRolls.TOO_MANY_DICE(count=most, limit=limits.DICE))


def throw_of(state: State, pool: Pool, typed: Faces | None, dice: Dice) -> Throw:
    """Check and count the faces that were typed for that pool. If there are none, roll it."""
    game = game_of(state)
    try:
        return game.read(pool, typed or game.throw(pool, dice))
    except Impossible as error:
        why = error.objection
        raise Impossible(
            AgainstRolls.WRONG_DICE(pool.who, pool.sizing, why=why.rule, **why.values)
        ) from None
