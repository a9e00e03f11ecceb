"""Folding Vigueur, wounds and conditions."""

from events import harm
from events.base import CharacterEvent, Event
from replay.fold.table import folds
from replay.state import Condition, State, Wound

FOOTING: dict[type[Event], tuple[tuple[str, ...], tuple[str, ...]]] = {  # what begins, what ends
    harm.WentOut: (("out",), ()),
    harm.CameRound: ((), ("out",)),
    harm.FellDying: (("dying",), ()),
    harm.Stabilised: ((), ("dying", "dead")),
    harm.Died: (("dead",), ("dying",)),
}


@folds(harm.ImpactTaken)
def impact_taken(state: State, event: harm.ImpactTaken) -> None:
    state.characters[event.who].numbers[event.track] = event.after
    rolled = state.last_roll
    if rolled and rolled.roll == event.roll:
        for side in rolled.sides:
            latest = state.characters[side.pool.who].latest
            if latest and latest.rolled.roll == event.roll:
                latest.victim, latest.lost = event.who, event.before - event.after


@folds(harm.VigueurRegained)
def vigueur_regained(state: State, event: harm.VigueurRegained) -> None:
    state.characters[event.who].numbers[event.track] = event.after


@folds(harm.WentOut, harm.CameRound)
def footing_changed(state: State, event: harm.WentOut | harm.CameRound) -> None:
    state.characters[event.who].out = isinstance(event, harm.WentOut)
    _show(state, event)


@folds(harm.Wounded)
def wounded(state: State, event: harm.Wounded) -> None:
    wound = Wound(event.wound, event.severity, event.text, event.secret)
    state.characters[event.who].wounds.append(wound)


@folds(harm.WoundTreated)
def wound_treated(state: State, event: harm.WoundTreated) -> None:
    twins = [wound for wound in state.characters[event.who].wounds if wound.id == event.wound]
    if untreated := [wound for wound in twins if wound.heals_at is None]:
        untreated[0].heals_at = event.heals_at


@folds(harm.WoundHealed)
def wound_healed(state: State, event: harm.WoundHealed) -> None:
    """Wounds given by one line share its number, and each event is for one of them."""
    wounds = state.characters[event.who].wounds
    if twins := [wound for wound in wounds if wound.id == event.wound]:
        wounds.remove(twins[0])


@folds(harm.FellDying)
def fell_dying(state: State, event: harm.FellDying) -> None:
    character = state.characters[event.who]
    if character.latest and not character.dying:
        character.latest.left_dying = True
    character.dying, character.dying_in_secret = True, event.secret
    _show(state, event)


@folds(harm.Stabilised, harm.Died)
def fate_decided(state: State, event: harm.Stabilised | harm.Died) -> None:
    character = state.characters[event.who]
    character.dying = character.dying_in_secret = False
    character.dead = isinstance(event, harm.Died)
    _show(state, event)


def seen_after(seen: list[str], event: Event) -> list[str]:
    """What the players believe of a character's footing, once they have seen this event."""
    gained, lost = FOOTING[type(event)]
    return sorted({*seen, *gained} - set(lost))


def _show(state: State, event: CharacterEvent) -> None:
    if not event.secret:
        character = state.characters[event.who]
        character.seen = seen_after(character.seen, event)


@folds(harm.ConditionBegan)
def condition_began(state: State, event: harm.ConditionBegan) -> None:
    condition = Condition(event.condition, event.name, event.modifier, event.ends_at, event.secret)
    state.characters[event.who].conditions.append(condition)


@folds(harm.ConditionEnded)
def condition_ended(state: State, event: harm.ConditionEnded) -> None:
    character = state.characters[event.who]
    character.conditions = [c for c in character.conditions if c.id != event.condition]
