"""What any rule needs to know of a party that has split.

Each part is a band, with a place and a stock of its own. The GM follows one at a time, which is
`state.band`. `state.seen_from` gives the state as if another were followed. A band's `spot` is
exactly where it is, and `Outcomes` are the events and objections that a rule yields.
"""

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
    """The band's members who travel and eat with it: its player characters and its followers."""
    return tuple(character.id for character in state.seen_from(band.id).fed)


def who_travels(state: State) -> tuple[CharacterId, ...]:
    """The characters who stand for the band followed, in a sentence such as "Ana and Bo travel".

    They are its player characters, or failing that its followers, or failing that any member. If
    the party has not split, there is no need to name anyone.
    """
    if len(state.bands) <= 1:
        return ()
    travellers = state.party or state.followers
    if travellers:
        return tuple(character.id for character in travellers)
    return tuple(state.band.members)


def meanwhile(state: State, band: Band, outcomes: Iterable[Outcome]) -> Outcomes:
    """Yield those outcomes so that they apply to that band.

    Events apply to the band followed. For any other, they are put between two `Meanwhile` events:
    the first turns to that band, and the second turns back.
    """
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
    """Apply a rule once for each band that has some of those characters, the band followed first.

    `decide` gets the state as that band has it, and the band's share of the characters.
    """
    for band in sorted(state.bands, key=lambda band: band is not state.band):
        members = [character for character in characters if state.band_of(character.id) is band]
        if members:
            yield from meanwhile(state, band, decide(state.seen_from(band.id), members))


def unless_together(state: State, *holders: Id | None) -> Outcomes:
    """Object if those who hand something over are not all at one spot.

    A holder is a character, or the stock, which is with the band followed. Only the party's own are
    checked (`is_ours`): an NPC may be anywhere, and so is never too far.
    """
    if len(state.bands) <= 1:
        return
    ours = [holder for holder in holders if holder is not None and state.is_ours(holder)]
    spots = [state.band_of(holder).spot for holder in ours]
    if any(spot != spots[0] for spot in spots):
        elsewhere = [holder for holder in ours if state.band_of(holder).spot != state.band.spot]
        yield Apart.NOT_TOGETHER(CharacterId(elsewhere[0]))
