"""The one way in which Veillée says no."""

from typing import TYPE_CHECKING

from tracker.i18n import language

if TYPE_CHECKING:
    from tracker.language.expected import Expected


class Refusal(Exception):
    """Why a line or a command was not carried out, and the way out. Nothing was changed."""

    def __init__(
        self,
        message: str,
        hint: str = "",
        *,
        forceable: bool = False,
        expected: "Expected | None" = None,
    ) -> None:
        super().__init__(message)
        self.message, self.hint, self.forceable = message, hint, forceable
        self.expected = expected  # what would mend the line, if someone is there to be asked
        self.language = language()  # that it was worded in


class Malformed(Refusal):
    """The line's form is wrong, whatever the story may come to hold."""


class Incomplete(Malformed):
    """The line is right as far as it goes, and lacks something."""


class NoCommand(Malformed):
    def __init__(self, message: str, hint: str, likely: list[str], is_a_slip: bool = False) -> None:
        """It `is_a_slip` if its first word is one of the `likely` commands, mistyped."""
        super().__init__(message, hint)
        self.likely, self.is_a_slip = likely, is_a_slip


class Declined(Refusal):
    """It is for a player's eyes, and so holds no secret."""


class UnknownName(Refusal):
    def __init__(self, name: str, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.name = name
