"""Making a clock, moving it, and what time does to it. A clock is a countdown in so many parts.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it. `Follows` makes the
events after it as secret as the clock.

`is_play = False` marks a line that only sets things up, and so opens no session. `secrecy` says
when a kind of line may be kept from the players. `bare` drops case and accents.
"""

from collections.abc import Iterator

from attrs import frozen

from events.clocks import ClockMoved, ClockRemoved, ClockSet
from replay.clocks import Clock
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Follows, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.clocks.filling import fillings
from tracker.features.hooks import ends_a_journey, falls_due


class AgainstClocks(Code):
    NO_CLOCK = "no_clock"
    TOO_MANY = "too_many_clocks"


@frozen
class ForAClock(Request):
    name: str

    secrecy = Secrecy.AS_ITS_CAUSE
    is_play = False


@stored_request("set_clock", version=2)
@frozen
class SetClock(ForAClock):
    size: int  # its number of parts
    every: int | None  # its pace: time fills a part in that many minutes
    text: str
    is_steady: bool = False  # the line says `steady`: time no longer fills the clock

    for_the_gm_alone = True  # until it is revealed: see `is_in_view`, in `grammar.py`


@stored_request("tick_clock")
@frozen
class TickClock(ForAClock):
    parts: int  # negative to empty them

    is_play = True


@stored_request("remove_clock")
@frozen
class RemoveClock(ForAClock):
    pass


@decides
def set_clock(state: State, request: SetClock, dice: Dice) -> Outcomes:
    """Make a clock, which is secret until it is revealed, or change one."""
    old = state.countdowns.get(bare(request.name))
    if old:
        yield Follows(secret=old.secret and not request.revealed)
        yield _changed(old, request)
        return
    if len(state.countdowns) >= limits.CLOCKS:
        raise Impossible(AgainstClocks.TOO_MANY(n=limits.CLOCKS))
    yield Follows(secret=not request.revealed)
    yield ClockSet(
        request.entry, request.name, request.size, filled=0, every=request.every, text=request.text
    )


def _changed(old: Clock, request: SetClock) -> ClockSet:
    """The clock with what the line gives. It keeps all the rest.

    With no new pace, the period that is under way goes on. A new pace counts from now. Revealing
    this line does not reveal a text that an earlier one gave in secret.
    """
    # `request.revealed` is set when the GM has used `reveal` on this very line.
    is_being_revealed = old.secret and request.revealed
    text = request.text
    if not text and not is_being_revealed:
        text = old.text
    keeps_its_pace = old.every and not (request.every or request.is_steady)
    return ClockSet(
        entry=old.entry,
        name=request.name,
        size=request.size,
        filled=min(old.filled, request.size),
        every=old.every if keeps_its_pace else request.every,
        text=text,
        since=old.since if keeps_its_pace else None,
    )


@decides
def move_clock(state: State, request: TickClock | RemoveClock, dice: Dice) -> Outcomes:
    """Fill or empty some of a clock's parts, as far as it can go; or remove it."""
    clock = state.countdowns.get(bare(request.name))
    if not clock:
        yield Follows(secret=True)
        yield AgainstClocks.NO_CLOCK(text=request.name)
        return
    yield Follows(clock.secret)
    if isinstance(request, RemoveClock):
        yield ClockRemoved(clock.name)
        return
    after = max(0, min(clock.size, clock.filled + request.parts))
    if after != clock.filled:
        yield ClockMoved(
            clock.name, before=clock.filled, after=after, size=clock.size, at=state.clock
        )


@falls_due
def clocks_filling(state: State, end: int) -> Iterator[ClockMoved]:
    """Each part that time fills, from now (`state.clock`) up to that minute."""
    for clock in state.countdowns.values():
        # A range of minutes, one for each part that is still empty. Its step is the clock's pace.
        times = fillings(state, clock)
        for filled, at in enumerate(times, start=clock.filled + 1):
            if at > end:
                break
            yield ClockMoved(
                clock.name,
                before=filled - 1,
                after=filled,
                size=clock.size,
                at=at,
                next_at=at + times.step if filled < clock.size else None,
                secret=clock.secret,
            )


@ends_a_journey
def next_full_clock(state: State) -> int | None:
    """The next minute at which time fills a clock's last part, if it ever does."""
    schedules = [fillings(state, clock) for clock in state.countdowns.values()]
    return min((times[-1] for times in schedules if times), default=None)
