"""One moment of the story, as the GM and as the players know it, and its form as a snapshot."""

from collections.abc import Iterable

import orjson
from attrs import define
from cattrs.preconf.orjson import make_converter

from events import strict
from events.base import Event
from events.frame import CampaignStarted, Settings
from events.rolls import Rolled
from events.survival import Timers
from replay.fold import STEPS
from replay.players import SHOWN_WHOLE, for_players
from replay.state import State

# Raise this when the state's shape, the fold or the players' filter changes. Snapshots of
# another version are ignored and made again.
FOLD_VERSION = 3

_converter = make_converter(detailed_validation=False)
for _stored in (Rolled, Settings, Timers):
    _converter.register_structure_hook(_stored, strict.converter.get_structure_hook(_stored))


@define(slots=False)
class Moment:
    state: State
    known: State  # folded only from what the players may see. No Effort needs it to keep rolls

    @classmethod
    def initial(cls, started: CampaignStarted) -> "Moment":
        return cls(State.initial(started), State.initial(started))

    def fold(self, events: Iterable[Event]) -> None:
        state, known = self.state, self.known
        for event in events:
            kind = type(event)
            step = STEPS[kind]
            step(state, event)
            if kind in SHOWN_WHOLE and not event.secret:
                step(known, event)
            elif kind is not Rolled and (seen := for_players(event, known)):
                STEPS[type(seen)](known, seen)

    def freeze(self) -> bytes:
        return orjson.dumps(self, default=vars, option=orjson.OPT_NON_STR_KEYS)

    @classmethod
    def thaw(cls, snapshot: bytes) -> "Moment":
        return _converter.loads(snapshot, cls)
