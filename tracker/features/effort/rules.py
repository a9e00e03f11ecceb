"""The Effort: a player rolls their whole pool again, and the GM then owes them a consequence.

It comes from the game Système 33, and any game may borrow it with `rule effort`. That setting is
"scene" (one Effort in each scene), "points" (each costs an effort point, and owes no consequence),
"both", or "off".

A pool is the dice that one side of a roll throws. A debt records a consequence that is still owed.
A `Tally` adds up the changes to hit points within one line.

A `@decides` function turns a request (a typed line, once understood) into events. An objection that
it yields can be overridden with `force`; raising `Impossible` can't. `secrecy` says when a kind of
line may be kept from the players (`WORDS`: always, as it changes no sheet). `Follows` sets whether
the events after it are secret.
"""

import attrs
from attrs import frozen

from events.dice import Throw
from events.effort import ConsequenceTold, EffortSpent
from events.ids import CharacterId, EntryId
from events.rolls import AdvantageLost, DebtIncurred, DebtSettled, Pool, Rolled, Side
from events.wounds import Stabilised
from replay.rolls import Debt, LatestRoll
from replay.state import Character, State
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Openly, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, Secrecy, stored_request
from tracker.features.game import Faces
from tracker.features.rolls.pools import judged
from tracker.features.rolls.rules import advantaged, degree_of, follow_through, throw_of
from tracker.features.vigueur.rules import Tally


class AgainstEffort(Code):
    """The objections that the rules may have to an Effort or a consequence."""

    OFF = "effort_off"
    NPC = "effort_npc"
    SPENT = "effort_spent"
    NO_POINTS = "effort_no_points"
    OLD_ROLL = "effort_old_roll"
    ROLL_LOST = "effort_roll_lost"
    SIDE_GONE = "effort_side_gone"
    NO_CONSEQUENCE = "no_consequence"
    SAY_WHICH = "say_which"
    BOTH_OWED = "which_consequence"


@stored_request("effort", version=2)
@frozen
class Effort(ForOne):
    roll: EntryId  # the entry of the roll that is made again
    dice: tuple[Faces | None, ...] = ()  # the new faces; empty or None for the tool to roll

    secrecy = Secrecy.AS_ITS_CAUSE


@stored_request("consequence", version=2)
@frozen
class Consequence(ForOne):
    text: str
    debt: EntryId | None = None  # which one, if the line says

    secrecy = Secrecy.WORDS


@decides
def make_effort(state: State, request: Effort, dice: Dice) -> Outcomes:
    """Roll the whole pool again, against the same target or the same opposing dice."""
    yield from unless_allowed(state, request)
    pool = own_side(rerolled(state, request).rolled, request.who).pool
    typed = request.dice[0] if request.dice else None
    throw = throw_of(state, pool, typed, dice)
    yield from new_result(state, request, pool, throw)


def rerolled(state: State, request: Effort) -> LatestRoll:
    """The roll that this Effort replaces. Raises `Impossible` if it, or a side of it, is gone."""
    latest = state.characters[request.who].latest
    if latest is None or latest.rolled.roll != request.roll:
        raise Impossible(AgainstEffort.ROLL_LOST())
    if any(who not in state.characters for who in latest.rolled.about):
        raise Impossible(AgainstEffort.SIDE_GONE())
    return latest


def own_side(rolled: Rolled, who: CharacterId) -> Side:
    return rolled.sides[rolled.about.index(who)]


def unless_allowed(state: State, request: Effort) -> Outcomes:
    """Yield any objections to that Effort, and mark it as secret if its roll was."""
    character = state.characters[request.who]
    latest = rerolled(state, request)
    yield Follows(latest.rolled.secret)
    if latest.scene != state.scene.number:
        yield AgainstEffort.OLD_ROLL(character.id)
    if not state.is_on("effort"):
        yield AgainstEffort.OFF()
    elif not character.player:
        yield AgainstEffort.NPC(character.id)
    elif spends_a_point(state, character):
        if not character.numbers.get("effort"):
            yield AgainstEffort.NO_POINTS(character.id)
    elif made := state.efforts.get(character.id):  # they have made this scene's one Effort
        yield AgainstEffort.SPENT(character.id, entry=made.entry)


