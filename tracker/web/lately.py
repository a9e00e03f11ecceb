"""What has just happened, read from the end of the story as the players know it."""

from collections.abc import Iterator
from itertools import pairwise

from attrs import frozen

from events.dice import DiceThrown
from events.rolls import Rolled
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
from tracker.features.frame.wording import Said
from tracker.features.rolls.telling import Attempt
from tracker.features.tables.wording import Drew
from tracker.features.travel.telling import Passed
from tracker.features.vigueur.telling import Regained
from tracker.recap.build import session_start
from tracker.recap.model import Beat
from tracker.recap.reading import Reading, Step
from tracker.recap.teller import Teller
from tracker.views.facts import AsAnswered, Fact

# How far back a page looks, each time that it is brought up to date.
EVENTS_READ, JOURNEYS_PASSED = 1_000, 12
LONG_JOURNEY = 50  # events. Such an entry is stepped over, and not read
ROLLS, NOTES = 6, 3


@frozen
class Lately:
    rolls: list[Beat]  # the newest first, as are the notes
    notes: list[Beat]
    own_rolls: dict[int, tuple[Rolled, Beat]]  # each one's latest, in this scene and at this minute


def lately(campaign: Campaign) -> Lately:
    stretches = _stretches(campaign.story, campaign.known)
    found = _in_stretch(campaign, *next(stretches))
    for first, last in stretches:
        if found.rolls[ROLLS - 1 :] and found.notes[NOTES - 1 :]:
            break
        if first <= last:
            earlier = _in_stretch(campaign, first, last)
            rolls, notes = found.rolls + earlier.rolls, found.notes + earlier.notes
            found = Lately(rolls[:ROLLS], notes[:NOTES], found.own_rolls)
    return found


def _in_stretch(campaign: Campaign, first: int, last: int) -> Lately:
    reading = Reading(campaign, first, gm=False, full=True, last=last)
    teller = Teller(reading.voice, blow_by_blow=True)
    rolls, notes, own = [], [], dict[int, tuple[Rolled, Step]]()
    for step in reading.steps(campaign.known.session.rank + 2):  # and what was typed since `end`
        if step.scene or step.first(Passed):
            own.clear()
        for fact in step.facts:
            if isinstance(fact, Regained):  # an Effort would now give back what is already healed
                own.pop(fact.who, None)
        attempt = step.first(Attempt)
        for rolled in attempt.rolls if attempt else ():
            own |= dict.fromkeys(rolled.about, (rolled, step))
        if attempt or any(fact.caption or _is_dice(fact) for fact in step.facts):
            rolls.append(step)
        elif step.first(Said):
            notes.append(step)

    def told(steps: list[Step]) -> list[Beat]:
        return list(filter(None, (teller.beat([step]) for step in reversed(steps))))

    latest = {who: (rolled, beat) for who, (rolled, step) in own.items() for beat in told([step])}
    return Lately(told(rolls[-ROLLS:]), told(notes[-NOTES:]), latest)


def _is_dice(fact: Fact) -> bool:
    is_thrown = isinstance(fact, AsAnswered) and isinstance(fact.event, DiceThrown)
    return is_thrown or isinstance(fact, Drew)


def _stretches(story: Story, known: State) -> Iterator[tuple[int, int]]:
    """The first and last depth of each run of entries between long journeys, the latest first."""
    floor = max(session_start(story, known, known.session.rank), story.length + 1 - EVENTS_READ)
    first, last, events, journeys = story.length + 1, story.length, 0, 0
    for link, before in pairwise(reversed(list(story.links(floor - 1)))):
        size = link.last_event - link.first_event + 1
        is_a_journey = size > LONG_JOURNEY and link.clock > before.clock
        journeys, events = journeys + is_a_journey, events + (0 if is_a_journey else size)
        if events > EVENTS_READ or journeys > JOURNEYS_PASSED:
            break
        if is_a_journey:
            yield first, last
            last = link.depth - 1
        first = link.depth
    yield first, last
