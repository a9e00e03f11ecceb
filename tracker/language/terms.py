"""Reading a name that is no character's: a trait's, a supply's, a condition's, and so on.

It may be one that the campaign knows, or a new one. In each function, `what` names the thing that
is wanted, such as "a trait", for use in a refusal.

A `Reader` is a cursor in the typed line. To *take* a word is to read it and move past it.
`reader.phrases` gives the next few words together, longest first. `bare` puts a text in lower case,
without accents. Among some names, `fitting` finds those that a word is the start of, and `near`
those that it may be a typing slip for.
"""

import re
from collections.abc import Callable, Collection

from events.ids import EntryId
from replay.spelling import bare
from replay.state import Character
from tracker import limits, words
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language.reader import Reader, ambiguous, did_you_mean, short
from tracker.refusal import Refusal
from tracker.text import fitting, near

# A name can't begin with a sign or `#`, be like `3`, `2d6` or `1h30`, or be only punctuation.
_NOT_A_NAME = re.compile(r"[+\-#]|[0-9]+([dhjm][0-9]*)*$|\W*$")
_BEFORE_A_MODIFIER = re.compile(r'[^\s,=+/"«»]+?(?=-\s*[0-9]+(?!\w))')  # the `phy` of `phy-1`
_PLAIN_WORDS = re.compile(r"[^\W\d]\D*")  # a letter, and then no digit
_SIGNED_NUMBER = re.compile(r"\s*[+-]\s*[0-9]")
_ENTRY = re.compile(r"#?([0-9]+)(?![\w.])")  # `12` or `#12`
_HIGHEST_ENTRY = 10**12


def new_name(reader: Reader, what: str) -> str:
    """Take a name that is being given, as one word or in quotes. Refuse what can't be a name."""
    name = reader.peek()
    if name and _NOT_A_NAME.match(bare(name)):
        raise reader.wanted(what)
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(
            _("A name has at most {n} characters.", n=limits.NAME_LENGTH),
            _("Put the rest in a `note`."),
        )
    return reader.word(what)


def new_words(reader: Reader, what: str, at_its_end: Callable[[], bool]) -> str:
    """Take a new name that may have several words and no quotes, as in `swamp fever -1`.

    It ends before a number with a sign, or else where `at_its_end` says so. Failing both, it is one
    word.
    """
    first_word = reader.peek()
    is_a_joiner = bare(first_word) in SPELLINGS["and"] | SPELLINGS["for"]
    if is_a_joiner and not reader.at_quote:
        raise reader.wanted(what)
    # List the longer candidates now, since `new_name` moves the cursor past the first word.
    phrases = [(phrase, end) for phrase, end in reader.phrases() if _PLAIN_WORDS.fullmatch(phrase)]
    one_word = new_name(reader, what)
    # A word of one or two letters would fit the start of a character's name by chance.
    may_be_a_character = len(first_word) > 2 and reader.roster.knows(first_word)
    if may_be_a_character:
        return one_word
    candidates = [(one_word, reader.at), *reversed(phrases)]  # the shortest first
    return _shortest_that_ends(reader, candidates, at_its_end) or one_word


def _shortest_that_ends(
    reader: Reader, candidates: list[tuple[str, int]], at_its_end: Callable[[], bool]
) -> str | None:
    """Take the first candidate that a sign follows, or else the first that is `at_its_end`.

    Each is a name and the position at which it ends. In `swamp fever -1`, they are "swamp" and
    "swamp fever", and the sign picks the second. If none will do, the reader does not move.
    """
    start = reader.at
    before_a_sign = [
        (phrase, end) for phrase, end in candidates if _SIGNED_NUMBER.match(reader.plain, end)
    ]
    for phrase, end in before_a_sign or candidates:
        reader.move_to(end)  # since `at_its_end` looks at what follows the cursor
        ends_here = bool(before_a_sign) or at_its_end()
        if ends_here and len(phrase) <= limits.NAME_LENGTH:
            return " ".join(phrase.split())
    reader.at = start
    return None


def pick(
    reader: Reader,
    what: str,
    names: Collection[str],
    unknown: str,
    owner: str = "",
) -> str:
    """Take one of `names`: in full, quoted or not, or by a prefix that fits no other.

    `unknown` is the message for a word that fits none. It has {typed} in it, and perhaps {name},
    which stands for `owner`: the character whose sheet the names are on.
    """
    reader.expect(lambda: names)
    exact = {bare(name): name for name in names}
    for phrase, end in reader.phrases():
        if name := exact.get(bare(phrase)):
            reader.move_to(end)
            return name
    typed = cut_word(reader, what, exact)
    fits = fitting(typed, names)
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits)
    if not fits:
        hint = way_out(typed, names) if names else _("`status {name}` shows the sheet.", name=owner)
        refusal = Refusal(_(unknown, typed=short(typed), name=owner), hint)
        raise reader.meant(refusal, typed, near(typed, names))  # with each as a suggestion
    return fits[0]


def trait(reader: Reader, owner: Character, among: Collection[str], what: str) -> str:
    """Take one of a character's traits, from `among` those that this line may use."""
    return pick(reader, what, among, N_("{name} has no “{typed}” to use here."), owner.name)


def cut_word(reader: Reader, what: str, names: Collection[str]) -> str:
    """Take the next word, but leave a modifier that is stuck to it: the `-1` of `phy-1`.

    A word that fits one of `names` as it stands, such as `R-2`, is taken whole.
    """
    cut = reader.sees(_BEFORE_A_MODIFIER)
    if cut and not fitting(reader.peek(), names):
        reader.move_to(cut.end())
        return cut[0]
    return reader.word(what)


def adjective(reader: Reader, among: Collection[str]) -> str | None:
    """Take one of these adjectives, such as a difficulty's name, if it comes next in full.

    It may have a French feminine or plural ending.
    """
    by_stem = {_stem(name): name for name in among}
    for phrase, end in reader.phrases():
        if name := by_stem.get(_stem(phrase)):
            reader.move_to(end)
            return name
    if name := by_stem.get(_stem(reader.peek())):
        reader.word("")  # pass over that word
    return name


def _stem(typed: str) -> str:
    """Return an adjective without its feminine or plural ending: `moyen`, for `moyens`."""
    return re.sub("e*s?$", "", bare(typed).replace("-", " "))


def way_out(typed: str, names: Collection[str]) -> str:
    """Return the hint for a word that is none of `names`: the closest, or else them all."""
    if close := near(typed, names):
        return did_you_mean(close)
    return _("Choose from: {choices}.", choices=words.choices(names))


def entry_number(reader: Reader) -> EntryId:
    """Take the number of one of the story's entries, as `12` or `#12`."""
    what = _("an entry's number")
    if match := reader.takes(_ENTRY):
        return EntryId(reader.within(match[1], what, 0, _HIGHEST_ENTRY))
    if reader.done:
        raise reader.wanted(what)
    hint = _("`log` shows the numbers, and `log` with a word searches.")
    raise reader.wanted(what, f"{hint} {reader.form}")
