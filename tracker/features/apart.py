"""What any rule needs to know of a party that has split."""

from collections.abc import Callable, Iterable, Sequence

from events.bands import Meanwhile
from events.base import Event
from events.ids import CharacterId, Id
from replay.bands import Band
from replay.state import Character, State
from tracker.engine.outcome import Code, Outcome, Outcomes


class Apart(Code):
    NOT_TOGETHER = "not_together"


def members_now(state: State, band: Band) -> tuple[CharacterId, ...]:
    return tuple(character.id for character in state.seen_from(band.id).fed)


def who_travels(state: State) -> tuple[CharacterId, ...]:
    """Those by whom the band followed is named, in a sentence; or nobody, if it is everybody."""
    ids = [character.id for character in state.party or state.followers] or state.band.members
    return tuple(ids) if state.bands[1:] else ()


def meanwhile(state: State, band: Band, outcomes: Iterable[Outcome]) -> Outcomes:
    """Those outcomes, as that band's."""
    outcomes = list(outcomes)
    if band is state.band or not any(isinstance(each, Event) for each in outcomes):
        yield from outcomes
        return
    yield Meanwhile(band.id, band.name, members_now(state, band), is_back=False)
    yield from outcomes
    yield Meanwhile(state.band.id, state.band.name, (), is_back=True)


def each_in_their_band(
    state: State,
    characters: Sequence[Character],
    decide: Callable[[State, list[Character]], Outcomes],
) -> Outcomes:
    """`decide` gets each band's share of those characters, and the state as that band has it."""
    for band in sorted(state.bands, key=lambda band: band is not state.band):
        if own := [character for character in characters if state.band_of(character.id) is band]:
            yield from meanwhile(state, band, decide(state.seen_from(band.id), own))


def unless_together(state: State, *holders: Id | None) -> Outcomes:
    """The stock is with the band followed. An NPC may be anywhere."""
    ours = [holder for holder in holders if holder is not None and state.is_ours(holder)]
    spots = [state.band_of(holder).spot for holder in ours] if state.bands[1:] else []
    if any(spot != spots[0] for spot in spots):
        furthest = next(holder for holder in ours if state.band_of(holder).spot != state.band.spot)
        yield Apart.NOT_TOGETHER(CharacterId(furthest))
