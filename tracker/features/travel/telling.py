"""Journeys, nights and waits, in a recap.

A recap is made of facts, each of which words itself. A function marked `@tells` turns one event
into a fact, `@revises` rewrites the facts of one line of play, and `@sums_up` merges those of
several lines. A fact's salience is how much it matters to the story.

A band is the party, or a part of it that has split off. The table follows one, and what the others
do is told as an aside. A fact's `frame` is a message that wraps its sentence.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import TypeGuard

import attrs
from attrs import frozen

from events.base import DAY, HOUR, Event
from events.depots import SourceFound
from events.ids import CharacterId, Id
from events.routes import Journeyed
from events.supplies import UseSet
from events.travel import MealMissed, NightBegan, PaceSet, RoutineSet, TimePassed, Way, WentWithout
from replay.state import State
from tracker import words
from tracker.engine.registry import first
from tracker.features.survival.telling import Fared, RanOut
from tracker.features.tables.wording import Drew
from tracker.i18n import N_, NN_, _, ngettext
from tracker.views.crowds import Crowd, crowd_of, travellers
from tracker.views.facts import (
    AsAnswered,
    Fact,
    Salience,
    happened,
    revises,
    sums_up,
    tells,
    told_with_others,
)
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(WentWithout, NightBegan, RoutineSet, UseSet, PaceSet)
THEN = N_("then {sentence}")
MEANWHILE = N_("meanwhile, {sentence}")
# Another band's stretch of time that is shorter than this is a minor fact, unless that band leaves
# a place, arrives at one, or runs short of a supply.
UNEVENTFUL = 12 * HOUR


_JOURNEYS = {  # by whether it has an origin, and a destination
    (True, True): NN_(
        "{names} leaves {origin}, travels for {time} and reaches {destination}",
        "{names} leave {origin}, travel for {time} and reach {destination}",
    ),
    (True, False): NN_(
        "{names} leaves {origin} and travels for {time}",
        "{names} leave {origin} and travel for {time}",
    ),
    (False, True): NN_(
        "{names} travels for {time} and reaches {destination}",
        "{names} travel for {time} and reach {destination}",
    ),
    (False, False): NN_("{names} travels for {time}", "{names} travel for {time}"),
}


@frozen
class Passed(Fact):
    """A stretch of time: a journey, a camp, a night, a wait or a downtime."""

    how: Way
    start: int  # minutes on the game's clock
    end: int
    sleepers: tuple[CharacterId, ...] = ()
    awake: tuple[CharacterId, ...] = ()  # while those sleep
    are_all: bool = False  # the sleepers are the whole party
    origin: Id | None = None  # of a journey, each a place
    destination: Id | None = None
    # The party came to `origin` without the players knowing, so that name is marked as secret.
    from_a_secret: bool = False
    via: tuple[Id, ...] = ()
    toward: Id | None = None  # if it ends on a route
    turns_back: bool = False  # they go back along the route that they were on
    is_aside: bool = False  # of a band that the table does not follow

    @property
    def about(self) -> tuple[Id, ...]:
        places = (self.origin, *self.via, self.destination, self.toward)
        return tuple(place for place in places if place)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        """Return its sentence.

        Every fact is given a `crowd`, the characters who share its sentence. This one has no use
        for it: it names the travellers or the sleepers itself.
        """
        minutes = self.end - self.start
        time = words.duration_in_full(minutes)
        if self.how == "travel":
            return self._journey(voice, time)
        if self.how == "sleep" and self.sleepers:
            return self._night(voice, time)
        if self.is_aside:
            return self._stay(voice)
        if self.how == "camp":
            forms = NN_("{names} camps for {time}", "{names} camp for {time}")
            return travellers(voice).does(forms, time=time)
        if self.how == "downtime":
            forms = NN_("{time} passes in safety", "{time} pass in safety")
        else:
            forms = NN_("{time} passes", "{time} pass")
        is_singular = minutes in (1, HOUR, DAY)  # "an hour passes", but "2 hours pass"
        return ngettext(*forms, 1 if is_singular else 2, time=time)

    def _stay(self, voice: Voice) -> str:
        """Say that another band has not moved."""
        if not self.origin:
            return travellers(voice).does(NN_("{names} stays put", "{names} stay put"))
        forms = NN_("{names} stays at {place}", "{names} stay at {place}")
        return travellers(voice).does(forms, place=voice.name(self.origin))

    def _journey(self, voice: Voice, time: str) -> str:
        forms = _JOURNEYS[bool(self.origin), bool(self.destination)]
        origin = words.marked(voice.name(self.origin), self.from_a_secret) if self.origin else ""
        destination = voice.name(self.destination) if self.destination else ""
        # The route is told in the sentence's `{time}` slot: "travel for 2 days by way of Tula".
        time_and_route = time
        if self.turns_back:
            time_and_route = _("{time} back the way they came", time=time_and_route)
        if self.via:
            places = words.listing(voice.name(place) for place in dict.fromkeys(self.via))
            time_and_route = _("{time} by way of {places}", time=time_and_route, places=places)
        told = travellers(voice).does(
            forms, origin=origin, destination=destination, time=time_and_route
        )
        if self.toward:
            return _("{text}, toward {place}", text=told, place=voice.name(self.toward))
        return told

    def _night(self, voice: Voice, time: str) -> str:
        whole_party = set(self.sleepers) if self.are_all else set()
        sleepers = crowd_of(voice, self.sleepers, whole_party)
        forms = NN_("{names} sleeps for {time}", "{names} sleep for {time}")
        text = sleepers.does(forms, time=time)
        if not self.awake:
            return text
        if len(self.awake) > len(self.sleepers):
            return _("{text}, while the others stay awake", text=text)
        forms = NN_("{text}, while {names} keeps watch", "{text}, while {names} keep watch")
        return crowd_of(voice, self.awake).does(forms, text=text)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """Return a few words for a headline, or nothing if it deserves none."""
        party_is_split = bool(self.band)  # a fact lists its band's members only during a split
        # Another band's time makes no headline. During a split, only an arrival makes one.
        if self.is_aside or (party_is_split and not self.destination):
            return ""
        if self.destination:
            return _("the road to {place}", place=voice.name(self.destination))
        if self.how == "travel" and self.end - self.start >= DAY:
            return _("{time} on the road", time=words.duration_in_full(self.end - self.start))
        return ""


def with_the_whole_road(facts: list[Fact]) -> list[Fact]:
    """Give each stretch of travel the length of them all, so that a headline tells the total.

    After journeys of 1 day and 2 days, each says "3 days on the road". A headline uses only
    `end - start`, so the new stretches simply start at 0.
    """
    length = sum(fact.end - fact.start for fact in facts if _is_own_journey(fact))
    return [
        attrs.evolve(fact, start=0, end=length) if _is_own_journey(fact) else fact for fact in facts
    ]


def _is_own_journey(fact: Fact) -> TypeGuard[Passed]:
    """Is it a stretch of travel by the band that the table follows?"""
    return isinstance(fact, Passed) and fact.how == "travel" and not fact.is_aside


@frozen
class TooLittle(Fact):
    """Some of a supply is left, but too little for everyone to have a share."""

    supply: str
    left: int

    once = True  # it is told only once in a session, however many meals are missed

    def told(self, voice: Voice, crowd: Crowd) -> str:
        name = voice.supply(self.supply)
        message = N_("what is left of the {supply} is too little to go round")
        return _(message, supply=name)


@tells
def tell_time(voice: Voice, event: TimePassed) -> Fact:
    state = voice.state
    if event.how == "travel":
        # A band that has already left its last place does not leave it again.
        origin = None if state.band.has_travelled else state.band.place
        salience = Salience.NOTABLE if event.end - event.start >= DAY else Salience.PLAIN
        return Passed(
            event.how,
            event.start,
            event.end,
            origin=origin,
            from_a_secret=state.band.came_in_secret,
            salience=salience,
        )
    sleepers = []
    awake = []
    if event.how == "sleep":
        for character in state.party:
            if character.id in event.sleepers:
                sleepers.append(character.id)
            elif character.state == "ok":
                awake.append(character.id)
    return Passed(
        event.how,
        event.start,
        event.end,
        sleepers=tuple(sleepers),
        awake=tuple(awake),
        are_all=set(sleepers) == state.living,
    )


@tells
def tell_shortage(voice: Voice, event: MealMissed) -> Fact | None:
    return TooLittle(event.supply, event.left) if event.left else None


@revises(TimePassed)
def the_time_first(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Put the passage of time before all that happened during it."""
    return sorted(facts, key=lambda fact: not isinstance(fact, Passed))


