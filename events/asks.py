"""Events for a roll that the GM has asked a player for, which the player then makes."""

from attrs import frozen

from events.base import CharacterEvent, stored
from events.ids import CharacterId, EntryId
from events.rolls import Approach, Dilemme, RollKind


@frozen
class Terms:
    """All of a roll but its dice."""

    kind: RollKind
    approaches: tuple[Approach, ...]  # the traits that are rolled: theirs, then any opponent's
    target: int | None  # None against an opponent
    favoured: CharacterId | None  # who wins a tie
    impact: int | None  # the damage at stake
    dilemme: Dilemme | None  # a bargain that is offered, which the player may turn down
    weapons: tuple[str, ...]
    why: str  # the roll's caption


@stored("asked")
@frozen
class Asked(CharacterEvent):
    ask: EntryId  # the entry that asked
    terms: Terms
    forced: bool  # it was typed with `force`

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return tuple(approach.who for approach in self.terms.approaches)


@stored("ask_ended")
@frozen
class AskEnded(CharacterEvent):
    """The character is no longer asked for a roll."""

    rolled: bool  # or else it was withdrawn
