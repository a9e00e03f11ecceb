"""What the live page shows: the present, as the players know it."""

from attrs import frozen

from replay.state import State
from tracker.engine.campaign.campaign import Campaign
from tracker.features.calendar.wording import sky
from tracker.features.fight.wording import turn_text
from tracker.features.survival.wording import supplies
from tracker.features.world.wording import quests_that_are
from tracker.recap.build import session_start
from tracker.recap.model import Beat
from tracker.recap.reading import Reading
from tracker.recap.teller import Teller
from tracker.views import cards
from tracker.voice import Voice

ROLLS = 6


@frozen
class Table:
    known: State
    clock: int
    where: str
    turn: str  # in a fight
    party: list[cards.Card]
    supplies: list[str]
    quests: list[str]
    rolls: list[Beat]  # newest first
    sessions: range


def table(campaign: Campaign) -> Table:
    known, voice = campaign.known, Voice.of(campaign.known)
    where = (
        *sky(known),
        cards.session_title(known),
        cards.place_title(known),
        cards.scene_title(known),
    )
    return Table(
        known,
        known.clock,
        " · ".join(filter(None, where)),
        turn_text(voice),
        [cards.card(voice, character) for character in known.players],
        supplies(voice),
        quests_that_are(known, "open"),
        _latest_rolls(campaign),
        range(max(1, known.session.number), 0, -1),
    )


def _latest_rolls(campaign: Campaign) -> list[Beat]:
    """Look back through this session only as far as it takes."""
    story, session = campaign.story, max(1, campaign.known.session.number)
    for first in story.looking_back(32, session_start(story, campaign.known, session)):
        reading = Reading(campaign, first, gm=False, full=True)
        scenes = Teller(reading.voice, blow_by_blow=True).scenes(list(reading.steps(session)), 0)
        beats = (beat for scene in scenes for beat in scene.beats)
        rolls = [beat for beat in beats if beat.kind == "roll" or beat.sentences[0].fact.caption]
        if len(rolls) >= ROLLS:
            break
    return rolls[::-1][:ROLLS]
