"""Characters entering and leaving the story, their names and their groups.

A request is a typed line once it is understood. A `@decides` function yields the events that it
brings about, and any objection, which refuses the line unless the GM forces it.

A wave is several NPCs made by one line: `npc Pillard x3` makes Pillard1 to Pillard3, and the group
Pillards. Its stem is the name without a number.

`is_play = False` marks a line that only sets things up, and so opens no session. `secrecy` says
when a kind of line may be kept from the players (`WORDS`: always, as it changes no sheet). `bare`
drops case and accents, and `same` finds the name that differs only by case or accents.
"""

from itertools import count, islice

from attrs import evolve, frozen

from events.cast import (
    Appeared,
    CameBack,
    CharacterCreated,
    Dismissed,
    Grouped,
    LeftOutOfGroup,
    Renamed,
    WentAway,
)
from events.ids import CharacterId, character_id
from replay.cast import Group
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Code, Dice, Impossible, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForOne, ForSeveral, Request, Secrecy, stored_request
from tracker.engine.secrecy.hidden import wave_of_stem
from tracker.features.crowd import players_among, those
from tracker.features.game import game_of
from tracker.features.sheets.rules import unless_in_the_book
from tracker.features.vigueur.rules import maxima
from tracker.plurals import plural, singular
from tracker.text import same


class AgainstCast(Code):
    NO_ROOM = "no_room"
    NAME_TAKEN = "name_taken"
    NAME_OF_A_TOPIC = "name_of_a_topic"
    SECRET_NUMBERS = "secret_numbers"
    NUMBERS_DIFFER = "numbers_differ"


@frozen
class Create(Request):
    """What `pc` and `npc` share: a name and a sheet."""

    name: str
    traits: dict[str, int]
    numbers: dict[str, int]  # all that is not a trait, such as hit points

    is_play = False

    @property
    def gives_name(self) -> str:
        return self.name


@stored_request("create_pc")
@frozen
class CreatePc(Create):
    pass


@stored_request("create_npc")
@frozen
class CreateNpc(Create):
    wave: int | None = None  # how many; None for a single NPC with no number

    secrecy = Secrecy.WORDS

    def as_preparation(self, present: State, played_at: int) -> Request:
        """Make the line secret, now that it turns out to have come before the first session.

        It stays public if one of its NPCs has since joined the party, or has been given a separate
        name for the players (`known_as`).
        """
        made = [character_id(self.entry, rank) for rank in range(self.wave or 1)]
        if any(present.is_ours(who) or who in present.known_as for who in made):
            return self
        return evolve(self, secret=True)


@stored_request("rename", version=2)
@frozen
class Rename(ForOne):
    name: str

    secrecy = Secrecy.OF_NPCS  # it may be secret only for an NPC
    is_play = False

    @property
    def gives_name(self) -> str | None:
        """The name that this line gives a character for the players to know, if any."""
        return None if self.secret else self.name


@stored_request("dismiss", version=2)
@frozen
class Dismiss(ForSeveral):
    secrecy = Secrecy.OF_STRANGERS  # it may be secret only for NPCs who are not with the party
    is_play = False


@stored_request("group", version=2)
@frozen
class MakeGroup(ForSeveral):
    name: str

    secrecy = Secrecy.WORDS
    is_play = False


@stored_request("set_presence", version=2)
@frozen
class SetPresence(ForSeveral):
    """`away` or `back`, for a player who misses a session."""

    away: bool

    is_play = False


@decides
def create(state: State, request: CreatePc | CreateNpc, dice: Dice) -> Outcomes:
    """Make one character, or a wave of NPCs."""
    if isinstance(request, CreateNpc) and request.wave:
        check_room(state, request.wave)
        yield from create_wave(state, request, next_numbers(state, request))
    else:
        check_room(state, 1)
        yield from _created(state, request, names=[request.name], known_as=[request.name])


def wave_names(state: State, typed: str) -> tuple[str, str]:
    """A wave's stem and its group's name, such as ("Wolf", "Wolves").

    If there was an earlier wave of that stem, both are spelled as they were then.
    """
    earlier = wave_of_stem(state, typed)
    if not earlier:
        return typed, plural(typed, state.language)
    group = earlier.name
    # Only the group's name is at hand, so find the stem's spelling among its possible singulars.
    stems = (group, group.removesuffix("s"), singular(group, state.language))
    return same(typed, stems) or typed, group


def next_numbers(state: State, request: CreateNpc) -> list[int]:
    """The numbers for a new wave. They follow any earlier wave's, and skip the names in use."""
    stem, group = wave_names(state, request.name)
    in_use = names_in_use(state)
    earlier = state.group(group)
    first = earlier.numbered + 1 if earlier else 1  # `numbered` is the last number given out
    free = (number for number in count(first) if bare(f"{stem}{number}") not in in_use)
    return list(islice(free, request.wave))


