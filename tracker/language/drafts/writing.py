"""Writing a draft (a command, with values for its fields) as a line. No other code makes one.

The same fields also give the usage line that `help` shows.

A `Voice` is a state of the campaign, with the names and terms in which to word it. A draft's holder
is another draft that its line goes inside, such as `fix 3`. A field's kind writes its value, and
its lead is the word or sign before that, such as `vs`.
"""

from collections.abc import Iterable
from itertools import takewhile

from replay.spelling import bare
from tracker.keywords import spelled
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, command_of, fields, is_missing, with_defaults
from tracker.language.drafts.kinds import Choice, Fixed
from tracker.language.registry import Command
from tracker.voice import Voice


def write(voice: Voice, draft: Draft) -> str:
    """Return the draft's line, in the present language, with whatever fields are filled so far."""
    draft = with_defaults(voice, draft)
    parts = []
    if draft.force:
        parts.append(spelled("force"))
    if draft.secret:
        parts.append(spelled("secret"))
    parts.append(command_of(draft, voice.state).spelled)
    is_whole_so_far = True
    for field in fields(voice, draft):
        if is_missing(field, draft):
            is_whole_so_far = False
        # A fixed keyword waits for the fields before it: in `clock none`, it would be the name.
        if is_whole_so_far or not isinstance(field.kind, Fixed):
            parts += _written(voice, draft, field)
    line = _joined(parts)
    return inside(voice, draft.holder, line) if draft.holder else line


def written_fields(voice: Voice, draft: Draft, some: Iterable[Field]) -> str:
    """Return the part of a line that holds those fields, for a declaration that must read it."""
    return _joined([part for field in some for part in _written(voice, draft, field)])


def inside(voice: Voice, holder: Draft | None, line: str) -> str:
    """Return a whole line, put inside the `fix 3`, `insert 4` or `prep ambush:` that holds it."""
    if holder is None:
        return line
    # A holder may also be `secret` or `force`. If the line has that prefix already, skip it.
    if holder.command in prefixes_of(line):
        return inside(voice, holder.holder, line)
    return write(voice, holder.filled("line", (line,)))


def prefixed(voice: Voice, prefix: str, line: str) -> str:
    """Return a whole line with `secret` or `force` before it, unless it has that already."""
    return inside(voice, Draft(prefix), line)


def _written(voice: Voice, draft: Draft, field: Field) -> list[str]:
    """Return one field's parts of the line: its lead, such as `vs`, and then its value."""
    value = draft.values.get(field.name, ())
    if any(value):
        return [field.lead, field.kind.write(voice, value)]
    if field.if_empty:
        return [field.lead, field.if_empty]
    # A `fix` with no caption keeps the entry's old one. A colon alone says that the GM removed it.
    if field.kind.ends_the_line and draft.had_words:
        return [":"]
    return []


def _joined(parts: list[str]) -> str:
    """Join the parts that are not empty with spaces, but put none before a colon or a comma."""
    line = ""
    for part in parts:
        if line and part and not part.startswith((":", ",")):
            line += " "
        line += part
    return line


def usage(voice: Voice, command: Command) -> str:
    """Return a command's usage: `hit WHO N [mental] [: TEXT]`. Several forms have `|` between."""
    return " | ".join(dict.fromkeys(_forms(voice, Draft(command.name))))


def _forms(voice: Voice, draft: Draft) -> list[str]:
    """Return the usage of each form that the draft may still take."""
    parts = [command_of(draft, voice.state).spelled]
    for field in fields(voice, draft):
        kind = field.kind
        if field.name in draft.values:
            parts += _written(voice, draft, field)
        elif isinstance(kind, Choice) and kind.branches:
            return _forms_of_each_branch(voice, draft, field, kind)
        elif field.is_in_usage:
            part = _joined([field.lead, field.placeholder or kind.placeholder(voice)])
            parts.append(part if field.need == "needed" else f"[{part}]")
    return [_joined(parts).replace(" [:", "[:")]


def _forms_of_each_branch(voice: Voice, draft: Draft, field: Field, choice: Choice) -> list[str]:
    """Return the forms for each value of a choice on which the later fields depend."""
    values: list[Value] = [(key,) for key in choice.keys]
    may_be_empty = field.need != "needed" and not field.default
    if may_be_empty:
        values.insert(0, ())
    forms = []
    for value in values:
        forms += _forms(voice, draft.filled(field.name, value))
    return forms


def prefixes_of(line: str) -> list[str]:
    """Return which of `secret` and `force` the line begins with. Both are the same in French."""
    return list(takewhile(lambda word: word in ("secret", "force"), bare(line).split()))
