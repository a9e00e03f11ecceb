"""What the door gives back. Each is plain data, which a front end draws in its own way."""

from attrs import Factory, frozen

from tracker.language.expected import Expected
from tracker.refusal import Refusal
from tracker.views.lines import Line, Shown


@frozen
class Done:
    """If the line changed anything, that is on disk."""

    shown: list[Shown] = Factory(list)


@frozen
class Refused:
    """Nothing was changed."""

    why: Refusal


@frozen
class Question:
    """Nothing is changed yet. `Door.reply` goes on from here, and dropping it is always safe."""

    line: str  # as far as it goes
    expected: Expected
    shown: list[Line] = Factory(list)  # what to read first
    asked_at: int = 0  # the latest operation then


Answer = Done | Refused | Question
