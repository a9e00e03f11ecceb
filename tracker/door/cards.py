"""What the GM does on a card: fill its blanks, tap its options, and play it.

A card is the screen's form for a draft, which is a command with some of its fields filled. In the
code, a card is the `Question` that holds that draft.

A blank is a field that is typed in, and `mistakes` says what is wrong with each field. A field's
`control` is how it is drawn: "faces" is the pad for the dice, and "several" is buttons of which
more than one may be chosen. `playing` has the steps that play a line, or ask for the next field. A
`Voice` is a state of the campaign, with the names and terms in which to word it. A card's `then` is
another line, to be played after its own.
"""

from collections.abc import Mapping

from attrs import evolve

from tracker.door import holding, marking
from tracker.door.answers import Answer, Question
from tracker.door.playing import Playing, its_draft
from tracker.features.cast.known_kinds import with_known_numbers
from tracker.i18n import _
from tracker.language.drafts.changing import changed, once_tapped
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import (
    Field,
    field_named,
    fields,
    is_missing,
    to_ask,
    with_defaults,
)
from tracker.language.drafts.kinds import AnotherLine, Pairs
from tracker.language.drafts.reading import begun_for, checked
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.voice import Voice

# The names of the fields for a few words that are seldom given, and that no card waits for.
CAPTIONS = ("caption", "cause")


def card_if_it_has_one(playing: Playing, draft: Draft) -> Answer:
    """Open a draft's card.

    A draft with no field, or with only a caption (the optional words after a colon), is played at
    once.
    """
    names = [field.name for field in fields(playing.voice_for(draft), draft)]
    if names in ([], ["caption"]):
        return playing.go_on(draft)
    return playing.card(draft)


def with_blanks(playing: Playing, question: Question, blanks: Mapping[str, Value]) -> Question:
    """Return the card, with what is typed in its blanks put in its draft, and any mistakes noted.

    `blanks` has what is typed, by the name of its field.
    """
    # Only a question about a field has a card. A yes-or-no question has none.
    if question.kind != "field" or question.draft is None:
        return question
    draft = question.draft
    mistakes = {}
    with playing.in_its_voice():
        voice = playing.voice_for(draft)
        for field in fields(voice, draft):
            if field.name not in blanks:
                continue
            typed = tuple(clean(part) for part in blanks[field.name])
            if _is_untouched(draft, field, typed):
                continue
            value, mistake = _read_blank(playing, voice, draft, field, typed)
            if mistake:
                mistakes[field.name] = mistake
            draft = draft.filled(field.name, value)
        # If an `npc` card now names a known kind of NPC, that kind's numbers are filled in.
        draft = with_known_numbers(voice.state, question.draft, draft)
        return evolve(
            playing.card(draft, question.then),
            mistakes=mistakes,
            is_touched=question.is_touched or draft != question.draft,
            unfolded=question.unfolded,
        )


def _is_untouched(draft: Draft, field: Field, typed: Value) -> bool:
    """Has the GM left this blank as it was drawn?

    It was drawn empty, or with the start of a value that came from an unfinished typed line.
    """
    if any(typed):
        return typed == (begun_for(draft, field),)
    return not draft.every(field.name)


def _read_blank(
    playing: Playing, voice: Voice, draft: Draft, field: Field, typed: Value
) -> tuple[Value, str]:
    """Return a blank's value, and what is wrong with it if anything is.

    A wrong value is kept as it was typed, for the GM to mend.
    """
    value = typed
    mistake = ""
    try:
        # Refuse a new `(secret)` or the like, which would hide nothing from the players.
        if not _is_as_played(draft, field, typed):
            playing.check_no_mark(draft, field, " ".join(typed))
        value = checked(voice, field, typed) if any(typed) else ()
    except Refusal as refusal:
        mistake = marking.for_taps(refusal)
    # Reading may have tidied the value, so it is this one that is compared now.
    if not _is_as_played(draft, field, value):
        mistake = _too_few_faces(field, value) or mistake
    return value, mistake


def _is_as_played(draft: Draft, field: Field, value: Value) -> bool:
    """Is this the card of a `fix`, and the value the one that it already holds?"""
    return holding.is_a_fix(draft) and value == draft.every(field.name)


def choose(playing: Playing, card: Question, name: str, option: str) -> Answer:
    """Take a tap on an option of the field called `name`. With no option, take what it suggests.

    If the tap settles what the card was asking, go on to the next field, or play the line. The card
    of a `fix` always waits for its main button. So does a form that is being filled in, and a card
    with a blank for a text.
    """
    draft = its_draft(card)
    voice = playing.voice_for(draft)
    field = field_named(voice, draft, name)
    if field is None:
        return card
    replaces_a_line = holding.replaces_a_line(draft)  # an entry, or one of the GM's prepared lines
    value = once_tapped(voice, field, draft.every(name), clean(option))
    # Later fields lose what went with the old value: if Bo attacks in Ana's place, her spear goes.
    draft = changed(voice, draft, name, value, keeps_defaults=replaces_a_line)
    # If an `npc` card now names a known kind of NPC, that kind's numbers are filled in.
    draft = with_known_numbers(voice.state, its_draft(card), draft)

    mistakes = dict(card.mistakes)
    mistakes.pop(name, None)
    if lack := _too_few_faces(field, value):
        mistakes[name] = lack
    answer: Answer
    if not mistakes and _goes_on_by_itself(voice, card, draft, field, option):
        answer = playing.go_on(draft, then=card.then, last=name)
    else:
        answer = evolve(playing.card(draft, card.then), mistakes=mistakes)
    if isinstance(answer, Question):
        return evolve(answer, is_touched=True, unfolded=card.unfolded)
    return answer


