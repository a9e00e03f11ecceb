"""A line as it was understood: ids, whole names and numbers, with nothing left to look up.

Each entry stores its request beside its events, so that a correction can work it out again.
Requests are therefore part of the file format, and are versioned like events.
"""

from collections.abc import Iterable
from enum import Enum, auto
from typing import ClassVar

from attrs import field, frozen

from events.base import DAY, CharacterEvent
from events.codec import Codec
from events.dice import AmountRolled
from events.ids import NO_ENTRY, CharacterId, EntryId
from events.upcasts import REQUEST_STEPS
from replay.state import State
from tracker.text import same


class Secrecy(Enum):
    """Whether a kind of line can be secret, and so whether it is preparation between sessions."""

    NEVER = auto()  # the players see time, scenes and their own sheets
    OF_NPCS = auto()  # only when it is about nobody else
    OF_ANYONE = auto()  # but between sessions, what changes a player character is public
    WORDS = auto()  # it changes no sheet
    AS_ITS_CAUSE = auto()  # it ends or rerolls something, and is just as secret as that


@frozen
class Request:
    entry: EntryId = field(default=NO_ENTRY, kw_only=True)  # its number, which the engine gives it
    force: bool = field(default=False, kw_only=True)
    secret: bool = field(default=False, kw_only=True)
    revealed: bool = field(default=False, kw_only=True)  # so not secret even as preparation
    caption: str = field(default="", kw_only=True)
    rolled: tuple[AmountRolled, ...] = field(default=(), kw_only=True)  # what made its amounts

    secrecy: ClassVar[Secrecy] = Secrecy.NEVER
    is_play: ClassVar[bool] = (
        True  # else it is getting ready: it opens no session, and shows nobody
    )
    for_the_gm_alone: ClassVar[bool] = False  # the players read none of its words, however typed
    brings_on: ClassVar[bool] = True  # the hidden NPCs that its events are about
    aimed_at: ClassVar[tuple[type[CharacterEvent], ...]] = ()  # flagged if these no longer come

    @property
    def crowd(self) -> "Who | None":
        return None

    @property
    def about(self) -> tuple[CharacterId, ...]:
        """The characters that it is for."""
        return self.crowd.ids if self.crowd else ()

    @property
    def is_the_partys(self) -> bool:
        """Does it change what the party shares? Then it is as public as a player's sheet."""
        return False

    @property
    def gives_name(self) -> str | None:
        """The name that it asks the players to use for someone."""
        return None

    def resumes_play(self, state: State) -> bool:
        """Does it open a session, if the last one has ended?"""
        return False


@frozen
class Selection:
    """Characters as they were called: one by one, by group, or `all`."""

    named: tuple[CharacterId, ...] = ()
    groups: tuple[str, ...] = ()
    everyone: bool = False

    def members(self, state: State) -> Iterable[CharacterId]:
        if self.everyone:
            yield from (character.id for character in state.party)
        yield from self.named
        for name in self.groups:
            if group := same(name, state.groups):
                yield from state.groups[group].members


@frozen
class Who:
    """Those whom a line reached, and how it called them."""

    ids: tuple[CharacterId, ...]
    called: Selection
    but: Selection | None = None

    @classmethod
    def only(cls, who: CharacterId) -> "Who":
        return cls((who,), Selection((who,)))


def reached(state: State, called: Selection, but: Selection | None) -> tuple[CharacterId, ...]:
    """The characters whom these words reach in this state."""
    left_out = set(but.members(state)) if but else set()
    return tuple(who for who in dict.fromkeys(called.members(state)) if who not in left_out)


@frozen
class ForSeveral(Request):
    who: Who

    @property
    def crowd(self) -> Who:
        return self.who


@frozen
class ForOne(Request):
    who: CharacterId

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return (self.who,)


REQUESTS: Codec[Request] = Codec(REQUEST_STEPS)
stored_request = REQUESTS.stored


@frozen
class Span:
    """A length of time, or the time until an hour of the day."""

    minutes: int
    until: bool = False
    day: int | None = None  # with `until`; otherwise the next time that hour comes

    def length(self, state: State) -> int:
        """`until` the present hour means this time tomorrow."""
        if self.day:
            return max(0, (self.day - 1) * DAY + self.minutes - state.clock)
        return (self.minutes - state.clock - 1) % DAY + 1 if self.until else self.minutes
