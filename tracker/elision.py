"""French joins `de` and `à` to the name that follows: d'Itzili, du Borgne, aux Salines."""

import re
import string

from replay.spelling import bare

# A word that begins with a vowel, or with one of the silent h's that a GM's things may have.
_ELIDES = re.compile("[aeiou]|h(?:uil|uitr|erb|omm|ydro|abit|amecon|umeur|aleine|ygien)")
_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}


class Eliding(string.Formatter):
    """Fills a French message's braces, with two more formats: `{name:de}` and `{name:à}`.

    `{name:de}` gives "de Yaotl", "d'Itzili" or "du Borgne", as the name requires.
    """

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec not in ("de", "à"):
            return format(value, format_spec)
        return _joined(preposition=format_spec, name=str(value))


def _joined(preposition: str, name: str) -> str:
    article, _space, rest = name.partition(" ")
    contracted = _CONTRACTED.get((preposition, article.lower()))
    if rest and contracted:
        return f"{contracted} {rest}"
    if preposition == "de" and _ELIDES.match(bare(name)):
        return f"d'{name}"
    return f"{preposition} {name}"
