"""Reading a thing's name, which may be several words with no quotes.

The hard part is to know where it ends, as in `give itz sac à dos` and `give corde à Yaotl`. A name
that the campaign knows is taken whole. A new one runs up to a number, a comma or a word of the
line's own, and is refused if it looks like more than a name. Quotes keep any name as it is. Lines
may be English or French. `bare` gives a text in lower case, with no accents.

A lot is one thing with its count, such as `4 rations`.

A `Reader` is a cursor on the line: `at` is its position, `sees` looks ahead, `takes` moves past a
match, `filler` skips one of some little words, `expect` says what Tab offers, and `roster` knows
the characters' names. `fitting` lists the names that a shortened one may mean.
"""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from events.ids import CharacterId
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.features.gear import not_things
from tracker.features.gear.packs import known_thing
from tracker.i18n import _
from tracker.language import amounts, names, one_name, terms
from tracker.language.reader import Reader, ambiguous, short
from tracker.refusal import Refusal
from tracker.text import fitting

WORD = re.compile(r'[^\s,=+/"«»]+')
# A count such as `x20` or `×20`. Group 1 is its number.
TIMES = re.compile(r"[x×*]\s?([0-9]+)(?![\w.])", re.IGNORECASE)
# The French article in `l'arc` or `d'eau`.
_ELIDED = re.compile(r"[dl]'(?=\w)", re.IGNORECASE)
# What may come before a giver: `from`, `of`, `de la`, `d'`.
OF = re.compile(r"(?:de\s+la|de|du|des|of|from\s+the|from|depuis(?:\s+le)?)\s+|d'", re.I)
# Words that are passed over before a name.
_ARTICLES = "the his her their some le la les son sa ses leur leurs de du des of"
# Words that belong to the line's syntax, and so are never part of a name.
_ENDS_A_NAME = frozenset(
    re.findall(
        r"\w+",
        "and et then puis from depuis with avec vs contre except sauf each chacun chacune force "
        "secret secretly secretement dilemme dilemma is are est sont weight weighs poids pese",
    )
)
# An amount in words that is not read as a count: `twenty arrows`, `few torches`, `douzaine d'œufs`.
_HOW_MANY = re.compile(
    r"(?:(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty"
    r"|hundred|dozens?|couple|pair|few|several|half|treize|quatorze|quinze|seize|vingt|trente"
    r"|(?:quar|cinqu|soix)ante|cent|(?:diz|douz|vingt|cent)aines?|paire|quelques|plusieurs|moitie|demi)(?![\w'])(?=.)"
)
# The start of `pieces of meat` or `portions de viande`, which mean just the thing.
_PIECES = re.compile(r"(?:portions?|parts?|pieces?|morceaux?|bouts?) (?:of |de |d')")
# The start of `days of rations`, `litres d'eau` or `kg flour`.
_MEASURE = re.compile(
    r"(?:days?|weeks?|months?|meals?|jours?|journees?|semaines?|mois|repas|kgs?|kilos?|g|gram(?:me)?s?"
    r"|lbs?|pounds?|oz|ounces?|l|cl|lit(?:re|er)s?|gallons?|pints?|m|cm|met(?:re|er)s?|ft|feet|foot"
    r"|yards?)'?s? (?:worth )?(?:of |de |d')"
    r"|(?:days|weeks|kgs?|kilos?|lbs?|l|lit(?:re|er)s?|m|met(?:re|er)s?|ft|feet|foot)'? (?:worth )?"
)
_UNIT_ALONE = re.compile(r"kgs?|kilos?|g|lbs?|oz|l|cl|m|cm|met(?:re|er)s?|ft|feet|yards?")
# The start of `skins of water` or `sacs de riz`.
_CONTAINER = re.compile(r"\S+ (?:of |de |d')")
# A `more` or `de moins` that ends its lot, as in `4 rations de plus, 2 torches`.
_MORE_OR_FEWER_AFTER = re.compile(
    rf"(?:{not_things.MORE}|{not_things.FEWER})"
    r"(?=\s*(?:$|,|[0-9])|\s+(?:and|et|to|[aà]|aux?|from|de|du|for|pour|contre|each|chacune?)\b)",
    re.IGNORECASE,
)
_MOST_WORDS = 6  # in a new name with no quotes
_SHORTEST_NAME = 3  # letters, for a word to be taken as the start of a character's name


class KnownThing(NamedTuple):
    """A thing that the campaign knows, found next in the line."""

    name: str  # as the campaign spells it
    end: int  # the position in the line at which it ends


def at_stock(reader: Reader) -> bool:
    """Take `stock` or `the stock` (what the party holds in common), and say if it was there."""
    start = reader.at
    reader.filler("the le la")
    if reader.bare_word not in reader.roster.exact and reader.keyword("stock"):
        return True
    reader.at = start
    return False


def takes_from(reader: Reader) -> bool:
    """Take a `from`, in any of its forms, and say whether there was one."""
    reader.sees_keyword("from")  # only so that Tab offers it
    return reader.takes(OF) is not None or reader.keyword("from") is not None


