"""The terms of the search index, from which both its documents and its queries are made.

A term is a word of an entry's text, or a made-up word that begins with `_` and says something about
the entry: `_tnoted` means that it has a `noted` event. A query is a string in the syntax of
SQLite's full-text search, such as `all_of(SECRET, word("mirr"))`.

An entry is a numbered line of play. A gauge is a value such as hunger, which ticks down with time.
"""

from events.ids import Id, creating_entry

EVERY_ENTRY = "_all"
INSERTED = "_new"  # the entry was made by `insert`
REVISED = "_again"  # this is not its first version
SECRET = "_secret"  # one of its events is secret
FORCED = "_forced"  # it was typed with `force`
# The fields of an event whose words are terms too, since its entry's line may not have them.
TEXT_FIELDS = ("name", "text", "table", "thing", "supply", "gauge", "toward")


def word(text: str, whole: bool = False) -> str:
    """The query for any word that begins so, or only for that `whole` word."""
    return f'"{text}"' if whole else f'"{text}"*'


def event(kind: str) -> str:
    """The term for an entry that has an event with that stored name."""
    return f"_t{kind}"


def subject(id: int, kind: str = "") -> str:
    """The term for an entry about that character or topic, or about any made by the same entry.

    With `kind`, the stored name of a kind of event, it is only for such events. Subject and kind
    make a single term: with two, SQLite would go through two long lists to find what they share.
    A gauge's tick or a meal gets no such term.
    """
    return f"_e{creating_entry(Id(id))}{kind}"


def value(who: int, name: str) -> str:
    """The term for an entry that touches a value of a sheet, or of the stock if `who` is 0.

    `name` is the key that events give that value. In hexadecimal, it stays one word.
    """
    return f"_v{who}_{name.encode().hex()}"


def verdict(success: bool, degree: int) -> str:
    """The term for a roll in which either side got that result."""
    return f"_r{success:d}_{degree}"


def any_of(*terms: str) -> str:
    return f"({' OR '.join(terms)})"


def all_of(*terms: str) -> str:
    return f"({' AND '.join(terms)})"
