"""One line being decided: what a rule reads, and where it puts what happens."""

from collections.abc import Sequence
from typing import TypeVar

import attrs

from events.base import Event
from events.frame import Objection
from events.rolls import Modifier
from replay.state import Character, State
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.rules import objections
from tracker.rules.cast import reached
from tracker.rules.game import Dice
from tracker.rules.games import GAMES
from tracker.rules.requests import Request, Who

E = TypeVar("E", bound=Event)


class Turn:
    """Rules read `state` and never change it. They call `emit` and `object`, or raise a Refusal.

    `before` holds the events that this entry had until now, when it is being fixed or worked out
    again. In the second case `standing` is true: what was played stands, and an objection is
    noted instead of refusing the line.
    """

    def __init__(
        self,
        state: State,
        request: Request,
        entry: int,
        dice: Dice,
        before: Sequence[Event] = (),
        standing: bool = False,
    ) -> None:
        self.state, self.game, self.entry, self.dice = state, GAMES[state.game], entry, dice
        self.before, self.standing = before, standing
        self.force, self.secret = request.force, request.secret
        self.events: list[Event] = []
        self.overridden: list[Objection] = []
        self.doubts: list[Objection] = []
        self.levels: dict[tuple[int, str], int] = {}  # Vigueur that this line has already moved

    def emit(self, event: Event, *, secret: bool | None = None) -> None:
        """An event is as secret as its line, unless the rule says otherwise."""
        if self.secret if secret is None else secret:
            event = attrs.evolve(event, secret=True)
        self.events.append(event)

    def object(self, rule: str, who: Character | None = None, **values: int | str) -> None:
        """A rule is against this line. If this returns, the line goes ahead all the same."""
        objection = Objection(rule, who.id if who else None, values)
        if self.force:
            self.overridden.append(objection)
        elif self.standing:
            self.doubts.append(objection)
        else:
            message, hint = objections.wording(objection, lambda id: self.character(id).name)
            raise Refusal(message, hint, forceable=True)

    def doubt(
        self, rule: str, who: int | None = None, modifiers: Sequence[Modifier] = (), **values: int
    ) -> None:
        """What was played stands, but would now be played differently."""
        self.doubts.append(Objection(rule, who, dict(values), tuple(modifiers)))

    def played(self, kind: type[E]) -> E | None:
        """This entry's earlier event of that kind, if it had one."""
        return next((event for event in self.before if isinstance(event, kind)), None)

    def character(self, who: int) -> Character:
        if who not in self.state.characters:
            raise Refusal(_("Its character would no longer be there."))
        return self.state.characters[who]

    def characters(self, who: Who) -> list[Character]:
        """Those whom the line reached when it was played, even if `all` would now differ."""
        if self.standing and set(reached(self.state, who.called, who.but)) != set(who.ids):
            self.doubt("cast_differs")
        present = self.state.characters
        return [self.character(id) for id in who.ids if id in present or id in who.called.named]

    def players(self, who: Who) -> list[Character]:
        """The same, for what only player characters have. A group's NPCs are passed over."""
        characters = self.characters(who)
        players = [character for character in characters if character.player]
        for character in characters:
            if not character.player and (character.id in who.called.named or not players):
                raise Refusal(
                    _("{name} is an NPC: this is for player characters.", name=character.name),
                    _("`note` records anything else."),
                )
        return players

    def living(self, who: Who, characters: list[Character]) -> list[Character]:
        """A group's dead are passed over. Naming one, or a group of only them, is refused."""
        alive = any(not character.dead for character in characters)
        meant = [c for c in characters if not (c.dead and alive) or c.id in who.called.named]
        for character in meant:
            if character.dead:
                self.object("dead", character)
        return meant
