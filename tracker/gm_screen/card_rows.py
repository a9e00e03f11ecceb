"""One field of a card, as it is drawn: its label, its chips, and how much of it is in view.

A card is the screen's form for one command.

A chip is the button for one of a field's options. A field that is rare and empty is *folded*: only
a small + button stands for it. One that is *open* shows all its chips, and not only the chosen.
"""

import re
from collections.abc import Sequence

from attrs import frozen

from tracker.door.answers import Question
from tracker.door.cards import CAPTIONS, plays_at_once
from tracker.door.marking import less_what_to_type
from tracker.features.rolls.kinds import Opponent
from tracker.i18n import _
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, fields, is_missing
from tracker.language.drafts.kinds import DiceCaption, Option
from tracker.language.drafts.reading import begun_for
from tracker.voice import Voice

CHIPS_AT_FIRST = 16  # of one field. A tap shows the others
OTHER_TARGETS = 6  # the chips in view once an attack has its target. The likeliest come first
MOST_CHIPS = 500
# `question.unfolded` names the fields that the GM has opened. With this after its name, as in
# "target*", a field shows all its chips.
WHOLE = "*"
FEW = 4  # this many chips or fields, or fewer, are not worth hiding
LONG_LABEL = 26  # characters: a longer one stands over its field, and not beside it
LARGEST_PAD = 20  # a die with more sides gets no pad, which is the keys for tapping its faces
# Optional fields that are given too often to be folded.
USUAL = ("count", "to", "totals", "status", "parts", "length", "price", "weapon")
# Fields that are changed so often that their chips stay in view once one is chosen.
OFTEN_CHANGED = ("traits", "their_traits", "target", "difficulty", "count")
_QUESTION_MARK = re.compile(r"\s*\?$")


@frozen
class CardRow:
    field: Field
    value: Value
    chips: Sequence[Option]
    more: str  # the label of the button for the options that have no chip yet
    is_next: bool  # the first that is still to be filled
    is_missing: bool
    is_folded: bool
    is_open: bool
    mistake: str
    is_skipped: bool  # the GM has chosen to leave it empty, as with Roll for me
    throwing: DiceCaption | None  # for a field of faces
    playing: Sequence[str]  # the values of the chips that play the line as soon as they are tapped

    @property
    def name(self) -> str:
        return self.field.name

    @property
    def control(self) -> str:
        return self.field.kind.control

    @property
    def label(self) -> str:
        return self.field.short_label or _QUESTION_MARK.sub("", less_what_to_type(self.field.label))

    @property
    def has_a_long_label(self) -> bool:
        return len(self.label) > LONG_LABEL

    @property
    def note(self) -> str:
        if self.field.card_note is not None:
            return self.field.card_note
        return less_what_to_type(self.field.note)

    @property
    def text(self) -> str:
        """What its blank, the box to type in, holds."""
        return " ".join(self.value)

    @property
    def pairs(self) -> list[tuple[str, str]]:
        """Its names with their numbers, then an empty row: [("rope", "2"), ("", "")]."""
        given = list(zip(self.value[::2], self.value[1::2], strict=False))
        filled = [pair for pair in given if any(pair)]
        return [*filled, ("", "")]  # the page adds another as that one is filled

    @property
    def pad(self) -> int:
        """The highest face that the pad needs for its dice, or 0 if they are too large for one."""
        highest = max(self.field.kind.dice_to_throw, default=0)
        return highest if highest <= LARGEST_PAD else 0


def card_rows(voice: Voice, question: Question, draft: Draft, just_tapped: str) -> list[CardRow]:
    """A row for each field that means something as the draft stands."""
    drawn = [field for field in fields(voice, draft) if _is_drawn(voice, field, draft, question)]
    in_view = _in_view(drawn, draft)
    rows = []
    for field in drawn:
        value = draft.every(field.name)
        options = _options(voice, field, value)
        is_unfolded = field.name in question.unfolded
        wants_attention = field.name == question.field or field.name in question.mistakes
        is_being_tapped = field.kind.control == "several" and field.name == just_tapped
        chips = _chips(field, options, value, is_whole=field.name + WHOLE in question.unfolded)
        is_asked_for = is_unfolded or wants_attention
        begun = begun_for(draft, field)  # the start of a value, if a typed line stopped inside it
        row = CardRow(
            field=field,
            value=(begun,) if begun else draft.values.get(field.name, ()),
            chips=chips,
            more=_more(options, chips),
            is_next=field.name == question.field and not question.mistakes,
            is_missing=is_missing(field, draft),
            is_folded=not (is_asked_for or field.name in in_view),
            is_open=is_asked_for or is_being_tapped or _opens_by_itself(field, value, options),
            mistake=question.mistakes.get(field.name, ""),
            is_skipped=draft.values.get(field.name) == (),
            throwing=field.kind.throwing(voice) if field.kind.control == "faces" else None,
            playing=_chips_that_play(voice, question, field, chips),
        )
        rows.append(row)
    return _with_the_caption_early(rows)


