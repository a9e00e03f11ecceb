"""Bringing back a character who was dismissed from the story.

The state forgets their sheet, so `standing.py` reads it from the log and puts it in the request. A
gauge is a need such as hunger. A follower is an NPC who travels with the party, and their terms are
what they eat and carry. Footing is whether someone is out, dying or dead.

A `@decides` function turns a request (a typed line, once understood) into events. `is_play = False`
marks a line that only sets things up, and so opens no session. `secrecy` says when a kind of line
may be kept from the players. `bare` drops case and accents.
"""

import attrs
from attrs import frozen

from events.cast import Returned
from events.followers import FollowerSet
from events.ids import CharacterId
from events.wounds import CourseSet
from replay.spelling import bare
from replay.state import State
from tracker.engine.outcome import Dice, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import Request, Secrecy, stored_request
from tracker.features.cast.rules import check_free, check_room, names_in_use


@stored_request("bring_back", version=2)
@frozen
class BringBack(Request):
    """`back`, for the dismissed. The line gives `ids`, and `standing.py` fills in the rest."""

    ids: tuple[CharacterId, ...]
    sheets: tuple[Returned, ...] = ()  # as they left, which the engine has recalled
    following: tuple[FollowerSet, ...] = ()  # likewise, for those who were followers
    courses: tuple[CourseSet, ...] = ()  # and for their conditions that change by themselves

    secrecy = Secrecy.OF_NPCS
    is_play = False
    aimed_at = (Returned,)  # if a correction takes one of these events away, the line is flagged

    @property
    def is_the_partys(self) -> bool:
        return any(sheet.player for sheet in self.sheets) or bool(self.following)


@decides
def bring_back(state: State, request: BringBack, dice: Dice) -> Outcomes:
    """Put each character back as they left, with their conditions and their terms as a follower."""
    check_room(state, len(request.sheets))
    for sheet in request.sheets:
        check_free(sheet.name, names_in_use(state))
        yield _as_they_return(state, sheet, in_secret=request.secret)
    yield from request.courses
    if request.secret:  # only a correction makes a secret line of a follower's return
        return
    meals = state.ruleset.meals.values()
    for terms in request.following:
        gauges = {gauge.key: terms.gauges.get(gauge.key, gauge.highest) for gauge in meals}
        yield attrs.evolve(terms, gauges=gauges)


def _as_they_return(state: State, sheet: Returned, in_secret: bool) -> Returned:
    """Fit a sheet to today's gauges, and to what the players believe of the character.

    One whom the players never met stays hidden from them. One whom they saw leave is hidden again
    if the return is secret.
    """
    # The players believe that the character is "gone" or still "here", or they "never_met" them.
    belief = state.dismissed[bare(sheet.name)].belief
    hidden = belief == "never_met" or (belief == "gone" and in_secret)
    gauges = {}
    if sheet.player:
        for gauge in state.ruleset.gauges:
            gauges[gauge.key] = sheet.gauges.get(gauge.key, gauge.start)
    return attrs.evolve(
        sheet,
        gauges=gauges,
        gauges_since=dict.fromkeys(gauges, state.clock) | sheet.gauges_since,
        hidden=hidden,
        footing_seen=() if hidden else sheet.footing_seen,
        secret=belief == "never_met",
    )
