"""Checking what the browser sends back, since the page and not the server keeps unfinished work.

A draft is an unfinished command, with values for some of its fields. Its holder is any command that
it goes inside, such as the `fix 3` of `fix 3 hit Ana 2`. A holder may have a holder of its own.
"""

from collections.abc import Mapping

from tracker.door.answers import Question
from tracker.door.dialogue import Dialogue
from tracker.i18n import _
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, fields, with_defaults
from tracker.language.drafts.writing import write
from tracker.language.parse import check_length
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal
from tracker.text import clean

MOST_HOLDERS = 6  # one inside another
_HOLDERS = ("fix", "insert", "prep", "secret", "force")


def check_tapped(dialogue: Dialogue, draft: Draft) -> None:
    """Refuse a button's draft if it is malformed, or has a value that no field would take."""
    declared = {field.name for field in _checked_fields(dialogue, draft)}
    filled = {name for name, value in draft.values.items() if any(value)}
    if not filled.issubset(declared):
        raise _not_understood()


def check_question(dialogue: Dialogue, question: Question, blanks: Mapping[str, Value]) -> None:
    """Refuse a question that the screen can't have asked, or values that its form can't hold.

    `blanks` is what the GM has typed into that form, by the name of each field.
    """
    # A reply may run the question's own line, the line that is to follow it, or a suggested line.
    suggested = [suggestion.line for suggestion in question.suggestions]
    for line in (question.line, question.then, *suggested):
        check_length(line)
    for value in blanks.values():
        check_length("".join(value))
    if question.draft is None:
        # A question that asks for a field, or for a line to go inside a holder, must have a draft.
        if question.kind in ("field", "line"):
            raise _not_understood()
    elif question.kind == "field":  # the draft is the command whose form is being filled
        for field in _checked_fields(dialogue, question.draft):
            _check_parts(field, blanks.get(field.name, ()))
    else:  # the draft is a holder, such as `insert 4`, that the question's line will go inside
        _check_holders(dialogue, question.draft)


def check_chosen(dialogue: Dialogue, question: Question, name: str, option: str) -> None:
    """Refuse a tapped option that its field can't hold."""
    if question.draft:
        _checked_fields(dialogue, question.draft.filled(name, (option,) if option else ()))


def check_holder(dialogue: Dialogue, holder: Draft) -> None:
    """Check a holder that stays open on the screen, so that each new line goes inside it.

    Only `insert` with its entry, as in `insert 4`, and `prep` with its name can stay open.
    """
    required_field = {"insert": "entry", "prep": "name"}.get(holder.command)
    if not required_field or not holder.one(required_field):
        raise _not_understood()
    _check_holders(dialogue, holder)


def _checked_fields(dialogue: Dialogue, draft: Draft) -> list[Field]:
    """Check a draft and its holders, and return the draft's fields."""
    _check_holders(dialogue, draft.holder)
    return _check_one_draft(dialogue, draft)


def _check_holders(dialogue: Dialogue, innermost: Draft | None) -> None:
    """Check a holder, and those round it.

    The outermost goes first, since a `fix` or an `insert` decides which past state the drafts
    inside it are checked against.
    """
    holders: list[Draft] = []
    while innermost:
        holders.insert(0, innermost)
        innermost = innermost.holder
    if len(holders) > MOST_HOLDERS or any(each.command not in _HOLDERS for each in holders):
        raise _not_understood()
    for holder in holders:
        _check_one_draft(dialogue, holder)


def _check_one_draft(dialogue: Dialogue, draft: Draft) -> list[Field]:
    """Check a draft's command and values, but not its holders. Return its fields."""
    parts = [part for value in draft.values.values() for part in value]
    check_length("".join(parts))
    # `voice` holds the state that the draft's line will meet: a past one, inside a `fix`.
    voice = dialogue.voice_for(draft)
    commands = vocabulary_of(voice.state.ruleset).by_spelling.values()
    is_a_command = any(command.name == draft.command for command in commands)
    if not is_a_command or any(part != clean(part) for part in parts):
        raise _not_understood()
    try:
        declared = fields(voice, with_defaults(voice, draft))
        write(voice, draft)
    except (LookupError, ValueError):  # they fail on a value that is not among a field's options
        raise _not_understood() from None
    for field in declared:
        _check_parts(field, draft.values.get(field.name, ()))
    return declared


def _check_parts(field: Field, value: Value) -> None:
    """Refuse a value, which is a tuple of strings, that has the wrong length for its field.

    A field of pairs, such as ("rations", "4"), takes an even number. A field for several names
    takes any number, and every other field at most one.
    """
    if field.kind.control == "pairs":
        is_blank = not any(value)  # such as ("",), which passes although its length is odd
        is_sound = is_blank or len(value) % 2 == 0
    else:
        is_sound = len(value) <= 1 or field.kind.control == "several"
    if not is_sound:
        raise _not_understood()


def _not_understood() -> Refusal:
    return Refusal(_("That was not understood. Load the page again."))
