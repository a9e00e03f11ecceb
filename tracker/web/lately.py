"""What has just happened, for the players' pages: read from the end of the story, as they know it.

A journey may hold thousands of events. So the end of the story is cut at each journey into
stretches, which are read from the latest back, until the page has enough to show.

Reading an entry (a line of play) gives a *step*, which holds the facts that the players learn. A
step is then worded as a *beat*, which is a short paragraph.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, TypeGuard

import attrs
from attrs import frozen

from events.asks import AskEnded
from events.bands import Meanwhile
from events.base import DAY, Event
from events.dice import DiceThrown
from events.entry import Captioned
from events.frame import BetweenSessions, SessionStarted
from events.rolls import Rolled
from events.routes import Journeyed, RouteSet, RouteTold
from events.travel import TimePassed
from events.vigueur import WentOut
from events.world import PlaceNamed
from events.wounds import FellDying
from replay.footing import CHANGES
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Link, Story
from tracker.features.cast.telling import Entered
from tracker.features.frame.wording import Said
from tracker.features.gear.telling import Got
from tracker.features.rolls.telling import Attempt
from tracker.features.survival.telling import Ate
from tracker.features.tables.wording import Drew
from tracker.features.travel.telling import Passed
from tracker.features.vigueur.telling import Regained
from tracker.i18n import _
from tracker.recap.build import session_start
from tracker.recap.model import Beat
from tracker.recap.reading import Reading, Step
from tracker.recap.sentences import sentences
from tracker.recap.teller import Teller
from tracker.views.facts import AsAnswered, Befell, Fact, Salience
from tracker.voice import Voice

# How far back a page looks, each time that it is brought up to date.
EVENTS_READ = 1_000
JOURNEYS_READ = 12
# Any long passage of time counts as a journey here, a wait or a camp too. Its length in game time
# decides whether it is told whole or in outline. Going by its number of events would betray secret
# ones, so the two limits on that number are only there to keep the page fast.
JOURNEY = DAY
LONG_JOURNEY = 15 * DAY
JOURNEY_EVENTS = 400
LONG_JOURNEY_EVENTS = 10_000
# All that is read of a long journey: who went where and for how long, and who fell or got up.
OUTLINE = (
    BetweenSessions,
    SessionStarted,
    Captioned,
    Meanwhile,
    TimePassed,
    Journeyed,
    PlaceNamed,
    RouteSet,
    RouteTold,
    *CHANGES,  # the events by which someone falls, gets up or dies
)
# How many of each a page shows: rolls and other happenings, notes, and a player's own news.
ROLLS = 6
NOTES = 3
OWN = 2


@frozen
class OwnNews:
    """Something that has just happened to one player's character."""

    text: str
    kind: Literal["", "gift", "withdrawn"]
    key: int  # its position among that character's news, to tell two identical texts apart


@frozen
class Lately:
    """The latest happenings, in words. The dictionaries are by a character's id."""

    rolls: list[Beat]  # and all else that a recap would tell; the newest first, as are the notes
    notes: list[Beat]
    own_rolls: dict[int, tuple[Rolled, Beat]]  # each one's latest, in this scene and at this minute
    own: dict[int, list[OwnNews]]  # what else has happened to each one since; the newest first
    voice: Voice  # which still has the names of those who have left


@frozen
class _Stretch:
    """A run of entries, by depth (position in the story), and any journey just before it.

    If the story has 20 entries and the 15th is a journey, the latest stretch is 16 to 20 with that
    journey, and the next one ends at 14.
    """

    first: int
    last: int  # below `first`, if the run is empty
    journey: Link | None = None
    is_long: bool = False  # whether that journey is told only in outline


def lately(campaign: Campaign) -> Lately:
    """Read back from the present, one stretch at a time, until the page has enough to tell."""
    stretches = _stretches(campaign.story, campaign.known)
    found = _read(campaign, next(stretches))
    for stretch in stretches:
        has_enough_rolls = len(found.rolls) >= ROLLS
        if has_enough_rolls and len(found.notes) >= NOTES:
            break
        if has_enough_rolls:
            # Only notes are still wanted, and a journey holds none, so it is not read.
            stretch = attrs.evolve(stretch, journey=None)
        has_entries = stretch.first <= stretch.last
        if stretch.journey or has_entries:
            earlier = _read(campaign, stretch)
            rolls = found.rolls + earlier.rolls
            notes = found.notes + earlier.notes
            found = attrs.evolve(found, rolls=rolls[:ROLLS], notes=notes[:NOTES])
    return found


