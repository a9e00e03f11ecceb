"""Putting a refusal on the card whose line was refused: on which field, and in which words.

A card is the screen's form for a draft, which is a command with some of its fields filled.

`would_do` tries a draft without storing it, and gives the rules' objection, if any. A draft with
none is sound. A `Voice` is a state of the campaign, with the names and terms in which to word it.
"""

import re

from attrs import evolve

from tracker.door.answers import Question
from tracker.door.trying import would_do
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, fields
from tracker.refusal import Refusal
from tracker.text import search_words
from tracker.views.journal import less_entry_numbers
from tracker.voice import Voice

WHOLE_CARD = ""  # in place of a field's name, for a mistake that is no one field's
_SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-ZÀ-Ý`])")


def marked(campaign: Campaign, voice: Voice, card: Question, why: Refusal) -> Question:
    """Return the card as it was filled, with the refusal on the field that is at fault."""
    assert card.draft
    at_fault = _field_at_fault(campaign, voice, card.draft, why)
    return evolve(
        card,
        mistakes={at_fault: for_taps(why)},
        is_forceable=why.forceable,
        suggestions=why.suggestions,
    )


def for_taps(why: Refusal) -> str:
    """Word a refusal for a GM who taps: without its sentences that say what to type."""
    message = message_for_taps(why.message) or why.message.replace("`", "")
    is_an_example = why.hint.startswith(_("For example: {example}", example=""))
    hint = "" if why.suggestions or is_an_example else less_what_to_type(why.hint)
    return less_entry_numbers(f"{message} {hint}".strip())


def message_for_taps(message: str) -> str:
    """Word a refusal's message for a card, where "that line" would mean nothing."""
    if message == _(
        "That line can't be secret: the players see time, scenes and their own sheets."
    ):
        return _(
            "This can't be secret, since it changes what the players' pages show. "
            "To keep it from them for now, write a secret note, or put it in a cue."
        )
    return less_what_to_type(message)


def less_what_to_type(text: str) -> str:
    """Return one of our own texts, less each sentence that has a line to type, in backticks."""
    return " ".join(each for each in _SENTENCE_END.split(text) if "`" not in each)


def _field_at_fault(campaign: Campaign, voice: Voice, draft: Draft, why: Refusal) -> str:
    """Name the field on which to show a refusal. It is the first of these to be found:

    - a field that may be empty, and without which the line is sound;
    - the last field whose value the refusal names;
    - the last needed field, such as the length of a journey that lacks water.

    If the fields are sound, as when only the Secret switch is wrong, it is `WHOLE_CARD`.
    """
    filled = _filled_fields(voice, draft)
    # Try the line as a public one, so that only its fields can be at fault.
    objection = would_do(campaign, voice, evolve(draft, secret=False)).objection
    # Emptying a field proves something only if the trial meets the same refusal as the GM did.
    if why.message == objection:
        for field in filled:
            if field.need != "needed" and _is_sound(campaign, voice, draft.filled(field.name, ())):
                return field.name
    for field in filled:
        if _is_named_in(why.message, field, draft):
            return field.name
    needed = [field for field in filled if field.need == "needed" and not field.default]
    if needed and objection:
        return needed[0].name  # the last on the card, since `filled` is in reverse order
    return WHOLE_CARD


def _filled_fields(voice: Voice, draft: Draft) -> list[Field]:
    """Return the fields that the card draws and that have a value, the last first."""
    drawn = [field for field in reversed(fields(voice, draft)) if field.kind.control != "none"]
    return [field for field in drawn if draft.every(field.name)]


def _is_sound(campaign: Campaign, voice: Voice, draft: Draft) -> bool:
    return not would_do(campaign, voice, draft).objection


def _is_named_in(message: str, field: Field, draft: Draft) -> bool:
    """Does the message hold one of the field's values? A mere number does not count.

    It could be in the message by chance.
    """
    told = f" {' '.join(search_words(message))} "
    for part in draft.every(field.name):
        is_a_name = any(letter.isalpha() for letter in part)
        if is_a_name and f" {' '.join(search_words(part))} " in told:
            return True
    return False
