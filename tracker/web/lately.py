"""What has just happened, read from the end of the story as the players know it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, TypeGuard

import attrs
from attrs import frozen

from events.asks import AskEnded
from events.base import Event
from events.dice import DiceThrown
from events.rolls import Rolled
from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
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
EVENTS_READ, JOURNEYS_PASSED = 1_000, 12
LONG_JOURNEY = 400  # events. Such an entry is stepped over, and not read
ROLLS, NOTES, OWN = 6, 3, 2


@frozen
class OwnNews:
    """Something that has just happened to one player's character."""

    text: str
    kind: Literal["", "gift", "withdrawn"]
    key: int  # how many came before it, which tells it from one just like it


@frozen
class Lately:
    rolls: list[Beat]  # and all else that a recap would tell; the newest first, as are the notes
    notes: list[Beat]
    own_rolls: dict[int, tuple[Rolled, Beat]]  # each one's latest, in this scene and at this minute
    own: dict[int, list[OwnNews]]  # likewise, but for their rolls; the newest first
    voice: Voice  # which still has the names of those who have left


def lately(campaign: Campaign) -> Lately:
    stretches = _stretches(campaign.story, campaign.known)
    found = _in_stretch(campaign, *next(stretches))
    for first, last in stretches:
        if found.rolls[ROLLS - 1 :] and found.notes[NOTES - 1 :]:
            break
        if first <= last:
            earlier = _in_stretch(campaign, first, last)
            rolls, notes = found.rolls + earlier.rolls, found.notes + earlier.notes
            found = attrs.evolve(found, rolls=rolls[:ROLLS], notes=notes[:NOTES])
    return found


def _in_stretch(campaign: Campaign, first: int, last: int) -> Lately:
    reading = Reading(campaign, first, gm=False, full=True, last=last)
    teller = Teller(reading.voice, blow_by_blow=True)
    brief = Teller(attrs.evolve(reading.voice, full=False), blow_by_blow=True)
    rolls, notes, own = [], [], dict[int, tuple[Rolled, Step]]()
    befell, withdrawn = defaultdict[int, list[Step | None]](list), list[int]()

    def watch(event: Event) -> None:
        if isinstance(event, AskEnded) and not event.rolled:
            withdrawn.append(event.who)

    for step in reading.steps(campaign.known.session.rank + 2, watch):  # and all since `end`
        if step.scene or step.first(Passed):
            own.clear()
            befell.clear()
        about = (fact.who for fact in step.facts if _is_news_to_them(fact))
        for who in () if step.first(Attempt) or not reading.state.session.rank else set(about):
            befell[who].append(step)
        while withdrawn:
            befell[withdrawn.pop()].append(None)
        for fact in step.facts:
            if isinstance(fact, Regained):  # an Effort would now give back what is already healed
                own.pop(fact.who, None)
        attempt = step.first(Attempt)
        for rolled in attempt.rolls if attempt else ():
            own |= dict.fromkeys(rolled.about, (rolled, step))
            for who in rolled.about:
                befell.pop(who, None)
        if attempt or any(fact.caption or _is_dice(fact) for fact in step.facts):
            rolls.append(step)
        elif step.first(Said):
            notes.append(step)
        elif reading.state.session.rank and any(f.salience > Salience.MINOR for f in step.facts):
            rolls.append(step)

    def told(steps: list[Step]) -> list[Beat]:
        tellers = (teller if step.first(Attempt) or _has_dice(step) else brief for step in steps)
        return list(filter(None, (t.beat([step]) for t, step in zip(tellers, steps, strict=True))))[
            ::-1
        ]

    latest = {who: (rolled, beat) for who, (rolled, step) in own.items() for beat in told([step])}
    news = {who: _own_news(reading.voice, who, steps) for who, steps in befell.items()}
    return Lately(told(rolls[-ROLLS:]), told(notes[-NOTES:]), latest, news, reading.voice)


def _is_news_to_them(fact: Fact) -> TypeGuard[Befell]:
    """Their own meals and losses are answered as they tap."""
    return isinstance(fact, Befell) and not isinstance(fact, (Ate, Entered, Said))


def _own_news(voice: Voice, who: int, steps: list[Step | None]) -> list[OwnNews]:
    """None is a request that was withdrawn."""
    found = []
    for key, step in list(enumerate(steps))[-OWN:]:
        if not step:
            found.append(
                OwnNews(_("The GM has withdrawn the request for a roll."), "withdrawn", key)
            )
            continue
        facts: list[Fact] = [f for f in step.facts if _is_news_to_them(f) and f.who == who]
        if text := " ".join(each.text for each in sentences(voice, facts, frozenset(), False)):
            found.append(OwnNews(text, "gift" if step.first(Got) else "", key))
    return found[::-1]


def _has_dice(step: Step) -> bool:
    return any(map(_is_dice, step.facts))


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
