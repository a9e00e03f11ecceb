"""Text as people type it: cleaning it, and comparing words without case or accents."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from replay.spelling import bare

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]")
_INVISIBLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ud800-\udfff]"
)


def clean(typed: str) -> str:
    """A line as the log keeps it: composed accents, and no control characters."""
    visible = _INVISIBLE.sub("", _BREAKS.sub(" ", _COLOUR_CODES.sub("", typed)))
    return unicodedata.normalize("NFC", visible).strip()


def holds_a_webhook(line: str) -> bool:
    """Such a line goes in no campaign and no history."""
    return re.search(r"/api/(?:v[0-9]+/)?webhooks/", line) is not None


@lru_cache(maxsize=8192)
def _tails(name: str) -> tuple[str, ...]:
    """The name from its start, and from the start of each later word."""
    folded = bare(name)
    return (folded, *(folded[gap.end() :] for gap in re.finditer("[ '-]+", folded)))


def starts(typed: str, name: str) -> bool:
    """Is `typed` a prefix of the name, or of one of its words? Garde1 is no prefix of Garde10."""
    prefix = bare(typed)
    end, in_number = len(prefix), prefix[-1:].isdigit()
    return any(
        tail.startswith(prefix) and not (in_number and tail[end : end + 1].isdigit())
        for tail in _tails(name)
    )


def fitting(typed: str, names: Iterable[str]) -> list[str]:
    """The names that `typed` may stand for. An exact match wins."""
    wanted = bare(typed)
    fits = (
        [name for name in names if wanted in bare(name) and starts(typed, name)] if wanted else []
    )
    return list(dict.fromkeys([name for name in fits if bare(name) == wanted] or fits))


def same(typed: str, names: Iterable[str]) -> str | None:
    """The name that is typed like this, in its own spelling."""
    wanted = bare(typed)
    return next((name for name in names if bare(name) == wanted), None)


def near(typed: str, names: Iterable[str], likeness: float = 0.6) -> list[str]:
    """The names that `typed` may be a slip for, less any far behind the closest.

    They are only ever suggested.
    """
    from rapidfuzz import fuzz, process

    tails = {tail: name for name in names for tail in _tails(name)}
    slip = bare(typed)[:100]
    # difflib ranks better, but is slow. No name scores higher there than it does here.
    likely = process.extract(
        slip, [*tails], scorer=fuzz.ratio, score_cutoff=likeness * 99, limit=12
    )
    close = {
        tail: difflib.SequenceMatcher(None, tail, slip).ratio()
        for tail in difflib.get_close_matches(slip, [each[0] for each in likely], 3, likeness)
    }
    floor = max(close.values(), default=0) - 0.12
    return list(dict.fromkeys(tails[tail] for tail, ratio in close.items() if ratio >= floor))


def completed(typed: str, known: Iterable[str]) -> str:
    """The one known name that `typed` is the start of; otherwise `typed` itself."""
    names = list(known)
    fits = fitting(typed, names) or fitting(typed.strip('"“”«» '), names)
    return fits[0] if len(fits) == 1 else typed


def closest(typed: str, names: Sequence[str]) -> str | None:
    """A name that is one slip away, or two if it is long. Room 1 and Room 2 are not alike."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    wanted = bare(typed)
    slips = 0 if len(wanted) < 4 else 1 if len(wanted) < 9 else 2
    numbers = re.findall("[0-9]+", wanted)
    found = process.extract(wanted, names, scorer=OSA.distance, score_cutoff=slips, limit=5)
    return next((name for name, *_ in found if re.findall("[0-9]+", name) == numbers), None)


_NOT_IN_A_WORD = re.compile(r"[^\w\s\u0900-\u0e7f]|_")
TAIL = 8  # characters


def search_words(text: str) -> list[str]:
    """Case, accents and punctuation make no difference."""
    return _NOT_IN_A_WORD.sub(" ", text.lower() if text.isascii() else bare(text)).split()


def findable(text: str) -> list[str]:
    """Its words, and each also without its punctuation: O'Brien is found by `obrien`."""
    return search_words(text) + [
        "".join(search_words(word)) for word in text.split() if not word.isalnum()
    ]


def searchable(text: str) -> str:
    """For the index. A script that has no spaces is found from any character on."""
    if text.isascii() and text.replace(" ", "").isalnum():
        return text
    found = findable(text)
    tails = (
        word[n : n + TAIL] for word in found if not word.isascii() for n in range(1, len(word))
    )
    return " ".join([*found, *tails])
