"""Telling a session: its steps are gathered into paragraphs, which the model calls beats.

A step is one played line, with its facts. A run of steps that belong together, such as a fight or
three days on the road, makes one paragraph. An Effort is a player's second try at a roll.

A fact is one thing that happened, which can put itself into words. `Attempt` is a roll, `Passed` a
stretch of time, `Reached` an arrival, `Said` a note, `Drew` a draw from a random table, and
`Befell` any fact about one character. A fact's salience is how much it matters, and its caption is
the GM's own words on it. A band is one part of a party that has split.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

import attrs
from attrs import Factory, define

from events.ids import EntryId, Id
from tracker.features.bands.wording import Regrouped
from tracker.features.cast.telling import Entered
from tracker.features.effort.telling import is_rerolled_by
from tracker.features.fight.wording import FightOver
from tracker.features.frame.wording import Said
from tracker.features.rolls.telling import Attempt
from tracker.features.tables.wording import Drew
from tracker.features.travel.telling import Passed
from tracker.features.vigueur.telling import Fell, Lost
from tracker.features.world.telling import Reached
from tracker.recap.fight_bounds import fight_length
from tracker.recap.fights import as_a_fight, with_dealers
from tracker.recap.model import Beat, BeatKind, ToldScene
from tracker.recap.reading import Step
from tracker.recap.scenes import SceneCutter, is_an_entrance
from tracker.recap.sentences import details, sentences
from tracker.views.facts import Befell, Fact, Salience, sums_up
from tracker.voice import Voice

# A paragraph's kind is that of its first fact of one of these classes.
_BEAT_KINDS: dict[type[Fact], BeatKind] = {Attempt: "roll", Passed: "time", Said: "note"}


@define
class Teller:
    """Tells one session."""

    voice: Voice
    blow_by_blow: bool  # no fight is summed up, and each roll is also given in parts
    _told_once: set[Fact] = Factory(set)  # facts that are not to be told again in this session

    def is_worth_telling(self, step: Step) -> bool:
        """Does a step open a scene, or hold a fact that this recap tells?

        In a fight, even a minor roll is kept, since it says who faced whom. So is the fight's end,
        which closes the paragraph.
        """
        if step.scene is not None:
            return True
        for fact in step.facts:
            if self._is_told(fact):
                return True
            if step.in_fight and isinstance(fact, (Attempt, FightOver)):
                return True
        return False

    def scenes(self, steps: list[Step], clock: int) -> list[ToldScene]:
        """Tell the steps of a session that began at that game minute, scene by scene."""
        _give_destinations(steps)
        _give_efforts_their_captions(steps)
        cutter = SceneCutter(self.voice, clock, tell=self._beats)
        for step in steps:
            cutter.add(step)
        return cutter.finish()

    def _beats(self, steps: list[Step]) -> Iterator[Beat]:
        """Cut one scene's steps into runs, and tell each as a paragraph."""
        start = 0
        while start < len(steps):
            fight_steps = 0 if self.blow_by_blow else fight_length(self.voice, steps, start)
            end = start + fight_steps if fight_steps else _end_of_run(steps, start)
            beat = self.beat(steps[start:end], is_a_fight=fight_steps > 0)
            if beat:
                yield beat
            start = end

    def beat(self, run: list[Step], is_a_fight: bool = False) -> Beat | None:
        """Tell a run of steps as one paragraph. Returns None if there is nothing to say."""
        party = frozenset[Id]().union(*(step.party for step in run))
        facts = self._facts_to_tell(run, party, is_a_fight)
        if not facts:
            return None
        told = sentences(self.voice, facts, party, in_parts=self.blow_by_blow)
        if not told:
            return None
        first = run[0]
        last = run[-1]
        return Beat(
            kind="fight" if is_a_fight else _kind(facts),
            sentences=tuple(told),
            clock=first.began,
            end=last.end,
            entries=(first.entry, last.entry),
            details=details(self.voice, facts) if self.voice.full else (),
            between=last.between,
            place=last.place,
        )

    def _facts_to_tell(self, run: list[Step], party: frozenset[Id], is_a_fight: bool) -> list[Fact]:
        """Gather a run's facts, merge those that add up, and drop those that need no telling."""
        gathered: list[Fact] = []
        for step in run:
            # In a fight, each fall is given the name of whoever dealt the blow.
            gathered += with_dealers(step) if is_a_fight else step.facts

        facts: list[Fact] = []
        for of_one_band in _band_by_band(gathered):
            facts += _summed_up(of_one_band)

        facts = as_a_fight(self.voice, facts, party) if is_a_fight else _less_the_obvious(facts)
        return self._less_repeats([fact for fact in facts if self._is_told(fact)])

    def _is_told(self, fact: Fact) -> bool:
        return self.voice.full or fact.salience > Salience.MINOR

    def _less_repeats(self, facts: list[Fact]) -> list[Fact]:
        """Drop the facts that are told only once a session and have been. Remember the others."""
        kept = []
        for fact in facts:
            if fact.once:
                if fact in self._told_once:
                    continue
                self._told_once.add(fact)
            kept.append(fact)
        return kept