def plays_at_once(voice: Voice, card: Question, field: Field, option: str) -> bool:
    """Would a tap on that option play the card's line, with no tap on its main button?"""
    draft = its_draft(card)
    if field.kind.control not in ("one", "several", "blank"):
        return False
    has_other_mistakes = any(name != field.name for name in card.mistakes)
    if has_other_mistakes or not _settles_the_question(card, field, option):
        return False
    value = once_tapped(voice, field, draft.every(field.name), option)
    draft = with_defaults(voice, draft.filled(field.name, value))
    return _goes_on_by_itself(voice, card, draft, field, option) and not to_ask(voice, draft)


def _goes_on_by_itself(
    voice: Voice, card: Question, draft: Draft, tapped: Field, option: str
) -> bool:
    """Does that tap lead to the next field, or to playing the line? `draft` has its value."""
    if holding.replaces_a_line(draft) or not _settles_the_question(card, tapped, option):
        return False
    if draft.command == "npc" and tapped.name == "name":
        return False  # it is a known kind, and how many is still to be chosen
    if _has_a_text_to_come(voice, draft, tapped):
        return False
    is_being_filled_in = card.is_touched and _is_a_form(voice, draft, tapped)
    return not is_being_filled_in


def _has_a_text_to_come(voice: Voice, draft: Draft, tapped: Field) -> bool:
    """Does the card show a blank for a text under the tapped field, such as a wound's description?

    A caption does not count, nor any text of a card with dice. Those are shown higher up.
    """
    declared = fields(voice, draft)
    if any(field.kind.control == "faces" for field in declared):
        return False
    passed_over = (tapped.name, *CAPTIONS)
    for field in declared:
        is_a_text = field.kind.ends_the_line and field.kind.takes_any_words
        is_offered = field.is_in_usage and field.is_drawn  # both by `help` and on the card
        if is_a_text and is_offered and field.name not in passed_over:
            return True
    return False


def left_to_throw(voice: Voice, draft: Draft) -> list[Field]:
    """Return the fields of the dice that Veillée would throw, if the line were played as it is."""
    if holding.is_a_fix(draft) or (draft.holder and draft.holder.command == "prep"):
        return []  # a fix keeps the old dice, and a cue's are thrown when it is played
    unsettled = [field for field in fields(voice, draft) if field.name not in draft.values]
    throws = [field for field in unsettled if field.kind.control == "faces"]
    return [field for field in throws if not field.kind.throwing(voice).is_thrown_again]


def enter(playing: Playing, card: Question) -> Answer:
    """Take Enter in a blank: play the line if it is whole, or else move on to what it lacks.

    Enter never has Veillée throw the dice.
    """
    draft = its_draft(card)
    voice = playing.voice_for(draft)
    for field in fields(voice, draft):
        if is_missing(field, draft) and not isinstance(field.kind, AnotherLine):
            return card
    if left_to_throw(voice, draft):
        return card
    return play(playing, card)


def _is_a_form(voice: Voice, draft: Draft, tapped: Field) -> bool:
    """Is this card a form to fill in: has another field a name or a text that is asked for?

    A card with dice never is, since giving the dice is its last step.
    """
    if tapped.kind.control == "faces":
        return False
    others = [field for field in fields(voice, draft) if field.name != tapped.name]
    has_dice = any(field.kind.control == "faces" for field in others)
    has_words = any(field.kind.takes_any_words and field.need != "optional" for field in others)
    return has_words and not has_dice


def _settles_the_question(card: Question, field: Field, option: str) -> bool:
    """Is this tap a whole reply? Where several options may be chosen, more taps may follow."""
    if field.suggested and not option:  # the tap was on the suggested value
        return True
    was_asked = field.name == card.field or field.name in card.mistakes
    return was_asked and field.kind.control != "several"


def _too_few_faces(field: Field, value: Value) -> str:
    """Return what to say if a field has fewer dice results than its roll needs, or else nothing.

    That happens when a modifier has just added dice to the roll.
    """
    faces = " ".join(value).split()
    due = len(field.kind.dice_to_throw)
    are_numbers = all(face.isdigit() for face in faces)
    if faces and are_numbers and len(faces) < due:
        return _("That makes {due} dice, and not {given}.", due=due, given=len(faces))
    return ""


def play(playing: Playing, card: Question) -> Answer:
    """Take a tap on the card's main button: play its line, or point to what it still needs."""
    draft = its_draft(card)
    if card.mistakes:
        return card
    all_fields = fields(playing.voice_for(draft), draft)
    missing = [field for field in all_fields if is_missing(field, draft)]
    # The line that an `insert` or a `prep` holds has no blank, and so is asked for next.
    if missing and isinstance(missing[0].kind, AnotherLine):
        return playing.go_on(draft, card.then)
    if lacking := _names_with_no_number(draft, all_fields):
        return evolve(card, mistakes=lacking)
    if missing:
        return evolve(card, mistakes={missing[0].name: _("This is needed.")})
    return playing.play_draft(card, last=all_fields[-1].name if all_fields else "")


def _names_with_no_number(draft: Draft, declared: list[Field]) -> dict[str, str]:
    """Return what to say, by field, of the first row in it that has a name and lacks its number."""
    for field in declared:
        if isinstance(field.kind, Pairs) and field.kind.needs_its_numbers:
            value = draft.values.get(field.name, ())
            # The value has each name and its number in turn: ("rations", "4", "water", "").
            for name, number in zip(value[::2], value[1::2], strict=False):
                if name and not number:
                    return {field.name: _("Put a number beside “{name}”.", name=name)}
    return {}


def play_all_the_same(playing: Playing, card: Question) -> Answer:
    """Take a tap on Do it all the same: play the card's line with `force` before it."""
    forced = playing.card(its_draft(card).forced(), card.then)
    return play(playing, evolve(forced, mistakes=card.mistakes))
