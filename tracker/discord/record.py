"""What was posted to a channel. A webhook can't list its messages, so this is all that we know.

It is a journal, with a line for each change: `[count, name, value]`. A name has the value of its
line with the highest count, and null removes it. So two copies of a journal are merged by taking
the lines of both. One is in the user's folder. The other lies beside the campaign, and goes with it
to another computer. Neither holds the webhook's address.
"""

import json
import os
import secrets
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import frozen

from events.ids import EntryId
from tracker.discord.telling import Start

BLANK = "…"  # a message that has not been given its text yet
UNKNOWN = "?"  # in place of a text that was not recorded


@frozen
class Message:
    """A message of ours in the channel, as far as we know."""

    id: str
    text: str  # the last that Discord confirmed
    unanswered: str = ""  # a text that was sent with no answer, and may yet take effect
    is_going: bool = False  # its deletion was asked for with no answer, and may yet take effect

    def can_take(self, text: str) -> bool:
        """Is it safe to give this message that text?

        It is not while an unanswered edit to another text, or a deletion, may still take effect.
        """
        return self.unanswered in ("", text) and not self.is_going

    def holds(self, text: str) -> bool:
        """Does it surely show that text, with no unanswered request that could change it?"""
        return self.text == text and self.can_take(text)

    @property
    def may_show(self) -> list[str]:
        """The texts that it may be showing: the confirmed one, and any that is unanswered."""
        texts = dict.fromkeys([self.text, self.unanswered])
        return [text for text in texts if text not in ("", BLANK)]


class Record:
    """The journal's present values. These are its names:

    message ID     [text, unanswered, is_going], as in `Message`
    start TOKEN    [after, first, elsewhere]: where a computer began to post, and what it left out
    refused TEXT   the reason that Discord gave
    posting        whether a new message's id is awaited
    campaign       the campaign's identity
    stopped        the last entry before `discord stop`
    """

    def __init__(self, own: Path, shared: Path) -> None:
        """Read both copies, and any that a sync tool made in a conflict.

        Give each what it lacks.
        """
        self._own = own
        self._shared = shared
        self._count = 0
        self._values: dict[str, Any] = {}
        ours = _lines_of(own)
        theirs = _lines_of(shared)
        every = ours | theirs
        for conflict_copy in shared.parent.glob(f"{shared.stem}?*{shared.suffix}"):
            every |= _lines_of(conflict_copy)
        parsed = [_parsed(line) for line in every]
        sound = [line for line in parsed if line is not None]
        for count, name, value in sorted(sound, key=_order):
            self._count = count
            self._values[name] = value
        with suppress(OSError):
            _append(own, every - ours)
        with suppress(OSError):
            _append(shared, every - theirs)

    def _all(self, kind: str) -> dict[str, Any]:
        """The values whose names begin with that word, by the rest of their name."""
        found = {}
        for name, value in self._values.items():
            if value is not None and name.startswith(f"{kind} "):
                found[name.removeprefix(f"{kind} ")] = value
        return found

    def _set(self, changes: dict[str, object]) -> None:
        """Write those values. They are on disk before the next request is made."""
        self._count += 1
        self._values.update(changes)
        lines = [json.dumps([self._count, name, value]) for name, value in changes.items()]
        _append(self._own, lines, sync_to_disk=True)
        with suppress(OSError):  # the campaign's folder may be read-only
            _append(self._shared, lines)

    def begin(self, start: Start, elsewhere: list[str], messages: Iterable[Message] = ()) -> None:
        """Start afresh. Whatever was posted before stays in the channel, and is not followed."""
        changes: dict[str, object] = dict.fromkeys(self._values)  # None removes each
        changes[f"start {secrets.token_hex(4)}"] = [start.after, start.first, elsewhere]
        for message in messages:
            changes |= _change(message)
        self._set(changes)

    @property
    def start(self) -> Start | None:
        """Where posting began: the earliest, if two computers each began on their own."""
        starts = self._all("start").values()
        return min((Start(after, first) for after, first, _elsewhere in starts), default=None)

    @property
    def elsewhere(self) -> list[str]:
        """The texts that another computer may have posted, as long as its record is not here."""
        starts = list(self._all("start").values())
        if len(starts) != 1:  # a second start is the other computer's, so its record has arrived
            return []
        [(_after, _first, texts)] = starts
        return list(texts)

    @property
    def messages(self) -> list[Message]:
        """Our messages, in the channel's order, which is that of their ids."""
        held = self._all("message")
        return [Message(id, *held[id]) for id in sorted(held, key=int)]

    def note(self, message: Message) -> None:
        self._set(_change(message))

    def note_gone(self, message: Message) -> None:
        self._set({f"message {message.id}": None})

    @property
    def is_posting(self) -> bool:
        """Was a blank message asked for, whose id has not come back?"""
        return bool(self._values.get("posting"))

    def note_posting(self, is_posting: bool) -> None:
        self._set({"posting": is_posting})

    def note_posted(self, message: Message) -> None:
        self._set(_change(message) | {"posting": False})

    @property
    def refused(self) -> dict[str, str]:
        """Each text that Discord will not take, with the reason that it gave."""
        return self._all("refused")

    def note_refused(self, text: str, reason: str) -> None:
        self._set({f"refused {text}": reason})

    def forget_refusals(self) -> None:
        self._set({f"refused {text}": None for text in self.refused})

    def forget_elsewhere(self) -> None:
        """Stop leaving out the texts that another computer may have posted."""
        changes: dict[str, object] = {}
        for token, (after, first, _elsewhere) in self._all("start").items():
            changes[f"start {token}"] = [after, first, []]
        self._set(changes)

    @property
    def campaign(self) -> str | None:
        """The identity of the campaign that is posted: a folder may hold the records of several."""
        identity: str | None = self._values.get("campaign")
        return identity

    def note_campaign(self, identity: str) -> None:
        self._set({"campaign": identity})

    @property
    def stopped_at(self) -> EntryId | None:
        """The story's last entry when the GM typed `discord stop`."""
        entry: EntryId | None = self._values.get("stopped")
        return entry

    def note_stopped(self, entry: EntryId | None) -> None:
        self._set({"stopped": entry})


