"""Plurals, in English and in French: writing one, and knowing one when it is typed."""

import re
from collections.abc import Callable, Collection
from functools import cache, lru_cache, partial
from typing import TYPE_CHECKING

from replay.spelling import bare
from tracker.text import same

if TYPE_CHECKING:
    from pluralizer import Pluralizer

TONGUES = ("en", "fr")
SHORTEST = 3  # letters in a singular that is worked out: `os` is not the plural of `o`


@cache
def _english() -> "Pluralizer":
    """English is left to a library, which needs a few corrections: it would write "shamen"."""
    from pluralizer import Pluralizer

    english = Pluralizer()
    for noun in ("caiman", "cayman", "roman", "shaman", "talisman", "staff"):
        english.add_irregular_rule(noun, f"{noun}s")
    english.add_uncountable_rule(re.compile(r"(?i)folk$|^undead$|^cyclops$"))
    return english


# A French rule is a pattern and what replaces it. The first whose pattern fits a word is used.
_Rules = tuple[tuple[str, str], ...]
_UNCHANGED = r"\g<0>"  # as a replacement: whatever the pattern matched
_TAKE_S = "bal|cal|carnaval|chacal|festival|narval|pal|régal|serval|bleu|pneu|landau|émeu"
_TAKE_X = "bijou|caillou|chou|genou|hibou|joujou|pou"
_END_IN_S = "bois|bras|corps|gros|harnais|os|ours|poids|souris|tapis|carquois|.+ois"
_FRENCH_PLURAL: _Rules = (
    ("[sxz]$", _UNCHANGED),  # noix
    (f"^(?:{_TAKE_S})$", _UNCHANGED + "s"),  # chacal, chacals
    (f"[ae]u$|^(?:{_TAKE_X})$", _UNCHANGED + "x"),  # couteau, couteaux
    ("al$|(?<=cor)ail$|(?<=vitr)ail$", "aux"),  # cheval, chevaux
    ("^(?:œ|oe)il$", "yeux"),
    ("$", "s"),  # any other word
)
_FRENCH_SINGULAR: _Rules = (
    (f"^(?:{_END_IN_S})$|ss$", _UNCHANGED),  # ours
    ("(?<=eau)x$|(?<=boyau)x$|(?<=tuyau)x$", ""),  # couteaux, couteau
    ("aux$", "al"),  # chevaux, cheval
    ("(?<=u)x$|s$", ""),  # bijoux, bijou; loups, loup
    ("$", ""),  # any other word is singular already
)
# Where a name's complement begins: the " of war" of "Dog of war", or the " d'eau" of "outre d'eau".
_COMPLEMENT = re.compile(" (?:of|des?|du|à|aux?|en) | d['’]", re.IGNORECASE)
_EACH_WORD = r"[^ -]+"
_LAST_WORD = r"[^ -]+$"


def _by_first_rule(rules: _Rules, word: str) -> str:
    """Return the word as the first rule that fits it changes it."""
    for ending, replacement in rules:
        if re.search(ending, word, re.IGNORECASE):
            return re.sub(ending, replacement, word, count=1, flags=re.IGNORECASE)
    return word


# By language: the function that changes one word.
_PLURAL: dict[str, Callable[[str], str]] = {
    "en": lambda word: _english().plural(word),
    "fr": partial(_by_first_rule, _FRENCH_PLURAL),
}
_SINGULAR: dict[str, Callable[[str], str]] = {
    "en": lambda word: _english().singular(word),
    "fr": partial(_by_first_rule, _FRENCH_SINGULAR),
}


@lru_cache(maxsize=8192)
def plural(name: str, tongue: str) -> str:
    """Return a name's plural in that language: Wolves, Dogs of war, Gardes royaux.

    A name that is plural already stays as it is.
    """
    return _inflected(name, tongue, _PLURAL[tongue])


@lru_cache(maxsize=8192)
def singular(name: str, tongue: str) -> str:
    return _inflected(name, tongue, _SINGULAR[tongue])


def _inflected(name: str, tongue: str, inflect: Callable[[str], str]) -> str:
    """Apply `inflect` to a name: to its last word in English, and to each word in French.

    A complement, such as "of war", is left as it is.
    """

    def inflect_word(found: re.Match[str]) -> str:
        word = found[0]
        return _with_capitals_of(word, inflect(word.lower()))

    complement = _COMPLEMENT.search(name)
    end = complement.start() if complement else len(name)
    words_to_change = _EACH_WORD if tongue == "fr" else _LAST_WORD
    return re.sub(words_to_change, inflect_word, name[:end]) + name[end:]


def _with_capitals_of(original: str, changed: str) -> str:
    """Restore the capitals of the start that two words share: McWolf and mcwolves give McWolves."""
    shared = 0
    for original_letter, changed_letter in zip(original, changed, strict=False):
        if original_letter.lower() != changed_letter:
            break
        shared += 1
    return original[:shared] + changed[shared:]


def is_plural(name: str) -> bool:
    """Is the name plural in either language? A user's words need not be in the campaign's."""
    return any(singular(name, tongue) != name for tongue in TONGUES)


@lru_cache(maxsize=8192)
def singulars(word: str) -> frozenset[str]:
    """Return what a word, in lower case and without accents, may be the plural of."""
    forms = (_SINGULAR[tongue](word) for tongue in TONGUES)
    return frozenset(form for form in forms if len(form) >= SHORTEST and form != word)


@lru_cache(maxsize=8192)
def _forms(name: str) -> tuple[frozenset[str], ...]:
    """Return a set for each word of the name: the word itself, its singulars and its plurals."""
    forms = []
    for word in re.split("[ -]", bare(name)):
        plurals = [_PLURAL[tongue](word) for tongue in TONGUES]
        forms.append(frozenset({word, *singulars(word), *plurals}))
    return tuple(forms)


def same_or_plural(typed: str, names: Collection[str]) -> str | None:
    """Return the name that is `typed`, or else the first that is its plural or its singular."""
    wanted = _forms(typed)
    alike = []
    for name in names:
        forms = _forms(name)
        if wanted[0].isdisjoint(forms[0]) or len(forms) != len(wanted):
            continue  # a quick test of the first word rules out most names
        if all(typed_word & word for typed_word, word in zip(wanted, forms, strict=True)):
            alike.append(name)
    if not alike:
        return None
    return same(typed, alike) or alike[0]  # `same` ignores only capitals and accents
