"""The parts that the GM's screen draws in place of a line's words: dice, changes, buttons…

A terminal prints "Ana is dying, until `stabilise`." The screen has the `Remark` "Ana is dying.",
and an `Offer` whose button stabilises her. `templates/screen/lines.html` draws each by its `kind`.
"""

from collections.abc import Callable
from typing import ClassVar, Literal

from attrs import field, frozen

from replay.state import State
from tracker import words
from tracker.i18n import _
from tracker.language.drafts.draft import Draft

# How a piece of text should look. Each front end chooses its own colour or weight for a tone.
Tone = Literal[
    "", "good", "fair", "bad", "alert", "quiet", "notice", "heading", "struck", "changed", "code"
]


@frozen
class Remark:
    """A plain sentence."""

    kind: ClassVar = "words"
    text: str
    tone: Tone = ""


@frozen
class Title:
    """What opens a session or a scene, or ends a session; or the headline of a journey."""

    kind: ClassVar = "title"
    text: str
    rank: Literal["session", "scene", "ending", "headline"]
    over: str = ""  # a few words above it, such as "Session 2"


@frozen
class Prose:
    """The GM's or a player's own words, or those of a table's row."""

    kind: ClassVar = "prose"
    text: str
    lead: str = ""  # what they are, such as "About Ana"
    tone: Tone = ""  # of the lead
    dice: tuple["Die", ...] = ()  # for a table's row: the dice that chose it
    is_a_caption: bool = False  # they say what the rest of their entry was for


@frozen
class Die:
    """One die, as it fell."""

    sides: int
    face: int
    counts: bool = True  # it is a success or, where faces are added up, it is kept for the sum
    is_de_du_sort: bool = False  # Système 33's “die of fate”, which is drawn apart from the others
    is_thrown_again: bool = False  # a further roll of the die before it, and no die of the pool
    is_subtracted: bool = False  # as the d4 is in 1d20 − 1d4


@frozen
class Thrown:
    """Dice that fell together, and what came of them."""

    kind: ClassVar = "thrown"
    dice: tuple[Die, ...]  # none, if the table gave only the result
    label: str  # what was thrown: "Physique 3 + Lance 2", or "2d6 + 1"
    who: str = ""
    score: str = ""  # such as "3 successes against 2"
    outcome: str = ""  # such as "Réussite Nette"; or the total, for dice that are no roll
    degree: str = ""  # how well the winner of an opposed roll did, in small print under the outcome
    tone: Tone = ""  # of the outcome
    are_successes: bool = False  # the dice that count are successes, and not just kept
    is_replaced: bool = False  # a reroll, which the games call an Effort, has replaced them


@frozen
class Change:
    """A number that changed, such as someone's hit points or the water in the stock."""

    label: str
    before: int | None  # None if there was no such number
    after: int | None  # None if there no longer is
    is_signed: bool = False  # it is written +1, as a gauge that can go below zero is
    is_a_count: bool = False  # of things, which are there to be used up
    is_a_threshold: bool = False  # the total that a roll needs: it is drawn 9+, and less is better

    def drawn(self, value: int | None) -> str:
        """Write a value as the screen shows it."""
        if self.is_a_threshold and value is not None:
            return f"{value}+"
        return self.written(value)

    def written(self, value: int | None) -> str:
        if value is None:
            return "–"
        return words.signed(value) if self.is_signed else words.number(value)

    @property
    def text(self) -> str:
        """The change in words: "water 3 → 2"."""
        return f"{self.label} {self.written(self.before)} → {self.written(self.after)}"

    @property
    def as_drawn(self) -> str:
        """The change in words, as the screen shows it: a new number has no "before"."""
        if self.before is None:
            return f"{self.label} {self.drawn(self.after)}"
        return f"{self.label} {self.drawn(self.before)} → {self.drawn(self.after)}"

    @property
    def tone(self) -> Tone:
        """More is good, and less is bad. For a threshold, it is the other way round.

        Less is only "fair" for a gauge that is not below zero, or for things that are not all gone.
        """
        before = self.before or 0
        after = self.after or 0
        if self.is_a_threshold and before and after:
            before, after = after, before
        if after > before:
            return "good"
        if after == before:
            return ""
        if (self.is_a_count and after > 0) or (self.is_signed and after >= 0):
            return "fair"
        return "bad"


@frozen
class Changes:
    """The numbers that changed for someone, or alike for several."""

    kind: ClassVar = "changes"
    who: str  # "" for the party's shared supplies
    changes: tuple[Change, ...]
    note: str = ""  # such as "Impact 3"


@frozen
class Offer:
    """A button, for what the GM may want to do next.

    In the log it lasts until the next entry or, if it has `while_`, for as long as that holds.
    """

    kind: ClassVar = "offer"
    label: str
    draft: Draft = field(hash=False)  # the command that a tap begins, with any values filled in
    while_: Callable[[State], bool] | None = field(default=None, eq=False)
    opens_its_card: bool = False  # a tap shows the line's form, even with nothing to ask


@frozen
class Dated:
    """Something that happened on the way, while time passed."""

    kind: ClassVar = "dated"
    when: str
    parts: tuple["Part", ...]
    is_an_alert: bool
    is_secret: bool = False


Part = Remark | Title | Prose | Thrown | Changes | Offer | Dated


def offer_to_undo() -> Offer:
    return Offer(_("Undo"), Draft("undo"))