def at_a_last_more_or_fewer(reader: Reader) -> bool:
    """Does a `more` or `fewer` come next that ends the lot before it: `4 rations de plus`?"""
    return not reader.after_comma and reader.sees(_MORE_OR_FEWER_AFTER) is not None


def check_no_measure(reader: Reader, start: int, named_at: int, name: str) -> None:
    """Refuse a new name that holds a measure, as in `2 days of rations` or `3 skins of water`.

    Those say nothing of how many meals that is. The lot begins at the position `start` in the
    line, and its name at `named_at`.
    """
    if name in reader.state.things or reader.plain[named_at] in '"«':  # known, or in quotes
        return
    whole = reader.text[start : reader.at].strip(" ,")
    if _UNIT_ALONE.fullmatch(bare(name)):  # `rope, 10 m`
        raise _more_than_a_name(whole)
    if measure := _MEASURE.match(bare(name)):
        raise _only_counted(whole, name, measured=name[measure.end() :])
    if container := _CONTAINER.match(bare(name)):
        contents = name[container.end() :]
        if is_nourishing(reader.state, contents):
            raise _only_counted(whole, name, measured=contents)


def _only_counted(typed: str, name: str, measured: str) -> Refusal:
    hint = _(
        'Give `{thing}` with a plain count, or keep the name in quotes: `"{name}"`.',
        thing=measured,
        name=name,
    )
    return Refusal(
        _("“{typed}” gives a measure, and things are only counted.", typed=short(typed)), hint
    )


def is_nourishing(state: State, name: str) -> bool:
    """Is it something that meals take?"""
    thing = known_thing(state, name)
    return thing in state.ruleset.staples or any(thing in menu for menu in state.menus.values())


def thing(reader: Reader, held: Collection[str] | None = None, until: Collection[str] = ()) -> str:
    """Take a thing's name, and return it whole. Any word in `until` ends it.

    One of those `held` may be cut short. Any other new name is taken as it is typed.
    """
    state = reader.state
    reader.expect(lambda: map(reader.voice.supply, state.things if held is None else held))
    if reader.at_quote:
        typed = terms.new_name(reader, _("a thing"))
        return known_thing(state, typed) or typed
    if not known_ahead(reader):  # a known name may itself begin with an article
        while reader.filler(_ARTICLES):
            pass
        reader.takes(_ELIDED)

    ends = word_ends(reader, until)
    known = known_ahead(reader)
    if known and known.end >= max(ends, default=0):  # no more words of a name follow it
        reader.move_to(known.end)
        return known.name
    return _unknown_name(reader, ends, held or ())


def _unknown_name(reader: Reader, ends: list[int], held: Collection[str]) -> str:
    """Take words that are no known thing's whole name. `ends` are where each of them ends."""
    start = reader.at
    terms.new_name(reader, _("a thing"))  # only for its refusal, if no name can begin here
    reader.at = start
    if not ends:
        raise reader.wanted(_("a thing"))
    end = _before_its_giver(reader, ends)
    typed = " ".join(reader.text[start:end].split())
    reader.move_to(end)
    if pieces := _PIECES.match(bare(typed)):
        known = known_thing(reader.state, bare(typed)[pieces.end() :])
        if known:
            return known
    is_short_for_a_held_thing = fitting(typed, map(reader.voice.supply, held))
    if not is_short_for_a_held_thing:
        _check_is_a_thing(reader, typed)
    return among(reader, typed, held)


def supply(reader: Reader, counted_at: int | None, may_run_on: bool = False) -> str:
    """Take a name in a `stock` line. `counted_at` is where its number stood, if that came first.

    With `may_run_on`, the next supply's name may follow with no comma: in `stock 8 rope torches
    10`, this takes only `rope`.
    """
    start = reader.at
    ends = [] if reader.at_quote else word_ends(reader, until=())
    if len(ends) <= 1:  # `rope`, or `"dried meat"`
        return _one_word_supply(reader, is_a_plain_word=bool(ends))
    known = known_ahead(reader)
    if known and (known.end >= ends[-1] or may_run_on):  # `dried meat`, if that is a known thing
        reader.move_to(known.end)
        return known.name
    if may_run_on and len(ends) == 2:  # `rope torches`: the second word is the next supply
        return _one_word_supply(reader, is_a_plain_word=True)

    # What is left is several words that are no known name, such as `pieces of meat` or `lamp oil`.
    typed = " ".join(reader.text[start : ends[-1]].split())
    reader.move_to(ends[-1])
    if cut_up := _thing_in_pieces(reader.state, typed):
        return cut_up
    check_no_measure(reader, start if counted_at is None else counted_at, start, typed)
    _check_is_a_thing(reader, typed)
    # Several new words may be two supplies run together, or a known food and some stray words.
    begins_with_a_food = known and is_nourishing(reader.state, known.name)
    if may_run_on or begins_with_a_food:
        raise _more_than_a_name(typed)
    return typed


