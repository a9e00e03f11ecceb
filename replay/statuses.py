"""Where each typed line stands today: active, undone, replaced or dropped."""

from collections.abc import Sequence
from typing import Literal

Status = Literal["active", "undone", "replaced", "dropped"]


def statuses(are_live: Sequence[bool], in_story: bool) -> list[Status]:
    """The status of each line that was typed as one entry: its first text, then each `fix`.

    `are_live` says of each line, oldest first, that it was not undone. `in_story` says that the
    entry is in the story now. The latest live line stands for it, and replaces the earlier ones.
    """
    latest_live = max((index for index, is_live in enumerate(are_live) if is_live), default=None)
    found: list[Status] = []
    for index, is_live in enumerate(are_live):
        if not is_live:
            found.append("undone")
        elif index != latest_live:
            found.append("replaced")
        elif in_story:
            found.append("active")
        else:
            found.append("dropped")
    return found
