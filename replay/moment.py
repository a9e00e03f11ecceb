"""One moment of the story, as the GM and as the players know it, and its form as a snapshot."""

from collections.abc import Iterable

import orjson
from attrs import define
from cattrs.preconf.orjson import make_converter

from events.base import Event
from events.frame import CampaignStarted
from events.rolls import Rolled
from events.strict import with_containers
from replay.projection import evolve, for_players
from replay.state import State

# Raise this when the state's shape, a fold or what the players see changes. Snapshots of another
# version are ignored and made again.
FOLD_VERSION = 10

_converter = make_converter(detailed_validation=False)
with_containers(_converter)


@define
class Moment:
    state: State
    known: State  # folded only from what the players may see. No Effort needs it to keep rolls

    @classmethod
    def initial(cls, started: CampaignStarted) -> "Moment":
        return cls(State.initial(started), State.initial(started))

    def fold(self, events: Iterable[Event]) -> None:
        state, known = self.state, self.known
        for event in events:
            evolve(state, event)
            if type(event) is not Rolled and (seen := for_players(event, known)):
                evolve(known, seen)

    def freeze(self) -> bytes:
        return _converter.dumps(self, option=orjson.OPT_NON_STR_KEYS)

    @classmethod
    def thaw(cls, snapshot: bytes) -> "Moment":
        return _converter.loads(snapshot, cls)
