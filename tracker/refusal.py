"""Refusals: the exceptions by which Veillée turns down a line or a command, and says why."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from tracker.i18n import language

if TYPE_CHECKING:
    from tracker.language.reader import Reader


@frozen
class Suggestion:
    """A line to play in place of one that was refused. If it lacks something, that is asked for."""

    label: str  # what the GM chooses it by: the word that differs, or else the line itself
    line: str
    does: str = ""  # what it would do, in a few words


class Refusal(Exception):
    """Why a line or a command was not carried out, and the way out. Nothing was changed."""

    def __init__(
        self,
        message: str,
        hint: str = "",
        *,
        forceable: bool = False,
        question: str = "",
        suggestions: Sequence[Suggestion] = (),
    ) -> None:
        super().__init__(message)
        self.message = message  # what is wrong
        self.hint = hint  # what to do about it
        self.forceable = forceable  # True if typing `force` before the line would overrule this
        # If someone is there to reply, they are asked the question, and choose a suggestion.
        self.question = question
        self.suggestions = tuple(suggestions)
        self.language = language()  # that it was worded in
        self.reader: Reader | None = None  # where reading stopped, if the line was not understood


class SeveralLines(Refusal):
    """The line stands for two: `fight 3 bandits` must create the bandits, then start the fight.

    A GM who is there to reply is taken through both. Only a script sees this as a refusal.
    """

    def __init__(self, message: str, hint: str, first: str, then: str) -> None:
        super().__init__(message, hint)
        self.first = first  # the line to play first, which may still lack something
        self.then = then  # the line to play after it


class Malformed(Refusal):
    """The line's form is wrong, whatever the story may come to hold."""


class Incomplete(Malformed):
    """The line is right as far as it goes, and lacks something."""


class NoCommand(Malformed):
    """The line names no command that this campaign has."""

    def __init__(self, message: str, hint: str, likely: Sequence[str] = ()) -> None:
        """`likely` names the commands that its first word may have been meant for."""
        super().__init__(message, hint)
        self.likely = likely


class Declined(Refusal):
    """A refusal that may be shown to a player, and so holds no secret."""


class UnknownName(Refusal):
    """The line uses a `name` that nobody in the campaign has."""

    def __init__(self, name: str, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.name = name
