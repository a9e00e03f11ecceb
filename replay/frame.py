"""Folds for sessions, scenes and settings.

A session has a rank, which counts from 1 in the campaign, and a number, which is what the table
calls it. They differ once the GM has typed a number, as in `session 16`.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names. An entry is a numbered line of play.
"""

from typing import TYPE_CHECKING

from attrs import define

from events import frame
from events.ids import NO_ENTRY, EntryId
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Scene:
    number: int = 0
    title: str = ""
    entry: EntryId = NO_ENTRY  # that began it
    session: int = 0  # the rank of the session in which it began


@define
class Session:
    rank: int = 0  # 1 for the campaign's first, and 0 until then
    number: int = 1  # what the table calls it: a campaign that began on paper may start at 16
    title: str = ""
    entry: EntryId = NO_ENTRY  # that opened it
    typed: bool = False  # it was opened by a `session` line, and not just by playing
    ended: bool = False  # also while the first session is being prepared
    head: EntryId = NO_ENTRY  # its first entry, which may have been typed before it was opened
    next_head: EntryId = NO_ENTRY  # the first entry since it ended


@folds
def rule_changed(state: "State", event: frame.RuleChanged) -> None:
    state.settings[event.rule] = event.after


@folds
def session_started(state: "State", event: frame.SessionStarted) -> None:
    rank = state.session.rank + 1
    if event.number is not None and event.number != number_of(state, rank):
        state.renumbered[rank] = event.number
    state.session = Session(
        rank=rank,
        number=number_of(state, rank),
        title=event.title,
        entry=event.entry,
        typed=event.typed,
        head=state.session.next_head or event.entry,
    )


def number_of(state: "State", rank: int) -> int:
    """The number of the session of that rank.

    Numbers count on from the last session that was renumbered: if rank 1 is 16, rank 3 is 18.
    """
    last_renumbered = max((each for each in state.renumbered if each <= rank), default=0)
    return state.renumbered.get(last_renumbered, 0) + rank - last_renumbered


def ranks_of(state: "State", number: int) -> range:
    """The rank of the latest session with that number, and of any just before that share it.

    The range is empty if no session has that number.
    """
    last_rank = max(1, state.session.rank)
    # Numbers count on from the first session, and from each renumbered one. Try each such count.
    found = set()
    for start_rank, start_number in ({1: 1} | state.renumbered).items():
        rank = start_rank + number - start_number
        if 1 <= rank <= last_rank and number_of(state, rank) == number:
            found.add(rank)
    if not found:
        return range(1, 1)
    latest = max(found)
    first = latest
    while first - 1 in found:
        first -= 1
    return range(first, latest + 1)


@folds
def session_ended(state: "State", event: frame.SessionEnded) -> None:
    state.session.ended = True


@folds
def between_sessions(state: "State", event: frame.BetweenSessions) -> None:
    """Note an entry typed outside any session, which will belong to the next one.

    In a new campaign, the first such entry is what shows that the GM is preparing.
    """
    state.session.ended = True
    state.session.next_head = state.session.next_head or event.entry


@folds
def scene_started(state: "State", event: frame.SceneStarted) -> None:
    state.scene = Scene(
        number=state.scene.number + 1,
        title=event.title,
        entry=event.entry,
        session=state.session.rank,
    )
