"""Refusing a meal that would feed nobody, so that a tap on the screen logs no empty entry.

A gauge is a number such as hunger, which a meal raises up to its top.
"""

from replay.state import State
from tracker import words
from tracker.features.game import gauge_of
from tracker.features.survival.rules import Consume, has_room
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.voice import local


def check_someone_has_room(state: State, meal: Consume) -> None:
    """Refuse the meal if all who have its gauge are full. The rules see to any other fault."""
    gauge = gauge_of(state, meal.gauge)
    named = [state.characters[who] for who in meal.who.ids]
    diners = [each for each in named if gauge.key in each.gauges and not each.dead]
    if diners and not any(has_room(each, gauge) for each in diners):
        name = words.capital(local(gauge.names))
        raise Refusal(_("{gauge} is already at its best, so nothing is used.", gauge=name))
