"""Reading how many of a thing: `arrows 20`, `2 more arrows`, `all the rope`.

A thing with its count is a `Lot`. Where the words could mean more than one count, the line is
refused with a hint. `naming.py` reads the thing's name.

A `Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, and `takes` moves past
a match. `bare` drops case and accents.
"""

import re
from collections.abc import Collection

from replay.spelling import bare
from tracker import limits
from tracker.features.gear import not_things
from tracker.features.gear.naming import (
    OF,
    TIMES,
    WORD,
    at_a_last_more_or_fewer,
    check_no_measure,
    is_nourishing,
    known_ahead,
    thing,
    word_ends,
)
from tracker.features.gear.packs import known_thing
from tracker.features.gear.rules import Lot
from tracker.i18n import _
from tracker.language import amounts
from tracker.language.reader import Reader
from tracker.plurals import is_plural
from tracker.refusal import Refusal

# The `all` of `all the rope`, `all of the rope` or `toutes les flèches`.
ALL_OF = re.compile(r"(?:all(?:\s+of)?|tou(?:te?)?s?)\s+(?=[\w\"«])", re.IGNORECASE)
# `everything` or `all` with no thing after it, as in `everything from itz`.
EVERYTHING = re.compile(
    r"(?:everything|tout|all)(?=\s*$|\s+(?:from|de|du|to|[aà]|au)\s|\s+d')", re.I
)
# The `+2` of `sword +2`. Group 1 is its number.
_BONUS = re.compile(r"\+\s*([0-9]+)(?![\w.])")
# Words before a plural that leave its count unsaid: `the arrows`, and `some arrows`.
_DEFINITE = re.compile(r"(?:the|his|her|their|les|ses|leurs)\s", re.IGNORECASE)
_VAGUE = re.compile(r"(some|des)\s", re.IGNORECASE)
# `more`, `extra` or `de plus`; and `fewer` or `de moins`. Each must be a whole word.
_MORE = re.compile(rf"(?:{not_things.MORE})(?![\w'-])", re.IGNORECASE)
_FEWER = re.compile(rf"(?:{not_things.FEWER})(?![\w'-])", re.IGNORECASE)


_MOST_DIGITS = 9  # that are read of a bonus


def takes_more(reader: Reader) -> bool:
    """Take the `more` of `4 more rations`, unless a known thing's name begins with it."""
    return not known_ahead(reader) and reader.takes(_MORE) is not None


def takes_fewer(reader: Reader) -> bool:
    return not known_ahead(reader) and reader.takes(_FEWER) is not None


def lot(reader: Reader, held: Collection[str] | None = None, until: Collection[str] = ()) -> Lot:
    """Read `arrows 20`, `20 arrows`, `arrows x20` or `an arrow`. With `all`, it has no count.

    A thing among `held` may be typed cut short. Any word in `until` ends its name.
    """
    if reader.takes(EVERYTHING):
        return Lot(thing="", count=None)
    if reader.takes(ALL_OF):
        return Lot(thing(reader, held, until), count=None)

    says_more = takes_more(reader)  # `encore 2 flèches`
    start = reader.at
    bonus = reader.sees(_BONUS)  # `+2 sword`
    count = _count(reader)
    takes_more(reader)  # `2 more arrows`
    is_definite = bool(reader.sees(_DEFINITE))  # `the arrows`
    vague = reader.sees(_VAGUE)  # `some arrows`

    named_at = reader.at
    name = thing(reader, held, until)
    if count is not None:
        check_no_measure(reader, start, named_at, name)  # refuses `2 days of rations`

    if not bonus and not reader.after_comma:
        bonus = reader.takes(_BONUS)  # `sword +2`
    if bonus:
        number = int(bonus[1][:_MOST_DIGITS])
        is_in_front = reader.plain[start] == "+"
        name, count = _with_its_bonus(reader, name, number, count, is_in_front)
    if count is None:
        count = _count(reader, after_the_name=True)  # `arrows 20`
    if count is None:
        _check_means_one(reader, name, is_definite, says_more, vague[1] if vague else "")
    # Only a last `more` is taken. A `fewer` is left in the line.
    if at_a_last_more_or_fewer(reader):
        takes_more(reader)  # `2 flèches de plus`
    return Lot(name, count or 1)


