"""What the players see of the events of buying and selling.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.trade import Bartered
from tracker.engine.secrecy.sight import sight, whole

sight("Trade", "All", whole, Bartered)
