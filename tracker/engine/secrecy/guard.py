"""What the players did not know at an entry, and must not learn when a correction replays it.

Say entry 3 is a secret `npc Wolf`, and the players first meet that wolf at entry 9. After `fix 4`,
each later entry is worked out again, and entry 6 may now use the wolf in public. That would "bring
it on" too soon. So entry 6 has a guard, which keeps the wolf hidden, and the entry is flagged with
a doubt: a reason for the GM to look at it.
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
from tracker.engine.request import Request, Secrecy
from tracker.engine.secrecy.lines import is_prepared, is_secret, played_on_after_end, secret_marks


@frozen
class Guard:
    """What must stay secret while one entry is worked out again. `Guard()` holds nothing back."""

    # True if a secret entry must stay secret. False lets it become public, as after a `reveal`.
    entry: bool = False
    hidden: Set[CharacterId] = frozenset()  # NPCs that the entry may not bring on
    names: dict[CharacterId, str] = Factory(dict)  # what the players called each character
    new_names: Set[str] = frozenset()  # names that the correction itself gives: Wolf, for Wolf2
    # True to treat the entry as part of a session although it came after `end`. Early files allowed
    # that. Otherwise it would now count as typed between sessions, and turn secret.
    in_session: bool = False

    @classmethod
    def of(cls, played: Played, was: Moment, new_names: Set[str], revealing: bool) -> "Guard":
        """The guard for an entry. `was` is the moment just before it in the uncorrected story.

        `revealing` says that the correction is a `reveal`. The entries that follow from the
        revealed one may then become public too, so the guard holds much less back.
        """
        brought_on = {
            event.who: event.name for event in played.events if isinstance(event, Appeared)
        }
        hidden = _hidden_by_an_earlier_correction(played)
        if not revealing:
            # The entry may bring on the NPCs that it brought on before, and no others.
            hidden |= _not_met(was.state) - brought_on.keys()

        players_cast = was.known.characters  # `known` is the state as the players know it
        known_names = {who: character.name for who, character in players_cast.items()}
        may_become_public = revealing and not _stays_secret_through_a_reveal(played)
        return cls(
            entry=not may_become_public,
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


def _hidden_by_an_earlier_correction(played: Played) -> set[CharacterId]:
    """The NPCs whom an earlier correction kept this entry from bringing on. Its doubts say who."""
    doubts = played.doubts(AgainstAnyLine.SECRET_LOST, AgainstAnyLine.STAYS_HIDDEN)
    return {doubt.who for doubt in doubts if doubt.who}


def _stays_secret_through_a_reveal(played: Played) -> bool:
    """Was the entry prepared between sessions, or kept secret by an earlier correction?"""
    was_kept_secret = AgainstAnyLine.SECRET_LOST() in played.doubts(AgainstAnyLine.SECRET_LOST)
    return is_prepared(played.events) or was_kept_secret


def _not_met(state: State) -> set[CharacterId]:
    """The hidden NPCs, and those who were dismissed before the players met them."""
    hidden = {character.id for character in state.characters.values() if character.secret}
    gone = {left.who for left in state.dismissed.values() if left.belief == "never_met"}
    return hidden | gone


def as_first_met(entry: EntryId, events: list[Event], names: dict[CharacterId, str]) -> list[Event]:
    """A fixed or inserted entry's events, with each NPC under the name that the players met.

    Say they met a Stranger at entry 9, whose true name is Duke. A line that is inserted earlier,
    and brings him on, must call him Stranger too. `names` has the name under which the players met
    each NPC in the uncorrected story. If a name is changed, the entry is flagged.
    """
    without_flag = events
    doubts: list[Objection] = []
    if events and isinstance(events[-1], Doubted):  # a flag is always an entry's last event
        doubts = list(events[-1].reasons)
        without_flag = events[:-1]
    guard = Guard(names=names)
    renamed = [under_its_old_name(event, guard, doubts) for event in without_flag]
    if renamed == without_flag:
        return events
    flag = Doubted(entry, tuple(doubts), kept=False)  # the GM has yet to accept it with `keep`
    return [*renamed, flag]


def slips_out(played: Played, events: Sequence[Event]) -> bool:
    """Would a secret entry become public, in whole or in part, with these new events?"""
    request = played.request
    if not is_secret(request, played.events):
        return False
    is_now_public = not is_secret(request, events)
    if _only_ends_something(request):
        # The cure of a secret wound may become public once the wound is. It is a secret of its own
        # only if it was prepared between sessions.
        return is_now_public and is_prepared(played.events)
    was_wholly_secret = all(secret_marks(played.events))  # one boolean for each event
    is_wholly_secret = all(secret_marks(events))
    return is_now_public or (was_wholly_secret and not is_wholly_secret)


def _only_ends_something(request: Request) -> bool:
    """Is it a line such as `cure`, with no caption (the GM's own words) that could be a secret?"""
    has_a_purpose = bool(request.aimed_at)  # the events that it is for, such as `WoundHealed`
    is_as_secret_as_its_cause = request.secrecy is Secrecy.AS_ITS_CAUSE
    return has_a_purpose and is_as_secret_as_its_cause and not request.caption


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
