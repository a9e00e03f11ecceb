"""The Fight tab: the order of turns, and the NPCs who have none."""

from attrs import Factory, frozen

from tracker.features.fight.drafts import adding
from tracker.features.fight.joining import fighters, is_hidden, newcomers, waiting
from tracker.features.fight.turns import can_act, members
from tracker.gm_screen.board import AT_FIRST, Board, shortened
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.figures import Figure, figure
from tracker.gm_screen.panes import Asked, pane
from tracker.i18n import _
from tracker.views.panels import STORY_PANELS


@frozen
class TurnRow:
    """One turn in a fight's order."""

    name: str
    is_up: bool  # it is being played
    is_over: bool  # it is being played, and they have all fled or fallen
    foes: list[Figure]


@frozen
class Joiners:
    """A button for each wave or NPC that could join the fight."""

    new: list[Button] = Factory(list)  # which are highlighted
    hidden: list[Button] = Factory(list)
    others: list[Button] = Factory(list)


@pane
def fight(board: Board, asked: Asked) -> str:
    fighting = fighters(board.state)
    cast = reversed(board.state.characters.values())
    npcs = [each for each in cast if not (each.player or each.follower or each.id in fighting)]
    latest = shortened(npcs, asked.number("npcs", AT_FIRST // 2))
    return board.draw(
        "fight",
        round=STORY_PANELS.named["turns"].title_in(board.voice),
        order=_order(board),
        joiners=_joiners(board),
        bystanders=[figure(board, character) for character in reversed(latest.shown)],
        more_bystanders=latest.more,
    )


def _order(board: Board) -> list[TurnRow]:
    """The turns of those who are still there. The present one stays even if they have gone."""
    state = board.state
    if not state.fight:
        return []
    rows = []
    for place, turn in enumerate(state.fight.order):
        present = members(state, turn)
        is_up = place == state.fight.place
        if not (present or is_up):
            continue
        foes = [figure(board, character) for character in present if not character.player]
        is_here = turn.who in state.characters
        name = board.voice.name(turn.who) if turn.who and is_here else turn.name
        rows.append(TurnRow(name, is_up, is_over=is_up and not can_act(state, turn), foes=foes))
    return rows


def _joiners(board: Board) -> Joiners:
    state = board.state
    joiners = Joiners()
    if not state.fight:
        return joiners
    new = newcomers(state)
    for turn in waiting(state)[-AT_FIRST:]:
        draft = adding([turn])
        if is_hidden(state, turn):
            label = _("Show to the players, and add to the fight: {name}", name=turn.name)
            joiners.hidden.extend(board.buttons.for_draft(draft, label))
        else:
            label = _("Add to the fight: {name}", name=turn.name)
            buttons = joiners.new if turn in new else joiners.others
            buttons.extend(board.buttons.for_draft(draft, label))
    return joiners