def _read(campaign: Campaign, stretch: _Stretch) -> Lately:
    """What happened in that stretch and in its journey."""
    if stretch.journey and not stretch.is_long:  # a short journey is read like any other entry
        return _in_stretch(campaign, stretch.journey.depth, stretch.last)
    found = _in_stretch(campaign, stretch.first, stretch.last)
    if not stretch.journey or len(found.rolls) >= ROLLS:
        return found
    journey = _in_outline(campaign, stretch.journey)
    return attrs.evolve(found, rolls=[*found.rolls, journey]) if journey else found


def _in_outline(campaign: Campaign, journey: Link) -> Beat | None:
    """Tell a journey without its meals, supplies and draws, which may be very many."""
    # This reading is given no entry of its own: it only starts from the state before the journey.
    before = journey.depth - 1
    reading = Reading(campaign, journey.depth, gm=False, full=False, last=before)
    step = reading.step(journey.entry, campaign.story.outline(journey, OUTLINE))
    has_play_begun = reading.state.session.rank > 0  # the first session has rank 1
    if not (step and has_play_begun):
        return None
    return Teller(reading.voice, blow_by_blow=True).beat([step])


def _in_stretch(campaign: Campaign, first: int, last: int) -> Lately:
    """What happened in the entries between those two depths, both included."""
    reading = Reading(campaign, first, gm=False, full=True, last=last)
    tell = _Telling(reading.voice)
    own = _OwnDoings()
    rolls = []
    notes = []
    # `steps` stops at the end of the session of the rank that it is given. With a rank beyond any
    # that it can meet, it also reads what was typed since the last session ended.
    past_the_end = campaign.known.session.rank + 2
    for step in reading.steps(past_the_end, watch=own.see_event):
        has_play_begun = reading.state.session.rank > 0
        own.see_step(step, has_play_begun)
        has_a_caption = any(fact.caption for fact in step.facts)  # the GM's own words on a line
        matters = any(fact.salience > Salience.MINOR for fact in step.facts)
        if _has_dice(step) or has_a_caption:
            rolls.append(step)
        elif step.first(Said):  # a note
            notes.append(step)
        elif has_play_begun and matters:
            rolls.append(step)  # that list also shows whatever else a recap would tell

    own_rolls = {}
    for who, (rolled, step) in own.latest_roll.items():
        if beat := tell.beat(step):
            own_rolls[who] = (rolled, beat)
    news = {who: _own_news(reading.voice, who, steps) for who, steps in own.befell.items()}
    return Lately(
        rolls=tell.newest_first(rolls[-ROLLS:]),
        notes=tell.newest_first(notes[-NOTES:]),
        own_rolls=own_rolls,
        own=news,
        voice=reading.voice,
    )


class _Telling:
    """Words steps: in full if dice were thrown, and otherwise briefly."""

    def __init__(self, voice: Voice) -> None:
        self._full = Teller(voice, blow_by_blow=True)
        self._brief = Teller(attrs.evolve(voice, full=False), blow_by_blow=True)

    def beat(self, step: Step) -> Beat | None:
        teller = self._full if _has_dice(step) else self._brief
        return teller.beat([step])

    def newest_first(self, steps: list[Step]) -> list[Beat]:
        beats = [self.beat(step) for step in steps]
        return [beat for beat in reversed(beats) if beat]


