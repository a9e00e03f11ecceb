"""Midjatt's actions that are settled by their telling."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.narration import Narrated
from replay.projection import (
    leaves_no_trace,
    shown_of_anyone_known,
)

if TYPE_CHECKING:
    pass

leaves_no_trace(Narrated)
shown_of_anyone_known(Narrated)
