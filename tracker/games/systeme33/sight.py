"""What the players see of Système 33's experience points (PE).

`sight` takes two texts for the manual (what it is, and how much of it they see), then the function
that filters those events for the players, then the kinds of event.
"""

from events.advancement import TraitBought, XpGained
from tracker.engine.secrecy.sight import of_player_characters, sight

sight("PE, and what they buy", "Only their own", of_player_characters, XpGained, TraitBought)
