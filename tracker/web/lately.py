"""What has just happened, read from the end of the story as the players know it."""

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

EVENTS_READ = 1_000  # at most: so a long journey is not read again for every update
ROLLS, NOTES = 6, 3


@frozen
class Lately:
    rolls: list[Beat]  # the newest first, as are the notes
    notes: list[Beat]
    own_rolls: dict[int, tuple[Rolled, Beat]]  # each one's latest, in this scene and at this minute


def lately(campaign: Campaign) -> Lately:
    story, session = campaign.story, max(1, campaign.known.session.rank)
    reading = Reading(campaign, _first_depth(story, campaign.known, session), gm=False, full=True)
    teller = Teller(reading.voice, blow_by_blow=True)
    rolls, notes, own = [], [], dict[int, tuple[Rolled, Step]]()
    for step in reading.steps(session + 1):  # with what has been typed since it ended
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

    own_rolls = {
        who: (rolled, beat) for who, (rolled, step) in own.items() for beat in told([step])
    }
    return Lately(told(rolls[-ROLLS:]), told(notes[-NOTES:]), own_rolls)


def _is_dice(fact: Fact) -> bool:
    is_thrown = isinstance(fact, AsAnswered) and isinstance(fact.event, DiceThrown)
    return is_thrown or isinstance(fact, Drew)


def _first_depth(story: Story, known: State, session: int) -> int:
    first, events = story.length + 1, 0
    floor = max(session_start(story, known, session), first - EVENTS_READ)
    for link in reversed(list(story.links(floor))):
        events += link.last_event - link.first_event + 1
        if events > EVENTS_READ:
            break
        first = link.depth
    return first
