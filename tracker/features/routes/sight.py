"""What the players see of the events of routes.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.routes import Journeyed, Refilled, RouteReplaced, RouteSet, RouteTold, WayChosen
from tracker.engine.secrecy.sight import never, sight, whole

sight("A route", "All; a secret one, once taken", whole, RouteSet, RouteTold)
sight("Progress along a route", "All", whole, Journeyed, Refilled)
sight("The way that a band has chosen", "Only the next place", never, WayChosen)
sight("The route that another replaces", "Nothing: it is an alert for you", never, RouteReplaced)
