"""What a decider may yield: events, objections, and marks that say how secret an event is.

A decider is the function that holds a rule. It is given the state, a request and dice.

An objection is a rule's reason against a line. After a correction such as `fix 3`, each later entry
(a line that was played) is decided again. One that would now go otherwise is flagged, for the GM to
look at.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from attrs import frozen

from events.base import Event
from events.dice import Modifier
from events.entry import Doubted, Objection
from events.ids import CharacterId
from tracker.engine.request import Request

Dice = Callable[[int], int]  # given how many sides a die has, it returns the face rolled


class Code(StrEnum):
    """The base of each feature's objections. The log keeps the code, and wording puts it in words.

    A decider yields an objection and carries on. The engine then refuses the line, unless it was
    typed with `force` or is being worked out again after a correction.
    """

    def __call__(
        self,
        who: CharacterId | None = None,
        modifiers: Iterable[Modifier] = (),
        /,
        **values: int | str,
    ) -> Objection:
        """An objection with this code, as in `AgainstAnyLine.NO_EFFECT(who)`."""
        return Objection(self.value, who, values, tuple(modifiers))


class Impossible(Exception):
    """Raised to refuse a line. A decider raises it for what not even `force` overrides.

    The engine sets `forceable` when it refuses for an objection that was only yielded.
    """

    def __init__(self, objection: Objection, *, forceable: bool = False) -> None:
        super().__init__(objection)
        self.objection = objection
        self.forceable = forceable


@frozen
class Doubt:
    """In a correction: flag the entry, as it would now be played differently, but let it stand."""

    objection: Objection


@frozen
class Follows:
    """Makes the events yielded after it as secret as their cause.

    Curing a secret wound yields `Follows(secret=True)` first, so that the cure is secret too.
    """

    secret: bool


@frozen
class Openly:
    """An event that the players see even when its line is secret."""

    event: Event


Outcome = Event | Objection | Doubt | Follows | Openly
Outcomes = Iterator[Outcome]


class AgainstAnyLine(Code):
    """The engine's own objections. `objections.py` has the wording of each."""

    GONE = "gone"
    RULE_GONE = "rule_gone"
    NOT_CONCEALABLE = "not_concealable"
    CAUSE_WAS_SEEN = "cause_was_seen"
    NOT_THEIRS = "not_theirs"
    CAST_DIFFERS = "cast_differs"
    NO_EFFECT = "no_effect"
    SECRET_LOST = "secret_lost"
    STAYS_HIDDEN = "stays_hidden"
    MUST_BE_MET = "must_be_met"
    NAME_KEPT = "name_kept"


@frozen
class Played:
    """An entry as it stood before a correction."""

    request: Request
    events: list[Event]

    def doubts(self, *rules: str) -> list[Objection]:
        """The reasons with one of these codes for which an earlier correction flagged the entry."""
        if not self.events:
            return []
        last = self.events[-1]  # a flag is always an entry's last event
        if not isinstance(last, Doubted):
            return []
        return [reason for reason in last.reasons if reason.rule in rules]