def enough_for_all(voice: Voice, place: Id, supplies: tuple[str, ...]) -> str:
    """Word an arrival at a source: a place where those supplies are free."""
    listed = words.listing(map(voice.supply, supplies))
    return _("at {place}, there is {supplies} for all", place=voice.name(place), supplies=listed)


@revises(Journeyed)
def with_where_it_led(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Add to a journey the places that it left, passed and reached, and the sources found there."""
    moved = first(Journeyed, events)
    passed, *others = facts
    # A line that journeys also passes time, and `the_time_first`, above, has put that fact first.
    assert moved and isinstance(passed, Passed), "`the_time_first` has put it first"
    # If they reached no place and are on no road, they never set out: the whole time was a night
    # at the place where they began. That is told as a camp.
    if not (moved.arrivals or moved.road):
        return [Passed("camp", passed.start, passed.end), *others]

    reached = tuple(arrival.place.subject for arrival in moved.arrivals)
    passed = attrs.evolve(
        passed,
        origin=moved.origin,
        from_a_secret=False,  # a journey along a route shows the players where it began
        turns_back=moved.turns_back,
        salience=Salience.NOTABLE,
    )
    if moved.road:  # it ends between two places
        passed = attrs.evolve(passed, via=reached, destination=None, toward=moved.road.to)
    else:
        passed = attrs.evolve(
            passed,
            via=reached[:-1],
            destination=reached[-1],
            toward=None,
            end=moved.arrivals[-1].at,
        )

    sources = []
    for arrival in moved.arrivals:
        if arrival.filled:  # the supplies that they could top up there, such as water
            place = arrival.place.subject
            # `happened` makes a fact whose sentence is `enough_for_all(voice, place, supplies)`.
            sources.append(happened(enough_for_all, place, arrival.filled, about=(place,)))
    # The facts just made name each source, so drop those that say that one was found.
    others = [fact for fact in others if not _tells_of_a_source_found(fact)]
    return [passed, *sources, *others]


def _tells_of_a_source_found(fact: Fact) -> bool:
    return isinstance(fact, AsAnswered) and isinstance(fact.event, SourceFound)


def as_an_aside(state: State, facts: list[Fact]) -> list[Fact]:
    """Recast a passage of time as "meanwhile, …", for a band that the table does not follow.

    If it is short and nothing came of it, its facts become minor ones.
    """
    if not facts:
        return facts
    passed, *others = facts
    if not isinstance(passed, Passed):
        return facts
    is_a_journey = passed.how == "travel"
    passed = attrs.evolve(
        passed,
        is_aside=True,
        frame=MEANWHILE,
        origin=passed.origin if is_a_journey else state.band.is_at,
        salience=Salience.PLAIN,
    )
    leaves_or_arrives = passed.destination or (is_a_journey and passed.origin)
    goes_short = any(isinstance(fact, (RanOut, TooLittle)) for fact in facts)
    if leaves_or_arrives or goes_short or passed.end - passed.start >= UNEVENTFUL:
        return [passed, *others]
    return [attrs.evolve(fact, salience=Salience.MINOR) for fact in (passed, *others)]


@sums_up
def stretches_joined(facts: list[Fact]) -> list[Fact]:
    """Join stretches that follow each other and are spent alike. Any other begins with "then".

    So `travel 1d`, `travel 2d` and `camp 1d` are told as 3 days of travel, then a day in camp.
    """
    kept: list[Fact] = []
    latest: Passed | None = None  # the last stretch in `kept`, which the next one may continue
    index_of_latest = 0
    for fact in facts:
        if not isinstance(fact, Passed):
            kept.append(fact)
        elif latest and _is_continued_by(latest, fact):
            latest = _joined(latest, fact)
            kept[index_of_latest] = latest
        else:
            latest = attrs.evolve(fact, frame=THEN) if latest else fact
            index_of_latest = len(kept)
            kept.append(latest)
    return kept


def _is_continued_by(earlier: Passed, later: Passed) -> bool:
    return earlier.how == later.how and earlier.sleepers == later.sleepers and not later.turns_back


def _joined(earlier: Passed, later: Passed) -> Passed:
    """Return both stretches as one. Where the earlier ended becomes a place on the way."""
    via = list(earlier.via)
    if earlier.destination:
        via.append(earlier.destination)
    via += later.via
    return attrs.evolve(
        earlier,
        end=later.end,
        destination=later.destination,
        salience=max(earlier.salience, later.salience),
        via=tuple(via),
        toward=later.toward,
    )


@sums_up
def shortages_last(facts: list[Fact]) -> list[Fact]:
    """Put what was too little to share near the end, and how everyone fared last of all."""
    ranks: dict[type[Fact], int] = {TooLittle: 1, Fared: 2}
    return sorted(facts, key=lambda fact: ranks.get(type(fact), 0))


@sums_up
def table_by_table(facts: list[Fact]) -> list[Fact]:
    """Make one fact of all that a random table gave on the road, where its first draw was.

    A draw that stops the journey stands alone.
    """
    if not any(isinstance(fact, Passed) for fact in facts):
        return facts
    # By table and by secrecy, so that a secret draw is never merged into a public one.
    texts: dict[tuple[str, bool], list[str]] = defaultdict(list)
    for fact in facts:
        if isinstance(fact, Drew) and not fact.stops:
            texts[fact.table, fact.secret] += fact.texts
    kept: list[Fact] = []
    for fact in facts:
        if not isinstance(fact, Drew) or fact.stops:
            kept.append(fact)
        elif drawn := texts.pop((fact.table, fact.secret), None):  # only its first draw finds any
            kept.append(attrs.evolve(fact, texts=tuple(drawn)))
    return kept
