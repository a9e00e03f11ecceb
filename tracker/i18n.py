"""The language that answers are given in."""

import gettext
import locale
import os
import re
import string
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

from replay.spelling import bare

DOMAIN = "veillee"
LOCALES = Path(__file__).with_name("locale")
LANGUAGES = ("en", "fr")

_language: ContextVar[str] = ContextVar("language", default="en")


def system_language() -> str:
    """French if the system's locale is French, else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    name = next(filter(None, map(os.environ.get, variables)), None) or locale.getlocale()[0]
    return "fr" if re.match("fr(ench)?(?![a-z])", name or "", re.IGNORECASE) else "en"


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Everything worded within the block is in this language, and nothing outside it."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get()


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, LOCALES, [language], fallback=True)


@cache
def _translated(language: str, message: str) -> str:
    return _catalogue(language).gettext(message) if message else ""


_ELIDES = re.compile("[aeiou]|h(?:uil|uitr|erb|omm|ydro|abit|amecon|umeur|aleine|ygien)")
_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}


class _Eliding(string.Formatter):
    """In the catalogue, `{name:de}` gives de Yaotl, d'Itzili or du Borgne; and so `{name:à}`."""

    def format_field(self, value: object, format_spec: str) -> str:
        if format_spec not in ("de", "à"):
            return format(value, format_spec)
        article, _space, rest = str(value).partition(" ")
        if rest and (contracted := _CONTRACTED.get((format_spec, article.lower()))):
            return f"{contracted} {rest}"
        elides = format_spec == "de" and _ELIDES.match(bare(str(value)))
        return f"d'{value}" if elides else f"{format_spec} {value}"


def _filled(message: str, values: dict[str, object]) -> str:
    if ":de}" in message or ":à}" in message:
        return _Eliding().vformat(message, (), values)
    return message.format_map(values)


def _(message: str, /, **values: object) -> str:
    """The message, translated, with any values put in its braces. Values are never parsed."""
    translated = _translated(_language.get(), message)
    return _filled(translated, values) if values else translated


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that fits `count`, which is put in as {n}."""
    translated = _catalogue(_language.get()).ngettext(singular, plural, abs(count))
    return _filled(translated, {"n": count, **values})


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogue. It is translated later, with `_`."""
    return message


def NN_(singular: str, plural: str) -> tuple[str, str]:  # noqa: N802
    """The same, for a message with a plural."""
    return singular, plural
