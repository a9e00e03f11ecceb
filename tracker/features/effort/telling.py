"""How a session's recap tells an Effort: a reroll, which takes back what the first result did.

What it takes back is told as if it had never been. `@tells` turns an event into a fact, `@revises`
rewrites the facts of one entry, and `@sums_up` those of several entries that are told together. A
fact's `frame` is words that are put round its sentence, such as "at first, …".

A fact's salience is how much it matters to the story. `Befell` is a fact about one character, and a
`Crowd` is all who share its sentence.
"""

from collections.abc import Sequence

import attrs
from attrs import frozen

from events.base import Event
from events.effort import ConsequenceTold, EffortSpent
from events.ids import EntryId, Id
from events.rolls import Rolled
from events.vigueur import VigueurRegained
from tracker import words
from tracker.engine.registry import first
from tracker.features.rolls.telling import Attempt, Paid
from tracker.features.vigueur.rules import MAIN
from tracker.features.vigueur.telling import Fell, Lost, Regained, Rose, points_text
from tracker.features.wounds.telling import Dying, Saved
from tracker.i18n import N_, _
from tracker.views.crowds import Crowd
from tracker.views.facts import Befell, Fact, Salience, revises, sums_up, tells
from tracker.voice import Voice

AT_FIRST = N_("at first, {sentence}")


@frozen
class Followed(Befell):
    """A consequence, in the GM's words."""

    text: str

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return words.labelled(_("Consequence for {name}", name=crowd.names), self.text)


@frozen
class Spared(Befell):
    """An Effort took back a blow. A recap tells this only if it has already told the blow."""

    track: str  # which hit points
    amount: int  # 0 for an NPC's, which the players don't see
    roll: EntryId  # the roll that dealt the blow

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if not self.amount:
            return _("that undoes the blow to {names}", names=crowd.names)
        points = points_text(voice, self.track, self.amount)
        return _("that spares {names} {points}", names=crowd.names, points=points)

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        return isinstance(earlier, Lost) and earlier.roll == self.roll


@frozen
class Unbefell(Befell):
    """An Effort took back someone's fall, or their dying. `told_as` words the recovery."""

    told_as: Rose | Saved

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return self.told_as.told(voice, crowd)

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        return self.told_as.undoes(earlier)


@tells
def tell_consequence(voice: Voice, event: ConsequenceTold) -> Fact:
    return Followed(event.who, event.text, salience=Salience.WORDS)


@tells
def tell_effort(voice: Voice, event: EffortSpent) -> Fact | None:
    """Tell that a blow of unknown size is taken back.

    The players see no points come back to an NPC, but they know that the blow is void.
    """
    last_roll = voice.state.characters[event.who].latest
    if last_roll and last_roll.victim and not last_roll.lost:  # it struck, but no loss was seen
        return Spared(last_roll.victim, MAIN, amount=0, roll=last_roll.rolled.roll)
    return None


