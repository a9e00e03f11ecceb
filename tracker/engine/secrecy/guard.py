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
    entry: bool = False  # the entry itself, if it was secret
    hidden: Set[CharacterId] = frozenset()
    names: dict[CharacterId, str] = Factory(dict)  # what they called each NPC
    new_names: Set[str] = frozenset()  # those that the correction gives, less any number
    in_session: bool = False  # it was played after `end`, yet in the same session

    @classmethod
    def of(cls, played: Played, was: Moment, new_names: Set[str], revealing: bool) -> "Guard":
        """`reveal` lets out what follows from its entry: not preparation, nor what is held back."""
        appeared = {e.who: e.name for e in played.events if isinstance(e, Appeared)}
        held = played.doubts(AgainstAnyLine.SECRET_LOST, AgainstAnyLine.STAYS_HIDDEN)
        hidden = {c.id for c in was.state.characters.values() if c.secret and not revealing}
        return cls(
            not revealing or is_prepared(played.events) or AgainstAnyLine.SECRET_LOST() in held,
            (hidden - appeared.keys()) | {reason.who for reason in held if reason.who},
            {who: character.name for who, character in was.known.characters.items()} | appeared,
            new_names,
            played_on_after_end(was.state, played.events),
        )

    def bears_on(self, played: Played, events: Sequence[Event]) -> bool:
        """If not, those events, worked out with no guard, are what it would give too."""
        if self.in_session or is_secret(played.request, played.events):
            return True
        return any(isinstance(e, Appeared) or not self.hidden.isdisjoint(e.about) for e in events)


def as_first_met(entry: EntryId, events: list[Event], names: dict[CharacterId, str]) -> list[Event]:
    """For the entry that a correction writes, if it brings on NPCs whom the players met later."""
    earlier = first(Doubted, events[-1:])
    own, doubts = (events[:-1], list(earlier.reasons)) if earlier else (events, [])
    named = [under_its_old_name(event, Guard(names=names), doubts) for event in own]
    return events if named == own else [*named, Doubted(entry, tuple(doubts), kept=False)]


def slips_out(played: Played, events: Sequence[Event]) -> bool:
    """A line that only ends something says nothing of its own, and is as secret as what it ends."""
    request = played.request
    if not is_secret(request, played.events):
        return False
    if request.aimed_at and request.secrecy is Secrecy.AS_ITS_CAUSE and not request.caption:
        return is_prepared(played.events) and not is_secret(request, events)
    is_less_so = all(secret_marks(played.events)) and not all(secret_marks(events))
    return is_less_so or not is_secret(request, events)


def under_its_old_name(event: Event, guard: Guard, doubts: list[Objection]) -> Event:
    """An NPC may come on at another entry, but not under a name that was the GM's secret."""
    if not isinstance(event, Appeared):
        return event
    old = guard.names.get(event.who, event.name)
    if stem_and_number(event.name)[0] in (stem_and_number(old)[0], *guard.new_names):
        return event
    doubts.append(AgainstAnyLine.NAME_KEPT(event.who))
    return Appeared(event.who, old)