def _band_by_band(facts: list[Fact]) -> Iterable[list[Fact]]:
    """Group facts by band, if time passes for a split party: each band's story is told whole."""
    # Time `is_aside` if it passes for a band other than the one that is being played.
    if not any(isinstance(fact, Passed) and fact.is_aside for fact in facts):
        return [facts]
    by_band = defaultdict(list)
    for fact in facts:
        by_band[fact.band].append(fact)
    return by_band.values()


def _summed_up(facts: list[Fact]) -> list[Fact]:
    """Let each feature merge its facts that add up or cancel out."""
    if len(facts) > 1:
        for sum_up in sums_up:
            facts = sum_up(facts)
    return facts


def _replace(step: Step, old: Fact, new: Fact) -> None:
    step.facts[step.facts.index(old)] = new


def _give_destinations(steps: list[Step]) -> None:
    """Make `travel 2d` and then `place Tlacopan` read as one journey to Tlacopan."""
    for index, step in enumerate(steps):
        journey = step.first(Passed)
        if not journey or journey.how != "travel" or journey.destination or journey.toward:
            continue  # it is no journey, or it says already where it leads
        if arrival := _arrival_after(steps, index):
            arrival_step, reached = arrival
            _replace(step, journey, attrs.evolve(journey, destination=reached.subject))
            _replace(arrival_step, reached, attrs.evolve(reached, is_told=True))


def _arrival_after(steps: list[Step], journey_index: int) -> tuple[Step, Reached] | None:
    """Find the public arrival that ends a journey, unless the story moves on first."""
    for index in range(journey_index + 1, len(steps)):
        step = steps[index]
        if step.first(Passed):
            break
        reached = step.first(Reached)
        if reached and not reached.secret:
            return step, reached
        if not _may_come_before_the_arrival(step):
            break
    return None


def _may_come_before_the_arrival(step: Step) -> bool:
    """May it stand between a journey and its place? A new scene, an entrance or a note may."""
    if step.first(Regrouped):  # the party has split or joined, or the table turns to another band
        return False
    if step.scene is not None or is_an_entrance(step) or step.first(Said):
        return True
    return all(fact.secret for fact in step.facts)


def _give_efforts_their_captions(steps: list[Step]) -> None:
    """Give an Effort the caption of its roll, unless it is told right after that roll."""
    captions: dict[int, str] = {}  # by the roll's id
    for previous, step in pairwise(steps):
        earlier = previous.first(Attempt)
        if earlier and earlier.caption:
            captions[earlier.rolled.roll] = earlier.caption

        attempt = step.first(Attempt)
        if not attempt or not attempt.rolled.effort or attempt.caption:
            continue
        if not _shares_a_paragraph(previous, step):
            caption = captions.get(attempt.rolled.roll, "")
            _replace(step, attempt, attrs.evolve(attempt, caption=caption))


