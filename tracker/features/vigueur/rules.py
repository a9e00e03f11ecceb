"""Hit points, which the ruleset names: Impact, healing, and being out."""

from collections.abc import Container, Iterable, Mapping

import attrs
from attrs import frozen

from events.base import Event
from events.frame import RuleChanged
from events.ids import CharacterId, EntryId
from events.ruleset import Ruleset
from events.sheets import FieldSet
from events.vigueur import CameRound, ImpactTaken, MaximumChanged, VigueurRegained, WentOut
from replay.state import Character, State
from tracker.engine.outcome import Code, Dice, Impossible, Openly, Outcome, Outcomes
from tracker.engine.registry import decides
from tracker.engine.request import ForSeveral, Secrecy, stored_request
from tracker.features.crowd import less_the_dead, those, unless_dead
from tracker.features.hooks import reacts

MAIN = "vigueur"


class AgainstVigueur(Code):
    NO_TRACK = "no_track"
    TRACK_OFF = "mental_off"
    ABOVE_MAXIMUM = "above_maximum"


@stored_request("hit", version=2)
@frozen
class Hit(ForSeveral):
    track: str
    amount: int
    cause: str

    secrecy = Secrecy.OF_NPCS


@stored_request("heal", version=2)
@frozen
class Heal(ForSeveral):
    track: str
    amount: int

    secrecy = Secrecy.OF_NPCS


@decides
def hit_or_heal(state: State, request: Hit | Heal, dice: Dice) -> Outcomes:
    tally, characters = Tally(state), less_the_dead(request.who, those(state, request.who))
    yield from _unless_off(state, request.track)
    yield from unless_dead(characters)
    for character in characters:
        if isinstance(request, Hit):
            yield from tally.take(character, request.amount, request.track, request.cause)
        else:
            yield from tally.regain(character, request.amount, request.track)
    yield from tally.settle()


def maxima(ruleset: Ruleset, traits: Mapping[str, int]) -> dict[str, int]:
    """By track, for a sheet that has every trait that they are worked out from."""
    weights = {track.key: track.maximum for track in ruleset.tracks if track.maximum}
    values = {**traits, "base": 1}
    if any(not formula.keys() <= values.keys() for formula in weights.values()):
        return {}
    return {
        key: max(1, sum(weight * values[name] for name, weight in formula.items()))
        for key, formula in weights.items()
    }


@reacts
def track_turned_on_or_off(state: State, event: RuleChanged) -> Outcomes:
    if any(track.key == event.rule for track in state.ruleset.tracks):
        changed = attrs.evolve(state, settings=state.settings | {event.rule: event.after})
        yield from Tally(changed).settle(state.characters)


class Tally:
    """Everyone's hit points, as one line moves them. End with `settle`.

    A player character's are always public, even when their cause is not.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.hurt: list[Character] = []
        self._moved: dict[tuple[CharacterId, str], int] = {}

    def level(self, character: Character, track: str = MAIN) -> int:
        if track not in character.numbers:
            raise Impossible(AgainstVigueur.NO_TRACK(character.id, term=track, field=track))
        return self._moved.get((character.id, track), character.numbers[track])

    def take(
        self, character: Character, impact: int, track: str = MAIN, cause: str = "",
        roll: EntryId | None = None,
    ) -> Outcomes:  # fmt: skip
        """Down to 0 at most."""
        before = self.level(character, track)
        after = self._moved[character.id, track] = max(0, before - impact)
        if after != before:
            self.hurt.append(character)
            event = ImpactTaken(character.id, track, impact, before, after, cause, roll)
            yield _public_for_a_player(character, event)

    def regain(
        self, character: Character, amount: int, track: str = MAIN, by_effort: bool = False
    ) -> Outcomes:
        """Up to the maximum at most."""
        before = self.level(character, track)
        after = min(character.numbers[f"{track}_max"], before + amount)
        self._moved[character.id, track] = after
        if after != before:
            event = VigueurRegained(character.id, track, before, after, by_effort)
            yield _public_for_a_player(character, event)

    def write(self, character: Character, track: str, value: int) -> Outcomes:
        """Above the maximum it raises the maximum too, which for a player takes `force`."""
        yield from _unless_off(self.state, track)
        maximum = character.numbers.get(f"{track}_max")
        if character.player and maximum is not None and value > maximum:
            yield AgainstVigueur.ABOVE_MAXIMUM(character.id, maximum=maximum, term=track)
        if maximum is None or value > maximum:
            yield self._resized(character, track, max(1, value), value)
        elif value != character.numbers[track]:
            self._moved[character.id, track] = value
            yield FieldSet(character.id, track, character.numbers[track], value)

    def follow_trait(self, character: Character, trait: str, value: int) -> Outcomes:
        """When a maximum rises, the current value rises by as much. When it falls, it only caps."""
        ruleset = self.state.ruleset
        before = maxima(ruleset, character.traits)
        for track, derived in maxima(ruleset, {**character.traits, trait: value}).items():
            maximum = character.numbers.get(f"{track}_max")
            if maximum is None:
                yield self._resized(character, track, derived, derived)
            elif rise := derived - before.get(track, derived):
                after = max(1, maximum + rise)
                current = min(after, character.numbers[track] + max(0, rise))
                yield self._resized(character, track, after, current)

    def settle(
        self, others: Iterable[CharacterId] = (), revived: Container[CharacterId] = ()
    ) -> Outcomes:
        """After all the harm: out at 0 on any track that counts. The dead stay as they lie."""
        for who in dict.fromkeys([*(who for who, _track in self._moved), *others]):
            character = self.state.characters[who]
            keys = (track.key for track in self.state.tracks)
            is_out = 0 in (self._moved.get((who, key), character.numbers.get(key)) for key in keys)
            if is_out != character.out and (who in revived or not character.dead):
                yield _public_for_a_player(character, (WentOut if is_out else CameRound)(who))

    def _resized(self, character: Character, track: str, maximum: int, current: int) -> Event:
        self._moved[character.id, track] = current
        before = character.numbers.get(f"{track}_max")
        return MaximumChanged(character.id, track, before, maximum, current)


def _public_for_a_player(character: Character, event: Event) -> Outcome:
    return Openly(event) if character.player else event


def _unless_off(state: State, track: str) -> Outcomes:
    if all(track != counting.key for counting in state.tracks):
        yield AgainstVigueur.TRACK_OFF()