def _thing_in_pieces(state: State, typed: str) -> str:
    """Return the `meat` of `pieces of meat`, if that is a known thing; or else nothing."""
    pieces = _PIECES.match(bare(typed))
    if pieces and known_thing(state, typed[pieces.end() :]):
        return typed[pieces.end() :]
    return ""


def _one_word_supply(reader: Reader, is_a_plain_word: bool) -> str:
    """Take one word, or words in quotes. A plain word that is new must be able to name a thing."""
    name = terms.new_name(reader, _("a supply"))
    if is_a_plain_word and not known_thing(reader.state, name):
        not_things.check(reader, name)
    return name


def known_ahead(reader: Reader) -> KnownThing | None:
    """Return the known thing with the longest name that comes next, without taking it."""
    word = reader.sees(WORD)
    phrases = list(reader.phrases())
    if word:
        phrases.append((reader.peek(), word.end()))
    for phrase, end in phrases:
        if name := known_thing(reader.state, phrase):
            return KnownThing(name, end)
    return None


def word_ends(reader: Reader, until: Collection[str]) -> list[int]:
    """Return where each word ends, for the next words that could be one name. It takes none."""
    start = reader.at
    ends: list[int] = []
    while word := reader.sees(WORD):
        has_begun = bool(ends)  # a comma or one of `until` can't end a name before its first word
        if has_begun and (reader.after_comma or reader.bare_word in until):  # `rope, torch`
            break
        if not _could_be_in_a_name(reader, word[0]):  # `rope 2`, or `rope and torch`
            break
        if has_begun and (_at_taker(reader) or at_a_last_more_or_fewer(reader)):  # `rope to Ana`
            break
        ends.append(word.end())
        reader.move_to(word.end())
    reader.at = start
    return ends


def _could_be_in_a_name(reader: Reader, next_word: str) -> bool:
    """Is the next word neither a count, a sign, nor a word of the line's own?"""
    if reader.bare_word in _ENDS_A_NAME or not next_word[0].isalpha():
        return False
    return not (reader.sees(TIMES) or amounts.at_amount(reader))


def _at_taker(reader: Reader) -> bool:
    """Does whoever gets the thing come next, as `to Yaotl` or `au stock`? `à dos` is nobody."""
    start = reader.at
    found = reader.filler(one_name.TO) and (
        at_stock(reader) or one_name.at_name(reader) or names.at_everyone(reader)
    )
    reader.at = start
    return found


def _before_its_giver(reader: Reader, ends: list[int]) -> int:
    """Return where the name ends: before any giver among its words, or else at the last of them.

    `corde de Yaotl` is a thing and its giver. Quotes make `"peau de jaguar"` one thing.
    """
    start = reader.at
    for end in ends[:-1]:
        reader.move_to(end)
        if not reader.takes(OF):
            continue
        # A giver's whole name always counts. A name cut short counts if enough of it is typed, as
        # in `corde de yao`. With less, as in `corde de ya`, `corde` must be a known thing.
        is_a_known_thing = known_thing(reader.state, reader.text[start:end])
        is_a_whole_name = reader.bare_word in reader.roster.exact
        if at_stock(reader) or is_a_whole_name:
            return end
        is_long_enough = len(reader.bare_word) >= _SHORTEST_NAME
        if one_name.at_name(reader) and (is_a_known_thing or is_long_enough):
            return end
    return ends[-1]


def _check_is_a_thing(reader: Reader, typed: str) -> None:
    """Refuse a new name that seems to hold something else: an amount, a character, a sentence."""
    first_word, *others = bare(typed).split()
    not_things.check(reader, typed)
    if _HOW_MANY.match(bare(typed)):
        raise Refusal(
            _("“{typed}” begins with an amount.", typed=short(typed)), _("Give it in figures.")
        )
    # `berries food` tries to say what a thing is, which is the job of `item`.
    if others and others[-1] in ("food", "drink", "nourriture", "boisson"):
        raise Refusal(
            _("“{typed}” may be more than a thing's name.", typed=short(typed)),
            _("`item` says what a thing is."),
        )
    begins_with_a_character = (
        others and len(first_word) >= _SHORTEST_NAME and reader.roster.knows(first_word)
    )
    is_too_long = 1 + len(others) > _MOST_WORDS or len(typed) > limits.NAME_LENGTH
    if begins_with_a_character or is_too_long:
        raise _more_than_a_name(typed)


def _more_than_a_name(typed: str) -> Refusal:
    return Refusal(
        _("“{typed}” may be more than a thing's name.", typed=short(typed)),
        _("Put a comma between names, a colon before a caption, or quotes round it."),
    )


def among(reader: Reader, typed: str, held: Collection[str]) -> str:
    """Return the known thing of that name; else the one held that `typed` begins; else `typed`."""
    if known := known_thing(reader.state, typed):
        return known
    spellings = {reader.voice.supply(name): name for name in held}
    fits = fitting(typed, spellings)
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits)
    return spellings[fits[0]] if fits else typed


def within_reach(state: State, ids: Iterable[CharacterId]) -> list[str]:
    """What those characters carry, and what is in the stock."""
    return [*(name for who in ids for name in state.characters[who].items), *state.band.stock]
