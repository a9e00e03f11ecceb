"""The Effort: rolling a whole pool again, and the consequence that the GM then owes."""

from events import harm, rolls
from events.rolls import Rolled
from replay.state import Character, Debt, LatestRoll
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import requests as r
from tracker.rules import throws, vigueur
from tracker.rules.game import Verdict
from tracker.rules.rolls import advantaged, follow_through, standing_pool
from tracker.rules.secrecy import as_secret_as
from tracker.rules.turn import Turn


def effort(turn: Turn, request: r.Effort) -> None:
    """The same pool and the same opposing dice, with a new throw. The new result stands."""
    character = turn.character(request.who)
    latest = character.latest
    if latest is None or latest.rolled.roll != request.roll:
        raise Refusal(_("Its Effort would lose the roll that it rerolls."))
    first = latest.rolled
    turn.secret = as_secret_as(turn, first.secret)
    if latest.scene != turn.state.scene.number:
        turn.object("effort_old_roll", character)
    points_left = _spend(turn, character)

    again = _rolled_again(turn, request, first)
    turn.emit(rolls.EffortSpent(character.id, turn.entry, points_left))
    turn.emit(again)
    _take_back(turn, latest, again)
    follow_through(turn, again)
    if points_left is None:
        turn.emit(rolls.DebtIncurred(character.id, turn.entry, "consequence"))


def _spend(turn: Turn, character: Character) -> int | None:
    """The effort points left if one is spent, or None for the scene's Effort, which goes first."""
    rule, points = turn.state.settings.effort, character.numbers.get("effort", 0)
    used_in = turn.state.scene.efforts.get(character.id)
    if rule == "off":
        turn.object("effort_off")
    elif not character.player:
        turn.object("effort_npc", character)
    elif rule == "points" or (rule == "both" and used_in and points):
        if not points:
            turn.object("effort_no_points", character)
        return max(0, points - 1)
    elif used_in:
        turn.object("effort_spent", character, entry=used_in)
    return None


def _rolled_again(turn: Turn, request: r.Effort, first: Rolled) -> Rolled:
    pools, thrown = [side.pool for side in first.sides], [side.throw for side in first.sides]
    mine = [pool.who for pool in pools].index(request.who)
    played = turn.played(Rolled)
    sides = [s for s in played.sides if played.effort in (None, s.pool.who)] if played else []
    if sides and turn.standing:
        pools[mine], thrown[mine] = standing_pool(turn, sides[0].pool, pools[mine]), sides[0].throw
    elif sides and not request.dice:
        [thrown[mine]] = throws.recorded_throws(turn.game, [pools[mine]], sides)
    else:
        thrown[mine] = throws.throw_for(
            turn, pools[mine], request.dice[0] if request.dice else None
        )
    for pool in pools:
        if pool.who not in turn.state.characters:
            raise Refusal(
                _("The other side of that roll has been dismissed."),
                _("`undo` brings them back, or make a new roll."),
            )
    return Rolled(
        first.roll, first.stakes, throws.judged(turn.game, first.stakes, pools, thrown), request.who
    )


def _take_back(turn: Turn, latest: LatestRoll, again: Rolled) -> None:
    """Undo what the first result did. A Dilemme's price stays paid."""
    if latest.victim is not None:
        vigueur.regain(turn, turn.character(latest.victim), latest.lost, by_effort=True)
    if latest.scene == turn.state.scene.number:
        for who in advantaged(turn, latest.rolled):
            turn.emit(rolls.AdvantageLost(who))
    character = turn.character(again.sides[0].pool.who)
    if latest.left_dying and character.dying and again.sides[0].success:
        turn.emit(harm.Stabilised(character.id))


def consequence(turn: Turn, request: r.Consequence) -> None:
    """Settle one that is owed, or take up the one that a critical invites."""
    character = turn.character(request.who)
    debt, follows_secret = _debt_meant(turn, request, character), False
    if debt:
        follows_secret = debt.secret
    elif invitation := _invitation(turn, character):
        follows_secret = invitation.secret
    else:
        turn.object("no_consequence", character)
    turn.emit(
        rolls.ConsequenceTold(character.id, request.text), secret=turn.secret or follows_secret
    )
    if debt:
        turn.emit(rolls.DebtSettled(character.id, debt.id, debt.what), secret=debt.secret)


def _debt_meant(turn: Turn, request: r.Consequence, character: Character) -> Debt | None:
    """The oldest. If a secret and a public one are both owed, the line must say which."""
    owed = [d for d in turn.state.debts if (d.who, d.what) == (character.id, "consequence")]
    if request.debt is not None:
        return next((debt for debt in owed if debt.id == request.debt), None)
    if len({debt.secret for debt in owed}) < 2:
        return next(iter(owed), None)
    secret, public = (next(d for d in owed if d.secret == kind) for kind in (True, False))
    if request.secret:
        return secret
    if not turn.standing:
        raise Refusal(
            _(
                "{name} is owed a secret consequence (#{secret}) and a public one (#{public}).",
                name=character.name, secret=secret.id, public=public.id,
            ),
            _(
                "Say which: `secret consequence …`, or `consequence {name} #{public} …`.",
                name=character.name, public=public.id,
            ),
        )  # fmt: skip
    turn.doubt("which_consequence")
    settled = turn.played(rolls.DebtSettled)
    return secret if settled and settled.secret else public


def _invitation(turn: Turn, character: Character) -> Rolled | None:
    latest = character.latest
    if "invited_consequence" not in turn.game.profile.features or not latest:
        return None
    side = latest.rolled.sides[0]
    invites = turn.game.degree(Verdict(side.success, side.degree)).invitation
    fresh = latest.scene == turn.state.scene.number and not latest.has_consequence
    return latest.rolled if invites and fresh else None
