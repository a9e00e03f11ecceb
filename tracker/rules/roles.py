"""Characters entering and leaving the story, their names and their groups."""

from itertools import count, islice

from events import sheets
from events.base import character_id
from replay.fold.sheets import stem_and_number
from replay.state import Group
from tracker.rules import requests as r
from tracker.rules.cast import check_name, check_room, names_in_use
from tracker.rules.gauges import FULL, GAUGES
from tracker.rules.sheets import check_value
from tracker.rules.turn import Turn
from tracker.text import fold, same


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
    known = _as_the_players_count(turn, names) if group and not turn.secret else names
    for rank, name in enumerate(names):
        check_name(turn.state, name, in_use)
        who = character_id(turn.entry, rank)
        created = sheets.CharacterCreated(who, name, request.player, traits, numbers, gauges)
        turn.emit(created, secret=turn.secret or known != names)
        if known != names:  # they number on from a secret wave
            turn.emit(sheets.Appeared(who, known[rank]))
    if group:
        turn.emit(group)


def _as_the_players_count(turn: Turn, names: list[str]) -> list[str]:
    """A public wave skips no number for those that the players have not met."""
    stem, number = stem_and_number(names[0])
    first = turn.state.numbered_up_to.get(stem, 0) + 1
    return [f"{stem}{first + rank}" for rank in range(len(names))] if number > first else names


def _wave(
    turn: Turn, stem: str, size: int, in_use: dict[str, str]
) -> tuple[list[str], sheets.Grouped]:
    """Pillard1 to Pillard3, and the group Pillards. A second wave numbers on."""
    ending = "" if fold(stem).endswith(("s", "x", "z")) else "s"
    name = same(stem + ending, turn.state.groups) or stem + ending
    stem = name[: len(name) - len(ending)]
    earlier = turn.state.groups.get(name, Group([], 0, secret=False))
    if not earlier.members:
        check_name(turn.state, name, in_use)
    if earlier.numbered and earlier.secret and not turn.secret:
        turn.object("secret_numbers", text=name)
    numbers = _numbers(turn, stem, earlier.numbered + 1, size, in_use)
    members = (*earlier.members, *(character_id(turn.entry, rank) for rank in range(size)))
    group = sheets.Grouped(name, members, max(numbers[-1], earlier.numbered))
    return [f"{stem}{n}" for n in numbers], group


def _numbers(turn: Turn, stem: str, first: int, size: int, in_use: dict[str, str]) -> list[int]:
    """After a correction, the table still knows them by the numbers that they were given."""
    numbers = list(islice((n for n in count(first) if fold(f"{stem}{n}") not in in_use), size))
    if not turn.standing:
        return numbers
    created = (event for event in turn.before if isinstance(event, sheets.CharacterCreated))
    played = [int(fold(event.name).removeprefix(fold(stem))) for event in created]
    if played != numbers:
        turn.doubt("numbers_differ")
    return numbers if any(fold(f"{stem}{n}") in in_use for n in played) else played


def rename(turn: Turn, request: r.Rename) -> None:
    character = turn.character(request.who)
    check_name(turn.state, request.name, names_in_use(turn.state, besides=character.id))
    tells = not turn.secret and character.id in turn.state.known_as
    if request.name != character.name or tells:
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
