"""Whether a text speaks of a subject, by a whole name or a short one: Orsolya, for Captain Orsolya.

A short name is one capitalised word of a longer name. Nothing is guessed: a word that anyone else's
name has is no short name, and neither is a common one, such as Captain.

A subject is a person, a place, another topic or a quest.

`bare` strips case and accents.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from replay.spelling import TYPOGRAPHY, bare
from replay.state import State
from tracker.features.world import subjects
from tracker.features.world.common_words import is_common
from tracker.features.world.subjects import Subject

SHORTEST = 3  # letters in a short name
SHORTEST_WITHOUT_A_CAPITAL = 5  # a shorter word in small letters is too often an ordinary one

# A word with any hyphens, such as `Jean-Luc`. `owns` is the `'s` of `Orsolya's`.
_WORD = re.compile(r"(?P<word>[^\W_]+(?:-[^\W_]+)*)(?P<owns>'s\b)?")
# After one of these, a word is a noun or a nickname: "the quartermaster", "Jean le Rouge".
_ARTICLES = frozenset(["the", "a", "an", "le", "la", "les", "l", "un", "une", "du", "des", "au"])
# After one of these, a word of a place's name is someone else: "Temple of Zhar".
_BELONGING = frozenset(["of", "de", "d"])


class NamesOfASubject:
    """All the ways in which a text may call one subject."""

    def __init__(self, state: State, subject: Subject, names: Iterable[str]) -> None:
        """`names` are all that it has had, the players' own included."""
        self.whole: set[str] = set()
        self.short: set[str] = set()
        self._in_small_letters: set[str] = set()  # the short names that need no capital
        self._others_longer_names: list[str] = []  # those that hold one of its own names
        for name in names:
            self.whole.add(bare(name))
            if subject.kind != "quest":
                self._add_short_names(name, is_a_person=subject.kind == "person")
        for other, name in _names_of_others(state, subject):
            self._give_way_to(name, is_a_person=other.kind == "person")
        any_name = "|".join(re.escape(name) for name in self.whole)
        self._whole_name = re.compile(rf"(?<!\w)(?:{any_name})(?!\w)")

    def _add_short_names(self, name: str, is_a_person: bool) -> None:
        """Note a name's short forms. A person's first one, if long enough, needs no capital."""
        proper = _proper_words(name, is_a_person)
        self.short.update(proper)
        if is_a_person and proper and len(proper[0]) >= SHORTEST_WITHOUT_A_CAPITAL:
            self._in_small_letters.add(proper[0])

    def _give_way_to(self, name: str, is_a_person: bool) -> None:
        """Take account of another subject's name, so that it is not mistaken for this one's.

        A short name that the other name has too is dropped. A person's name that holds a whole name
        of this subject, as `Ana the Red` holds `Ana`, is noted so that `are_in` skips it.
        """
        plain = bare(name)
        may_share_a_word = any(short in plain for short in self.short)
        if may_share_a_word:
            self.short -= set(_own_words(name, is_a_person, needs_a_capital=False))
        holds_a_whole_name = any(f" {own} " in f" {plain} " for own in self.whole)
        if is_a_person and holds_a_whole_name and plain not in self.whole:
            self._others_longer_names.append(plain)

    def are_in(self, text: str) -> bool:
        """Does that text name the subject, other than inside someone else's longer name?"""
        plain = bare(text)
        for longer in self._others_longer_names:
            plain = plain.replace(longer, " ")
        return bool(self._whole_name.search(plain)) or self._has_a_short_name(text)

    def _has_a_short_name(self, text: str) -> bool:
        before = ""
        for found in _WORD.finditer(text.translate(TYPOGRAPHY)):
            word = found["word"]
            plain = bare(word)
            is_written_as_a_name = word[0].isupper() or plain in self._in_small_letters
            if plain in self.short and is_written_as_a_name and before not in _ARTICLES:
                return True
            before = word.lower()  # with its accents, since "à" is no article
        return False


def _names_of_others(state: State, subject: Subject) -> Iterator[tuple[Subject, str]]:
    """Yield every other person and topic with their name, and again with the players' for them."""
    for other in chain(subjects.people(state), subjects.topics(state)):
        if other.id != subject.id:
            yield other, other.name
            if other.id in state.known_as:
                yield other, state.known_as[other.id]


def _proper_words(name: str, is_a_person: bool) -> list[str]:
    """Return the words that could stand for a name of several words."""
    if len(name.split()) == 1:
        return []
    own = _own_words(name, is_a_person, needs_a_capital=True)
    return [word for word in own if len(word) >= SHORTEST and not is_common(word)]


def _own_words(name: str, is_a_person: bool, needs_a_capital: bool) -> Iterator[str]:
    """Yield the bare words of a name, less those that speak of another, as in Orsolya's Tower.

    With `needs_a_capital`, nicknames and words in small letters are left out too.
    """
    before = ""
    for found in _WORD.finditer(name.translate(TYPOGRAPHY)):
        word = found["word"]
        # "Zhar" is someone else in "Priest of Zhar" and in the place "Temple de Zhar". But in a
        # person's name, what follows "de" is their own: "Jean de Valois".
        follows_of = before == "of" or (before in _BELONGING and not is_a_person)
        is_anothers = found["owns"] or follows_of
        is_proper = word[0].isupper() and word[-1].isalpha() and before not in _ARTICLES
        if not is_anothers and (is_proper or not needs_a_capital):
            yield bare(word)
        before = word.lower()
