"""The form under which the state files a name: as it would be typed."""

import re
import unicodedata
from functools import lru_cache

# Curly quotes and dashes, as a keyboard has them. It is one character for one, so that positions
# in a line stay the same.
TYPOGRAPHY = str.maketrans(
    dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("−–‐‑‒—", "-") | dict.fromkeys("“”„", '"')
)
_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
# Combining accents, and the invisible characters that join or vary letters and emoji.
_ACCENTS = re.compile("[\u0300-\u036f\u200c\u200d\ufe0f]")


@lru_cache(maxsize=8192)
def bare(text: str) -> str:
    """The text without accents, capitals or extra spaces: `Cœur  Brisé` becomes `coeur brise`.

    Two names that would be typed alike have the same bare form.
    """
    decomposed = unicodedata.normalize("NFKD", text.translate(TYPOGRAPHY))
    plain = _ACCENTS.sub("", decomposed).casefold().translate(_LETTERS)
    return " ".join(plain.split())
