"""The one way in which Veillée says no."""

from tracker.i18n import language


class Refusal(Exception):
    """Why a line or a command was not carried out, and the way out. Nothing was changed."""

    def __init__(self, message: str, hint: str = "", *, forceable: bool = False) -> None:
        super().__init__(message)
        self.message, self.hint, self.forceable = message, hint, forceable
        self.language = language()  # that it was worded in


class Malformed(Refusal):
    """The line's form is wrong, whatever the story may come to hold."""


class Declined(Refusal):
    """It is for a player's eyes, and so holds no secret."""


class UnknownName(Refusal):
    def __init__(self, name: str, message: str, hint: str) -> None:
        super().__init__(message, hint)
        self.name = name
