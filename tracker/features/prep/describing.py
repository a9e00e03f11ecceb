"""A cue's step in a GM's words, for one who has never seen a typed line.

A cue is the lines that the GM has prepared under one name, and a step is one of them. A step's
draft is its command with a value for each field. A field's `control` is how the screen draws it: a
"switch", a "blank" to type in, or "pairs" of names and numbers.
"""

from collections.abc import Iterator

from attrs import Factory, evolve, frozen

from tracker import words
from tracker.features.prep.steps import CueStep
from tracker.keywords import SPELLINGS
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, command_of, fields
from tracker.language.drafts.kinds import Choice
from tracker.language.drafts.writing import prefixes_of
from tracker.language.reader import Reader, short
from tracker.voice import Voice

_HEADLINES = ("name", "who", "table")  # a step is about the first of these fields that it has


@frozen
class StepInWords:
    """A step in a GM's words: “Add NPCs”, “Wraith”, “How many 3, Pool 3”, and a description."""

    action: str = ""
    headline: str = ""
    details: list[tuple[str, str]] = Factory(list)  # labels and their values
    text: str = ""
    is_secret: bool = False
    is_forced: bool = False
    trouble: str = ""  # why the step could not be played, if it could not

    @property
    def gist(self) -> str:
        """The step in a few words: “Add NPCs: Wraith”."""
        about = short(self.headline or self.text)
        if self.action and about:
            return words.marked(words.labelled(self.action, about), self.is_secret)
        return words.marked(self.action or about, self.is_secret)


def in_words(step: CueStep) -> StepInWords:
    """Word a step from its fields, so that a new command needs nothing here."""
    voice, draft = step.voice, step.draft
    prefixes = prefixes_of(step.line)
    worded = StepInWords(
        is_secret="secret" in prefixes,
        is_forced="force" in prefixes,
        trouble=step.trouble.replace("`", ""),
    )
    if draft is None:
        return _as_typed(worded, step)
    headline = ""
    text = ""
    details = []
    for field in _given_fields(voice, draft):
        value = _value_in_words(voice, field, draft)
        if field.kind.ends_the_line:
            text = value
        elif field.name in _HEADLINES and not headline:
            headline = value
        elif field.kind.control == "switch":
            details.append(("", field.label))
        else:
            label = field.short_label or field.label
            details.append((label.rstrip("? ").replace("`", ""), value))
    action = command_of(draft, voice.state).title.removesuffix("…")
    return evolve(worded, action=action, headline=headline, details=details, text=text)


def _as_typed(worded: StepInWords, step: CueStep) -> StepInWords:
    """A step that can't be read today keeps its own words, under its command's title."""
    unprefixed = without_prefixes(step.line)
    command = Reader(unprefixed, step.voice.state).command_ahead
    if command is None:
        return evolve(worded, text=unprefixed)
    _command_word, _space, rest = unprefixed.partition(" ")
    return evolve(worded, action=command.title.removesuffix("…"), text=rest)


def without_prefixes(line: str) -> str:
    """Return a line less any `secret` or `force` at its start."""
    return line.split(maxsplit=len(prefixes_of(line)))[-1]


def _given_fields(voice: Voice, draft: Draft) -> Iterator[Field]:
    """Yield those that have a value, less any choice that is only its command's usual form."""
    for field in fields(voice, draft):
        value = draft.every(field.name)
        is_the_usual_form = isinstance(field.kind, Choice) and value == field.default
        if value and not is_the_usual_form:
            yield field


def _value_in_words(voice: Voice, field: Field, draft: Draft) -> str:
    value = draft.values[field.name]
    if field.kind.control == "pairs":
        pairs = zip(value[::2], value[1::2], strict=True)
        return ", ".join(f"{name} {number}".strip() for name, number in pairs)
    labels = {}
    if field.kind.control != "blank":
        labels = {option.value: option.label for option in field.kind.options(voice)}
    return ", ".join(labels.get(part) or _unlabelled(voice, part) for part in value if part)


def _unlabelled(voice: Voice, part: str) -> str:
    """Word a value that has no label: `*all` is a keyword, and gives "All".

    The GM's own words may begin with a star too, so only a known keyword is changed.
    """
    key = part.removeprefix("*")
    return words.capital(voice.spelled(key)) if key != part and key in SPELLINGS else part
