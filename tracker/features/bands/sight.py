"""What the players see of the events of splitting and joining the party.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.bands import BandFollowed, BandsJoined, BandSplit, Meanwhile
from tracker.engine.secrecy.sight import sight, whole

_OF_BANDS = (BandSplit, BandFollowed, BandsJoined, Meanwhile)
sight("Bands", "All", whole, *_OF_BANDS)
