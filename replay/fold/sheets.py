"""Folding the cast and their sheets."""

from events import sheets
from events.survival import Timers
from replay.fold.table import folds
from replay.state import Character, Group, Purchase, State


@folds(sheets.CharacterCreated)
def character_created(state: State, event: sheets.CharacterCreated) -> None:
    state.characters[event.who] = Character(
        event.who,
        event.name,
        event.player,
        Timers(event.who),
        secret=event.secret,
        traits=dict(event.traits),
        numbers=dict(event.numbers),
        gauges=dict(event.gauges),
        gauges_since=dict.fromkeys(event.gauges, state.clock),
    )
    if not event.secret:
        _show_name(state, event.who, event.name)


@folds(sheets.Appeared)
def appeared(state: State, event: sheets.Appeared) -> None:
    state.characters[event.who].secret = False
    _show_name(state, event.who, event.name)
    for group in state.groups.values():
        group.secret &= event.who not in group.members


@folds(sheets.Renamed)
def renamed(state: State, event: sheets.Renamed) -> None:
    character = state.characters[event.who]
    known = state.known_as.get(event.who, character.name) if event.secret else event.after
    character.name = state.renamed[event.who] = event.after
    if not character.secret:
        _show_name(state, event.who, known)


def stem_and_number(name: str) -> tuple[str, int]:
    """Spy and 12, for Spy12. A name with no number has 0."""
    stem = name.rstrip("0123456789")
    return stem, int(name[len(stem) :][-9:] or 0)


def _show_name(state: State, who: int, name: str) -> None:
    state.known_as.pop(who, None)
    if name != state.characters[who].name:
        state.known_as[who] = name
    stem, number = stem_and_number(name)
    if number:
        state.numbered_up_to[stem] = max(number, state.numbered_up_to.get(stem, 0))


@folds(sheets.Dismissed)
def dismissed(state: State, event: sheets.Dismissed) -> None:
    state.dismissed[state.characters.pop(event.who).name] = event.who
    state.scene.efforts.pop(event.who, None)
    state.scene.advantages.pop(event.who, None)
    state.debts = [debt for debt in state.debts if debt.who != event.who]
    for group in state.groups.values():
        if event.who in group.members:
            group.members.remove(event.who)
    if state.last_roll and state.last_roll.sides[0].pool.who == event.who:
        state.last_roller = event.name


@folds(sheets.Grouped)
def grouped(state: State, event: sheets.Grouped) -> None:
    state.groups[event.name] = Group(list(event.members), event.numbered, event.secret)


@folds(sheets.WentAway, sheets.CameBack)
def presence_changed(state: State, event: sheets.WentAway | sheets.CameBack) -> None:
    state.characters[event.who].away = isinstance(event, sheets.WentAway)


@folds(sheets.FieldSet)
def field_set(state: State, event: sheets.FieldSet) -> None:
    character = state.characters[event.who]
    if event.field in character.gauges:
        character.gauges[event.field] = event.after
        character.gauges_since[event.field] = state.clock
    else:
        character.numbers[event.field] = event.after


@folds(sheets.TraitSet)
def trait_set(state: State, event: sheets.TraitSet) -> None:
    traits = state.characters[event.who].traits
    if event.after is None:
        del traits[event.trait]
    else:
        traits[event.trait] = event.after


@folds(sheets.MaximumChanged)
def maximum_changed(state: State, event: sheets.MaximumChanged) -> None:
    numbers = state.characters[event.who].numbers
    numbers[event.track] = event.current
    numbers[f"{event.track}_max"] = event.after


@folds(sheets.XpGained)
def xp_gained(state: State, event: sheets.XpGained) -> None:
    state.characters[event.who].numbers["xp"] = event.after


@folds(sheets.TraitBought)
def trait_bought(state: State, event: sheets.TraitBought) -> None:
    character = state.characters[event.who]
    character.traits[event.trait] = event.value
    character.numbers["xp"] = event.xp_left
    character.ledger.append(Purchase(event.trait, event.value, event.paid))


@folds(sheets.LoreChanged)
def lore_changed(state: State, event: sheets.LoreChanged) -> None:
    state.characters[event.who].lore[event.domain] = event.after
