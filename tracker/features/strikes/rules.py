"""A strike: an attack in a game whose book has no rule for damage.

It is an ordinary roll that names its victim. It harms nobody by itself: if it succeeds, the GM says
what it does, with a wound or a hit.

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it.
"""

from attrs import frozen

from events.ids import CharacterId
from events.rolls import Approach, Attacked, Dilemme
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.game import Faces
from tracker.features.rolls.rules import Roll, make_roll


@stored_request("strike")
@frozen
class Strike(Request):
    """The request for `attack itz corps+lance vs jaguar`. See `Roll` for its other fields."""

    victim: CharacterId
    approaches: tuple[Approach, ...]  # the attacker's, then the victim's if they roll too
    target: int | None = None
    favoured: CharacterId | None = None
    dilemme: Dilemme | None = None
    dice: tuple[Faces | None, ...] = ()

    secrecy = Secrecy.AS_ITS_CAUSE

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return (self.approaches[0].who, self.victim)

    @property
    def roll(self) -> Roll:
        """The ordinary roll that settles it."""
        return Roll(
            "roll",
            self.approaches,
            target=self.target,
            favoured=self.favoured,
            dilemme=self.dilemme,
            dice=self.dice,
            entry=self.entry,
            secret=self.secret,
            revealed=self.revealed,
        )

    def resumes_play(self, state: State) -> bool:
        """Whether it starts the next session: as its roll would, or if its victim is a player's."""
        is_open = not (self.secret or self.revealed)
        return self.roll.resumes_play(state) or (is_open and state.is_player(self.victim))


@decides
def strike(state: State, request: Strike, dice: Dice) -> Outcomes:
    yield attacked(request)
    yield from make_roll(state, request.roll, dice)


def attacked(request: Strike) -> Attacked:
    """The event that says who attacks whom, and with which traits each side rolls."""
    traits = []
    for approach in request.approaches:
        traits.append(tuple(name for name in (approach.base, approach.trait) if name))
    attacker, victim = request.about
    return Attacked(attacker, victim, tuple(traits), secret=request.secret)
