"""What the players see of Midjatt's narrated actions. The two texts go in the manual."""

from events.narration import Narrated
from tracker.engine.secrecy.sight import of_anyone_known, sight

sight("Deeds that are told", "Those of anyone they have met", of_anyone_known, Narrated)