def create_wave(state: State, request: CreateNpc, numbers: list[int], called: str = "") -> Outcomes:
    """Make an NPC for each of those numbers, and put them in the wave's group.

    In a correction, `called` is the name that the group had when the line was first played.
    """
    stem, group = wave_names(state, request.name)
    if called and not wave_of_stem(state, stem):
        group = called
    earlier = state.group(group) or Group(group, members=[], numbered=0, secret=False)
    if not earlier.members:
        check_free(group, names_in_use(state))
    follows_a_hidden_wave = earlier.numbered > 0 and earlier.secret
    if follows_a_hidden_wave and not request.secret:
        yield AgainstCast.SECRET_NUMBERS(text=group)

    # If Wolf1 to Wolf3 are hidden, the players must not meet a Wolf4, which would give them away.
    # So they know the new ones by numbers that go on from the last that they have met: if they
    # have met none, Wolf4 is Wolf1 to them.
    known_numbers = numbers
    next_known = state.numbered_up_to.get(stem, 0) + 1
    if numbers[0] > next_known and not request.secret:
        known_numbers = list(range(next_known, next_known + len(numbers)))
    yield from _created(
        state,
        request,
        names=[f"{stem}{number}" for number in numbers],
        known_as=[f"{stem}{number}" for number in known_numbers],
    )
    newcomers = [character_id(request.entry, rank) for rank in range(len(numbers))]
    yield Grouped(group, (*earlier.members, *newcomers), max(numbers[-1], earlier.numbered))


def _created(state: State, request: Create, names: list[str], known_as: list[str]) -> Outcomes:
    """Make a character of each name, all with the request's sheet.

    `known_as` has the players' name for each. If those differ, each character is made in secret,
    and then appears under the players' name.
    """
    for trait, value in request.traits.items():
        yield from unless_in_the_book(state, trait, value)  # objects if the rulebook forbids it
    is_player = isinstance(request, CreatePc)
    traits = _starting_traits(state, request)
    numbers = _starting_numbers(state, request, traits)
    gauges = {}
    if is_player:
        gauges = {gauge.key: gauge.start for gauge in state.ruleset.gauges}

    in_use = names_in_use(state)
    is_renumbered = known_as != names
    for rank, name in enumerate(names):
        check_free(name, in_use)
        _check_no_topic(state, name)
        who = character_id(request.entry, rank)
        yield CharacterCreated(
            who,
            name,
            player=is_player,
            traits=traits,
            numbers=numbers,
            gauges=gauges,
            secret=is_renumbered,
        )
        if is_renumbered:
            yield Appeared(who, known_as[rank])


def _starting_traits(state: State, request: Create) -> dict[str, int]:
    """The traits that were typed and, if the game has a starting value, all its others at that."""
    start = game_of(state).starting_value
    defaults = {} if start is None else dict.fromkeys(state.ruleset.traits, start)
    return defaults | request.traits


def _starting_numbers(state: State, request: Create, traits: dict[str, int]) -> dict[str, int]:
    """The numbers that were typed or that follow from the traits. Hit points start full."""
    numbers = maxima(state.ruleset, traits) | request.numbers
    for track in state.ruleset.tracks:
        if track.key in numbers:
            numbers[f"{track.key}_max"] = numbers[track.key]
    return numbers


@decides
def rename(state: State, request: Rename, dice: Dice) -> Outcomes:
    """Give a character a new name.

    If the players know the character by a false name, a public line tells them the new one. That
    counts as a change even when the new name is the character's true name already.
    """
    character = state.characters[request.who]
    check_free(request.name, names_in_use(state, besides=character.id))
    _check_no_topic(state, request.name)
    tells_a_secret_name = not request.secret and character.id in state.known_as
    if request.name != character.name or tells_a_secret_name:
        yield Renamed(character.id, character.name, request.name)


@decides
def dismiss(state: State, request: Dismiss, dice: Dice) -> Outcomes:
    for character in those(state, request.who):
        yield Dismissed(character.id, character.name)


@decides
def make_group(state: State, request: MakeGroup, dice: Dice) -> Outcomes:
    """Make a group. If one has that name already, these members replace its own."""
    earlier = state.group(request.name)
    if not (earlier and earlier.members):
        check_free(request.name, names_in_use(state))
    members = tuple(character.id for character in those(state, request.who))
    if not earlier:
        yield Grouped(request.name, members, numbered=0)
        return
    yield Grouped(earlier.name, members, earlier.numbered)
    left_out = tuple(who for who in earlier.members if who not in members)
    if left_out:
        yield LeftOutOfGroup(left_out)


@decides
def set_presence(state: State, request: SetPresence, dice: Dice) -> Outcomes:
    for character in players_among(state, request.who):
        if character.away != request.away:
            yield WentAway(character.id) if request.away else CameBack(character.id)


def names_in_use(state: State, besides: CharacterId | None = None) -> dict[str, str]:
    """Every character's and group's name, keyed by its form with no case or accents."""
    characters = (c.name for c in state.characters.values() if c.id != besides)
    groups = (name for name, group in state.groups.items() if group.members)
    return {bare(name): name for name in (*characters, *groups)}


def check_free(name: str, in_use: dict[str, str]) -> None:
    """Refuse a name that would be typed like one of those in use."""
    if taken := in_use.get(bare(name)):
        raise Impossible(AgainstCast.NAME_TAKEN(text=name, taken=taken))


def _check_no_topic(state: State, name: str) -> None:
    """Refuse a name that a place or a topic has."""
    if topic := state.topic_ids.get(bare(name)):
        raise Impossible(AgainstCast.NAME_OF_A_TOPIC(text=state.topics[topic].name))


def check_room(state: State, arriving: int) -> None:
    """Refuse that many more characters, if the campaign can't hold them."""
    if len(state.characters) + arriving > limits.CHARACTERS:
        raise Impossible(AgainstCast.NO_ROOM(n=limits.CHARACTERS))
