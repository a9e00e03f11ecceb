"""Where each typed line stands today: active, undone, replaced or dropped."""

from collections.abc import Sequence
from typing import Literal

Status = Literal["active", "undone", "replaced", "dropped"]


def statuses(are_live: Sequence[bool], in_story: bool) -> list[Status]:
    """The status of each line typed as one entry, oldest first. A line is live unless undone."""
    standing = max((n for n, is_live in enumerate(are_live) if is_live), default=None)
    return [
        "undone"
        if not is_live
        else "replaced"
        if n != standing
        else "active"
        if in_story
        else "dropped"
        for n, is_live in enumerate(are_live)
    ]
