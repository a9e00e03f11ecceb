"""What everyone's page shows: the present, as the players know it.

Much of it comes from panels: each feature's description of its own part of the state. A band is a
part of the party that travels together, and there are several only once it has split.

`known` is the campaign's state as the players know it, with no secret. A session's rank is its
position in the story, from 1, and its number is what the GM calls it.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import attrs
from attrs import frozen

from events.ids import CharacterId
from replay.frame import Session, number_of
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.fight.turns import acts
from tracker.features.routes.atlas import Atlas, atlas
from tracker.i18n import _
from tracker.recap.model import Standing
from tracker.recap.reading import standing_of
from tracker.views import cards
from tracker.views.crowds import crowd_of
from tracker.views.panels import Meter, rows, story_items
from tracker.voice import Voice
from tracker.web.lately import Lately, lately

TITLES = 50  # of the latest sessions
# The page has its own place for these panels, or would only be longer for them.
_NOT_AS_ROWS = (
    "turns",
    "supplies",
    "owed",
    "asked",
    "npcs",
    "followers",
    "caches",
    "bands",
    "unborne",
)


class ShownTurn(NamedTuple):
    """One turn in a fight's order."""

    names: str
    is_now: bool


@frozen
class TablePage:
    """All that the template `table.html` draws for everyone."""

    when: str  # the day and the hour
    where: str  # the sky, the session and the scene
    turn: str  # in a fight: the round, and who acts
    order: list[ShownTurn]
    standing: Standing  # how the party and its stock are
    place: str
    atlas: Atlas | None  # the map
    rings: list[Meter]  # countdowns. Their pace and deadline are left out: the GM may change them
    rows: dict[str, str]  # the story's panels, by name
    lately: Lately
    sessions: list[tuple[int, str]]  # each one's number and title, the newest first
    earlier: int | None  # the number of the latest session that is not listed


def table(campaign: Campaign, earlier: dict[int, Session]) -> TablePage:
    """The part of the page that everyone shares. `earlier` is a cache that `_sessions` fills."""
    known = campaign.known
    voice = Voice.of(known)
    panels = rows(voice, _NOT_AS_ROWS)
    sky = panels.pop("sky")
    # A panel with meters is drawn as rings, and any other as a row of text.
    rings: list[Meter] = []
    texts = {}
    for name, row in panels.items():
        if not row.items:
            continue
        meters = [item.meter for item in story_items(voice, name) if item.meter]
        if meters:
            rings += meters
        else:
            texts[name] = row.text().plain
    where = (*sky.items, cards.session_title(known), cards.scene_title(known))
    order = _order(voice)
    unlisted_sessions = known.session.rank - TITLES
    return TablePage(
        when=words.capital(words.when(known.clock)),
        where=" · ".join(filter(None, where)),
        turn=_turn(known, order),
        order=order,
        standing=standing_of(voice, with_what_is_gone=True),
        place="" if _has_split(known) else _place(known),
        atlas=atlas(voice),
        rings=rings,
        rows=texts,
        lately=lately(campaign),
        sessions=list(islice(_sessions(campaign, earlier), TITLES)),
        earlier=number_of(known, unlisted_sessions) if unlisted_sessions > 0 else None,
    )


def _has_split(known: State) -> bool:
    return len(known.bands) > 1


def _place(known: State) -> str:
    if known.band.has_travelled:
        return words.capital(cards.place_title(known))
    if known.place_name:
        return words.labelled(_("Place"), known.place_name)
    return ""


def for_their_band(page: TablePage, known: State, who: CharacterId) -> TablePage:
    """That page for one player, with the place, stock and friends of their own band."""
    if not _has_split(known):
        return page
    own = known.seen_from(known.band_of(who).id)
    voice = Voice.of(own)
    friends = [cards.card(voice, player) for player in own.players if player.id in own.band.members]
    standing = standing_of(voice, friends, with_what_is_gone=True, of_one_band=True)
    # The panel lists every band, and gives `acts` (the GM's buttons) to all but this one.
    other_bands = tuple(item.label for item in story_items(voice, "bands") if item.acts)
    elsewhere = words.labelled(_("Elsewhere"), words.clauses(other_bands))
    panels = rows(voice, (*_NOT_AS_ROWS, "sky"))
    texts = {
        name: row.text().plain for name, row in panels.items() if row.items and name in page.rows
    }
    return attrs.evolve(
        page,
        standing=attrs.evolve(standing, bands=(elsewhere,)),
        place=_place(own),
        atlas=atlas(voice),
        rows=texts,
    )


def _order(voice: Voice) -> list[ShownTurn]:
    """The turns of the fight, less those whom the players have seen fall or flee.

    If the present turn is one that is left out, no turn is marked until the GM types `next`.
    Between sessions, no fight is shown.
    """
    state = voice.state
    fight = state.fight
    if not fight or state.session.ended:
        return []
    able = {who for who, character in state.characters.items() if acts(character)}
    able -= set(fight.withdrawn)
    # With no `actors`, the fight opened on a hidden foe's turn. Mark the first turn that is known.
    acting = set(fight.actors) if fight.actors else able
    now = _first_turn_with(fight.lineup, acting)
    shown = []
    for turn in fight.lineup:
        up = [who for who in turn if who in able]
        if up:
            shown.append(ShownTurn(words.capital(crowd_of(voice, up).names), is_now=turn is now))
    return shown


def _first_turn_with(
    lineup: Sequence[tuple[CharacterId, ...]], any_of: set[CharacterId]
) -> tuple[CharacterId, ...] | None:
    return next((turn for turn in lineup if any_of.intersection(turn)), None)


def _turn(known: State, order: list[ShownTurn]) -> str:
    """The fight's heading: "Round 2: Itzili". Its names come from the order, so the two agree."""
    if not (known.fight and order):
        return ""
    round_ = _("Round {n}", n=known.fight.round)
    for turn in order:
        if turn.is_now:
            return words.labelled(round_, turn.names)
    return round_


def _sessions(campaign: Campaign, earlier: dict[int, Session]) -> Iterator[tuple[int, str]]:
    """Each session's number and title, from the present one back to the first.

    A link is the place in the story of the line that began a session. `earlier` remembers, by
    link, the session before. It is never out of date, since a correction makes new links.
    """
    story = campaign.story
    session = campaign.known.session
    while True:
        yield session.number, cards.title_of(session)
        if session.rank <= 1:
            return
        link = story.link_of(session.entry)
        if link.id not in earlier:
            just_before = story.moment(link.depth - 1)
            earlier[link.id] = just_before.known.session
        session = earlier[link.id]
