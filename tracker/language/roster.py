"""Everyone who can be named in a line."""

import re
from collections.abc import Sequence

from events.ids import CharacterId
from replay.cast import Group
from replay.spelling import bare
from replay.state import FOLLOWERS, Character, State
from tracker.i18n import language
from tracker.keywords import SPELLINGS
from tracker.plurals import is_plural, same_or_plural
from tracker.text import fitting

_BETWEEN_WORDS = re.compile("[ '-]+")


def words_of(name: str) -> list[str]:
    return _BETWEEN_WORDS.split(bare(name))


class Roster:
    def __init__(self, state: State, present: State | None) -> None:
        """In a past `state`, the names of the `present` work too; those of the time come first."""
        self._state = state
        self.groups = {name: group for name, group in state.groups.items() if group.members}
        if state.had_followers or state.had_bands:
            taken = {bare(n) for n in (*self.groups, *(c.name for c in state.characters.values()))}
            for name in (*FOLLOWERS, *(band.name for band in state.bands[1:])):
                if bare(name) not in taken and (members := state.members_of(name)):
                    self.groups[name] = Group(name, members, 1, False)
        self.ids: dict[str, CharacterId] = {}
        self.exact = {bare(name): name for name in self.groups}
        for cast in (state.characters, present.characters if present else {}):
            for character in cast.values():
                if (typed := bare(character.name)) not in self.exact:
                    self.exact[typed], self.ids[character.name] = character.name, character.id
        known = (who for who in state.characters if who in state.known_as)
        self.known_as = {bare(state.known_as[who]): state.characters[who].name for who in known}
        self._long_names = [name for name in self.exact.values() if len(words_of(name)) > 1]

    @property
    def ids_by_spelling(self) -> dict[str, CharacterId]:
        return {bare(name): who for name, who in self.ids.items()}

    def sheet_of(self, name: str) -> Character | None:
        """By a whole name, of its time or of today."""
        who = self.ids.get(self.exact.get(bare(name), ""))
        return self._state.characters.get(who) if who else None

    def offered(self, groups: bool) -> list[str]:
        foreign = FOLLOWERS[language() == "en"]
        return [*self.ids, *(name for name in self.groups if groups and name != foreign)]

    def fitting(self, typed: str, groups: bool) -> list[str]:
        """A wave's group is matched only in full, so that `pillard` is never taken for them all."""
        if name := self.exact.get(bare(typed)) or self.known_as.get(bare(typed)):
            return [name]
        if groups and (wave := next((n for n in self.groups if _is_its_plural(typed, n)), None)):
            return [wave]
        characters = fitting(typed, self.ids)
        here = {
            self.ids[name]: name for name in characters if self.ids[name] in self._state.characters
        }
        teams = fitting(
            typed, (name for name, g in self.groups.items() if groups and not g.numbered)
        )
        joined = (name for name in self.ids if bare(name).replace("'", "") == bare(typed))  # ngolo
        return [*here.values(), *teams] or characters or list(joined)

    def knows(self, typed: str) -> bool:
        """Could this word be meant as a name?"""
        if bare(typed) in SPELLINGS["all"] or self.dismissed(typed):
            return True
        return bool(self.fitting(typed, groups=True))

    def dismissed(self, typed: str) -> str | None:
        """Whoever had that whole name and has left, if nobody has it now."""
        if bare(typed) in self.exact:
            return None
        if group := self._state.disbanded.get(bare(typed)):
            return group.name
        left = self._state.dismissed.get(bare(typed))
        return left.name if left else None

    def spelled_out(self, typed: Sequence[str]) -> list[str]:
        """The names of several words that these words begin, in order."""
        names = [name for name in self._long_names if _begin_in_order(typed, words_of(name))]
        return list({self.ids.get(name, name): name for name in reversed(names)}.values())[::-1]


def _is_its_plural(typed: str, group: str) -> bool:
    """Any plural of its members' name: `wolfs` reaches Wolves, but `wolf` does not."""
    return is_plural(bare(typed)) and same_or_plural(typed, [group]) is not None


def _begin_in_order(typed: Sequence[str], words: list[str]) -> bool:
    remaining = iter(words)
    return all(any(word.startswith(part) for word in remaining) for part in typed)
