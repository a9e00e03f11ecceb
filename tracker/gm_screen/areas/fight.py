"""The Fight tab: the order of turns, or else the NPCs at hand and the start of a fight.

A block is the rows of one turn: a lone character, or a group such as Bandit1 to Bandit3 (a wave).
A `@pane` function draws one part of the page, and `asked` has the parameters of its address.
"""

from collections.abc import Sequence
from functools import partial

from attrs import evolve, frozen

from events.fight import Turn
from events.ids import CharacterId
from replay.fight import Fight
from replay.state import Character, State
from tracker.engine.campaign.story import Entry
from tracker.features.fight.joining import fighters
from tracker.features.fight.turns import members
from tracker.features.strikes.wording import harm_due
from tracker.gm_screen.areas.fight_lately import (
    arrivals,
    lately,
    made_to_fight,
    next_attack,
    stands,
)
from tracker.gm_screen.areas.fight_menus import fight_button
from tracker.gm_screen.areas.fight_rows import (
    FightBlock,
    at_hand,
    block_of,
    blocks_of,
    named_row,
    row_of,
    rows_of_those_who_left,
)
from tracker.gm_screen.board import Board, shortened
from tracker.gm_screen.buttons import Button
from tracker.gm_screen.panes import Query, pane
from tracker.i18n import _
from tracker.language.drafts.draft import ALL

NPCS_IN_VIEW = 6  # waves, or lone NPCs
MEMBERS_IN_VIEW = 12  # of one wave
NEWCOMERS_IN_VIEW = 3


@frozen
class Candidate:
    """A block of NPCs who could be in the fight that is about to start."""

    block: FightBlock
    is_picked: bool
    view: str  # the query that draws the tab with this block's tick reversed


@pane
def fight(board: Board, asked: Query) -> str:
    entries = lately(board)  # the latest lines of play, newest first
    draw = partial(
        board.draw,
        row_of=partial(row_of, board),
        named_row=named_row,
        unfolded=asked.number("wave"),
        members_in_view=MEMBERS_IN_VIEW,
        harm=_harm(board, entries),
        next_attack=next_attack(board, entries),
    )
    most = asked.number("npcs", NPCS_IN_VIEW)
    under_way = board.state.fight
    if under_way:
        return draw("fight", **_under_way(board, under_way, arrivals(entries), most))
    return draw(
        "fight_start", **_start(board, asked.text("picks"), _likely_foes(board, entries), most)
    )


def _likely_foes(board: Board, entries: Sequence[Entry]) -> set[CharacterId]:
    """Those who have just come on, and are of a wave or were given numbers as they were made."""
    likely = made_to_fight(entries)
    for group in board.state.groups.values():
        if group.numbered:
            likely.update(group.members)
    return likely & arrivals(entries)


@pane
def harm_of_a_strike(board: Board, asked: Query) -> str | None:
    """The button that the page taps by itself, when an attack has just succeeded."""
    buttons = _harm(board, lately(board))
    return board.draw("fight_menu", sections=[buttons]) if buttons else None


def _harm(board: Board, entries: Sequence[Entry]) -> list[Button]:
    """The wound or the hit that is due, if the latest entry is a strike that succeeded."""
    draft = harm_due(board.voice, entries[0].events) if entries else None
    return board.buttons.for_draft(draft) if draft else []


def _under_way(board: Board, fight: Fight, new: set[CharacterId], most: int) -> dict[str, object]:
    """What the tab shows of a fight: its order, and those who could join it.

    `new` has the NPCs who have just come into the story. `most` limits the other blocks shown.
    """
    state = board.state
    playing = fight.order[fight.place]
    every_block = [block_of(state, turn, members(state, turn)) for turn in fight.order]
    up = every_block[fight.place]  # the block whose turn it is

    newcomers, others = _outsiders(state, fight, new)
    return {
        "round": fight.round,
        "order": [block for block in every_block if block.characters or block.turn is playing],
        "up": up,
        "at_hand": at_hand(board, up),  # its traits, weapons and buttons
        "is_won": _is_won(state, fight),
        "gone": rows_of_those_who_left(board),
        "newcomers": newcomers,
        "others": shortened(others, most),
        "ending": fight_button(board, _("End the fight"), "flag", way="end"),
        "reordering": fight_button(board, _("Change the order"), "list", way="order"),
        "joins": partial(_join_button, board),
    }


