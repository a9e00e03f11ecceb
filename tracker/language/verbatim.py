"""Text that is kept just as it is typed, quotes included, as a note or a title is.

Only a text that would be misread, such as the title `16 The ford`, is put in quotes. Those quotes
are then no part of it.

A grammar is the function that reads a command's line. A kind of field says how one value of a line
is read and written, and a `Value` is a tuple of strings.
"""

import re
from collections.abc import Callable

from attrs import frozen

from tracker.language import marks
from tracker.language.drafts.draft import Value
from tracker.language.drafts.kinds import Text
from tracker.language.reader import Reader
from tracker.voice import Voice

# Says whether a command's grammar would take that text, with no quotes, for something else.
IsMisread = Callable[[str], bool]

_PASSED_OVER = re.compile(r",|:(?!\S)")  # a comma or a colon, which is skipped if it begins a text


def _never(text: str) -> bool:
    return False


def _is_quoted(text: str) -> bool:
    return len(text) > 2 and text[0] == text[-1] == '"'


def _needs_quotes(text: str, is_misread: IsMisread) -> bool:
    """Would this text be misread unless it were put in quotes?

    The text is tested without any quotes that it already has. So `"16 The ford"` needs a second
    pair, since reading it would take off the first.
    """
    while _is_quoted(text):
        text = text[1:-1]
    return bool(_PASSED_OVER.match(text)) or is_misread(text)


def meant(typed: str, is_misread: IsMisread = _never) -> str:
    """Return the text that was typed, less any quotes that only keep it from being misread."""
    if _is_quoted(typed) and _needs_quotes(typed, is_misread):
        return typed[1:-1]
    return typed


@frozen
class Verbatim(Text):
    """The kind of field for a text that its grammar passes through `meant`."""

    is_misread: IsMisread = _never

    def read(self, reader: Reader) -> Value:
        (typed,) = super().read(reader)
        return (meant(typed, self.is_misread),)

    def write(self, voice: Voice, value: Value) -> str:
        """Write the text, in quotes if it needs them.

        A text that holds a word such as `(secret)` gets no quotes. That word would hide nothing, so
        the line must be refused, and quotes would let it through.
        """
        text = " ".join(value)
        if _needs_quotes(text, self.is_misread) and not marks.is_in(text):
            text = f'"{text}"'
        return super().write(voice, (text,))
