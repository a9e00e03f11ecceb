"""What the players see of the events of gauges and supplies.

Each `sight` gives a subject and how much of it they see, both for the manual; then the function
that turns an event into what they see of it; then the kinds of event, unless its type says so.
"""

from events.supplies import MealGiven, SupplyUsed
from events.survival import GaugeShifted, GaugeTicked, MealTaken, Rested, Stocked
from tracker.engine.secrecy.sight import sight, whole

_EVENTS = (GaugeTicked, Rested, GaugeShifted, MealTaken, Stocked, MealGiven, SupplyUsed)
sight("Gauges, meals and the stock", "All: they plan by them", whole, *_EVENTS)
