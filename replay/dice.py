"""The rolls that belong to no game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from events.dice import AmountRolled, DiceThrown
from replay.projection import (
    leaves_no_trace,
    never_shown,
    shown_whole,
)

if TYPE_CHECKING:
    pass

leaves_no_trace(AmountRolled, DiceThrown)
shown_whole(DiceThrown)
never_shown(AmountRolled)  # it may be what an NPC lost