def _outsiders(
    state: State, fight: Fight, new: set[CharacterId]
) -> tuple[list[FightBlock], list[FightBlock]]:
    """Those with no turn: the NPCs who have just come on; then the rest, the party's first."""
    busy = fighters(state) | set(fight.withdrawn)
    newcomers: list[FightBlock] = []
    others = blocks_of(state, [each for each in state.party if each.id not in busy])
    for block in blocks_of(state, [each for each in _npcs(state) if each.id not in busy]):
        if _is_new(block, new) and len(newcomers) < NEWCOMERS_IN_VIEW:
            newcomers.append(block)
        else:
            others.append(block)
    return newcomers, others


def _npcs(state: State) -> list[Character]:
    """All but the player characters and their followers."""
    return [each for each in state.characters.values() if not (each.player or each.follower)]


def _is_new(block: FightBlock, new: set[CharacterId]) -> bool:
    """Whether one of them is in `new`, and any of them still stands."""
    return block.standing > 0 and any(each.id in new for each in block.characters)


def _is_won(state: State, fight: Fight) -> bool:
    """Whether the order has foes, and none of them stands."""
    theirs = [turn for turn in fight.order if not _is_ours(state, turn)]
    foes = [each for turn in theirs for each in members(state, turn) if not state.is_ours(each.id)]
    return bool(theirs) and not any(stands(state, foe) for foe in foes)


def _is_ours(state: State, turn: Turn) -> bool:
    """Whether that turn is only for player characters and their followers."""
    if turn.who is not None:
        return state.is_ours(turn.who)
    ids = state.members_of(turn.name)
    return bool(ids) and all(state.is_ours(who) for who in ids)


def _join_button(board: Board, block: FightBlock) -> list[Button]:
    """The button that gives them a turn. It says so if that shows them to the players."""
    if not block.standing:
        return []
    if block.hides_someone and not board.state.session.ended:
        label = _("Reveal and add")
        title = _("Show to the players, and add to the fight: {name}", name=block.name)
    else:
        label = _("Add to the fight")
        title = _("Add to the fight: {name}", name=block.name)
    buttons = fight_button(board, label, "plus", way="add", who=block.name)
    return [evolve(button, title=title) for button in buttons]


def _start(board: Board, picks: str, new: set[CharacterId], most: int) -> dict[str, object]:
    """What the tab shows with no fight: the NPCs, and buttons to fight those that are ticked.

    The likely foes, in `new`, are ticked at first. `picks` is what the GM has ticked or unticked
    since, by the id of a block's first character: "3,-7" ticks 3's block and unticks 7's.
    """
    state = board.state
    blocks = sorted(blocks_of(state, _npcs(state)), key=lambda block: not block.standing)
    choices = [pick for pick in picks.split(",") if pick]
    picked = [block for block in blocks if _is_picked(block, choices, new)]
    candidates = [_candidate(block, choices, new) for block in blocks[:most]]
    for block in blocks[most:]:  # a ticked block is shown even beyond the limit
        if _is_picked(block, choices, new):
            candidates.append(_candidate(block, choices, new))

    foes = [block.name for block in reversed(picked)]
    hidden = [block.name for block in picked if block.hides_someone and not state.session.ended]
    return {
        "candidates": candidates,
        "more": len(blocks) - len(candidates),
        "foes": foes,
        "by_hand": fight_button(board, _("Start a fight"), "swords"),
        "reveals": hidden,
        **_starting_buttons(board, foes, reveals=bool(hidden)),
    }


def _starting_buttons(board: Board, foes: list[str], reveals: bool) -> dict[str, list[Button]]:
    """The two buttons that start the fight. They say so if that shows a foe to the players."""
    party = [ALL] if board.state.party else []
    party_first = _("Reveal and start") if reveals else _("Start the fight")
    foes_first = _("Reveal, foes first") if reveals else _("Foes first")
    return {
        "party_first": fight_button(board, party_first, "swords", who=party + foes),
        "foes_first": fight_button(board, foes_first, "", who=foes + party),
    }


def _candidate(block: FightBlock, choices: list[str], new: set[CharacterId]) -> Candidate:
    is_picked = _is_picked(block, choices, new)
    other_choices = [pick for pick in choices if pick.removeprefix("-") != str(block.first)]
    once_tapped = f"-{block.first}" if is_picked else str(block.first)
    return Candidate(block, is_picked, view="picks=" + ",".join([*other_choices, once_tapped]))


def _is_picked(block: FightBlock, choices: list[str], new: set[CharacterId]) -> bool:
    """Is this block ticked? A likely foe is by default, unless that would reveal someone."""
    gm_unticked_it = f"-{block.first}" in choices
    if gm_unticked_it or not block.standing:
        return False
    gm_ticked_it = str(block.first) in choices
    is_ticked_by_default = _is_new(block, new) and not block.hides_someone
    return gm_ticked_it or is_ticked_by_default
