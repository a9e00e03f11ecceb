"""Where one feature has its say in another's rule."""

from collections.abc import Callable, Iterable

from events.base import Event
from events.dice import Modifier
from events.rolls import Rolled
from events.ruleset import Nature
from events.tables import Drawn
from replay.state import Character, State
from tracker.engine.outcome import Outcomes
from tracker.engine.registry import Hook

Weighing = Callable[[State, Character, Nature], Iterable[Modifier]]

# On a roll of that nature. Penalties count unless `rule penalties` is off; circumstances always do.
penalties: Hook[Weighing] = Hook()
circumstances: Hook[Weighing] = Hook()
# What happens by itself as the clock goes on to that minute. Each event has an `at`.
falls_due: Hook[Callable[[State, int], Iterable[Event]]] = Hook()
# What follows at once from a setting's new value.
on_rule_change: Hook[Callable[[State, str, int | str], Outcomes]] = Hook()
# What ends with a scene, just before the next begins.
on_new_scene: Hook[Callable[[State], Outcomes]] = Hook()
# What a journey to that minute would meet, in order.
met_on_the_road: Hook[Callable[[State, int], Iterable[Drawn]]] = Hook()

# The next minute at which a journey stops by itself, if there is one.
ends_a_journey: Hook[Callable[[State], int | None]] = Hook()
# What follows from a roll being made at all. An Effort is not a new one.
on_roll: Hook[Callable[[State, Rolled], Outcomes]] = Hook()
