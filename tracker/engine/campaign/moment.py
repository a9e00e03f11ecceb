"""One moment of the story, as the GM and as the players know it.

To fold an event is to bring a state up to date with it. A snapshot is a moment written as JSON. It
spares a reader from folding all the earlier events.
"""

import zlib
from collections.abc import Sequence
from pathlib import Path

import orjson
from attrs import define
from cattrs.preconf.orjson import make_converter

import events
import replay
import tracker
from events.base import Event
from events.frame import CampaignStarted
from events.strict import with_containers
from replay.projection import evolve
from replay.state import State
from tracker.engine import secrecy
from tracker.engine.secrecy.hearing import hear


def _digest_of_the_folding_code() -> int:
    sources: list[Path] = []
    for package in (events, replay, secrecy):
        sources += sorted(Path(package.__path__[0]).rglob("*.py"))
    # Each feature's `sight.py` decides what goes into the players' state.
    sources += sorted(Path(tracker.__path__[0]).glob("*/*/sight.py"))
    code = "".join(path.read_text(encoding="utf-8") for path in sources)
    return zlib.crc32(code.encode())


# A snapshot is good only for the code that folded it, so it is filed under a digest of that code.
# Any other is ignored and made again.
FOLD_VERSION = _digest_of_the_folding_code()

_converter = make_converter(detailed_validation=False)
with_containers(_converter)  # which makes it read tuples and optional fields faster


@define
class Moment:
    state: State  # as the GM knows it
    known: State  # folded only from what the players may see

    @classmethod
    def initial(cls, started: CampaignStarted) -> "Moment":
        return cls(State.initial(started), State.initial(started))

    def fold(self, happened: Sequence[Event]) -> None:
        """Bring both states up to date with these events, in place."""
        for event in happened:
            evolve(self.state, event)
        hear(self.known, happened)  # this folds only what the players may see

    def freeze(self) -> bytes:
        """This moment as a snapshot."""
        return _converter.dumps(self, option=orjson.OPT_NON_STR_KEYS)

    def matches(self, snapshot: bytes | None) -> bool:
        """Does that snapshot hold this moment? Keys that come in another order are no damage."""
        if snapshot is None:
            return False
        frozen = self.freeze()
        if snapshot == frozen:
            return True
        try:
            return bool(orjson.loads(snapshot) == orjson.loads(frozen))
        except orjson.JSONDecodeError:
            return False

    @classmethod
    def thaw(cls, snapshot: bytes) -> "Moment":
        """The moment that a snapshot holds."""
        return _converter.loads(snapshot, cls)
