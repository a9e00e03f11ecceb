"""What the players see of dice that belong to no game's roll.

`sight` takes a name and a description for the manual, the rule, and the event that it applies to.
"""

from events.dice import AmountRolled, DiceThrown
from tracker.engine.secrecy.sight import never, sight, whole

sight("Other dice", "All", whole, DiceThrown)
sight("The dice of an amount", "Nothing: they may be an NPC's", never, AmountRolled)
