"""Several characters against one fixed target. Each makes a roll of their own, in one entry.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it.

`those` gives the characters that a line is for.
"""

from attrs import frozen

from events.entry import Objection
from events.rolls import Approach, RollKind
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Secrecy, Who, stored_request
from tracker.engine.secrecy import appearances
from tracker.engine.secrecy.appearances import seems_able
from tracker.features.crowd import those
from tracker.features.game import Faces
from tracker.features.rolls.rules import AgainstRolls, Roll, make_roll


@stored_request("roll_together")
@frozen
class RollTogether(ForSeveral):
    """The request for a roll by several, such as `roll all phy vs 2`. See `Roll` for its fields."""

    kind: RollKind
    approaches: tuple[Approach, ...]  # in the order of their dice
    target: int | None = None
    impact: int | None = None
    dice: tuple[Faces | None, ...] = ()

    secrecy = Secrecy.AS_ITS_CAUSE  # the same as for a single `Roll`

    def resumes_play(self, state: State) -> bool:
        return any(roll.resumes_play(state) for roll in self.rolls(state))

    def rolls(self, state: State) -> list[Roll]:
        """One roll for each of them who is still in the campaign, with their own dice."""
        own_dice: list[tuple[Faces | None, ...]]
        if self.dice:  # the faces were typed, one set for each roller
            own_dice = [(faces,) for faces in self.dice]
        else:
            own_dice = [() for _approach in self.approaches]
        return [
            Roll(
                self.kind,
                (approach,),
                target=self.target,
                impact=self.impact,
                dice=dice,
                entry=self.entry,
                secret=self.secret,
                revealed=self.revealed,
            )
            for approach, dice in zip(self.approaches, own_dice, strict=True)
            if approach.who in state.characters
        ]


def rollers(state: State, who: Who) -> set[int]:
    """Return the ids of those who roll, among those whom a line is for.

    The fallen (out, dying or dead) of a group don't roll, unless they are named or the whole group
    has fallen. Anyone who fell in secret does roll: if not, the players would guess.
    """
    characters = those(state, who)
    able = {character.id for character in characters if seems_able(character)}
    if not able:
        return {character.id for character in characters}
    return {each.id for each in characters if each.id in able or each.id in who.called.named}


def for_show(state: State, roll: Roll, outcomes: Outcomes) -> Outcomes:
    """Yield one roller's outcomes, but let someone who fell in secret roll all the same.

    The players think that they are able. So the objection that they can't roll is replaced by an
    alert for the GM.
    """
    if not seems_able(state.characters[roll.about[0]]):
        yield from outcomes
        return
    for outcome in outcomes:
        if isinstance(outcome, Objection) and outcome.rule == AgainstRolls.INCAPABLE:
            yield from appearances.alerts(state, roll.about, takes_part=True)
        else:
            yield outcome


@decides
def roll_together(state: State, request: RollTogether, dice: Dice) -> Outcomes:
    for roll in request.rolls(state):
        yield from for_show(state, roll, make_roll(state, roll, dice))
