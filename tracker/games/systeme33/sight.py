"""What the players see of Système 33's experience points (PE). The two texts go in the manual."""

from events.advancement import TraitBought, XpGained
from tracker.engine.secrecy.sight import of_player_characters, sight

sight("PE, and what they buy", "Only their own", of_player_characters, XpGained, TraitBought)
