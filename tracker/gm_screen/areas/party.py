"""The left column: the player characters, their followers, any other band, and the stock."""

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
from tracker.views.panels import story_items
from tracker.voice import verb_of

FOLLOWERS_IN_VIEW = 3  # rows
SUPPLIES_IN_VIEW = 8
ROOMY_UP_TO = 5  # cards. With more, each one's troubles are kept to one line


@frozen
class FollowerRow:
    """One follower, or one wave of them."""

    team: Team
    notes: list[NameTag]
    actions: list[Button]


@frozen
class OtherBand:
    name: str
    whereabouts: NameTag
    buttons: list[Button]
    figures: list[Figure]


class Meal(NamedTuple):
    button: Button
    is_of_use: bool  # someone's gauge is not full


@pane
def party(board: Board, asked: Query) -> str:
    state = board.state
    here = [each for each in state.players if each.id in state.band.members]
    living_first = sorted(here, key=lambda character: character.dead)
    every_wave = waves(board.voice)
    supplies = [item for item in story_items(board.voice, "supplies") if item.brief]
    return board.draw(
        "party",
        figures=[figure(board, character) for character in living_first],
        followers=_follower_rows(board, every_wave[:FOLLOWERS_IN_VIEW]),
        more_followers=max(0, len(every_wave) - FOLLOWERS_IN_VIEW),
        other_bands=_other_bands(board),
        days_left=story_items(board.voice, "days_left") + story_items(board.voice, "run_out"),
        supplies=shortened(supplies, SUPPLIES_IN_VIEW),
        meals=_meals(board),
        is_crowded=len(state.players) + min(len(every_wave), 1) > ROOMY_UP_TO,
    )


@pane
def followers(board: Board, asked: Query) -> str:
    """All of them, with the members of each wave."""
    return board.draw("followers", followers=_follower_rows(board, waves(board.voice)))


def _follower_rows(board: Board, some_waves: list[list[Character]]) -> list[FollowerRow]:
    if not some_waves:
        return []
    carried = loads(board.state)
    rows = []
    for members in some_waves:
        team = team_of(board.voice, members, carried)
        actions = wanted_meals(board, team.gauges, _names_for(board.state, members))
        notes = [mark_of(note) for note in team.notes]
        known_as = board.state.known_as.get(members[0].id)
        if known_as and len(members) == 1:
            notes.insert(0, NameTag(_("known as {name}", name=known_as), is_secret=True))
        rows.append(FollowerRow(team, notes, actions))
    return rows


def _names_for(state: State, members: list[Character]) -> list[str]:
    """How a line calls them: by their group, if they are all of its living members."""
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
            other = OtherBand(
                name=band.name or _("Main band"),
                whereabouts=mark_of(item.text),
                buttons=board.buttons.acts(item),
                figures=[figure(board, character) for character in players],
            )
            found.append(other)
    return found


def _meals(board: Board) -> list[Meal]:
    """A meal for all, for each gauge in play that has one."""
    meals = []
    fed = [each for each in board.state.fed if not each.dead]
    for gauge in meals_in_play(board.state):
        is_of_use = any(has_room(each, gauge) for each in fed)
        for button in board.buttons.of(verb_of(gauge, "en"), who=board.buttons.everyone):
            meals.append(Meal(button, is_of_use))
    return meals
