"""What a grammar expects where a line stops. Completion, questions and hints all come from it."""

from typing import Literal

from attrs import frozen

from tracker.refusal import Malformed

Wanted = Literal[
    "command", "name", "new_name", "trait", "target", "number", "time", "hour", "faces", "thing",
    "keyword", "entry", "text", "choice", "yes_or_no",
]  # fmt: skip


@frozen
class Expected:
    kind: Wanted
    what: str = ""  # in words: a length of time
    choices: tuple[str, ...] = ()  # of this campaign's own, if there are any


class Incomplete(Malformed):
    """The line is right as far as it goes, and stops short."""

    def __init__(self, message: str, hint: str, expected: Expected) -> None:
        super().__init__(message, hint)
        self.expected = expected
