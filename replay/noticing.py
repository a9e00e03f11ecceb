"""Alerts for the GM, where a secret bears on a public line."""

from events.noticing import SecretBore
from replay.projection import leaves_no_trace, never_shown

leaves_no_trace(SecretBore)
never_shown(SecretBore)
