"""Keywords: the fixed words of a typed line, such as `all` or `until`.

Each is known in the code by its English word, which is its key. A line may use either its English
or its French spelling, whatever the campaign's language.
"""

from events.registry import Registry
from replay.spelling import bare
from tracker.i18n import language

_FRENCH: dict[str, str] = {}  # by key: the French spelling that Veillée itself writes
SPELLINGS = Registry[str, frozenset[str]]()  # by key: all that is accepted, without case or accents


def keywords(**spellings: str) -> None:
    """Register keywords, as in `keywords(all="tous toutes")`.

    An argument's name is the English word, with a final underscore if Python reserves it. Its value
    is the French word that Veillée writes, then any other spellings to accept.
    """
    for name, others in spellings.items():
        key = name.removesuffix("_")
        accepted = bare(f"{key} {others}").split()
        SPELLINGS.add({key: frozenset(accepted)})
        _FRENCH[key] = others.split()[0]


def spelled(key: str, tongue: str | None = None) -> str:
    """Return how a keyword is written in the language `tongue`, by default the campaign's."""
    return _FRENCH[key] if (tongue or language()) == "fr" else key


# The keywords that any line may hold. Each feature adds its own.
keywords(
    all="tous toutes",
    except_="sauf but",
    none="aucun aucune",
    and_="et",
    for_="pendant",
    stop="stop arrête",
    until="jusqu'à jusqu'au jusque till",
    at="à",
    secret="secret",
    force="force",
)
