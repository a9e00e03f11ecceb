"""Wording a question for the prompt, with notes on how to reply.

Most questions ask for one field of a draft, which is a line that stopped short: after `roll`, "Who
rolls?". Any other offers suggestions, such as the line that a typo may have meant.

A field's lead is the word or sign that announces it in a line, such as `vs`. A draft's holder is
any `fix 3` or the like that it goes inside. A `Voice` is a state of the campaign, with the names
and terms in which to word it.
"""

from typing import NamedTuple

from tracker import words
from tracker.door.answers import Question
from tracker.door.dialogue import Dialogue
from tracker.door.holding import is_a_fix
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, fields
from tracker.language.drafts.kinds import Switch
from tracker.language.drafts.reading import begun_for
from tracker.voice import Voice

CHOICES_NAMED = 8  # of a field's choices. Tab offers them all
KEYWORDS_NAMED = 6


class Prompted(NamedTuple):
    """A question in words."""

    text: str
    notes: list[str]  # rows under it: its choices, and what Enter and Esc do
    choices: list[str]  # for Tab


def asked(dialogue: Dialogue, question: Question) -> Prompted:
    """Word any question."""
    field = dialogue.field_asked(question) if question.kind == "field" else None
    if field:
        return _for_a_field(dialogue, question, field)
    return _for_suggestions(question)


def _for_suggestions(question: Question) -> Prompted:
    """Word a question that offers lines. Enter takes a single one, and several are numbered."""
    suggestions = question.suggestions
    notes = []
    if len(suggestions) == 1:
        # `does` says in words what the suggested line would do.
        if suggestions[0].does:
            notes.append(suggestions[0].does)
        notes.append(_("Enter: yes") + " · " + _("Esc drops it"))
    else:
        for number, each in enumerate(suggestions, start=1):
            notes.append(f"{number}  {words.annotated(each.label, each.does)}")
        notes.append(_("Esc drops it"))
    return Prompted(question.text, notes, choices=[each.label for each in suggestions])


def _for_a_field(dialogue: Dialogue, question: Question, field: Field) -> Prompted:
    """Word a question for one field, under the line so far if any of that has been given."""
    draft = question.draft
    assert draft
    voice = dialogue.voice_for(draft)
    begun = begun_for(draft, field)
    if begun:  # the value is half typed already, and the reply will go on from there
        return Prompted(question.text, [f"{begun} … · " + _("Esc drops it")], choices=[])

    choices = [option.label for option in field.kind.options(voice)]
    earlier = _fields_before(voice, draft, field)
    hints = [
        field.note or _choices_hint(choices),
        _skipped_fields_hint(voice, draft, field, earlier),
        _enter_hint(voice, draft, field),
        _("Esc drops it"),
    ]
    notes = " · ".join(hint for hint in hints if hint).split("\n")
    if any(_is_given(draft, each) for each in earlier) or draft.holder:
        notes.insert(0, f"{question.line} …")
    return Prompted(question.text, notes, choices)


def _fields_before(voice: Voice, draft: Draft, field: Field) -> list[Field]:
    all_fields = fields(voice, draft)
    names = [each.name for each in all_fields]
    return list(all_fields[: names.index(field.name)])


def _is_given(draft: Draft, field: Field) -> bool:
    return bool(draft.every(field.name))


def _is_for_dice(field: Field) -> bool:
    return field.kind.control == "faces"


def _choices_hint(choices: list[str]) -> str:
    """List the choices, unless they are only numbers."""
    if all(choice.isdecimal() for choice in choices):
        return ""
    return words.choices(choices, most=CHOICES_NAMED)


def _skipped_fields_hint(voice: Voice, draft: Draft, field: Field, earlier: list[Field]) -> str:
    """Name the keywords by which a reply can still give earlier fields that were not asked for.

    A reply can't give them if this field takes it as free text, nor once dice have been given.
    """
    has_dice = any(_is_for_dice(each) and _is_given(draft, each) for each in earlier)
    if field.kind.takes_any_words or has_dice:
        return ""
    keywords = []
    for each in earlier:
        keyword = "" if _is_given(draft, each) else _keyword_of(voice, each)
        if keyword and keyword not in keywords:
            keywords.append(keyword)
    if not keywords:
        return ""
    return _("Or first: {words}", words=words.choices(keywords, most=KEYWORDS_NAMED))


def _keyword_of(voice: Voice, field: Field) -> str:
    """Return the word that gives an optional field, such as `with`, or "" if there is none."""
    if isinstance(field.kind, Switch) and field.kind.control == "switch":
        return voice.spelled(field.kind.key)
    is_a_choice = field.kind.control in ("one", "several")
    has_nothing_to_choose = is_a_choice and not field.kind.options(voice)
    is_found_by_a_test = field.comes_next is not None  # and so not by one fixed word
    if is_found_by_a_test or has_nothing_to_choose:
        return ""
    return field.lead if field.lead.isalpha() else ""  # a lead may also be a sign, such as `=`


def _enter_hint(voice: Voice, draft: Draft, field: Field) -> str:
    """Say what an empty reply does, if one is allowed."""
    if field.suggested:
        return _("Enter: {reply}", reply=field.kind.write(voice, field.suggested))
    if _is_for_dice(field) and not field.lead:  # a further throw, which has no `=` of its own
        return _("Enter: {reply}", reply=field.skipping)
    if _is_for_dice(field) and is_a_fix(draft):
        return _("Enter keeps the dice, and `?` rolls again")
    if field.need == "needed":
        return ""
    return _("Enter: I roll") if _is_for_dice(field) else _("Enter skips it")
