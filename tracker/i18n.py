"""The language that answers are given in."""

import gettext
import locale
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

DOMAIN = "veillee"
LOCALES = Path(__file__).with_name("locale")
LANGUAGES = ("en", "fr")

_language: ContextVar[str] = ContextVar("language", default="en")


def system_language() -> str:
    """French if the system's locale is French, else English."""
    variables = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
    given = [os.environ[variable] for variable in variables if os.environ.get(variable)]
    name = given[0] if given else locale.getlocale()[0]
    # As in fr_CA.UTF-8, or French_France on Windows. Frisian_Netherlands is not French.
    is_french = re.match("fr(ench)?(?![a-z])", name or "", re.IGNORECASE)
    return "fr" if is_french else "en"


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


def _filled(message: str, values: dict[str, object]) -> str:
    """The message, with those values in its braces."""
    # In French, `{name:de}` gives "de Bo" but "d'Ana", and `{name:à}` works likewise for "à".
    if ":de}" in message or ":à}" in message:
        from tracker.elision import Eliding  # only French needs it

        return Eliding().vformat(message, (), values)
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
