"""How what an earlier release stored is read today. There is a module for each format.

A step takes the payload of one name and version. It returns the next version's payload or, to
rename or split a type, the rows that replace it. Once released, a step never changes.
"""

from events.codec import Steps
from events.upcasts import format_1, format_2

EVENT_STEPS: tuple[Steps, ...] = (format_1.EVENTS, format_2.EVENTS)
REQUEST_STEPS: tuple[Steps, ...] = (format_1.REQUESTS, format_2.REQUESTS)
