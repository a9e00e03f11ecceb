"""Folds for wounds, and for conditions: states such as "poisoned", which weigh on rolls.

A fold, registered by `@folds`, brings the state up to date with the kinds of event that its
annotation names.
"""

from typing import TYPE_CHECKING

from attrs import define

from events import wounds
from events.ids import EntryId
from events.ruleset import Nature
from replay.projection import folds

if TYPE_CHECKING:
    from replay.state import State


@define
class Wound:
    id: EntryId  # the entry that gave it
    severity: wounds.Severity
    text: str
    secret: bool
    heals_at: int | None = None  # the game minute, once it is treated


@define
class Condition:
    id: EntryId  # the entry that gave it
    name: str
    modifier: int  # what it adds to rolls
    ends_at: int | None  # a game minute
    secret: bool
    nature: Nature | None  # the one kind of roll that it weighs on; None for all
    last_round: int | None  # in a fight, the round in which it ends
    turn: str  # the key of the turn at whose start it ends, in that round
    for_the_scene: bool  # it ends with the scene
    course: wounds.Course | None = None  # how its modifier changes by itself, if it does
    since: int = 0  # the minute from which its periods count


@folds
def wounded(state: "State", event: wounds.Wounded) -> None:
    wound = Wound(event.wound, event.severity, event.text, event.secret)
    state.characters[event.who].wounds.append(wound)


@folds
def wound_treated(state: "State", event: wounds.WoundTreated) -> None:
    untreated = [wound for wound in _wounds_with_its_id(state, event) if wound.heals_at is None]
    if untreated:
        untreated[0].heals_at = event.heals_at


@folds
def wound_healed(state: "State", event: wounds.WoundHealed) -> None:
    if candidates := _wounds_with_its_id(state, event):
        state.characters[event.who].wounds.remove(candidates[0])


def _wounds_with_its_id(
    state: "State", event: wounds.WoundTreated | wounds.WoundHealed
) -> list[Wound]:
    """The wounds that the event may mean.

    If one line gave a character several wounds, they share an id. The event is for only one.
    """
    return [wound for wound in state.characters[event.who].wounds if wound.id == event.wound]


@folds
def condition_began(state: "State", event: wounds.ConditionBegan) -> None:
    condition = Condition(
        id=event.condition,
        name=event.name,
        modifier=event.modifier,
        ends_at=event.ends_at,
        secret=event.secret,
        nature=event.nature,
        last_round=event.last_round,
        turn=event.turn,
        for_the_scene=event.for_the_scene,
    )
    state.characters[event.who].conditions.append(condition)


@folds
def condition_changed(
    state: "State", event: wounds.ConditionHandedOn | wounds.CourseSet | wounds.ConditionShifted
) -> None:
    for condition in state.characters[event.who].conditions:
        if condition.id != event.condition:
            continue
        if isinstance(event, wounds.CourseSet):
            condition.course = event.course
            condition.since = state.clock
        elif isinstance(event, wounds.ConditionShifted):
            condition.modifier = event.after
        else:  # the turn on which it was to end has left the fight, so it ends on another
            condition.turn = event.turn


@folds
def condition_ended(state: "State", event: wounds.ConditionEnded) -> None:
    character = state.characters[event.who]
    character.conditions = [each for each in character.conditions if each.id != event.condition]
