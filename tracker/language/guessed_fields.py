"""Filling a command's fields from the words of a line that was not understood, in any order.

Once `Tom takes 4 damage` is guessed to mean `hit`, its words are `Tom`, `takes`, `4` and VERB. Each
field of `hit` looks among them for its value, and leaves TAKEN in place of the words that it uses.
The result is a draft: the command, with values for some of its fields.

A word `matters` unless it is a filler such as `the`. A field's kind reads its value through a
`Reader`, which is a cursor in a text. A caption is the free text that ends a line. `bare` puts a
text in lower case, without accents.
"""

from collections.abc import Iterator
from typing import NamedTuple

from replay.spelling import bare
from tracker.language import hints, names
from tracker.language.drafts.draft import ALL, Draft, Value
from tracker.language.drafts.fields import Field, fields, is_missing, with_defaults
from tracker.language.drafts.kinds import AMOUNT, Characters, Choice
from tracker.language.loose_words import join_words, matters, plain, split_words, unknown_words
from tracker.language.reader import Reader
from tracker.refusal import Refusal

# Two markers for a list of words. They are slashes, since no name or number is read past one.
VERB = "//"  # stands where the command's word was
TAKEN = "/"  # stands where a field's value was

SHORTEST_NAME = 3  # letters of a name that is cut short
_THE_PARTY = ("they", "we", "ils", "elles", "nous", "on")  # as a first word, these mean `all`
_ASIDES = ("from ", "of ", "by ", "with ", "de ", "d' ", "par ", "avec ")  # that begin a caption


class Filling(NamedTuple):
    """One way to fill a draft from a line's words."""

    draft: Draft
    rest: list[str]  # the words that it has not used, among the markers
    as_text: int  # how many words it has only kept, as a text or a new name


def fillings(
    reader: Reader, draft: Draft, words: list[str], seen: frozenset[str]
) -> Iterator[Filling]:
    """Yield each way to fill the draft's fields, apart from those whose names are in `seen`.

    Each call deals with one field, since a value may bring further fields. Values that the campaign
    knows, such as a character's name, are found first. A new name or a text is made of the rest.
    """
    declared = fields(reader.voice, with_defaults(reader.voice, draft))
    unseen = [field for field in declared if field.name not in seen]
    if not unseen:
        yield _with_the_words_left(reader, draft, declared, words)
        return
    field = unseen[0]
    seen |= {field.name}
    found = _find_value(reader, field, words)
    if found:
        value, rest = found
        yield from fillings(reader, draft.filled(field.name, value), rest, seen)
    elif isinstance(field.kind, Choice) and field.kind.unwritten:
        # Some choices have no keyword to look for: `remind` has `stop`, but no word for "set".
        # So each of those is tried, after the field's default.
        for key in dict.fromkeys([*field.default, *field.kind.unwritten]):
            yield from fillings(reader, draft.filled(field.name, (key,)), words, seen)
    else:
        yield from fillings(reader, draft, words, seen)


def _find_value(reader: Reader, field: Field, words: list[str]) -> tuple[Value, list[str]] | None:
    """Return the first value for this field among the words, and the words without it."""
    # Free text is made last, from what is left. Fixed keywords and dice are never guessed.
    if field.kind.ends_the_line or field.kind.control in ("none", "faces"):
        return None
    if words and bare(words[0]) in _THE_PARTY and isinstance(field.kind, Characters):
        return (ALL,), [TAKEN, *words[1:]]
    for start, word in enumerate(words):
        if not matters(word):
            continue
        ahead = Reader(" ".join(plain(each) for each in words[start:]), reader.state)
        if not _may_begin_here(ahead, field):
            continue
        value = _read_value(ahead, field)
        if not value:
            continue
        unread = split_words(ahead.text[ahead.at :])
        end = len(words) - len(unread)  # so the value was read from `words[start:end]`
        if VERB not in words[start:end]:  # a value can't reach across the command's word
            words_after = words[max(end, start + 1) :]  # a value uses at least one word
            return value, [*words[:start], TAKEN, *words_after]
    return None


