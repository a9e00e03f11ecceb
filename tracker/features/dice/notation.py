"""How a game's dice are typed and told. By default, they are faces that add up."""

from collections.abc import Mapping

import attrs

from events.dice import UNKNOWN_DIE, Throw
from events.registry import Registry
from events.rolls import Pool, Rolled, RollKind, Side
from replay.state import State
from tracker import words
from tracker.features.dice.faces import faces_or_total
from tracker.features.dice.rules import notation
from tracker.features.game import Faces, Verdict
from tracker.i18n import NN_, _, ngettext
from tracker.keywords import spelled
from tracker.language.reader import Reader
from tracker.views.lines import Line
from tracker.views.parts import Die
from tracker.voice import Voice


class Notation:
    """How dice are read from a line and put into words. Each game overrides what it does otherwise.

    A pool is the dice that one side throws. A verdict is a success or a failure, and its degree
    says by how much: 0 for an ordinary one.
    """

    goes_again_on: int | None = None  # the face on which the first die is thrown again

    def as_played_in(self, state: State) -> "Notation":
        """The notation for that campaign, in a game whose dice depend on its ruleset."""
        return self

    def read(self, reader: Reader) -> Faces:
        """Read one side's dice, after `=`."""
        return faces_or_total(reader)

    def typed(self, faces: Faces) -> str:
        """Those faces as they are typed: `6>5 2 1` if the first die went again, or `total 7`."""
        if faces.result is not None:
            return f"{spelled('total')} {faces.result}"
        first_die = ">".join(map(str, (*faces.faces[:1], *faces.again)))
        other_dice = map(str, faces.faces[1:])
        return " ".join([first_die, *other_dice])

    def dice(self, pool: Pool) -> str:
        """A pool's dice: "2d8 + 1d4"; or "3 dice", for a reader who may not see which."""
        return words.dice_count(len(pool.dice)) if UNKNOWN_DIE in pool.dice else notation(pool.dice)

    def pool(self, voice: Voice, pool: Pool) -> str:
        """What makes the dice, and the dice: Corps 3 = 3d8."""
        made_of = voice.modifiers(pool.sizing).removeprefix("+ ")
        return f"{made_of} = {self.dice(pool)}" if made_of else self.dice(pool)

    def faces(self, throw: Throw) -> str:
        return " ".join(map(str, throw.faces))

    def fallen(self, side: Side) -> tuple[Die, ...]:
        """Each die, for a front end that draws them. By default, they all count."""
        pairs = zip(side.pool.dice, side.throw.faces, strict=False)
        return tuple(Die(sides, face) for sides, face in pairs)

    def counts_successes(self) -> bool:
        """Is each die that `fallen` marks as counting a success? If not, it is merely added up."""
        return False

    def score(self, side: Side) -> str:
        """A side's score, with its sum if a bonus is added: "11 + 3 = 14"."""
        if bonus := side.score - side.throw.result:
            sign = "+" if bonus > 0 else "−"
            return f"{side.throw.result} {sign} {abs(bonus)} = {words.number(side.score)}"
        return str(side.score)

    def what_counts(self) -> str:
        """For a player who does not know the game: how the faces make a result."""
        return _("Add them up.")

    def what_is_needed(self, kind: RollKind, target: int) -> str:
        """For the same player: what it takes to succeed against that target."""
        return _("You need {n} or more.", n=words.number(target))

    def worth(self, points: int) -> str:
        """What a modifier does to a roll."""
        return _("{points} to the total", points=words.signed(points))

    def degree(self, verdict: Verdict) -> str:
        """The game's name for that verdict."""
        return _("success") if verdict.success else _("failure")

    def went(self, verdict: Verdict) -> tuple[str, str]:
        """For a recap: how the roll went for {names}, in the singular and the plural.

        A game's own sentences may also hold {degree}.
        """
        if verdict.success and verdict.degree:
            return NN_("{names} succeeds brilliantly", "{names} succeed brilliantly")
        if verdict.success:
            return NN_("{names} succeeds", "{names} succeed")
        if verdict.degree:
            return NN_("{names} fails badly", "{names} fail badly")
        return NN_("{names} fails", "{names} fail")

    def aside(self, rolled: Rolled, verdict: Verdict, name: str) -> Line | None:
        """A further line under a roll, if the verdict of `name` leaves something to tell."""
        return None

    def remarks(self, state: State, traits: Mapping[str, int]) -> list[str]:
        """Where a new player character's sheet departs from the creation rules."""
        return []


NOTATIONS = Registry[str, Notation]()  # by a ruleset's base


def notation_of(state: State) -> Notation:
    return NOTATIONS[state.ruleset.base].as_played_in(state)


def keeping_the_best(dice: tuple[Die, ...], count: int) -> tuple[Die, ...]:
    """Those dice, of which only that many count: the highest, and the earliest of equals."""
    best = sorted(range(len(dice)), key=lambda place: -dice[place].face)[:count]
    return tuple(attrs.evolve(die, counts=place in best) for place, die in enumerate(dice))


def in_dice(points: int) -> str:
    """A modifier's worth, in a game where it changes the pool."""
    if points < 0:
        return ngettext("one die fewer", "{n} dice fewer", -points)
    return ngettext("one more die", "{n} more dice", points)