class _OwnDoings:
    """Each character's latest roll, and what has befallen them since, as the story is read.

    The roll is kept only for as long as an Effort (a reroll) may be made on it. A new scene, or
    time passing, clears everything.
    """

    def __init__(self) -> None:
        self.latest_roll: dict[int, tuple[Rolled, Step]] = {}
        # A None stands for a request for a roll that the GM withdrew.
        self.befell: dict[int, list[Step | None]] = defaultdict(list)
        self._withdrawn: list[int] = []  # those whose request was withdrawn since the last step

    def see_event(self, event: Event) -> None:
        """Take note of one event, before the step that it is part of."""
        if isinstance(event, AskEnded) and not event.rolled:
            self._withdrawn.append(event.who)
        if isinstance(event, (WentOut, FellDying)):
            # One who falls can't reroll an earlier roll. `see_step` adds the roll that felled them.
            self.latest_roll.pop(event.who, None)

    def see_step(self, step: Step, has_play_begun: bool) -> None:
        if step.scene or step.first(Passed):  # a new scene, or time has passed
            self.latest_roll.clear()
            self.befell.clear()
        attempt = step.first(Attempt)  # the step's roll, if it has one
        if has_play_begun and not attempt:
            for who in {fact.who for fact in step.facts if _is_news_to_them(fact)}:
                self.befell[who].append(step)
        while self._withdrawn:
            self.befell[self._withdrawn.pop()].append(None)
        for fact in step.facts:
            if isinstance(fact, Regained):  # an Effort would now give back what is already healed
                self.latest_roll.pop(fact.who, None)
        if attempt:
            self._see_rolls(attempt, step)

    def _see_rolls(self, attempt: Attempt, step: Step) -> None:
        for rolled in attempt.rolls:
            for who in rolled.about:
                self.latest_roll[who] = (rolled, step)
                self.befell.pop(who, None)


def _is_news_to_them(fact: Fact) -> TypeGuard[Befell]:
    """Is a player told of that fact? Not of their meals, their own arrival or their notes."""
    return isinstance(fact, Befell) and not isinstance(fact, (Ate, Entered, Said))


def _own_news(voice: Voice, who: int, steps: list[Step | None]) -> list[OwnNews]:
    """The last few steps as news for `who`, the newest first. None is a request withdrawn."""
    found = []
    for key, step in list(enumerate(steps))[-OWN:]:
        if not step:
            text = _("The GM has withdrawn the request for a roll.")
            found.append(OwnNews(text, "withdrawn", key))
            continue
        facts: list[Fact] = [
            fact for fact in step.facts if _is_news_to_them(fact) and fact.who == who
        ]
        told = sentences(voice, facts, party=frozenset(), in_parts=False)
        if text := " ".join(sentence.text for sentence in told):
            found.append(OwnNews(text, "gift" if step.first(Got) else "", key))
    return list(reversed(found))


def _has_dice(step: Step) -> bool:
    """Does the step hold a character's roll, a throw of plain dice, or a draw from a table?"""
    return bool(step.first(Attempt)) or any(map(_is_dice, step.facts))


def _is_dice(fact: Fact) -> bool:
    """Whether that fact is a throw of plain dice, or a draw from a table."""
    is_thrown = isinstance(fact, AsAnswered) and isinstance(fact.event, DiceThrown)
    return is_thrown or isinstance(fact, Drew)


def _stretches(story: Story, known: State) -> Iterator[_Stretch]:
    """Cut the end of the session at each journey. The latest stretch comes first.

    `known` is the campaign's state as the players know it.
    """
    # Each entry has at least one event, so there is no need to look back over more entries.
    earliest = max(session_start(story, known, known.session.rank), story.length + 1 - EVENTS_READ)
    # A link is an entry's place in the story. One more is read, for the time just before the first.
    latest_first = reversed(list(story.links(earliest - 1)))
    first = story.length + 1  # the stretch is empty at first, and grows backwards
    last = story.length
    events = 0
    journeys = 0
    for link, before in pairwise(latest_first):
        size = link.last_event - link.first_event + 1  # in events
        minutes = link.clock - before.clock
        is_a_journey = minutes >= JOURNEY or (minutes > 0 and size > JOURNEY_EVENTS)
        if is_a_journey:
            is_long = minutes > LONG_JOURNEY or size > LONG_JOURNEY_EVENTS
            yield _Stretch(first, last, journey=link, is_long=is_long)
            last = before.depth
            journeys += 1
        else:
            events += size
            if events > EVENTS_READ:
                break
        first = link.depth
        if journeys == JOURNEYS_READ:
            break
    yield _Stretch(first, last)
