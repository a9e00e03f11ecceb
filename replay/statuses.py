"""Where each typed line stands today: active, undone, replaced or dropped."""

from collections.abc import Container, Iterable
from typing import Literal, NamedTuple

Status = Literal["active", "undone", "replaced", "dropped"]


class Typed(NamedTuple):
    """A line as an operation first wrote it: played, inserted, or given as a fix."""

    operation: int
    kind: str
    entry: int
    follows: int | None
    revision: int


def statuses(
    lines: Iterable[Typed], live: Container[int], in_story: Container[int], from_the_start: bool
) -> list[tuple[Typed, Status]]:
    """Every line, oldest first, with its status, in the order of the story.

    `live` holds the operations that are not undone, and `in_story` the entries in force. If the
    lines are only the latest, those that correct an earlier part of the story are left out.
    """
    lines = list(lines)
    place: dict[int | None, tuple[int, ...]] = {0: (0,)} if from_the_start else {}
    wording: dict[int, int] = {}
    for line in lines:
        if line.kind == "play":
            place[line.entry] = (line.operation,)
        elif line.kind == "insert" and line.follows in place:
            # The latest insert after an entry comes first.
            place[line.entry] = (*place[line.follows], -line.operation)
        if line.operation in live:
            wording[line.entry] = line.operation

    def status(line: Typed) -> Status:
        if line.operation not in live:
            return "undone"
        if wording[line.entry] != line.operation:
            return "replaced"
        return "active" if line.entry in in_story else "dropped"

    placed = (line for line in lines if line.entry in place)
    return [(line, status(line)) for line in sorted(placed, key=lambda line: place[line.entry])]
