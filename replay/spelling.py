"""The form under which the state files a name: as it would be typed."""

import re
import unicodedata
from functools import lru_cache

# One character for one, so that positions in a line stay the same.
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("−–‐‑‒—", "-") | dict.fromkeys("“”„", '"')
)
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_ACCENTS = re.compile("[\u0300-\u036f\u200c\u200d\ufe0f]")


@lru_cache(maxsize=8192)
def bare(text: str) -> str:
    """The form in which two words that would be typed alike are equal."""
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(TYPOGRAPHY)))
    return " ".join(bare.casefold().translate(_LETTERS).split())
