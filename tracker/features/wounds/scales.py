"""How bad a wound can be, and how long a condition can last."""

from typing import get_args

from events.wounds import Severity

# A condition `for the fight` is stored as lasting this many rounds, which no fight reaches.
WHOLE_FIGHT = 1_000_000
SEVERITIES: tuple[Severity, ...] = get_args(Severity)
