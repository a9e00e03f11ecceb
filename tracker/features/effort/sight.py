"""What the players see of Efforts (rerolls) and of their consequences.

`sight` takes a name and a description for the manual, the rule, and the events that it applies to.
"""

from events.effort import ConsequenceTold, EffortSpent
from tracker.engine.secrecy.sight import of_anyone_known, sight

sight(
    "Efforts and their consequences",
    "Those of anyone they have met",
    of_anyone_known,
    EffortSpent,
    ConsequenceTold,
)
