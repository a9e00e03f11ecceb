"""The left column of the GM's screen: player characters, followers, other bands, and the stock.

A follower is an NPC who travels with the party, and a wave is several that one line made. A band is
a part of a split party. A `Figure` is what is drawn for one player character.
"""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from replay.state import Character, State
from tracker.features.followers.teams import Team, team_of, waves
from tracker.features.gear.burden import loads
from tracker.features.survival.rules import has_room
from tracker.gm_screen.board import Board, shortened
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.figures import Figure, NameTag, figure, mark_of, wanted_meals
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.views.cards import meals_in_play
from tracker.views.crowds import by_name
from tracker.views.panels import story_items
from tracker.voice import verb_of

FOLLOWERS_IN_VIEW = 3  # rows
SUPPLIES_IN_VIEW = 8
ROOMY_UP_TO = 5  # boxes in the column. With more, each one's troubles are kept to one line


@frozen
class FollowerRow:
    """One follower, or one wave of them."""

    team: Team  # their name, gauges and notes, taken together
    notes: list[NameTag]
    actions: list[Button]


@frozen
class OtherBand:
    name: str
    whereabouts: NameTag
    buttons: list[Button]
    figures: list[Figure]
    followers: str


class Meal(NamedTuple):
    button: Button
    is_of_use: bool  # someone's gauge is not full


@pane
def party(board: Board, asked: Query) -> str:
    state = board.state
    here = [each for each in state.players if each.id in state.band.members]
    living_first = sorted(here, key=lambda character: character.dead)
    some_waves = shortened(waves(board.voice), FOLLOWERS_IN_VIEW)
    supplies = [item for item in story_items(board.voice, "supplies") if item.brief]
    boxes = len(state.players) + (1 if some_waves.shown else 0)  # all the followers count as one
    return board.draw(
        "party",
        figures=[figure(board, character) for character in living_first],
        followers=_follower_rows(board, some_waves.shown),
        more_followers=some_waves.more,
        other_bands=_other_bands(board),
        days_left=story_items(board.voice, "days_left") + story_items(board.voice, "run_out"),
        supplies=shortened(supplies, SUPPLIES_IN_VIEW),
        meals=_meals(board),
        is_crowded=boxes > ROOMY_UP_TO,
    )


@pane
def followers(board: Board, asked: Query) -> str:
    """Draw every follower, where the column has room for only the first few."""
    return board.draw("followers", followers=_follower_rows(board, waves(board.voice)))


def _follower_rows(board: Board, some_waves: Sequence[list[Character]]) -> list[FollowerRow]:
    if not some_waves:
        return []
    carried = loads(board.state)
    rows = []
    for members in some_waves:
        team = team_of(board.voice, members, carried)
        # Offer Eat if they are hungry, Drink if they need water, and so on.
        actions = wanted_meals(board, team.gauges, _names_for(board.state, members))
        notes = [mark_of(note) for note in team.notes]  # each as a tag, which may be secret
        known_as = board.state.known_as.get(members[0].id)
        if known_as and len(members) == 1:
            notes.insert(0, NameTag(_("known as {name}", name=known_as), is_secret=True))
        if not (team.gauges or notes):  # or else the row would be a bare name
            notes.append(NameTag(_("travelling with the party")))
        rows.append(FollowerRow(team, notes, actions))
    return rows


def _names_for(state: State, members: list[Character]) -> list[str]:
    """Return the names that a command needs for them: just their group's, if they are all of it.

    A group's dead are not counted.
    """
    ids = {member.id for member in members}
    if len(members) > 1:
        for group in state.groups.values():
            if ids == {who for who in group.members if not state.characters[who].dead}:
                return [group.name]
    return [member.name for member in members]


def _other_bands(board: Board) -> list[OtherBand]:
    state = board.state
    if len(state.bands) == 1:
        return []
    found = []
    for band, item in zip(state.bands, story_items(board.voice, "bands"), strict=True):
        if band is not state.band:
            players = [each for each in state.players if each.id in band.members]
            followers = state.seen_from(band.id).followers
            other = OtherBand(
                name=band.name or _("Main band"),
                whereabouts=mark_of(item.text),
                buttons=board.buttons.acts(item),
                figures=[figure(board, character) for character in players],
                followers=by_name(board.voice, [each.id for each in followers]),
            )
            found.append(other)
    return found


def _meals(board: Board) -> list[Meal]:
    """Make a button that feeds everyone, such as Eat, for each gauge that a meal restores."""
    meals = []
    fed = [each for each in board.state.fed if not each.dead]
    for gauge in meals_in_play(board.state):
        is_of_use = any(has_room(each, gauge) for each in fed)
        for button in board.buttons.of(verb_of(gauge, "en"), who=board.buttons.everyone):
            meals.append(Meal(button, is_of_use))
    return meals
