"""Plurals, in English and in French: writing one, and knowing one when it is typed."""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import takewhile

from pluralizer import Pluralizer

from replay.spelling import bare
from tracker.text import same

TONGUES = ("en", "fr")
SHORTEST = 3  # letters in a singular that is worked out: `os` is not the plural of `o`

_ENGLISH = Pluralizer()
for _noun in ("caiman", "cayman", "roman", "shaman", "talisman", "staff"):
    _ENGLISH.add_irregular_rule(_noun, f"{_noun}s")
_ENGLISH.add_uncountable_rule(re.compile(r"(?i)folk$|^undead$|^cyclops$"))

# In French, the first ending that fits a word says what it becomes.
_TAKE_S = "bal|cal|carnaval|chacal|festival|narval|pal|régal|serval|bleu|pneu|landau|émeu"
_TAKE_X = "bijou|caillou|chou|genou|hibou|joujou|pou"
_END_IN_S = "bois|bras|corps|gros|harnais|os|ours|poids|souris|tapis|carquois|.+ois"
_FRENCH_PLURAL = (
    ("[sxz]$", r"\g<0>"), (f"^(?:{_TAKE_S})$", r"\g<0>s"), (f"[ae]u$|^(?:{_TAKE_X})$", r"\g<0>x"),
    ("al$|(?<=cor)ail$|(?<=vitr)ail$", "aux"), ("^(?:œ|oe)il$", "yeux"), ("$", "s"),
)  # fmt: skip
_FRENCH_SINGULAR = (
    (f"^(?:{_END_IN_S})$|ss$", r"\g<0>"), ("(?<=eau)x$|(?<=boyau)x$|(?<=tuyau)x$", ""),
    ("aux$", "al"), ("(?<=u)x$|s$", ""), ("$", ""),
)  # fmt: skip
_COMPLEMENT = re.compile(" (?:of|des?|du|à|aux?|en) | d['’]", re.IGNORECASE)


def _by_its_ending(rules: tuple[tuple[str, str], ...]) -> Callable[[str], str]:
    def inflect(word: str) -> str:
        ending, instead = next(rule for rule in rules if re.search(rule[0], word, re.IGNORECASE))
        return re.sub(ending, instead, word, count=1, flags=re.IGNORECASE)

    return inflect


_PLURAL = {"en": _ENGLISH.plural, "fr": _by_its_ending(_FRENCH_PLURAL)}
_SINGULAR = {"en": _ENGLISH.singular, "fr": _by_its_ending(_FRENCH_SINGULAR)}


@lru_cache(maxsize=8192)
def plural(name: str, tongue: str) -> str:
    """Wolves, Dogs of war, Gardes royaux. A name that is plural already stays as it is."""
    return _inflected(name, tongue, _PLURAL[tongue])


@lru_cache(maxsize=8192)
def singular(name: str, tongue: str) -> str:
    return _inflected(name, tongue, _SINGULAR[tongue])


def _inflected(name: str, tongue: str, inflect: Callable[[str], str]) -> str:
    """English changes the last word, and French each one. Neither changes a complement."""

    def in_its_own_capitals(word: re.Match[str]) -> str:
        changed = inflect(word[0].lower())
        kept = len(
            list(
                takewhile(
                    lambda pair: pair[0].lower() == pair[1], zip(word[0], changed, strict=False)
                )
            )
        )
        return word[0][:kept] + changed[kept:]

    end = found.start() if (found := _COMPLEMENT.search(name)) else len(name)
    words = r"[^ -]+" if tongue == "fr" else r"[^ -]+$"
    return re.sub(words, in_its_own_capitals, name[:end]) + name[end:]


def is_plural(name: str) -> bool:
    """In either language: a GM's words need not be in the campaign's."""
    return any(singular(name, tongue) != name for tongue in TONGUES)


@lru_cache(maxsize=8192)
def singulars(word: str) -> frozenset[str]:
    """What a folded word may be the plural of, in either language."""
    forms = (_SINGULAR[tongue](word) for tongue in TONGUES)
    return frozenset(form for form in forms if len(form) >= SHORTEST and form != word)


@lru_cache(maxsize=8192)
def _forms(name: str) -> tuple[frozenset[str], ...]:
    """For each of its words: the word itself, its singulars and its plurals."""
    return tuple(
        frozenset({word, *singulars(word), *(_PLURAL[tongue](word) for tongue in TONGUES)})
        for word in re.split("[ -]", bare(name))
    )


def same_or_plural(typed: str, names: Collection[str]) -> str | None:
    """The name that differs from `typed` only in number. One that is typed alike comes first."""
    wanted = _forms(typed)
    alike = [
        name
        for name in names
        if not wanted[0].isdisjoint((forms := _forms(name))[0])
        and len(forms) == len(wanted)
        and not any(map(frozenset.isdisjoint, wanted, forms))
    ]
    return same(typed, alike) or next(iter(alike), None)
