"""The rules of hit points: losing them (an Impact), healing, and being out at 0.

A ruleset may have several tracks, or kinds of hit points. The main one is Vigueur. A character's
`numbers` hold each track's value under its key, and its maximum under that key plus "_max".

A `Request` is a typed line once it is understood. A `@decides` function yields its events, and any
objection, which refuses the line unless the GM forces it. `@reacts` functions add what follows
another feature's event.

`those` gives the characters that a line is for.
"""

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

MAIN = "vigueur"  # the key of the main track, whatever a ruleset calls it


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
    """Take or give back the points of each of them, then see who is out or up again."""
    tally = Tally(state)
    characters = less_the_dead(request.who, those(state, request.who))
    yield from _object_if_turned_off(state, request.track)
    yield from unless_dead(characters)
    for character in characters:
        if isinstance(request, Hit):
            yield from tally.take(character, request.amount, request.track, request.cause)
        else:
            yield from tally.regain(character, request.amount, request.track)
    yield from tally.settle()


def maxima(ruleset: Ruleset, traits: Mapping[str, int]) -> dict[str, int]:
    """Each track's maximum, by key, for a sheet with those traits. Empty if it lacks one needed.

    A track's formula gives a weight for each trait: {"base": 4, "Physique": 2} is 4 + 2 × Physique.
    """
    values = {**traits, "base": 1}
    found = {}
    for track in ruleset.tracks:
        formula = track.maximum
        if not formula:
            continue
        if any(name not in values for name in formula):
            return {}
        found[track.key] = max(1, sum(weight * values[name] for name, weight in formula.items()))
    return found


@reacts
def track_turned_on_or_off(state: State, event: RuleChanged) -> Outcomes:
    """When a setting turns a track on or off, work out again who is out."""
    if any(track.key == event.rule for track in state.ruleset.tracks):
        changed = attrs.evolve(state, settings=state.settings | {event.rule: event.after})
        yield from Tally(changed).settle(state.characters)


class Tally:
    """Everyone's hit points, as one line moves them. End with `settle`.

    The state does not change until the line's events are applied, so this keeps the values in
    between. Its methods yield those events. A player character's points are always public, even
    when their cause is not.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.hurt: list[Character] = []  # those who have lost points
        self._moved: dict[tuple[CharacterId, str], int] = {}  # new values, by character and track

    def level(self, character: Character, track: str = MAIN) -> int:
        """Their points on that track so far. Raises `Impossible` if their sheet lacks the track."""
        if track not in character.numbers:
            raise Impossible(AgainstVigueur.NO_TRACK(character.id, term=track, field=track))
        return self._moved.get((character.id, track), character.numbers[track])

    def take(
        self,
        character: Character,
        impact: int,
        track: str = MAIN,
        cause: str = "",
        roll: EntryId | None = None,
    ) -> Outcomes:
        """Take that many points from them, down to 0 at most. `roll` is the one that dealt it."""
        before = self.level(character, track)
        after = max(0, before - impact)
        self._moved[character.id, track] = after
        if after != before:
            self.hurt.append(character)
            event = ImpactTaken(
                character.id, track, impact, before=before, after=after, cause=cause, roll=roll
            )
            yield _public_for_a_player(character, event)

    def regain(
        self, character: Character, amount: int, track: str = MAIN, by_effort: bool = False
    ) -> Outcomes:
        """Give that many points back, up to their maximum. `by_effort` is for a reroll."""
        before = self.level(character, track)
        after = min(character.numbers[f"{track}_max"], before + amount)
        self._moved[character.id, track] = after
        if after != before:
            event = VigueurRegained(character.id, track, before, after, by_effort)
            yield _public_for_a_player(character, event)

    def write(self, character: Character, track: str, value: int) -> Outcomes:
        """Set their points to that value, as the `set` command does.

        A value above the maximum raises the maximum too, which for a player character takes
        `force`.
        """
        yield from _object_if_turned_off(self.state, track)
        maximum = character.numbers.get(f"{track}_max")
        if character.player and maximum is not None and value > maximum:
            yield AgainstVigueur.ABOVE_MAXIMUM(character.id, maximum=maximum, term=track)
        if maximum is None or value > maximum:
            yield self._resized(character, track, maximum=max(1, value), current=value)
        elif value != character.numbers[track]:
            self._moved[character.id, track] = value
            yield FieldSet(character.id, track, character.numbers[track], value)

    def follow_trait(self, character: Character, trait: str, value: int) -> Outcomes:
        """Move the maxima that are worked out from that trait, as it takes a new value.

        When a maximum rises, the current value rises by as much. When a maximum falls, the current
        value changes only if it would be above the new maximum.
        """
        ruleset = self.state.ruleset
        before = maxima(ruleset, character.traits)
        after = maxima(ruleset, {**character.traits, trait: value})
        for track, derived in after.items():
            old_maximum = character.numbers.get(f"{track}_max")
            rise = derived - before.get(track, derived)
            if old_maximum is None:
                yield self._resized(character, track, maximum=derived, current=derived)
            elif rise:
                maximum = max(1, old_maximum + rise)
                current = min(maximum, character.numbers[track] + max(0, rise))
                yield self._resized(character, track, maximum, current)

    def settle(
        self, others: Iterable[CharacterId] = (), revived: Container[CharacterId] = ()
    ) -> Outcomes:
        """Yield who goes out and who comes round, among those whose points moved and any `others`.

        The dead stay as they lie, unless this line has `revived` them.
        """
        moved = [who for who, _track in self._moved]
        for who in dict.fromkeys([*moved, *others]):
            character = self.state.characters[who]
            if character.dead and who not in revived:
                continue
            is_out = self._is_at_zero(character)
            if is_out != character.out:
                yield _public_for_a_player(character, WentOut(who) if is_out else CameRound(who))

    def _is_at_zero(self, character: Character) -> bool:
        """Whether they have no points left on some track that counts."""
        for track in self.state.tracks:
            at_first = character.numbers.get(track.key)
            if self._moved.get((character.id, track.key), at_first) == 0:
                return True
        return False

    def _resized(self, character: Character, track: str, maximum: int, current: int) -> Event:
        """Note their new current value, and return the event of their new maximum."""
        self._moved[character.id, track] = current
        before = character.numbers.get(f"{track}_max")
        return MaximumChanged(character.id, track, before, maximum, current)


def _public_for_a_player(character: Character, event: Event) -> Outcome:
    """Let the players see a player character's event, even if its line is secret."""
    return Openly(event) if character.player else event


def _object_if_turned_off(state: State, track: str) -> Outcomes:
    """Object if that track does not count, since its rule is turned off."""
    if all(track != counting.key for counting in state.tracks):
        yield AgainstVigueur.TRACK_OFF()