def _check_means_one(
    reader: Reader, name: str, is_definite: bool, says_more: bool, vague_word: str
) -> None:
    """A thing with no count is one: so refuse `the arrows`, `more arrows` and `some arrows`."""
    typed_so_far = bare(reader.text[: reader.at]).rstrip(" ,")
    _earlier, _space, last_word = typed_so_far.rpartition(" ")
    is_several = is_plural(last_word)
    if is_several and is_definite and name in reader.state.things:
        raise Refusal(_("How many?"), _("Give a number, or put `all` before the thing."))
    if is_several and says_more:
        raise Refusal(_("How many?"), _("Give a number, as in `2 more arrows`."))
    if vague_word and (is_several or bare(vague_word) == "des"):
        raise Refusal(_("How many?"), _("Give a number, or leave out `{word}`.", word=vague_word))


def _with_its_bonus(
    reader: Reader, name: str, number: int, count: int | None, is_in_front: bool
) -> tuple[str, int | None]:
    """Decide what a `+2` beside a thing means, and return the thing's name and its count.

    `sword +2` is one magic sword if the campaign knows that thing. Nobody has a ration +2, so for
    food it is a count. For anything else it could be either, and the line is refused.

    `is_in_front` is true for `+2 sword`. `count` is any count that was read before the name.
    """
    if known := known_thing(reader.state, f"{name} +{number}"):
        # In `+2 sword`, the `+2` was also read as a count, which it is not.
        return known, None if is_in_front else count
    has_no_other_count = is_in_front or count is None  # unlike `3 rations +2`
    if is_nourishing(reader.state, name) and number != 0 and has_no_other_count:
        return name, reader.within(str(number), _("a number of things"), 1, limits.NUMBER)
    raise Refusal(
        _("“+{n}” could be part of the thing's name, or a count.", n=number),
        _('Type `"{name} +{n}"` for the name, or `{name} {n}` for the count.', name=name, n=number),
    )


def lots(
    reader: Reader, held: Collection[str] | None = None, until: Collection[str] = ()
) -> tuple[Lot, ...]:
    """Read one lot or several, as in `arrows 20, rope and 2 torches`."""
    found = [lot(reader, held, until)]
    while not reader.done and reader.bare_word not in until:
        if not (reader.keyword("and") or reader.after_comma or _at_another_lot(reader)):
            break
        found.append(lot(reader, held, until))
    if len(found) > limits.THINGS:
        raise reader.refuse(_("A line takes at most {n} things.", n=limits.THINGS))
    return tuple(found)


def _at_another_lot(reader: Reader) -> bool:
    """Does another lot follow with no comma, as in `arrows 20 rope 2`?

    It does only if the last lot ended with its number, and the next words are followed by one too.
    """
    start = reader.at
    last_character = reader.text[:start].rstrip()[-1:]
    if not last_character.isdigit() or reader.sees(OF):
        return False
    ends = word_ends(reader, until=())
    if not ends:
        return False
    reader.move_to(ends[-1])
    has_a_count = amounts.at_amount(reader)
    reader.at = start
    return has_a_count


def _count(reader: Reader, after_the_name: bool = False) -> int | None:
    """Take a count if one comes next: `20`, `x20` or dice; or, before the name, a word: `two`."""
    what = _("a number of things")
    if multiplier := reader.takes(TIMES):
        return reader.within(multiplier[1], what, lowest=1, highest=limits.NUMBER)
    if amounts.at_sign(reader) and not reader.plain.startswith("+", reader.at):
        raise Refusal(
            _("A number of things has no sign."), _("`give` adds, and `lose` takes away.")
        )
    # In `rope, 2 torches`, the number after the comma belongs to the next lot.
    if amounts.at_amount(reader) and not (after_the_name and reader.after_comma):
        return amounts.amount(reader, what, 1)
    start = reader.at
    spelled_out = amounts.IN_WORDS.get(reader.bare_word)
    if spelled_out and not after_the_name:
        if reader.takes(WORD) and not reader.done:
            return spelled_out
        reader.at = start  # with nothing after it, the word is the thing's name
    return None
