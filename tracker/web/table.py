"""What everyone's page shows: the present, as the players know it."""

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from replay.frame import Session, number_of
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.calendar.wording import sky
from tracker.features.fight.wording import turn_text
from tracker.features.rolls.wording import debts
from tracker.features.survival.wording import supplies
from tracker.features.world.wording import quests_that_are
from tracker.recap.model import Standing
from tracker.views import cards
from tracker.views.crowds import crowd_of
from tracker.voice import Voice
from tracker.web.lately import Lately, lately

TITLES = 50  # of the latest sessions


@frozen
class Table:
    when: str
    where: str
    turn: str  # in a fight
    order: list[tuple[str, bool]]  # each turn, and whether it is the present one
    standing: Standing
    place: str
    quests: list[str]
    lately: Lately
    sessions: list[tuple[int, str]]  # the newest first
    earlier: int | None  # the number of the latest session that is not listed


def table(campaign: Campaign, earlier: dict[int, Session]) -> Table:
    known, voice = campaign.known, Voice.of(campaign.known)
    where = (*sky(known), cards.session_title(known), cards.scene_title(known))
    party = tuple(cards.card(voice, character) for character in known.players)
    return Table(
        words.capital(words.when(known.clock)),
        " · ".join(filter(None, where)),
        turn_text(voice),
        list(_order(voice)),
        Standing(party, tuple(supplies(voice)), tuple(debts(voice))),
        known.place_name,
        quests_that_are(known, "open"),
        lately(campaign),
        list(islice(_sessions(campaign, earlier), TITLES)),
        number_of(known, known.session.rank - TITLES) if known.session.rank > TITLES else None,
    )


def _order(voice: Voice) -> Iterator[tuple[str, bool]]:
    """Less those whom they have seen fall."""
    cast, fight = voice.state.characters, voice.state.fight
    lineup, actors = (fight.lineup, set(fight.actors)) if fight else ((), set())
    for turn in lineup:
        present = (cast[who] for who in turn if who in cast)
        if up := [c.id for c in present if not (c.out or c.dead or c.away)]:
            yield words.capital(crowd_of(voice, up).names), not actors.isdisjoint(turn)


def _sessions(campaign: Campaign, earlier: dict[int, Session]) -> Iterator[tuple[int, str]]:
    """`earlier` remembers the session before each link that begins one: no link's past changes."""
    story, session = campaign.story, campaign.known.session
    while True:
        yield session.number, cards.title_of(session)
        if session.rank <= 1:
            return
        link = story.link_of(session.entry)
        if link.id not in earlier:
            earlier[link.id] = story.moment(link.depth - 1).known.session
        session = earlier[link.id]
