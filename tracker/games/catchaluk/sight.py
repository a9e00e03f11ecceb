"""What the players see of Catchaluk's connaissances (lore).

`sight` takes two texts for the manual (what it is, and how much of it they see), then the function
that filters those events for the players, then the kinds of event.
"""

from events.lore import LoreChanged
from tracker.engine.secrecy.sight import of_player_characters, sight

sight("Connaissances", "Only their own", of_player_characters, LoreChanged)
