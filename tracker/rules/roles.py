"""Characters entering and leaving the story, their names and their groups."""

from itertools import count, islice

from events import sheets
from tracker import limits
from tracker.rules import requests as r
from tracker.rules.cast import check_name, check_room, names_in_use
from tracker.rules.gauges import FULL, GAUGES
from tracker.rules.sheets import check_value
from tracker.rules.turn import Turn
from tracker.text import fold, same


def character_id(entry: int, rank: int) -> int:
    """Made from the entry's number, so that `fix` on that entry keeps the character."""
    return entry * limits.CHARACTERS + rank


def creating_entry(who: int) -> int:
    return who // limits.CHARACTERS


def create(turn: Turn, request: r.Create) -> None:
    check_room(turn.state, request.wave or 1)
    for trait, value in request.traits.items():
        check_value(turn, trait, value)
    traits = {**turn.game.profile.starting_traits, **request.traits}
    numbers = turn.game.derived(traits) | request.numbers
    numbers |= {
        f"{track}_max": numbers[track] for track in ("vigueur", "mental") if track in numbers
    }
    gauges = dict.fromkeys(GAUGES, FULL) if request.player else {}

    in_use = names_in_use(turn.state)
    group = None
    names = [request.name]
    if request.wave is not None:
        names, group = _wave(turn, request.name, request.wave, in_use)
    for rank, name in enumerate(names):
        check_name(turn.state, name, in_use)
        who = character_id(turn.entry, rank)
        turn.emit(sheets.CharacterCreated(who, name, request.player, traits, numbers, gauges))
    if group:
        turn.emit(group)


def _wave(
    turn: Turn, stem: str, size: int, in_use: dict[str, str]
) -> tuple[list[str], sheets.Grouped]:
    """Pillard1 to Pillard3, and the group Pillards. A second wave numbers on."""
    plural = stem if fold(stem).endswith(("s", "x", "z")) else f"{stem}s"
    name = same(plural, turn.state.groups)
    earlier = turn.state.groups[name] if name else None
    if not (earlier and earlier.members):
        check_name(turn.state, plural, in_use)
    free = (
        n for n in count(earlier.numbered + 1 if earlier else 1) if fold(f"{stem}{n}") not in in_use
    )
    numbers = list(islice(free, size))
    if turn.standing:
        # The table knows them by the numbers that they were given.
        created = (e for e in turn.before if isinstance(e, sheets.CharacterCreated))
        played = [int(event.name.removeprefix(stem)) for event in created]
        if played != numbers:
            turn.doubt("numbers_differ")
            if not any(fold(f"{stem}{n}") in in_use for n in played):
                numbers = played
    members = [
        *(earlier.members if earlier else ()),
        *(character_id(turn.entry, n) for n in range(size)),
    ]
    highest = max(numbers[-1], earlier.numbered if earlier else 0)
    return [f"{stem}{n}" for n in numbers], sheets.Grouped(name or plural, tuple(members), highest)


def rename(turn: Turn, request: r.Rename) -> None:
    character = turn.character(request.who)
    check_name(turn.state, request.name, names_in_use(turn.state, besides=character.id))
    if request.name != character.name:
        turn.emit(sheets.Renamed(character.id, character.name, request.name))


def dismiss(turn: Turn, request: r.Dismiss) -> None:
    for character in turn.characters(request.who):
        turn.emit(sheets.Dismissed(character.id, character.name))


def make_group(turn: Turn, request: r.MakeGroup) -> None:
    """A name that is already a group's is given its new members."""
    name = same(request.name, turn.state.groups)
    earlier = turn.state.groups[name] if name else None
    if not (earlier and earlier.members):
        check_name(turn.state, request.name, names_in_use(turn.state))
    members = tuple(character.id for character in turn.characters(request.who))
    turn.emit(sheets.Grouped(name or request.name, members, earlier.numbered if earlier else 0))


def set_presence(turn: Turn, request: r.SetPresence) -> None:
    for character in turn.players(request.who):
        if character.away != request.away:
            turn.emit((sheets.WentAway if request.away else sheets.CameBack)(character.id))