def spends_a_point(state: State, character: Character) -> bool:
    """Whether their next Effort costs a point. With "both", the scene's free one goes first."""
    if not character.player:
        return False
    rule = state.settings["effort"]
    if rule == "both":
        has_used_the_free_one = character.id in state.efforts
        return has_used_the_free_one and character.numbers.get("effort", 0) > 0
    return rule == "points"


def new_result(state: State, request: Effort, pool: Pool, throw: Throw) -> Outcomes:
    """Yield the roll with its new throw, undo what the first throw did, and apply the new result.

    The new result counts even if it is worse. A consequence is owed, unless a point was spent.
    """
    character = state.characters[request.who]
    latest = rerolled(state, request)
    before = latest.rolled
    pools = [pool if side.pool.who == character.id else side.pool for side in before.sides]
    throws = [throw if side.pool.who == character.id else side.throw for side in before.sides]
    again = attrs.evolve(
        before, sides=judged(state, before.stakes, pools, throws), effort=character.id
    )

    costs_a_point = spends_a_point(state, character)
    points_left = None
    if costs_a_point:
        points_left = max(0, character.numbers.get("effort", 0) - 1)
    yield EffortSpent(character.id, request.entry, points_left)
    yield again
    tally = Tally(state)
    yield from _take_back(state, latest, again, tally)
    yield from follow_through(state, again, tally)  # the new result's harm, advantages and so on
    if not costs_a_point:
        yield DebtIncurred(character.id, request.entry, "consequence")
    yield from tally.settle()


def _take_back(state: State, latest: LatestRoll, again: Rolled, tally: Tally) -> Outcomes:
    """Undo the first result's harm, advantages and dying. A Dilemme's price stays paid."""
    if latest.victim is not None:
        yield from tally.regain(state.characters[latest.victim], latest.lost, by_effort=True)
    if latest.scene == state.scene.number:  # an advantage lasts only for its scene
        yield from map(AdvantageLost, advantaged(state, latest.rolled))
    roller = again.about[0]
    # If failing the first throw left the roller dying, a success now stabilises them.
    if latest.left_dying and state.characters[roller].dying and again.sides[0].success:
        yield Stabilised(roller)


@decides
def tell_consequence(state: State, request: Consequence, dice: Dice) -> Outcomes:
    """Record a consequence, which settles the oldest that is owed.

    If a secret and a public one are both owed, the line must say which.
    """
    owed = consequences_owed(state, request)
    if len(owed) > 1:
        secret, public = sorted(owed, key=lambda debt: not debt.secret)
        raise Impossible(AgainstEffort.SAY_WHICH(request.who, secret=secret.id, public=public.id))
    yield from settle(state, request, debt=owed[0] if owed else None)


def consequences_owed(state: State, request: Consequence) -> list[Debt]:
    """The debts that the line may mean: at most the oldest secret one and the oldest public one.

    A secret line means the secret one, if there is one.
    """
    owed = [debt for debt in state.debts if debt.who == request.who and debt.what == "consequence"]
    if request.debt is not None:
        owed = [debt for debt in owed if debt.id == request.debt]
    # The dict keeps the last debt for each key, secret or public. Reversed, that is the oldest.
    oldest_by_secrecy = {debt.secret: debt for debt in reversed(owed)}
    oldest = list(oldest_by_secrecy.values())
    secret = [debt for debt in oldest if debt.secret]
    return secret if request.secret and secret else oldest


def settle(state: State, request: Consequence, debt: Debt | None) -> Outcomes:
    """Yield the consequence, and settle that debt.

    With no debt, the line is objected to, unless a critical roll has just invited a consequence.
    """
    cause = debt or _invitation(state, state.characters[request.who])
    if cause is None:
        yield AgainstEffort.NO_CONSEQUENCE(request.who)
    yield ConsequenceTold(request.who, request.text, secret=bool(cause and cause.secret))
    if debt:
        # `Openly` keeps this event from taking the line's secrecy: it is as secret as the debt.
        yield Openly(DebtSettled(request.who, debt.id, debt.what, secret=debt.secret))


def _invitation(state: State, character: Character) -> Rolled | None:
    """Their latest roll in this scene, if it was a critical that still invites a consequence."""
    latest = character.latest
    if not latest or latest.scene != state.scene.number or latest.has_consequence:
        return None
    return latest.rolled if degree_of(state, latest.rolled.sides[0]).invites else None
