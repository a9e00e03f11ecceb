"""Given some events, when a request is decided, then these outcomes. No file, and no wording."""

from events.base import Event
from events.cast import CharacterCreated
from events.entry import Objection
from replay.projection import evolve
from replay.state import State
from tracker.engine.outcome import Follows, Openly
from tracker.engine.registry import decides, no_dice
from tracker.engine.request import Selection, Who
from tracker.games.rulesets import beginning

ANA, BO, WOLF = 1000, 2000, 3000


def pc(who=ANA, **numbers):
    traits = {"Physique": 3, "Esprit": 2, "Présence": 1, "Lance": 2}
    gauges = dict.fromkeys(("hunger", "thirst", "fatigue", "morale"), 2)
    return CharacterCreated(
        who,
        f"P{who}",
        True,
        traits,
        {"vigueur": 11, "vigueur_max": 11, "mental": 7, "mental_max": 7} | numbers,
        gauges,
    )


def wolf():
    return CharacterCreated(
        WOLF, "Wolf", False, {}, {"pool": 3, "vigueur": 5, "vigueur_max": 5}, {}
    )


def these(*ids):
    return Who(ids, Selection(ids))


class Given:
    def __init__(self, *events, game="s33"):
        started, *routine = beginning(game, "en")
        self.state = State.initial(started)
        self._fold([*routine, *events])

    def _fold(self, outcomes):
        for outcome in outcomes:
            if isinstance(outcome, Event):
                evolve(self.state, outcome)

    def when(self, request):
        """Events, and the codes of objections."""
        outcomes = decides[type(request)](self.state, request, no_dice)
        bare = (o.event if isinstance(o, Openly) else o for o in outcomes)
        return [
            o.rule if isinstance(o, Objection) else o for o in bare if not isinstance(o, Follows)
        ]

    def after(self, *requests):
        for request in requests:
            self._fold(self.when(request))
        return self


def kinds(outcomes):
    return [outcome if isinstance(outcome, str) else type(outcome) for outcome in outcomes]
