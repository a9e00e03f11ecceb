"""Several characters in one phrase: the whole party, or Guide and three Pillards."""

import re
from collections import defaultdict
from collections.abc import Iterable, Set
from typing import NamedTuple

from events.gear import STOCK
from replay.cast import stem_and_number
from tracker import words
from tracker.i18n import N_, _, language, ngettext
from tracker.voice import Voice

SHORTEST_STEM = 3  # R2 and R3 are not two Rs
_NUMBERS = (
    N_("two"), N_("three"), N_("four"), N_("five"), N_("six"), N_("seven"), N_("eight"),
    N_("nine"), N_("ten"),
)  # fmt: skip
# By language: the first ending that fits a word, and what it becomes.
_PLURALS = {
    "en": (("(?:(?<=[sxz])|(?<=sheep)|(?<=deer)|(?<=fish)|(?<=folk))$", ""),
           ("(?<=[cs]h)$", "es"), ("(?<=l)f$|(?<=hie)f$", "ves"),
           ("(?<=[^aeiou])y$", "ies"), ("(?<=[^ua]m)(?<!rom)(?<!im)an$", "en"), ("$", "s")),
    "fr": (("(?<=[sxz])$", ""), ("(?:(?<=[ae]u)|(?<=hibou))$", "x"), ("(?<!ac)al$", "aux"),
           ("$", "s")),
}  # fmt: skip
_COMPLEMENT = re.compile(" (?:of|des?|du|à|aux?|en) | d['’]", re.IGNORECASE)


class Crowd(NamedTuple):
    names: str
    size: int  # that a verb agrees with
    is_the_party: bool = False

    @property
    def each(self) -> "Crowd":
        """For what is counted by the head, which “the whole party” would seem to share."""
        return Crowd(_("everyone"), 1) if self.is_the_party else self

    def does(self, forms: tuple[str, str], **values: object) -> str:
        """The singular or the plural of a message about {names}."""
        return ngettext(*forms, self.size, names=self.names, **values)


ANYONE = Crowd("…", 1)  # in place of names, to see whether two facts would be told alike


def crowd_of(voice: Voice, ids: Iterable[int], party: Set[int] = frozenset()) -> Crowd:
    """One of a wave who is alone here keeps its number."""
    ids = list(dict.fromkeys(ids))
    if ids == [STOCK]:
        return Crowd(_("the party"), 1)
    if len(ids) == 1:
        return Crowd(voice.name(ids[0]), 1)
    if len(ids) > 2 and set(ids) == party:
        return Crowd(_("the whole party"), 1, is_the_party=True)
    waves: dict[str | int, list[int]] = defaultdict(list)
    for who in ids:
        waves[wave_of(voice, who) or who].append(who)
    called = (
        f"{spelled_out(len(wave))} {plural(str(stem))}" if wave[1:] else crowd_of(voice, wave).names
        for stem, wave in waves.items()
    )
    return Crowd(words.listing(called, most=len(waves)), len(ids))


def wave_of(voice: Voice, who: int) -> str:
    """Pillard, for Pillard2. Nothing, for someone who has a name of their own."""
    if who == STOCK or voice.state.is_player(who):
        return ""
    stem, number = stem_and_number(voice.name(who))
    return stem.strip(" -#") if number and len(stem) >= SHORTEST_STEM else ""


def spelled_out(count: int) -> str:
    return _(_NUMBERS[count - 2]) if 2 <= count < len(_NUMBERS) + 2 else str(count)


def plural(name: str) -> str:
    """Of the last word in English, and of each in French; but not of a complement."""
    end = found.start() if (found := _COMPLEMENT.search(name)) else len(name)
    words_ = r"[^ -]+" if language() == "fr" else r"[^ ]+$"
    return re.sub(words_, lambda word: _plural_word(word[0]), name[:end]) + name[end:]


def _plural_word(word: str) -> str:
    fitting = (rule for rule in _PLURALS[language()] if re.search(rule[0], word, re.IGNORECASE))
    return re.sub(*next(fitting), word, count=1, flags=re.IGNORECASE)
