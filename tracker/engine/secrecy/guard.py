"""What the players did not know at an entry, and must not learn when a correction replays it.

A hidden NPC is one whom the players have not met. An entry "brings one on" by using them in public.
A doubt is a reason to flag an entry for the GM to look at.

Preparation is a line typed between sessions, which is secret for that reason. A `Moment` has the
GM's `state` and the players' (`known`).
"""

from collections.abc import Sequence, Set

from attrs import Factory, frozen

from events.base import Event
from events.cast import Appeared
from events.entry import Doubted, Objection
from events.ids import CharacterId, EntryId
from replay.cast import stem_and_number
from replay.state import State
from tracker.engine.campaign.moment import Moment
from tracker.engine.outcome import AgainstAnyLine, Played
from tracker.engine.request import Secrecy
from tracker.engine.secrecy.lines import is_prepared, is_secret, played_on_after_end, secret_marks


@frozen
class Guard:
    """What must stay secret while one entry is worked out again. `Guard()` holds nothing back."""

    entry: bool = False  # if the entry was secret, it must stay so
    hidden: Set[CharacterId] = frozenset()  # NPCs that the entry may not bring on
    names: dict[CharacterId, str] = Factory(dict)  # what the players called each character
    new_names: Set[str] = frozenset()  # names that the correction itself gives: Wolf, for Wolf2
    in_session: bool = False  # the entry came after `end` but is public, as early files allowed

    @classmethod
    def of(cls, played: Played, was: Moment, new_names: Set[str], revealing: bool) -> "Guard":
        """The guard for an entry, from the moment just before it in the uncorrected story.

        When `revealing`, later entries may become public along with the revealed one. Preparation
        stays secret even then, as does whatever an earlier correction had to hold back.
        """
        brought_on = {
            event.who: event.name for event in played.events if isinstance(event, Appeared)
        }
        # These are the doubts that an earlier correction left on the entry, to keep a secret.
        held_back = played.doubts(AgainstAnyLine.SECRET_LOST, AgainstAnyLine.STAYS_HIDDEN)
        was_kept_secret = AgainstAnyLine.SECRET_LOST() in held_back

        hidden = {reason.who for reason in held_back if reason.who}
        if not revealing:
            hidden |= _not_met(was.state) - brought_on.keys()

        known_names = {who: character.name for who, character in was.known.characters.items()}
        return cls(
            entry=not revealing or is_prepared(played.events) or was_kept_secret,
            hidden=hidden,
            names=known_names | brought_on,
            new_names=new_names,
            in_session=played_on_after_end(was.state, played.events),
        )

    def bears_on(self, played: Played, events: Sequence[Event]) -> bool:
        """Could this guard change `events`, which were worked out without one?"""
        if self.in_session or is_secret(played.request, played.events):
            return True
        brings_someone_on = any(isinstance(event, Appeared) for event in events)
        return brings_someone_on or self.hides_anyone_in(events)

    def hides_anyone_in(self, events: Sequence[Event]) -> bool:
        """Is any of these events about an NPC who must stay hidden?"""
        if not self.hidden:
            return False
        return any(not self.hidden.isdisjoint(event.about) for event in events)


def _not_met(state: State) -> set[CharacterId]:
    """The hidden NPCs, and those who were dismissed before the players met them."""
    hidden = {character.id for character in state.characters.values() if character.secret}
    gone = {left.who for left in state.dismissed.values() if left.belief == "never_met"}
    return hidden | gone


def as_first_met(entry: EntryId, events: list[Event], names: dict[CharacterId, str]) -> list[Event]:
    """A fixed or inserted entry's events, with each NPC under the name that the players met.

    That matters if the entry brings an NPC on sooner than the uncorrected story did. `names` has
    the name under which the players met each NPC in that story. If a name is changed, the entry is
    flagged, so that the GM knows.
    """
    own = events
    doubts: list[Objection] = []
    if events and isinstance(events[-1], Doubted):  # it is flagged already
        doubts = list(events[-1].reasons)
        own = events[:-1]
    guard = Guard(names=names)
    named = [under_its_old_name(event, guard, doubts) for event in own]
    if named == own:
        return events
    return [*named, Doubted(entry, tuple(doubts), kept=False)]


def slips_out(played: Played, events: Sequence[Event]) -> bool:
    """Would a secret entry become public, in whole or in part, with these new events?

    A line that only ends something, such as a `cure` with no caption, is as secret as what it ends.
    So it may become public along with that, unless it was preparation.
    """
    request = played.request
    if not is_secret(request, played.events):
        return False
    ends_something = request.aimed_at and request.secrecy is Secrecy.AS_ITS_CAUSE
    if ends_something and not request.caption:
        return is_prepared(played.events) and not is_secret(request, events)
    was_wholly_secret = all(secret_marks(played.events))  # one boolean for each event
    if was_wholly_secret and not all(secret_marks(events)):
        return True
    return not is_secret(request, events)


def under_its_old_name(event: Event, guard: Guard, doubts: list[Objection]) -> Event:
    """The event as it is, unless it brings an NPC on under a name that is new to the players.

    Then the NPC gets the old name, and a doubt is appended to `doubts`. A new number is no new
    name: Wolf2 may become Wolf1.
    """
    if not isinstance(event, Appeared):
        return event
    old = guard.names.get(event.who, event.name)
    old_stem, _number = stem_and_number(old)
    new_stem, _number = stem_and_number(event.name)
    if new_stem == old_stem or new_stem in guard.new_names:
        return event
    doubts.append(AgainstAnyLine.NAME_KEPT(event.who))
    return Appeared(event.who, old)