@revises(EffortSpent, VigueurRegained)
def net_of_the_effort(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """An Effort's facts, in which points that are given back and lost again cancel out.

    If the Effort is secret, the players see neither it nor its roll, and are told only the net
    change of hit points.
    """
    gives_back = any(isinstance(event, VigueurRegained) and event.by_effort for event in events)
    if not first(EffortSpent, events) and not gives_back:
        return facts
    return _netted(facts, first(Rolled, events))


def _netted(facts: list[Fact], rolled: Rolled | None) -> list[Fact]:
    """Merge the hit points that an Effort gives back with those that its new roll takes again.

    If 5 are given back and 2 are lost again, only "that spares Ana 3" is told. If 2 are given back
    and 5 lost, only a loss of 3 is. `rolled` is the reroll, or None if the reader may not see it.
    """
    regained = next((fact for fact in facts if isinstance(fact, (Regained, Spared))), None)
    lost_again = _lost_by(facts, regained.who) if regained else None
    net_gain = (regained.amount if regained else 0) - (lost_again.amount if lost_again else 0)
    kept: list[Fact] = []
    for fact in facts:
        if fact is lost_again:
            if net_gain < 0:
                kept.append(attrs.evolve(lost_again, amount=-net_gain))
        elif fact is regained:
            # An NPC's points are hidden and count as 0. With no new loss, the blow is still undone.
            if net_gain > 0 or not lost_again:
                kept += _given_back(regained, net_gain, rolled)
        else:
            kept.append(_as_an_undoing(fact) if rolled else fact)
    return kept


def _as_an_undoing(fact: Fact) -> Fact:
    """Turn "Ana is up again" or "Ana is saved" into a fact that cancels her fall, or her dying.

    Any other fact is returned as it is.
    """
    if isinstance(fact, (Rose, Saved)):
        return Unbefell(fact.who, told_as=fact, secret=fact.secret)
    return fact


def _lost_by(facts: list[Fact], who: Id) -> Lost | None:
    """That character's first loss of hit points among the facts, if any."""
    return next((fact for fact in facts if isinstance(fact, Lost) and fact.who == who), None)


def _given_back(back: Regained | Spared, amount: int, rolled: Rolled | None) -> list[Fact]:
    """That many points, as a blow taken back if the reader sees the reroll, or else as healing."""
    if rolled:
        return [Spared(back.who, back.track, amount, rolled.roll, secret=back.secret)]
    if amount > 0:
        return [attrs.evolve(back, amount=amount)]
    return []


@sums_up
def as_it_ended(facts: list[Fact]) -> list[Fact]:
    """Those facts with each Effort moved up to its roll, and without what the Efforts undid."""
    kept: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Attempt) and fact.rolled.effort:
            _put_after_its_roll(kept, fact)
        elif isinstance(fact, (Spared, Unbefell)):
            was_found = _take_back(kept, fact)
            if not was_found:
                kept.append(fact)
        else:
            kept.append(fact)
    return kept


def is_rerolled_by(fact: Fact, effort: Attempt) -> bool:
    return isinstance(fact, Attempt) and fact.rolled.roll == effort.rolled.roll


def _put_after_its_roll(facts: list[Fact], effort: Attempt) -> None:
    """Insert that Effort among the facts, and reword its roll as "at first, …".

    The facts [roll, price, harm] become [roll, price, Effort, harm], since the harm either stands
    or is about to be taken back. If anything else has happened since the roll, the Effort goes
    last: [roll, harm, a meal, Effort].
    """
    places = [place for place, fact in enumerate(facts) if is_rerolled_by(fact, effort)]
    if not places:
        facts.append(effort)
        return
    roll_place = places[-1]
    roll = facts[roll_place]
    if isinstance(roll, Attempt) and len(roll.rolls) == 1:
        # With `struck` off, the first roll is no longer told as having dealt a blow.
        facts[roll_place] = attrs.evolve(roll, struck=False, frame=AT_FIRST)
    has_play_moved_on = not all(
        _stays_with_its_roll(fact) or isinstance(fact, (Lost, Fell, Dying))
        for fact in facts[roll_place + 1 :]
    )
    if has_play_moved_on:
        # `is_second` is for an Effort that is told just after its roll.
        facts.append(attrs.evolve(effort, is_second=False))
        return
    place = roll_place + 1
    while place < len(facts) and _stays_with_its_roll(facts[place]):
        place += 1
    facts.insert(place, attrs.evolve(effort, is_second=True))


def _stays_with_its_roll(fact: Fact) -> bool:
    """Whether this fact stays right after its roll: a Dilemme's price, or any fact with a frame."""
    return isinstance(fact, Paid) or bool(fact.frame)


def _take_back(facts: list[Fact], undoing: Spared | Unbefell) -> bool:
    """Remove from those facts what the Effort undid. Returns whether it was among them.

    A loss may be undone in part: if Ana lost 5 and is spared 3, a loss of 2 is left.
    """
    for index, fact in reversed(list(enumerate(facts))):
        if not _is_undone_by(fact, undoing):
            continue
        if isinstance(fact, Lost) and isinstance(undoing, Spared) and fact.amount > undoing.amount:
            facts[index] = attrs.evolve(fact, amount=fact.amount - undoing.amount)
        else:
            del facts[index]
        return True
    return False


def _is_undone_by(fact: Fact, undoing: Spared | Unbefell) -> bool:
    """Is this the fall, the dying or the blow that the Effort took back?"""
    is_about_them = fact.about[:1] == undoing.about
    if not is_about_them or fact.secret != undoing.secret:
        return False
    if isinstance(undoing, Unbefell):
        return isinstance(fact, Fell if isinstance(undoing.told_as, Rose) else Dying)
    return isinstance(fact, Lost) and fact.roll == undoing.roll and fact.amount >= undoing.amount
