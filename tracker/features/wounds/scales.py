"""How bad a wound can be, and how long a condition can last."""

from typing import get_args

from events.wounds import (
    Severity,
)

WHOLE_FIGHT = 1_000_000  # rounds, which no fight lasts
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
