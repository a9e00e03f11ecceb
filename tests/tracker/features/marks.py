"""What `spec.py` leaves out: events that are secret, and what a decider says of secrecy."""

import attrs

from tracker.engine.registry import decides, no_dice


def secret(event):
    return attrs.evolve(event, secret=True)


def in_full(given, request):
    """As `when`, but with each `Follows` and `Openly`, and with whole objections."""
    return list(decides[type(request)](given.state, request, no_dice))
