"""Where one fight begins and ends among a session's steps. In doubt, there are two."""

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

PAUSE_IN_TURNS = 6  # entries with no blow in them, after which even a typed `fight` is over
_HARM = (Lost, Hurt, Fell, Dying, Death, Followed, Spared, Withdrew)


def fight_length(voice: Voice, steps: Sequence[Step], start: int) -> int:
    """How many steps, from that one, are one fight. It is 0 if no fight begins there.

    Without a `fight` line it is an unbroken run of attacks, and of the harm that they do.
    """
    if not _is_a_clash(voice, steps[start]):
        return 0
    end, clashes, npcs, fallen = start, 0, set[Id](), set[Id]()
    has_words = False  # since the last clash
    for index in range(start, len(steps)):
        step, pause = steps[index], index - end
        if step.first(Passed) or step.first(Reached) or step.between != steps[start].between:
            break
        if pause > (PAUSE_IN_TURNS if step.in_fight else 0):
            break
        is_clash, is_over = _is_a_clash(voice, step), step.first(FightOver)
        if is_clash:
            met = _npcs_in(step)
            waves = {wave_of(voice, who) for who in npcs} & {wave_of(voice, who) for who in met}
            are_all_down = npcs <= fallen and not (any(waves) or step.in_fight)
            is_a_fresh_start = step.first(Joined) or has_words or are_all_down
            if npcs and met and npcs.isdisjoint(met) and is_a_fresh_start:
                break
            npcs, has_words = npcs | met, False
        has_words |= any(isinstance(fact, Said) for fact in step.facts)
        fallen |= {fact.who for fact in step.facts if isinstance(fact, (Fell, Death))}
        if is_clash or is_over or _is_harm(step):
            end, clashes = index + 1, clashes + (is_clash or step.in_fight)
        if is_over:
            break
    return end - start if clashes > 1 else 0


def is_an_exchange(voice: Voice, attempt: Attempt) -> bool:
    """An attack or, in a game that has none, any opposed roll. Calming a captive is neither."""
    has_attacks = game_of(voice.state).has_attacks
    return attempt.is_opposed and (attempt.rolled.stakes.kind == "attack" or not has_attacks)


def _is_a_clash(voice: Voice, step: Step) -> bool:
    attempt = step.first(Attempt)
    if attempt and is_an_exchange(voice, attempt) and not attempt.rolled.effort:
        return step.in_fight or attempt.rolled.stakes.kind == "attack"
    return step.first(Joined) is not None


def _npcs_in(step: Step) -> set[Id]:
    attempt = step.first(Attempt)
    return set(attempt.about if attempt else step.fighters) - step.party


def _is_harm(step: Step) -> bool:
    attempt = step.first(Attempt)
    if attempt and (attempt.rolled.effort or attempt.rolled.stakes.kind == "endure"):
        return True
    return any(isinstance(fact, _HARM) for fact in step.facts)
