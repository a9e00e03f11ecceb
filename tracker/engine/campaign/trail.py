"""The trail: what this computer last knew of a campaign, kept outside the campaign's file.

A sync may replace that file with an older copy, and the trail then shows what is missing (see
`replacement.py`). It is a file of JSON lines in the user's own folder, which nobody else may read.
A failure to keep it is ignored.

An operation is one line that was typed: a line of play, a correction or an undo.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

import orjson

from store.errors import StoreError, querying
from store.log import Log
from store.rows import Operation
from tracker import shelf, state_folder
from tracker.i18n import language

KEPT = 1_000  # how many of the latest lines the trail remembers

FootprintKind = Literal[
    "played",  # the lines that were written on this computer
    "open",  # the last line of a file that was replaced while it was open
    "missed",  # for each stretch of lines that the GM was told is missing, the last of them
]


class Footprint(NamedTuple):
    """What the trail keeps of one operation. Its checksum covers all those before it too."""

    id: int
    checksum: str
    line: str
    language: str  # in which to tell the GM about it

    @classmethod
    def of(cls, operation: Operation) -> "Footprint":
        number = f"#{operation.entry} " if operation.kind == "play" else ""
        return cls(operation.id, operation.checksum, number + operation.line, language())

    def is_in(self, log: Log) -> bool:
        """Does that log hold this very operation?"""
        found = log.operations_after(self.id - 1, limit=1)
        return bool(found) and found[0].checksum == self.checksum


def read(campaign: Path, kind: FootprintKind) -> list[Footprint]:
    """The campaign's footprints of that kind, the oldest first."""
    footprints = []
    with suppress(OSError):
        for row in _file(campaign, kind).read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # a crash may have cut it short
                footprints.append(Footprint(*orjson.loads(row)))
    return sorted(footprints)


def add(campaign: Path, kind: FootprintKind, footprints: Iterable[Footprint]) -> None:
    """Append footprints to the trail."""
    with suppress(OSError):
        file = _file(campaign, kind)
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with file.open("ab") as stream:
            # The line break comes first, so that a row that a crash cut short spoils no later one.
            stream.write(
                b"".join(b"\n" + orjson.dumps(tuple(footprint)) for footprint in footprints)
            )


def keep_only(campaign: Path, kind: FootprintKind, footprints: list[Footprint]) -> None:
    """Replace all the footprints of that kind with these."""
    with suppress(OSError):
        _file(campaign, kind).unlink()
    if footprints:
        add(campaign, kind, footprints)


def note_played(log: Log, before: Operation, last: Operation) -> None:
    """Add the operations after `before`, up to `last`. Call it once they are committed."""
    start = max(before.id, last.id - KEPT)  # the operation just before the first one to add
    earlier = []
    if last.id > start + 1:  # several were committed together, as by a script
        with suppress(StoreError), querying(log.file.path):
            earlier = log.operations_after(start, limit=last.id - start - 1)
    add(log.file.path, "played", map(Footprint.of, [*earlier, last]))


def forget(campaign: Path) -> None:
    """Delete the trail: a new campaign has nothing to do with one that had its name."""
    for kind in ("played", "open", "missed"):
        keep_only(campaign, kind, [])


def _file(campaign: Path, kind: FootprintKind) -> Path:
    return state_folder.path() / "trails" / f"{shelf.key_of(campaign)}.{kind}"