def _may_begin_here(ahead: Reader, field: Field) -> bool:
    """May the field's value come next? Move past any keyword that announces it, such as `except`.

    If a field has such a keyword and is optional, its value is only read after that keyword.
    """
    if field.comes_next:
        is_announced = field.comes_next(ahead)
    elif field.lead:
        is_announced = ahead.keyword_spelled(field.lead) is not None
    else:
        return True
    return is_announced or field.need != "optional"


def _read_value(ahead: Reader, field: Field) -> Value:
    """Take the field's value if it comes next. Otherwise return an empty one.

    A field that takes any words would take anything, so it only gets a name that it offers.
    """
    if ahead.at_signed and field.kind is AMOUNT:  # `+2` is no damage
        return ()
    if _at_too_short_a_name(ahead):
        return ()
    try:
        value = field.kind.read(ahead)
    except Refusal:
        return ()
    stops_inside_a_word = ahead.at < len(ahead.text) and ahead.text[ahead.at - 1] not in " ,"
    if stops_inside_a_word:  # the 4 of `4/2`
        return ()
    if not field.kind.takes_any_words:
        return value
    for option in field.kind.options(ahead.voice):
        if hints.is_one_of(value[0], [bare(option.value)]):
            return (option.value,)
    return ()


def _at_too_short_a_name(ahead: Reader) -> bool:
    """Is the next word only a letter or two, which would fit the start of a name by chance?"""
    word = ahead.peek()
    if not word.isalpha() or len(word) >= SHORTEST_NAME:
        return False
    return bare(word) not in ahead.roster.exact and not names.at_everyone(ahead)


def _with_the_words_left(
    reader: Reader, draft: Draft, declared: list[Field], words: list[str]
) -> Filling:
    """Give the words left after the verb to the empty fields that take any words.

    A field of free text gets the words that end the line, such as `from a fall`. Any other field
    that is needed gets the first word left, as a new name, if the campaign does not know that word.
    """
    as_text = 0
    for field in declared:
        places = _positions_left(words)
        if not places:
            break
        awaits_any_words = field.kind.takes_any_words and field.name not in draft.values
        awaits_a_text = awaits_any_words and field.kind.ends_the_line
        awaits_a_new_name = awaits_any_words and field.need == "needed"
        first = places[0]
        if awaits_a_text:
            start = _after_the_last_marker(words)
            if _is_its_text(reader, field, words, start, words_left=len(places)):
                draft = draft.filled(field.name, (join_words(words[start:]),))
                words = words[:start]
                as_text += len(places)
        elif awaits_a_new_name and unknown_words(reader, [words[first]]):
            draft = draft.filled(field.name, (plain(words[first]),))
            words = [*words[:first], TAKEN, *words[first + 1 :]]
            as_text += 1
        if field.name == "who" and is_missing(field, draft):
            break  # the words that are left may be that name, mistyped
    return Filling(draft, words, as_text)


def _positions_left(words: list[str]) -> list[int]:
    """Return the places of the words that matter, and that come after the verb."""
    return [place for place in range(words.index(VERB), len(words)) if matters(words[place])]


def _after_the_last_marker(words: list[str]) -> int:
    return max(place for place, word in enumerate(words) if word in (VERB, TAKEN)) + 1


def _is_its_text(
    reader: Reader, field: Field, words: list[str], start: int, words_left: int
) -> bool:
    """May the words from `start` on be this field's free text?

    `words_left` counts the unused words that matter after the verb. The text must hold all of them,
    and the campaign must know none of them. A caption has one more condition: either the line
    begins with its verb, or the text is an aside such as `from a fall`.
    """
    text = words[start:]
    if len(unknown_words(reader, text)) != words_left:
        return False
    if field.name != "caption":
        return True
    return words[0] == VERB or bare(" ".join(text)).startswith(_ASIDES)
