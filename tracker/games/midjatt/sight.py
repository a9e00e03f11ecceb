"""What the players see of Midjatt's narrated actions.

`sight` takes two texts for the manual (what it is, and how much of it they see), then the function
that filters those events for the players, then the kinds of event.
"""

from events.narration import Narrated
from tracker.engine.secrecy.sight import of_anyone_known, sight

sight("Deeds that are told", "Those of anyone they have met", of_anyone_known, Narrated)
