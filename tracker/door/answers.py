"""The three answers that a line can get: it is done, it is refused, or it raises a question.

Each is plain data, which a front end (the prompt, the screen or a script) draws in its own way.
"""

from typing import Literal

from attrs import Factory, frozen

from tracker.language.drafts.draft import Draft
from tracker.refusal import Refusal, Suggestion
from tracker.views.lines import Shown


@frozen
class Done:
    """The line was carried out. If it changed anything, that is on disk."""

    shown: list[Shown] = Factory(list)  # what to tell the GM
    line: str = ""  # as it was played, if it was made up from replies
    sets_aside: bool = False  # it was typed over an open question, which the screen is to keep


@frozen
class Refused:
    """The line was turned down, and nothing was changed."""

    why: Refusal
    line: str = ""  # as it was tried, if it was made up from replies
    draft: Draft | None = None  # the draft that the line was written from, if a button sent it


ReplyKind = Literal[
    "field",  # a value for one field of a draft, which is a line in the making
    "line",  # a whole line, to go inside another such as `insert 4`
    "which",  # one of some suggestions
    "yes_or_no",  # a confirmation
    "edit",  # an entry's line, edited as text
]


@frozen
class Question:
    """The line has changed nothing yet, and waits for the GM's reply.

    `Dialogue.reply` goes on from here. A question that gets no reply is simply forgotten.
    """

    kind: ReplyKind  # what sort of reply it wants
    text: str  # the question itself
    line: str  # the line that it is about, which may be unfinished
    shown: list[Shown] = Factory(list)  # what to read first
    asked_at: int = 0  # the id of the latest operation on the file, when it was asked
    # For "field", the draft that is being filled. Otherwise, any that the wanted line goes inside.
    draft: Draft | None = None
    field: str = ""  # the name of the first field that is still to be filled
    suggestions: tuple[Suggestion, ...] = ()  # to choose from, for "which"
    then: str = ""  # a second line to run, once this one is played
    mistakes: dict[str, str] = Factory(dict)  # by field: what is wrong with its value
    is_retyped: bool = False  # the line to confirm was made from replies: show it once played
    is_forceable: bool = False  # the rules refuse the line in its form, and the GM may force it
    is_touched: bool = False  # the GM has filled something in its form
    sets_aside: bool = False  # it was typed over another question, which the screen is to keep
    unfolded: tuple[str, ...] = ()  # the fields of its form that the GM has asked to see whole

    @property
    def holder(self) -> Draft | None:
        """The `fix 3`, `insert 4` or `prep ambush:` that its line is to go inside."""
        if self.draft and self.kind == "field":
            return self.draft.holder
        return self.draft


Answer = Done | Refused | Question
