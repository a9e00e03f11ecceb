"""What the GM's typed reply to a question means: a value, a choice, a no, or another line.

After `hit Ana`, Veillée asks for the amount. The reply `2` gives it, and `cancel` gives up. The
reply `status` is a line of its own, so the question is dropped and `status` is run.

These terms recur:

- A draft is a command with some of its fields filled, such as that `hit Ana`.
- A card is the `Question` that holds a draft. The GM's screen draws it as a form.
- A holder is a `fix 3`, `insert 4` or `prep ambush:` that the question's line is to go inside.
- `playing` has the steps that play a line, or ask for a draft's next field. Its `door` carries out
  whole lines, and has the campaign's state.

`bare` puts a text in lower case, without accents.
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
    """Act on a reply, according to the kind of question. Enter alone gives an empty reply."""
    check_length(reply)
    if bare(reply) in CANCEL:
        return _nothing_changed()
    if question.kind == "edit":  # the GM was given a past line to edit, and this is the result
        return playing.typed(reply, is_retyped=False)
    if question.kind == "line":  # a holder, such as `insert 4`, waits for the line to go inside it
        holder = its_draft(question)
        return playing.typed_inside(holder, reply) if reply else _asked_again(question)
    if question.kind == "field":
        return _reply_to_a_field(playing, question, reply)
    if question.kind == "which":  # "Did you mean…?"
        return _reply_to_suggestions(playing, question, reply)
    if question.kind == "yes_or_no" and bare(reply) in YES:
        # Send the line again as confirmed, so that it does not raise the same question. `then` is
        # any second line to play after it.
        return playing.through_the_door(
            question.line, question.is_retyped, then=question.then, confirmed_at=question.asked_at
        )
    return _decline(playing, question, reply)


def _decline(playing: Playing, question: Question, reply: str) -> Answer:
    """Take a reply that accepts nothing: either a plain no, or another line."""
    if not reply or bare(reply) in (*NO, *GIVE_UP):
        return _nothing_changed()
    return _drop_question_and_play(playing, question, reply)


def _reply_to_suggestions(playing: Playing, question: Question, reply: str) -> Answer:
    chosen = _chosen(question.suggestions, reply)
    if chosen:
        return _play_suggestion(playing, question, chosen)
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
    if not reply or bare(reply) in NO:  # `no` is never the start of a label, such as `note`
        return None
    labels_begun = fitting(reply, by_label)  # as `itz` begins Itzili
    return by_label[labels_begun[0]] if len(labels_begun) == 1 else None


def _play_suggestion(playing: Playing, question: Question, suggestion: Suggestion) -> Answer:
    """Play the suggested line that the GM has chosen.

    A roll with no `= DICE` would have Veillée roll. The GM did not type this line, and so had no
    chance to give their own dice: they are asked for first.
    """
    if takes_dice(suggestion.line) and "=" not in suggestion.line:
        with suppress(Refusal):
            draft = holding.draft_of(playing.door, suggestion.line, question.holder)
            card = playing.card(draft)
            has_a_field_to_ask = bool(card.field)
            keeps_its_old_dice = holding.is_a_fix(its_draft(card))
            if has_a_field_to_ask and not keeps_its_old_dice:
                return card
    return _play_instead(playing, question, suggestion.line, is_retyped=True)


def _reply_to_a_field(playing: Playing, question: Question, reply: str) -> Answer:
    """Fill the field that was asked for and go on, unless the reply is meant as something else."""
    draft = its_draft(question)
    field = playing.field_asked(question)
    if question.mistakes:  # the card shows a wrong value, which must be mended first
        return question
    if field is None:  # a card with nothing left to fill
        if reply:
            return _drop_question_and_play(playing, question, reply)
        return cards.play(playing, question)
    if not reply:
        return _skip(playing, question, field)
    if not field.kind.takes_any_words:  # free text is never run, whatever it looks like
        if bare(reply) in GIVE_UP:
            return _nothing_changed()
        if _is_a_whole_line(playing, reply, field, draft):
            return _drop_question_and_play(playing, question, reply)
    try:
        playing.check_no_mark(draft, field, reply)  # refuses a `(secret)`, which would hide nothing
        filled = read_reply(playing.voice_for(draft), draft, field, reply)
    except Refusal as refusal:
        if not field.kind.takes_any_words and _begins_a_line(playing, reply):
            return _drop_question_and_play(playing, question, reply)
        return evolve(question, shown=_why_not_a_value(refusal, field, reply))
    return playing.go_on(filled, then=question.then, last=field.name)


def _skip(playing: Playing, question: Question, field: Field) -> Answer:
    """Take Enter alone: give the field its suggested value, or else leave it empty.

    A needed field can't be left empty, so it is asked for again.
    """
    if field.need == "needed" and not field.suggested:
        return _asked_again(question)
    filled = its_draft(question).filled(field.name, field.suggested)
    return playing.go_on(filled, then=question.then, last=field.name)


def _why_not_a_value(refusal: Refusal, field: Field, reply: str) -> list[Shown]:
    """Return the lines that say why a reply is no value for the field.

    Words in place of dice were probably meant as a caption, as in `roll Ana: climb the wall`.
    """
    shown: list[Shown] = [*refusal_lines(refusal)]
    asks_for_dice = field.kind.control == "faces"
    if asks_for_dice and reply.replace(" ", "").isalpha():
        shown.append(Line(_("To say what the roll is for, begin with a colon."), QUIET))
    return shown


def _begins_a_line(playing: Playing, reply: str) -> bool:
    """Is the reply the start of another command, such as `hit Bo` with no amount?

    It is if it begins with a command, and is refused only in a way that raises a question: it lacks
    something, stands for two lines, or has a slip with suggestions.
    """
    try:
        parse(reply, playing.door.state)
    except Refusal as refusal:
        is_mendable = isinstance(refusal, (Incomplete, SeveralLines)) or refusal.suggestions
        return bool(is_mendable and Reader(reply, playing.door.state).command_ahead)
    return False


def _is_a_whole_line(playing: Playing, reply: str, field: Field, draft: Draft) -> bool:
    """Can the reply be read as a complete line of its own, as `status` can?

    A yes, a no or one of the field's options is always a reply, even if it is a command too.
    """
    labels = [bare(option.label) for option in field.kind.options(playing.voice_for(draft))]
    if bare(reply) in (*labels, *YES, *NO):
        return False
    with suppress(Refusal):
        return bool(parse(reply, playing.door.state))
    return False


def _drop_question_and_play(playing: Playing, question: Question, line: str) -> Answer:
    """Drop the question, and play the line that the GM has typed instead.

    If that line is refused while a field was being asked for, the field is asked for again, so that
    the draft is not lost.
    """
    answer = _play_instead(playing, question, line, is_retyped=False)
    if isinstance(answer, Refused) and question.kind == "field":
        return evolve(question, shown=[echo(line), *refusal_lines(answer.why)])
    if playing.shows_cards and not isinstance(answer, Refused):
        return evolve(answer, sets_aside=True)
    dropped = Line(_("Dropped: {line}", line=question.line), QUIET)
    return after([dropped], answer)  # the answer, with that line shown before it


def _play_instead(playing: Playing, question: Question, line: str, is_retyped: bool) -> Answer:
    """Play a line in place of the question's, inside the same holder if there is one.

    With `is_retyped`, Veillée wrote the line, and so shows it to the GM. A line that no holder can
    take, such as `status` or `undo`, is run by itself.
    """
    if question.holder and holding.can_be_held(line, playing.door.state):
        return playing.typed_inside(question.holder, line)
    return playing.typed(line, is_retyped)


def _asked_again(question: Question) -> Question:
    """Return the same question, without the lines that led up to it."""
    return evolve(question, shown=[])


def _nothing_changed() -> Done:
    return Done([Line(_("Nothing changed."))])
