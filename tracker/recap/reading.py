"""Replaying the story through one reader's eyes, the GM's or the players'.

Each entry (a line that was played) becomes a `Step`, which holds the facts that this reader learns
from it. An entry's depth is its position in the story, and a session's rank its position among the
sessions; both count from 1.

A fact is one thing that happened, which can put itself into words. To fold an event is to bring the
state up to date with it, and `hear` passes on only what the players see of some events. A `Voice`
knows the state and the names. A band is the party or, if that has split, one part of it.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import TypeVar

from attrs import define

from events.bands import band_by_band
from events.base import Event
from events.cast import CharacterCreated
from events.entry import Captioned
from events.followers import FollowerSet
from events.frame import BetweenSessions, SceneStarted, SessionStarted
from events.ids import CharacterId, EntryId, Id
from events.routes import Journeyed
from events.world import WorldEvent
from replay.projection import evolve
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.secrecy.hearing import hear
from tracker.features.gear.burden import loads, overloaded_among
from tracker.features.gear.telling import carries_too_much
from tracker.recap.entry_facts import EntryFacts, with_the_caption
from tracker.recap.model import Mark, Standing, ToldScene
from tracker.views import cards
from tracker.views.cards import Card
from tracker.views.facts import Fact, befell
from tracker.views.panels import story_items
from tracker.voice import Voice

_NEXT_SESSION = (BetweenSessions, SessionStarted)  # either opens an entry of the next session
F = TypeVar("F", bound=Fact)
Watch = Callable[[Event], None]


@define
class Step:
    """One entry, as this reader may know it."""

    entry: EntryId
    facts: list[Fact]
    began: int  # a game minute
    end: Mark  # the point in the session just after it
    party: frozenset[Id]  # the living player characters, just before it
    in_fight: bool  # a `fight` was under way just before it
    fighters: frozenset[Id]  # those in the order of turns, after it
    between: bool  # it was typed between two sessions
    scene: ToldScene | None  # the scene that it opens, if any
    place: Id | None  # where the party is, if it has not travelled on
    where: str  # that place, for a heading
    arrives: bool  # the band that the table follows has gone along a route

    def first(self, kind: type[F]) -> F | None:
        """Return its first fact of that class, if it has one."""
        for fact in self.facts:
            if isinstance(fact, kind):
                return fact
        return None


def standing_of(
    voice: Voice,
    party: Iterable[Card] = (),
    with_what_is_gone: bool = False,
    of_one_band: bool = False,
) -> Standing:
    """Say how the party stands in the voice's state. Give `party` if its cards are at hand.

    If the party is split, each band is listed with its stock, unless `of_one_band`.
    """
    if not party:
        party = [cards.card(voice, character) for character in voice.state.players]
    bands = () if of_one_band else _briefs(voice, "bands")
    return Standing(
        party=tuple(party),
        supplies=() if bands else _supplies(voice, with_what_is_gone),
        owed=_briefs(voice, "owed"),
        followers=_briefs(voice, "followers"),
        caches=_briefs(voice, "caches"),
        bands=bands,
    )


def _briefs(voice: Voice, panel: str) -> tuple[str, ...]:
    """The short text of each item in that part of `status`, such as "followers"."""
    return tuple(item.brief for item in story_items(voice, panel) if item.brief)


def _supplies(voice: Voice, with_what_is_gone: bool) -> tuple[str, ...]:
    """List the stock. Of what has run out, only the game's staples, unless `with_what_is_gone`.

    Rations are missed, but a sword that has only passed through the stock is not.
    """
    staples = voice.state.ruleset.staples
    return tuple(
        item.brief
        for item in story_items(voice, "supplies")
        if item.brief and (item.value or with_what_is_gone or item.key in staples)
    )


class Reading:
    """A cursor on the story, which starts at depth `first` and keeps its own state.

    For the players, no secret gets past this class: their state and every event that makes a fact
    have been through `hear`.
    """

    def __init__(
        self,
        campaign: Campaign,
        first: int,
        gm: bool,
        full: bool,
        quest_mark: str = "",
        last: int | None = None,
    ) -> None:
        """`full` tells minor facts too. `quest_mark` is put before each quest's name.

        `last` is the depth at which to stop. By default, that is the end of the story.
        """
        self._story = campaign.story
        self._gm = gm
        self._quest_mark = quest_mark
        self._entries = enumerate(self._story.happenings(first, last), start=first)
        self._next = next(self._entries, None)  # the entry to read next, with its depth

        moment = self._story.moment(first - 1)
        self.state = moment.state if gm else moment.known
        self.voice = Voice(self.state, self.name_of, full=full)
        self.seen = 0  # how many entries this reader has seen in this session

        present = campaign.state if gm else campaign.known
        self._renamed = present.renamed
        self._known_as = present.known_as
        # Names are remembered, since a character who is dismissed leaves the state.
        self._names: dict[Id, str] = {
            who: character.name for who, character in self.state.characters.items()
        }
        self._overloaded = _carrying_too_much(self.state)

    def name_of(self, id: Id) -> str:
        """Return today's name of a character, a place or a quest."""
        name = self._renamed.get(id) or self._names.get(id)
        if not name:
            subject = self.state.topics.get(id) or self.state.quests[id]
            name = subject.name
        mark = self._quest_mark if id in self.state.quests else ""
        return mark + words.both_names(name, self._known_as.get(id))

    @property
    def mark(self) -> Mark:
        """The point in the session that the reading has reached."""
        return Mark(self.state.clock, self.seen)

    def steps(self, session: int, watch: Watch | None = None) -> Iterator[Step]:
        """Read to the end of the session of that rank. `watch` sees each event, once folded."""
        while self._next:
            depth, (number, events) = self._next
            if self.state.session.rank >= session and isinstance(events[0], _NEXT_SESSION):
                return
            step = self.step(number, events, watch)
            if step:
                yield step
            self._story.progress(depth, self._story.length)
            self._next = next(self._entries, None)

    def step(self, number: EntryId, events: list[Event], watch: Watch | None = None) -> Step | None:
        """Fold one entry's events, and return what this reader learns from them, if anything."""
        state = self.state
        began = state.clock
        party = state.living
        in_fight = state.fight is not None

        heard, facts = self._hear(events, watch)
        if not heard:
            return None
        kinds = set(map(type, heard))
        # A line that adds a follower tells of no overload, since more may come to share the load.
        if FollowerSet not in kinds:
            facts += self._newly_overloaded(heard)
        if Captioned in kinds:
            facts = with_the_caption(self.voice, heard, facts)

        place = None if state.band.has_travelled else state.band.place
        where = words.marked(self.name_of(place), state.band.came_in_secret) if place else ""
        scene = None
        if SceneStarted in kinds:
            scene = ToldScene(cards.scene_title(state), state.clock, where)
        return Step(
            entry=number,
            facts=facts,
            began=began,
            end=self.mark,
            party=party,
            in_fight=in_fight,
            fighters=_fighters(state),
            between=bool(state.session.next_head),  # the first entry after `end`, if there is one
            scene=scene,
            place=place,
            where=where,
            arrives=Journeyed in kinds and _followed_band_journeyed(heard),
        )

    def _hear(self, events: list[Event], watch: Watch | None) -> tuple[list[Event], list[Fact]]:
        """Fold the events that this reader may know of. Returns those, and their facts."""
        entry = EntryFacts(self.voice)

        def listen(event: Event) -> None:
            if not entry.events:  # an entry counts as seen from its first event that is heard
                self.seen += 1
            entry.add(event)
            self._fold(event)
            if watch:
                watch(event)

        if self._gm:
            for event in events:
                listen(event)
        else:
            hear(self.state, events, listen)
        entry.close_band()  # finishes the facts of the last band that the entry is about
        return entry.events, entry.facts

    def _fold(self, event: Event) -> None:
        """Bring the state up to date with an event, and learn any name that it gives."""
        evolve(self.state, event)

        if isinstance(event, CharacterCreated):
            self._names[event.who] = event.name
        elif isinstance(event, WorldEvent) and event.subject not in self.state.characters:
            self._names[event.subject] = event.name

    def _newly_overloaded(self, heard: list[Event]) -> list[Fact]:
        """Make a fact for each one whom this entry leaves carrying too much. No event says so."""
        before = self._overloaded
        self._overloaded = _carrying_too_much(self.state)
        newly = self._overloaded - before
        if not newly or not self.state.session.rank:  # before the first session, it is no news
            return []
        is_secret = all(event.secret for event in heard)
        return [befell(who, carries_too_much, secret=is_secret) for who in sorted(newly)]


def _carrying_too_much(state: State) -> set[CharacterId]:
    return overloaded_among(state, loads(state)) if state.is_on("burden") else set()


def _fighters(state: State) -> frozenset[Id]:
    if not state.fight:
        return frozenset()
    return frozenset(chain.from_iterable(state.fight.lineup))


def _followed_band_journeyed(events: list[Event]) -> bool:
    followed_events, _other_bands = band_by_band(events)
    return any(isinstance(event, Journeyed) for event in followed_events)