def _with_the_caption_early(rows: list[CardRow]) -> list[CardRow]:
    """Put a caption that is in view before the chips that play the line as soon as one is tapped.

    So the rows who, amount and cause become who, cause and amount.
    """
    if len(rows) < 3 or rows[0].name != "who":
        return rows
    who, *others, last = rows
    # The usage line shows only a caption that has a label of its own. Such a one is not folded.
    is_a_caption_in_view = last.name in CAPTIONS and last.field.is_in_usage
    if is_a_caption_in_view and last.field.need == "optional":
        return [who, last, *others]
    return rows


def _chips_that_play(
    voice: Voice, question: Question, field: Field, chips: list[Option]
) -> list[str]:
    """The values of the chips that play the line. An empty one stands for the suggested value."""
    values = [chip.value for chip in chips]
    if len(values) > CHIPS_AT_FIRST + FEW:  # the names in a long list all do as the first does
        playing = values if plays_at_once(voice, question, field, values[0]) else []
    else:
        playing = [value for value in values if plays_at_once(voice, question, field, value)]
    if field.suggested and plays_at_once(voice, question, field, ""):
        playing.append("")
    return playing


def _is_drawn(voice: Voice, field: Field, draft: Draft, question: Question) -> bool:
    """Does the field get a row at all, even a folded one?"""
    control = field.kind.control
    if control == "none":
        return False
    if draft.every(field.name):
        return True
    if control == "line":  # an empty field for a whole line, as `fix 3` has
        return False
    if field.name == question.field:
        return True
    if control not in ("one", "several"):
        return field.is_drawn
    # With nothing to choose but "No weapon", there is no choice.
    options = field.kind.options(voice)
    has_a_choice = len(options) > 1 if field.name.endswith("weapon") else bool(options)
    return field.is_drawn and has_a_choice


def _in_view(drawn: list[Field], draft: Draft) -> set[str]:
    """The names of the fields that are not folded at first.

    A card that asks for nothing, such as the stock's, shows its first few fields.
    """
    is_a_roll = any(field.side or field.kind.control == "faces" for field in drawn)
    names = {field.name for field in drawn if _is_usual(field, draft, is_a_roll)}
    if all(field.need == "optional" for field in drawn):
        names |= {field.name for field in drawn[:FEW] if field.name != "caption"}
    return names


def _is_usual(field: Field, draft: Draft, is_a_roll: bool) -> bool:
    """Is it filled, asked for, or often given? A mere caption is often given only to a roll."""
    if draft.every(field.name):
        # `way` is the command's variant, which the button that opened the card has already chosen.
        return field.name != "way"
    is_free_text = field.kind.ends_the_line
    is_a_mere_caption = not field.is_in_usage  # a text with a label of its own is in the usage line
    if is_free_text and (is_a_roll or not is_a_mere_caption):
        return True
    return field.need != "optional" or field.name in USUAL


def _opens_by_itself(field: Field, value: Value, options: list[Option]) -> bool:
    """Are its chips in view unasked? They are while a tap on one is likely to be wanted."""
    if field.name in OFTEN_CHANGED:
        return True
    if field.kind.control in ("one", "several"):
        is_a_short_choice = len(options) <= FEW and field.name != "who"  # such as light or serious
        return not value or is_a_short_choice
    if field.kind.control == "pairs":
        return field.need != "optional"
    if field.kind.takes_any_words:
        return not value and field.need == "needed"
    # The price of a Dilemme (an extra die) closes once it is given, to leave room for the dice.
    is_a_price = field.name.startswith("price_")
    return not value or (field.need != "optional" and not is_a_price)


def _options(voice: Voice, field: Field, value: Value) -> list[Option]:
    """The field's options. What is chosen is among them, even if it is no longer offered."""
    options = list(field.kind.options(voice))
    if field.kind.control in ("one", "several"):
        offered = {option.value for option in options}
        options += (Option(part, part) for part in value if part not in offered)
    return options


def _chips(field: Field, options: list[Option], value: Value, is_whole: bool) -> list[Option]:
    """The options that get a chip: the first few, and any others that are chosen.

    A rare option has a `folded_as`, the label of the button that shows it. Rare options get no
    chips until one of them is chosen, or the GM asks for the whole list.
    """
    is_rare_chosen = any(option.folded_as and option.value in value for option in options)
    if not is_whole and not is_rare_chosen:
        options = [option for option in options if not option.folded_as]
    most = CHIPS_AT_FIRST
    if is_whole:
        most = MOST_CHIPS
    elif value and isinstance(field.kind, Opponent):
        most = OTHER_TARGETS
    if len(options) <= most + FEW:
        return options
    return options[:most] + [option for option in options[most:] if option.value in value]


def _more(options: list[Option], chips: list[Option]) -> str:
    """The label of the button that shows the options which have no chip, if there are any."""
    left_out = min(len(options), MOST_CHIPS) - len(chips)
    if left_out <= 0:
        return ""
    is_rare_in_view = any(chip.folded_as for chip in chips)
    if options[-1].folded_as and not is_rare_in_view:
        return options[-1].folded_as
    return _("{n} more", n=left_out)
