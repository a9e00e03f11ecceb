"""Everyone who can be named in a line."""

from replay.state import State
from tracker.text import fitting, fold


class Roster:
    def __init__(self, state: State, present: State | None) -> None:
        """In a past `state`, the names of the `present` work too; those of the time come first."""
        self._state = state
        self.groups = {name: group for name, group in state.groups.items() if group.members}
        self.ids: dict[str, int] = {}
        self.exact = {fold(name): name for name in self.groups}
        for cast in (state.characters, present.characters if present else {}):
            for character in cast.values():
                if (typed := fold(character.name)) not in self.exact:
                    self.exact[typed], self.ids[character.name] = character.name, character.id

    def offered(self, groups: bool) -> list[str]:
        return [*self.ids, *self.groups] if groups else list(self.ids)

    def fitting(self, typed: str, groups: bool) -> list[str]:
        """A wave's group is matched only in full, so that `pillard` is never taken for them all."""
        if name := self.exact.get(fold(typed)):
            return [name]
        characters = fitting(typed, self.ids)
        here = {
            self.ids[name]: name for name in characters if self.ids[name] in self._state.characters
        }
        teams = fitting(
            typed, (name for name, g in self.groups.items() if groups and not g.numbered)
        )
        return [*here.values(), *teams] or characters
