"""The letters and the colour that stand for a name, where there is no picture."""

import re
import zlib

from replay.cast import stem_and_number

_ARTICLE = re.compile(r"(?:(?:the|an?|le|la|les|une?)\s+|l['’])(?=\w)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]+")
_HIGHEST_NUMBER = 99  # that has room for a letter beside it


def letters(name: str) -> str:
    """Two letters of the word that names them: Or, for "la capitaine Orsolya"; L1, for "loup1"."""
    stem, number = stem_and_number(name)
    article = _ARTICLE.match(stem)
    words: list[str] = _WORD.findall(stem, article.end() if article else 0)
    if not words:
        return name[:2]
    word = next((word for word in words if word[0].isupper()), words[0])
    if number > _HIGHEST_NUMBER:
        return str(number)[-3:]
    return word[0].upper() + (str(number) if number else word[1:2])


def hue(name: str) -> int:
    """Give a name a colour, in degrees, which Wolf1 shares with Wolf2.

    It is never violet, which marks a secret.
    """
    stem, _number = stem_and_number(name)
    first_after_violet = 320
    span = 280  # so the hue runs from 320, through 0, to 240
    return (first_after_violet + zlib.crc32(stem.encode()) % span) % 360
