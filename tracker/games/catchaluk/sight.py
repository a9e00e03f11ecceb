"""What the players see of Catchaluk's connaissances (lore). The two texts go in the manual."""

from events.lore import LoreChanged
from tracker.engine.secrecy.sight import of_player_characters, sight

sight("Connaissances", "Only their own", of_player_characters, LoreChanged)
