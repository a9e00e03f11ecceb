"""Finding where one fight begins and ends among a session's steps, which are its played lines.

The GM may type `fight` and `fight end`, or only attacks. A clash is a step in which someone attacks
or joins the fight. In doubt, there are two fights rather than one.

A step holds facts, which are the things that happened in it: an `Attempt` is a roll, `Passed` is
time going by, `Reached` an arrival, and `Said` a note. `step.first(Attempt)` gives its first fact
of that class, or None. An Effort is a second try at a roll.
"""

from collections.abc import Sequence

from events.ids import Id
from tracker.features.effort.telling import Followed, Spared
from tracker.features.fight.wording import FightOver, Joined, Withdrew
from tracker.features.frame.wording import Said
from tracker.features.game import game_of
from tracker.features.rolls.telling import Attempt
from tracker.features.travel.telling import Passed
from tracker.features.vigueur.telling import Fell, Lost
from tracker.features.world.telling import Reached
from tracker.features.wounds.telling import Death, Dying, Hurt
from tracker.recap.reading import Step
from tracker.views.crowds import wave_of
from tracker.voice import Voice

LONGEST_PAUSE = 6  # steps with no blow in them, after which even a typed `fight` is over
# What follows from a blow. `Followed` is an Effort's consequence, and `Spared` a blow undone.
_HARM = (Lost, Hurt, Fell, Dying, Death, Followed, Spared, Withdrew)


def fight_length(voice: Voice, steps: Sequence[Step], start: int) -> int:
    """Count the steps, from the one at `start`, that are one fight. 0 means that none begins there.

    Without a `fight` line, a fight is an unbroken run of attacks and of the harm that they do. A
    single attack is no fight.

    So for an attack, a wound, an attack and a note, the count is 3: a fight ends with its last
    blow or harm, though the steps after that are looked at in case it goes on.
    """
    if not _is_a_clash(voice, steps[start]):
        return 0
    enemies = _Enemies(voice)
    end = start  # just past the last step that is known to be of the fight
    actions = 0  # the clashes and, inside a typed `fight`, the steps that harm or that end it
    for index in range(start, len(steps)):
        step = steps[index]
        if _interrupts(step, first=steps[start], pause=index - end):
            break
        is_clash = _is_a_clash(voice, step)
        if is_clash and enemies.are_replaced_in(step):
            break
        enemies.follow(step, is_clash)

        is_over = step.first(FightOver) is not None
        if is_clash:
            end = index + 1
            actions += 1
        elif is_over or _is_harm(step):
            end = index + 1
            if step.in_fight:  # with no `fight` line, one attack and its harm are not yet a fight
                actions += 1
        if is_over:
            break
    return end - start if actions > 1 else 0


def _interrupts(step: Step, first: Step, pause: int) -> bool:
    """Has time passed, has the party moved, has the session ended, or has the fight died down?

    `first` is the fight's first step. `pause` counts the steps since the fight's latest one.
    """
    crosses_a_sessions_edge = step.between != first.between  # only one was typed between sessions
    if step.first(Passed) or step.first(Reached) or crosses_a_sessions_edge:
        return True
    longest_pause = LONGEST_PAUSE if step.in_fight else 0  # with no `fight` line, any pause ends it
    return pause > longest_pause


class _Enemies:
    """The NPCs of a fight so far, to tell when a clash with other NPCs begins another fight."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._npcs: set[Id] = set()
        self._fallen: set[Id] = set()
        self._has_a_note = False  # the GM has written one since the last clash

    def follow(self, step: Step, is_clash: bool) -> None:
        """Take in one more step of the fight."""
        if is_clash:
            self._npcs |= _npcs_in(step)
            self._has_a_note = False
        for fact in step.facts:
            if isinstance(fact, Said):
                self._has_a_note = True
            elif isinstance(fact, (Fell, Death)):
                self._fallen.add(fact.who)

    def are_replaced_in(self, clash: Step) -> bool:
        """Is this clash with new NPCs only, and does something mark it as a fresh start?

        A `fight` line or a note does. So does the fall of all the earlier NPCs, unless turns are
        still being taken, or the newcomers are of the same wave (numbered set) as the fallen, as
        Wolf2 and Wolf1 are.
        """
        newcomers = _npcs_in(clash)
        has_other_npcs_only = self._npcs and newcomers and self._npcs.isdisjoint(newcomers)
        if not has_other_npcs_only:
            return False
        if clash.first(Joined) or self._has_a_note:
            return True
        are_all_down = self._npcs <= self._fallen
        share_a_wave = bool(self._waves(self._npcs) & self._waves(newcomers))
        return are_all_down and not clash.in_fight and not share_a_wave

    def _waves(self, npcs: set[Id]) -> set[str]:
        return {wave_of(self._voice, who) for who in npcs} - {""}


def is_an_exchange(voice: Voice, attempt: Attempt) -> bool:
    """Is this roll a part of fighting? An attack is. In a game with none, any opposed roll is.

    So in a game that has attacks, an opposed roll to calm a captive is no part of a fight.
    """
    if not attempt.is_opposed:
        return False
    return attempt.rolled.stakes.kind == "attack" or not game_of(voice.state).has_attacks


def _is_a_clash(voice: Voice, step: Step) -> bool:
    """Is it an attack, another exchange within a typed `fight`, or someone joining a fight?"""
    attempt = step.first(Attempt)
    if attempt and is_an_exchange(voice, attempt) and not attempt.rolled.effort:
        return step.in_fight or attempt.rolled.stakes.kind == "attack"
    return step.first(Joined) is not None


def _npcs_in(step: Step) -> set[Id]:
    """Return the NPCs in a step's roll or, if it has none, in the order of turns."""
    attempt = step.first(Attempt)
    involved = attempt.about if attempt else step.fighters
    return set(involved) - step.party


def _is_harm(step: Step) -> bool:
    """Does the step follow from a blow? An Effort does, and so does a roll to survive wounds."""
    attempt = step.first(Attempt)
    if attempt and (attempt.rolled.effort or attempt.rolled.stakes.kind == "endure"):
        return True
    return any(isinstance(fact, _HARM) for fact in step.facts)
