"""The roster: every character and group that a line can name, and which of them a word fits.

A spelling here is a name as `bare` gives it: in lower case, and without accents.

`fitting(typed, names)` gives the names that a word is the start of, as `itz` is of Itzili.
Followers are the NPCs who travel with the party.
"""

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
    """Split a name into the spellings of its words: N'Golo Kanté gives `n`, `golo` and `kante`."""
    return _BETWEEN_WORDS.split(bare(name))


class Roster:
    """The names of one state of a campaign."""

    def __init__(self, state: State, present: State | None) -> None:
        """For a correction, `state` is a past one, and `present` is today's.

        Today's names then work too, unless someone else had that name at the time.
        """
        self._state = state
        self.groups = _groups_of(state)  # by name
        self.ids: dict[str, CharacterId] = {}  # each character's, by name
        # Each whole name, of a group or a character, by its spelling.
        self.exact = {bare(name): name for name in self.groups}
        self._add_characters(state)
        if present:
            self._add_characters(present)
        # A character's true name, by the spelling of the other name that the players know.
        self.known_as = {
            bare(state.known_as[who]): character.name
            for who, character in state.characters.items()
            if who in state.known_as
        }
        self._long_names = [name for name in self.exact.values() if len(words_of(name)) > 1]

    def _add_characters(self, state: State) -> None:
        """Add each character of that state whose name is not taken yet."""
        for character in state.characters.values():
            spelling = bare(character.name)
            if spelling not in self.exact:
                self.exact[spelling] = character.name
                self.ids[character.name] = character.id

    @property
    def ids_by_spelling(self) -> dict[str, CharacterId]:
        return {bare(name): who for name, who in self.ids.items()}

    def sheet_of(self, name: str) -> Character | None:
        """Return the character who has that whole name, whether then or today."""
        whole_name = self.exact.get(bare(name), "")
        who = self.ids.get(whole_name)
        return self._state.characters.get(who) if who else None

    def offered(self, groups: bool) -> list[str]:
        """Return the names to complete or to suggest: the characters', and perhaps the groups'."""
        if not groups:
            return list(self.ids)
        # The followers' group has a name in each language. Both are read, and one is offered.
        english, french = FOLLOWERS
        foreign = french if language() == "en" else english
        return list(self.ids) + [name for name in self.groups if name != foreign]

    def fitting(self, typed: str, groups: bool) -> list[str]:
        """Return the names that a word may stand for, whole or cut short.

        A wave is a group of numbered NPCs, such as Bandit1 and Bandit2. Its name, Bandits, is
        matched only in full, so that `bandit` is never taken for them all.
        """
        spelling = bare(typed)
        whole_name = self.exact.get(spelling) or self.known_as.get(spelling)
        if whole_name:
            return [whole_name]
        if groups:
            for group in self.groups:
                if _is_its_plural(typed, group):
                    return [group]
        characters_then_or_today = fitting(typed, self.ids)
        fits = self._in_this_state(characters_then_or_today)
        if groups:
            not_waves = [name for name, group in self.groups.items() if not group.numbered]
            fits += fitting(typed, not_waves)
        # Failing those, take the characters who exist only today, and then a looser spelling.
        return fits or characters_then_or_today or self._without_apostrophes(spelling)

    def _in_this_state(self, names: list[str]) -> list[str]:
        """Keep the characters who are in the story at this point, each under only one name."""
        name_by_id = {self.ids[name]: name for name in names}
        return [name for who, name in name_by_id.items() if who in self._state.characters]

    def _without_apostrophes(self, spelling: str) -> list[str]:
        """Return the names that are spelt so but for apostrophes: N'Golo, for `ngolo`."""
        return [name for name in self.ids if bare(name).replace("'", "") == spelling]

    def knows(self, typed: str) -> bool:
        """Could this word be meant as a name?"""
        if bare(typed) in SPELLINGS["all"] or self.dismissed(typed):
            return True
        return bool(self.fitting(typed, groups=True))

    def dismissed(self, typed: str) -> str | None:
        """Return the name of a dismissed character or group that had exactly that name.

        Return None if someone who is still in the story has that name now.
        """
        if bare(typed) in self.exact:
            return None
        if group := self._state.disbanded.get(bare(typed)):
            return group.name
        left = self._state.dismissed.get(bare(typed))
        return left.name if left else None

    def spelled_out(self, typed: Sequence[str]) -> list[str]:
        """Return the names of several words that these words abbreviate: `old t` gives Old Tom."""
        names = [name for name in self._long_names if _begin_in_order(typed, words_of(name))]
        # In a correction, a renamed character may fit by their name then and by their name today.
        # The dict keeps one name for each id; filled backwards, it keeps the one listed first.
        # A group has no id, and is its own key.
        name_by_owner = {self.ids.get(name, name): name for name in reversed(names)}
        return list(reversed(name_by_owner.values()))


def _groups_of(state: State) -> dict[str, Group]:
    """Return the groups that have members, by name.

    Besides the GM's own, the party's followers are a group, and so is each band that has split off
    from the party, unless its name is taken.
    """
    groups = {name: group for name, group in state.groups.items() if group.members}
    if not (state.had_followers or state.had_bands):
        return groups
    taken = {bare(name) for name in groups}
    taken |= {bare(character.name) for character in state.characters.values()}
    other_bands = [band.name for band in state.bands[1:]]  # the first is the main one
    for name in (*FOLLOWERS, *other_bands):
        if bare(name) in taken:
            continue
        members = state.members_of(name)
        if members:
            # Any `numbered` but 0 makes it a wave, whose name must be typed in full.
            groups[name] = Group(name, members, numbered=1, secret=False)
    return groups


def _is_its_plural(typed: str, group: str) -> bool:
    """Is the word a plural of the members' name? `wolfs` reaches Wolves; `wolf` does not."""
    return is_plural(bare(typed)) and same_or_plural(typed, [group]) is not None


def _begin_in_order(typed: Sequence[str], words: list[str]) -> bool:
    """Does each typed part begin one of the words, in order? Words may be skipped."""
    remaining = iter(words)  # each search goes on from where the last one stopped
    return all(any(word.startswith(part) for word in remaining) for part in typed)
