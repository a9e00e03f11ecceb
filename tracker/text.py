"""Text as people type it: cleaning it, matching it with names, and splitting it for a search.

Words are compared in the form that `bare` gives them: in lower case, and without accents.
"""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from replay.spelling import bare

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")  # a terminal's escape sequences
_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")  # tabs, and every kind of line break
# Control characters, soft hyphens, spaces of no width, marks of direction, and lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)
_MOST_BEHIND = 0.12  # how much less alike than the closest name another may be, on a scale of 1


def clean(typed: str) -> str:
    """Return a line as the log keeps it: with composed accents, and no control characters."""
    uncoloured = _COLOUR_CODES.sub("", typed)
    on_one_line = _BREAKS.sub(" ", uncoloured)
    visible = _INVISIBLE.sub("", on_one_line)
    return unicodedata.normalize("NFC", visible).strip()


def holds_a_webhook(line: str) -> bool:
    """Does the line hold the address of a Discord webhook?

    That address is a key, so such a line goes in no campaign and no history.
    """
    return re.search(r"/api/(?:v[0-9]+/)?webhooks/", line) is not None


@lru_cache(maxsize=8192)
def _tails(name: str) -> tuple[str, ...]:
    """Return the name from each of its words on: "old red fox", "red fox" and "fox"."""
    whole = bare(name)
    later = [whole[gap.end() :] for gap in re.finditer("[ '-]+", whole)]
    return (whole, *later)


def starts(typed: str, name: str) -> bool:
    """Is `typed` a prefix of the name, or of one of its words? Garde1 is no prefix of Garde10."""
    prefix = bare(typed)
    ends_in_a_digit = prefix[-1:].isdigit()
    for tail in _tails(name):
        if tail.startswith(prefix):
            next_character = tail.removeprefix(prefix)[:1]
            cuts_a_number = ends_in_a_digit and next_character.isdigit()
            if not cuts_a_number:
                return True
    return False


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """Return the names that `typed` may stand for, as `itz` does for Itzili.

    If it is a whole name, the longer names that it begins are left out.
    """
    wanted = bare(typed)
    if not wanted:
        return []
    # The test with `in` is only there for speed: it rules out most names.
    fits = [name for name in names if wanted in bare(name) and starts(typed, name)]
    exact = [name for name in fits if bare(name) == wanted]
    return list(dict.fromkeys(exact or fits))


def same(typed: str, names: Iterable[str]) -> str | None:
    """Return the name that is `typed` but for case and accents, if there is one."""
    wanted = bare(typed)
    return next((name for name in names if bare(name) == wanted), None)


def near(typed: str, names: Iterable[str], likeness: float = 0.6) -> list[str]:
    """Return up to three names that `typed` may be a typing slip for, the closest first.

    `likeness` is how alike they must be, from 0 to 1. Any that is far behind the closest is left
    out. These names are only ever suggested, and never acted on.
    """
    from rapidfuzz import fuzz, process

    name_by_tail = {tail: name for name in names for tail in _tails(name)}
    slip = bare(typed)[:100]
    # difflib ranks better, but is slow, so rapidfuzz makes a short list for it. No name scores
    # higher with difflib than with rapidfuzz, whose scale goes to 100: 99 allows for rounding.
    scored = process.extract(
        slip, list(name_by_tail), scorer=fuzz.ratio, score_cutoff=likeness * 99, limit=12
    )
    short_list = [tail for tail, _score, _index in scored]
    close = difflib.get_close_matches(slip, short_list, n=3, cutoff=likeness)
    ratios = {tail: difflib.SequenceMatcher(None, tail, slip).ratio() for tail in close}
    floor = max(ratios.values(), default=0) - _MOST_BEHIND
    kept = [name_by_tail[tail] for tail, ratio in ratios.items() if ratio >= floor]
    return list(dict.fromkeys(kept))


def completed(typed: str, known: Iterable[str]) -> str:
    """Return the one known name that `typed` is the start of; otherwise `typed` itself."""
    names = list(known)
    fits = fitting(typed, names) or fitting(typed.strip('"“”«» '), names)
    return fits[0] if len(fits) == 1 else typed


def closest(typed: str, names: Sequence[str]) -> str | None:
    """Return a name that is one typing slip from `typed`, or two if it is long.

    `names` are compared as they are given. Their numbers must agree: Room 1 is no slip for Room 2.
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA  # counts letters added, dropped, changed or swapped

    wanted = bare(typed)
    numbers = re.findall("[0-9]+", wanted)
    slips = _slips_allowed(wanted)
    found = process.extract(wanted, names, scorer=OSA.distance, score_cutoff=slips, limit=5)
    for name, _distance, _index in found:
        if re.findall("[0-9]+", name) == numbers:
            return name
    return None


def _slips_allowed(word: str) -> int:
    if len(word) < 4:
        return 0
    if len(word) < 9:
        return 1
    return 2


# Punctuation. The range is the scripts from Devanagari to Thai, whose vowel signs `\w` leaves out.
_NOT_IN_A_WORD = re.compile(r"[^\w\s\u0900-\u0e7f]|_")
TAIL = 8  # characters in each piece that `searchable` cuts from inside a word


def search_words(text: str) -> list[str]:
    """Split a text into words for a search, without case, accents or punctuation."""
    plain = text.lower() if text.isascii() else bare(text)
    return _NOT_IN_A_WORD.sub(" ", plain).split()


def findable(text: str) -> list[str]:
    """Return the words by which a text is found: O'Brien gives `o`, `brien` and `obrien`."""
    punctuated = [word for word in text.split() if not word.isalnum()]
    run_together = ["".join(search_words(word)) for word in punctuated]
    return search_words(text) + run_together


def searchable(text: str) -> str:
    """Return what the full-text index should hold for a text.

    The index finds words by their start, and some languages have no spaces between words. So a word
    that is not ASCII is also indexed from each of its later characters on.
    """
    if text.isascii() and text.replace(" ", "").isalnum():
        return text
    words = findable(text)
    pieces = []
    for word in words:
        if not word.isascii():
            pieces += [word[start : start + TAIL] for start in range(1, len(word))]
    return " ".join([*words, *pieces])
