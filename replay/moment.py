"""One moment of the story, as the GM and as the players know it, and its form as a snapshot."""

from collections.abc import Iterable

import orjson
from attrs import define
from cattrs.preconf.orjson import make_converter

from events.base import Event
from events.frame import CampaignStarted
from replay.fold import STEPS
from replay.players import for_players
from replay.state import State

# Raise this when the state's shape, the fold or the players' filter changes. Snapshots of
# another version are ignored and made again.
FOLD_VERSION = 1

_converter = make_converter(detailed_validation=False)


@define
class Moment:
    state: State
    known: State  # folded only from what the players may see

    @classmethod
    def initial(cls, started: CampaignStarted) -> "Moment":
        return cls(State.initial(started), State.initial(started))

    def fold(self, events: Iterable[Event]) -> None:
        state, known = self.state, self.known
        for event in events:
            STEPS[type(event)](state, event)
            if seen := for_players(event, known):
                STEPS[type(seen)](known, seen)

    def freeze(self) -> bytes:
        return orjson.dumps(_converter.unstructure(self), option=orjson.OPT_NON_STR_KEYS)

    @classmethod
    def thaw(cls, snapshot: bytes) -> "Moment":
        return _converter.loads(snapshot, cls)
