"""Wounds and conditions."""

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
    id: EntryId
    severity: wounds.Severity
    text: str
    secret: bool
    heals_at: int | None = None


@define
class Condition:
    id: EntryId
    name: str
    modifier: int
    ends_at: int | None
    secret: bool
    nature: Nature | None
    last_round: int | None
    turn: str
    for_the_scene: bool
    course: wounds.Course | None = None
    since: int = 0  # the minute from which its periods count


@folds
def wounded(state: "State", event: wounds.Wounded) -> None:
    wound = Wound(event.wound, event.severity, event.text, event.secret)
    state.characters[event.who].wounds.append(wound)


@folds
def wound_treated(state: "State", event: wounds.WoundTreated) -> None:
    if untreated := [wound for wound in _twins(state, event) if wound.heals_at is None]:
        untreated[0].heals_at = event.heals_at


@folds
def wound_healed(state: "State", event: wounds.WoundHealed) -> None:
    if twins := _twins(state, event):
        state.characters[event.who].wounds.remove(twins[0])


def _twins(state: "State", event: wounds.WoundTreated | wounds.WoundHealed) -> list[Wound]:
    """Wounds given by one line share its number, and each event is for one of them."""
    return [wound for wound in state.characters[event.who].wounds if wound.id == event.wound]


@folds
def condition_began(state: "State", event: wounds.ConditionBegan) -> None:
    condition = Condition(
        event.condition, event.name, event.modifier, event.ends_at, event.secret,
        event.nature, event.last_round, event.turn, event.for_the_scene,
    )  # fmt: skip
    state.characters[event.who].conditions.append(condition)


@folds
def condition_changed(
    state: "State", event: wounds.ConditionHandedOn | wounds.CourseSet | wounds.ConditionShifted
) -> None:
    for condition in state.characters[event.who].conditions:
        if condition.id != event.condition:
            continue
        if isinstance(event, wounds.CourseSet):
            condition.course, condition.since = event.course, state.clock
        elif isinstance(event, wounds.ConditionShifted):
            condition.modifier = event.after
        else:
            condition.turn = event.turn


@folds
def condition_ended(state: "State", event: wounds.ConditionEnded) -> None:
    character = state.characters[event.who]
    character.conditions = [c for c in character.conditions if c.id != event.condition]
