"""What a typed reply to a question means: a value, a choice, a change of mind or another line.

A GM may ignore a question, and type a new line instead. The question is then dropped for that line.
"""

from contextlib import suppress

from attrs import evolve

from replay.spelling import bare
from tracker.door import cards, holding
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.door.playing import Playing, after, echo, its_draft
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field
from tracker.language.drafts.reading import read_reply
from tracker.language.parse import check_length, parse, takes_dice
from tracker.language.reader import Reader
from tracker.refusal import Incomplete, Refusal, SeveralLines, Suggestion
from tracker.text import fitting
from tracker.views.lines import QUIET, Line, Shown
from tracker.views.screen import refusal_lines

YES = ("y", "yes", "o", "oui", "ok")
NO = ("n", "no", "non")
CANCEL = ("cancel", "annule", "annuler")  # these drop the question, and never undo an entry
GIVE_UP = ("abandonne", "abandonner")  # so do these, unless free text was asked for


def take_reply(playing: Playing, question: Question, reply: str) -> Answer:
    """Act on a reply, which is empty if the GM only pressed Enter."""
    check_length(reply)
    if bare(reply) in CANCEL:
        return _nothing_changed()
    if question.kind == "edit":
        return playing.typed(reply, is_retyped=False)
    if question.kind == "line":
        holder = its_draft(question)
        return playing.typed_inside(holder, reply) if reply else _asked_again(question)
    if question.kind == "field":
        return _reply_to_a_field(playing, question, reply)
    if question.kind == "which":
        return _reply_to_suggestions(playing, question, reply)
    if question.kind == "yes_or_no" and bare(reply) in YES:
        return playing.through_the_door(
            question.line, question.is_retyped, then=question.then, confirmed_at=question.asked_at
        )
    return _decline(playing, question, reply)


def _decline(playing: Playing, question: Question, reply: str) -> Answer:
    """Take a reply that accepts nothing: either a plain no, or another line."""
    if not reply or bare(reply) in (*NO, *GIVE_UP):
        return _nothing_changed()
    return _dropped_for(playing, question, reply)


def _reply_to_suggestions(playing: Playing, question: Question, reply: str) -> Answer:
    chosen = _chosen(question.suggestions, reply)
    if chosen:
        return _take_up(playing, question, chosen)
    if not reply:
        return _asked_again(question)
    return _decline(playing, question, reply)


def _chosen(suggestions: tuple[Suggestion, ...], reply: str) -> Suggestion | None:
    """Return the suggestion that a reply picks, by its label, its number or its label's start.

    If there is only one, Enter or yes picks it.
    """
    if len(suggestions) == 1 and (not reply or bare(reply) in YES):
        return suggestions[0]
    by_label = {suggestion.label: suggestion for suggestion in suggestions}
    if reply in by_label:
        return by_label[reply]
    if reply.isdecimal():
        number = int(reply[:3])  # no list is longer, and `int` fails on thousands of digits
        if 1 <= number <= len(suggestions):
            return suggestions[number - 1]
    if not reply or bare(reply) in NO:
        return None
    fits = fitting(reply, by_label)
    return by_label[fits[0]] if len(fits) == 1 else None


def _take_up(playing: Playing, question: Question, suggestion: Suggestion) -> Answer:
    """Play a suggested line. The GM did not type it, so a roll in it first asks for their dice."""
    if takes_dice(suggestion.line) and "=" not in suggestion.line:
        with suppress(Refusal):
            draft = holding.draft_of(playing.door, suggestion.line, question.holder)
            card = playing.card(draft)
            if card.field and not holding.is_a_fix(its_draft(card)):  # a fix keeps its dice
                return card
    return _another_line(playing, question, suggestion.line, is_retyped=True)


def _reply_to_a_field(playing: Playing, question: Question, reply: str) -> Answer:
    """Fill the field that was asked for and go on, unless the reply is meant as something else."""
    draft = its_draft(question)
    field = playing.field_asked(question)
    if question.mistakes:
        return question
    if field is None:  # a card with nothing left to fill
        return _dropped_for(playing, question, reply) if reply else cards.play(playing, question)
    if not reply:
        return _skip(playing, question, field)
    if not field.kind.takes_any_words:  # free text is never run, whatever it looks like
        if bare(reply) in GIVE_UP:
            return _nothing_changed()
        if _is_a_whole_line(playing, reply, field, draft):
            return _dropped_for(playing, question, reply)
    try:
        playing.check_no_mark(draft, field, reply)
        filled = read_reply(playing.voice_for(draft), draft, field, reply)
    except Refusal as refusal:
        if not field.kind.takes_any_words and _begins_a_line(playing, reply):
            return _dropped_for(playing, question, reply)
        return evolve(question, shown=_why_not_a_value(refusal, field, reply))
    return playing.go_on(filled, then=question.then, last=field.name)


def _skip(playing: Playing, question: Question, field: Field) -> Answer:
    """Take Enter alone: give the field what it suggests, or leave it empty if it may be."""
    if field.need == "needed" and not field.suggested:
        return _asked_again(question)
    filled = its_draft(question).filled(field.name, field.suggested)
    return playing.go_on(filled, then=question.then, last=field.name)


def _why_not_a_value(refusal: Refusal, field: Field, reply: str) -> list[Shown]:
    """Word the refusal of a reply. Words given in place of dice were probably a caption."""
    shown: list[Shown] = [*refusal_lines(refusal)]
    if field.kind.control == "faces" and reply.replace(" ", "").isalpha():
        shown.append(Line(_("To say what the roll is for, begin with a colon."), QUIET))
    return shown


def _begins_a_line(playing: Playing, reply: str) -> bool:
    """Is the reply the start of another command, which would raise a question of its own?"""
    try:
        parse(reply, playing.door.state)
    except Refusal as refusal:
        is_mendable = isinstance(refusal, (Incomplete, SeveralLines)) or refusal.suggestions
        return bool(is_mendable and Reader(reply, playing.door.state).command_ahead)
    return False


def _is_a_whole_line(playing: Playing, reply: str, field: Field, draft: Draft) -> bool:
    """Can the reply be read as a line of its own? One of the field's options never counts."""
    labels = [bare(option.label) for option in field.kind.options(playing.voice_for(draft))]
    if bare(reply) in (*labels, *YES, *NO):
        return False
    with suppress(Refusal):
        return bool(parse(reply, playing.door.state))
    return False


def _dropped_for(playing: Playing, question: Question, line: str) -> Answer:
    """Drop the question, and play that line. If it is refused, a field is still asked for."""
    answer = _another_line(playing, question, line, is_retyped=False)
    if isinstance(answer, Refused) and question.kind == "field":
        return evolve(question, shown=[echo(line), *refusal_lines(answer.why)])
    dropped = Line(_("Dropped: {line}", line=question.line), QUIET)
    return after([dropped], answer)


def _another_line(playing: Playing, question: Question, line: str, is_retyped: bool) -> Answer:
    """Play a line in place of the question's, inside the same `fix`, `insert` or `prep` if any."""
    if question.holder and holding.can_be_held(line, playing.door.state):
        return playing.typed_inside(question.holder, line)
    return playing.typed(line, is_retyped)


def _asked_again(question: Question) -> Question:
    """Return the same question, without the lines that led up to it."""
    return evolve(question, shown=[])


def _nothing_changed() -> Done:
    return Done([Line(_("Nothing changed."))])
