"""What everyone's page shows: the present, as the players know it."""

from collections.abc import Iterator
from itertools import islice

from attrs import frozen

from replay.frame import Session, number_of
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.calendar.wording import sky
from tracker.features.fight.rules import acts
from tracker.features.rolls.wording import debts
from tracker.features.survival.wording import supplies
from tracker.features.world.wording import quests_that_are
from tracker.i18n import _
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
    order = list(_order(voice))
    return Table(
        words.capital(words.when(known.clock)),
        " · ".join(filter(None, where)),
        _turn(known, order),
        order,
        Standing(party, tuple(supplies(voice)), tuple(debts(voice))),
        known.place_name,
        quests_that_are(known, "open"),
        lately(campaign),
        list(islice(_sessions(campaign, earlier), TITLES)),
        number_of(known, known.session.rank - TITLES) if known.session.rank > TITLES else None,
    )


def _order(voice: Voice) -> Iterator[tuple[str, bool]]:
    """Less those whom they have seen fall. Between sessions, a fight waits out of sight."""
    cast, fight = voice.state.characters, voice.state.fight
    if not fight or voice.state.session.ended:
        return
    standing = ([who for who in turn if who in cast and acts(cast[who])] for turn in fight.lineup)
    turns = list(zip(fight.lineup, standing, strict=True))
    begun = (turn for turn in fight.lineup if set(turn).intersection(fight.actors))
    now = next(begun, None) or next((turn for turn, up in turns if up), None)
    yield from ((words.capital(crowd_of(voice, up).names), turn is now) for turn, up in turns if up)


def _turn(known: State, order: list[tuple[str, bool]]) -> str:
    """The heading takes its names from the list, so that the two always agree."""
    if not (known.fight and order):
        return ""
    round_ = _("Round {n}", n=known.fight.round)
    return next((words.labelled(round_, names) for names, is_now in order if is_now), round_)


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