def is_record_of(file: Path, identity: str) -> bool:
    """Say whether that journal is a campaign's, without writing to it."""
    # The line is `[count, "campaign", identity]`, with any count.
    ending = json.dumps(["campaign", identity]).removeprefix("[")
    return any(line.endswith(ending) for line in _lines_of(file))


def _change(message: Message) -> dict[str, object]:
    """The name and the value under which the journal keeps that message."""
    return {f"message {message.id}": [message.text, message.unanswered, message.is_going]}


def _lines_of(file: Path) -> set[str]:
    with suppress(OSError):
        return set(file.read_text(encoding="ascii", errors="replace").split("\n")) - {""}
    return set()


def _parsed(line: str) -> tuple[int, str, Any] | None:
    """Read a line. One that was cut short or damaged gives None."""
    try:
        count, name, value = json.loads(line)
        kind, _space, rest = name.partition(" ")
    except (ValueError, TypeError, AttributeError):
        return None
    if not isinstance(count, int) or (kind == "message" and not rest.isdecimal()):
        return None
    match kind, value:
        case (
            (_, None)
            | ("message", [str(), str(), bool()])
            | ("start", [int(), int(), list()])
            | ("refused" | "campaign", str())
            | ("stopped", int())
            | ("posting", bool())
        ):
            return count, name, value
    return None


def _order(line: tuple[int, str, Any]) -> tuple[int, str]:
    """Sort lines by their count, then by their text, so that two computers agree on a tie."""
    count, _name, _value = line
    return count, repr(line)


def _append(file: Path, lines: Iterable[str], sync_to_disk: bool = False) -> None:
    """Add those lines. Each begins with its line break, so that one cut short spoils no other."""
    text = "".join(f"\n{line}" for line in lines)
    if not text:
        return
    file.touch(0o600)
    with file.open("ab") as journal:
        journal.write(text.encode("ascii", errors="replace"))
        if sync_to_disk:
            journal.flush()
            os.fsync(journal.fileno())
