"""A line as it was understood: ids, whole names and numbers, with nothing left to look up.

Each entry stores its request beside its events, so that a correction can work it out again.
Requests are therefore part of the file format, and are versioned like events.

A hidden NPC is one whom the players have not met, and a public line that uses one "brings them on".
A follower is an NPC who travels with the party. Preparation is a line typed between sessions, which
is secret for that reason.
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


class Secrecy(Enum):
    """Whether a kind of line can be secret, and so whether it is preparation between sessions."""

    NEVER = auto()  # as `wait`: the players see time, scenes and their own sheets
    OF_NPCS = auto()  # as `hit`: it can be secret only when it is about NPCs alone
    OF_STRANGERS = auto()  # as `dismiss`: the same, and none of them may be a follower
    OF_ANYONE = auto()  # as `wound`: for a player character too, but only by typing `secret`
    WORDS = auto()  # as `note`: it changes no sheet, so it can always be secret
    AS_ITS_CAUSE = auto()  # as `cure`: if it ends or rerolls something, it is as secret as that


@frozen
class Request:
    """The base of every request. Its fields are what any line may carry.

    Its class variables and properties tell the engine how to treat a kind of line. Subclasses
    override them.
    """

    entry: EntryId = field(default=NO_ENTRY, kw_only=True)  # its number, which the engine gives it
    force: bool = field(default=False, kw_only=True)  # the GM overrides the rules' objections
    secret: bool = field(default=False, kw_only=True)
    revealed: bool = field(default=False, kw_only=True)  # by `reveal`: public even between sessions
    caption: str = field(default="", kw_only=True)  # what it is about, in the GM's words
    rolled: tuple[AmountRolled, ...] = field(default=(), kw_only=True)  # the 1d4 of `hit itz 1d4`

    secrecy: ClassVar[Secrecy] = Secrecy.NEVER
    # False for setting up, such as `npc`: that implies no new session, and brings on no hidden NPC.
    is_play: ClassVar[bool] = True
    for_the_gm_alone: ClassVar[bool] = False  # as a reminder: the players never read its words
    brings_on: ClassVar[bool] = True  # False if the hidden NPCs that it affects stay hidden
    # True if it brings on the hidden NPCs that it names even between sessions. Such a line is
    # refused if it would affect an NPC who stays hidden.
    introduces: ClassVar[bool] = False
    # The events that are the line's purpose, such as `WoundTreated` for `treat`. If a correction
    # takes one of them away, the entry is flagged.
    aimed_at: ClassVar[tuple[type[CharacterEvent], ...]] = ()

    @property
    def crowd(self) -> "Who | None":
        """The characters that it is for and how they were called, if it can be for several."""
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
        """The name that it gives a character, if it creates or openly renames one."""
        return None

    @property
    def holds_words_back(self) -> bool:
        """Is it public, but for a description that the players get only with `reveal`?"""
        return False

    def resumes_play(self, state: State) -> bool:
        """Does it open a session, if the last one has ended?"""
        return False

    def as_preparation(self, present: State, played_at: int) -> "Request":
        """What it becomes, once a script's first `session` line shows that it came before play.

        A note becomes a secret one, for instance. Most lines stay as they are.
        `present` is the state as that session begins, and `played_at` this entry's game time.
        """
        return self


@frozen
class Selection:
    """Characters as they were called: one by one, by group, or `all`."""

    named: tuple[CharacterId, ...] = ()
    groups: tuple[str, ...] = ()
    everyone: bool = False

    def members(self, state: State) -> Iterable[CharacterId]:
        """Those whom it means in this state. Someone who is called twice comes twice."""
        if self.everyone:
            yield from (character.id for character in state.party)
        yield from self.named
        for name in self.groups:
            yield from state.members_of(name)


@frozen
class Who:
    """The characters that a line is for, and how it named them: `all except ana`, say."""

    ids: tuple[CharacterId, ...]  # whom it reached when it was typed
    called: Selection
    but: Selection | None = None  # those after `except`

    @classmethod
    def only(cls, who: CharacterId) -> "Who":
        """One character, called by name."""
        return cls((who,), Selection((who,)))


def reached(state: State, called: Selection, but: Selection | None) -> tuple[CharacterId, ...]:
    """The characters who are `called`, less those in `but`: each once, in order."""
    left_out = set(but.members(state)) if but else set()
    each_once = dict.fromkeys(called.members(state))
    return tuple(who for who in each_once if who not in left_out)


@frozen
class ForSeveral(Request):
    """The base of a request for any number of characters, such as `heal all 2`."""

    who: Who

    @property
    def crowd(self) -> Who:
        return self.who


@frozen
class ForOne(Request):
    """The base of a request for exactly one character."""

    who: CharacterId

    @property
    def about(self) -> tuple[CharacterId, ...]:
        return (self.who,)


REQUESTS: Codec[Request] = Codec(REQUEST_STEPS)
stored_request = REQUESTS.stored  # a decorator that gives a request its name in the file


@frozen
class Span:
    """A length of time, or the time until an hour of the day."""

    minutes: int  # the length; or with `until`, the minutes since midnight
    until: bool = False
    day: int | None = None  # with `until`; otherwise the next time that hour comes

    def length(self, state: State) -> int:
        """The minutes from now to its end. `until` the present hour means this time tomorrow."""
        if self.day:
            end = (self.day - 1) * DAY + self.minutes
            return max(0, end - state.clock)
        if not self.until:
            return self.minutes
        wait = (self.minutes - state.clock) % DAY
        return wait or DAY