def _end_of_run(steps: list[Step], start: int) -> int:
    """Return the index just past the last step that shares a paragraph with the one at `start`."""
    end = start + 1
    while end < len(steps) and _shares_a_paragraph(steps[end - 1], steps[end]):
        end += 1
    return end


def _shares_a_paragraph(previous: Step, step: Step) -> bool:
    """Is a step told in the same paragraph as the one before it? It is in three cases:

    - it is the Effort that rerolls the roll just before;
    - both pass time in the same way, as `travel 1d` and `travel 2d` do;
    - the same thing befalls different characters, as when Ana is wounded and then Bo is.
    """
    if not _could_share_a_paragraph(previous, step):
        return False
    attempt = step.first(Attempt)
    if attempt and attempt.rolled.effort:
        return any(is_rerolled_by(fact, attempt) for fact in previous.facts)
    if any(fact.caption for fact in (*previous.facts, *step.facts)):
        return False  # a step with the GM's own words on it has a paragraph to itself
    passed = step.first(Passed)
    passed_before = previous.first(Passed)
    if passed and passed_before:
        return _is_one_stretch_of_time(previous, passed_before, passed)
    return _are_alike(previous.facts, step.facts)


def _could_share_a_paragraph(previous: Step, step: Step) -> bool:
    """Do both have something to tell, with no start or end of a session between them?"""
    return bool(previous.facts and step.facts) and previous.between == step.between


def _is_one_stretch_of_time(previous: Step, earlier: Passed, later: Passed) -> bool:
    """Is time spent in the same way, with no arrival, encounter or turning back in between?"""
    was_stopped = any(isinstance(fact, Drew) and fact.stops for fact in previous.facts)
    is_broken = earlier.destination or was_stopped or later.turns_back
    return earlier.how == later.how and not is_broken


def _are_alike(earlier: list[Fact], later: list[Fact]) -> bool:
    """Do the later facts tell the same kind of thing as the earlier, of other characters?"""
    # A fact that holds the GM's own words has the salience WORDS, and is never grouped.
    if not all(isinstance(fact, Befell) and fact.salience != Salience.WORDS for fact in earlier):
        return False
    if _kinds_told(earlier) != _kinds_told(later):
        return False
    return _characters_of(earlier).isdisjoint(_characters_of(later))


def _kinds_told(facts: list[Fact]) -> set[tuple[object, bool, Salience]]:
    return {(fact.sort, fact.secret, fact.salience) for fact in facts}


def _characters_of(facts: list[Fact]) -> set[Id]:
    return {fact.who for fact in facts if isinstance(fact, Befell)}


def _less_the_obvious(facts: list[Fact]) -> list[Fact]:
    """Drop a loss of no known size, if the attack that dealt it or the fall it caused is told."""
    struck = {fact.rolled.roll for fact in facts if isinstance(fact, Attempt) and fact.struck}
    fallen = {fact.who for fact in facts if isinstance(fact, Fell)}

    return [fact for fact in facts if not _is_obvious(fact, struck, fallen)]


def _is_obvious(fact: Fact, struck: set[EntryId], fallen: set[Id]) -> bool:
    """Is it a bare loss, from one of the rolls that `struck` or to one of the `fallen`?"""
    if not isinstance(fact, Lost):
        return False
    # A `frame` is words to put round the sentence, such as "at first, …".
    has_more_to_say = fact.amount or fact.cause or fact.caption or fact.frame
    return not has_more_to_say and (fact.roll in struck or fact.who in fallen)


def _kind(facts: list[Fact]) -> BeatKind:
    """Say what a paragraph is mainly about, for a format to style it by."""
    for fact in facts:
        if type(fact) in _BEAT_KINDS:
            return _BEAT_KINDS[type(fact)]
    if all(isinstance(fact, Entered) for fact in facts):
        return "entrance"
    return "event"
