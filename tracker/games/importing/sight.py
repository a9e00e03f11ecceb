"""What the players see of an import.

Each `sight` gives two texts for the manual (what, and how much of it they see), then the function
that filters those events for them, then the events.
"""

from events.importing import GaugeBegan, GaugeRemoved, GaugesGiven, LeftOut, RulesetChanged
from tracker.engine.secrecy.sight import never, of_the_partys, sight, whole

sight("House rules", "All: the table shares them", whole, RulesetChanged, GaugeRemoved)
sight("A new gauge", "Their own, and their followers'", of_the_partys, GaugeBegan)
sight("What a file held", "Nothing: it is your preparation", never, LeftOut, GaugesGiven)
