"""What the players did not know at an entry, and must not learn when a correction replays it."""

from collections.abc import Sequence, Set

from attrs import Factory, frozen

from events.base import Event
from events.cast import Appeared
from events.entry import Doubted, Objection
from events.ids import CharacterId, EntryId
from replay.cast import stem_and_number
from tracker.engine.campaign.moment import Moment
from tracker.engine.outcome import AgainstAnyLine, Played
from tracker.engine.registry import first
from tracker.engine.request import Secrecy
from tracker.engine.secrecy.lines import is_prepared, is_secret, played_on_after_end, secret_marks


@frozen
class Guard:
    """What must stay secret while one entry is worked out again. `Guard()` holds nothing back."""

    entry: bool = False  # if the entry was secret, it must stay so
    hidden: Set[CharacterId] = frozenset()  # NPCs that the entry may not bring on
    names: dict[CharacterId, str] = Factory(dict)  # what the players called each character
    new_names: Set[str] = frozenset()  # names that the correction itself gives: Wolf, for Wolf2
    in_session: bool = False  # see `played_on_after_end`

    @classmethod
    def of(cls, played: Played, was: Moment, new_names: Set[str], revealing: bool) -> "Guard":
        """The guard for an entry, from the moment just before it in the uncorrected story.

        When `revealing`, later entries may become public along with the revealed one. Preparation
        stays secret even then, as does whatever an earlier correction had to hold back.
        """
        appeared = {e.who: e.name for e in played.events if isinstance(e, Appeared)}
        held = played.doubts(AgainstAnyLine.SECRET_LOST, AgainstAnyLine.STAYS_HIDDEN)
        hidden = {c.id for c in was.state.characters.values() if c.secret}
        hidden |= {left.who for left in was.state.dismissed.values() if left.belief == "never_met"}
        return cls(
            not revealing or is_prepared(played.events) or AgainstAnyLine.SECRET_LOST() in held,
            (set() if revealing else hidden - appeared.keys()) | {r.who for r in held if r.who},
            {who: character.name for who, character in was.known.characters.items()} | appeared,
            new_names,
            played_on_after_end(was.state, played.events),
        )

    def bears_on(self, played: Played, events: Sequence[Event]) -> bool:
        """Could this guard change `events`, which were worked out without one?"""
        if self.in_session or is_secret(played.request, played.events):
            return True
        return any(isinstance(e, Appeared) or not self.hidden.isdisjoint(e.about) for e in events)


def as_first_met(entry: EntryId, events: list[Event], names: dict[CharacterId, str]) -> list[Event]:
    """If a fixed or inserted entry brings an NPC on sooner, keep the name that the players met.

    The entry is then flagged, so that the GM knows.
    """
    earlier = first(Doubted, events[-1:])
    own, doubts = (events[:-1], list(earlier.reasons)) if earlier else (events, [])
    named = [under_its_old_name(event, Guard(names=names), doubts) for event in own]
    return events if named == own else [*named, Doubted(entry, tuple(doubts), kept=False)]


def slips_out(played: Played, events: Sequence[Event]) -> bool:
    """Would a secret entry become public, in whole or in part, with these new events?

    A line that only ends something, such as a `cure` with no caption, is as secret as what it ends.
    So it may become public along with that, unless it was preparation.
    """
    request = played.request
    if not is_secret(request, played.events):
        return False
    if request.aimed_at and request.secrecy is Secrecy.AS_ITS_CAUSE and not request.caption:
        return is_prepared(played.events) and not is_secret(request, events)
    is_less_so = all(secret_marks(played.events)) and not all(secret_marks(events))
    return is_less_so or not is_secret(request, events)


def under_its_old_name(event: Event, guard: Guard, doubts: list[Objection]) -> Event:
    """If an NPC would come on under a name new to the players, use the old one and add a doubt."""
    if not isinstance(event, Appeared):
        return event
    old = guard.names.get(event.who, event.name)
    if stem_and_number(event.name)[0] in (stem_and_number(old)[0], *guard.new_names):
        return event
    doubts.append(AgainstAnyLine.NAME_KEPT(event.who))
    return Appeared(event.who, old)
