"""An Effort in a recap. What it takes back is told as if it had never been."""

from collections.abc import Sequence

import attrs
from attrs import frozen

from events.base import Event
from events.effort import ConsequenceTold, EffortSpent
from events.ids import EntryId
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
    """An Effort took back a blow. It is told only if the blow already has been."""

    track: str
    amount: int  # 0 for an NPC's, which the players don't see
    roll: EntryId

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
    """An Effort took back a fall, or a dying."""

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
    """The players see no points come back to an NPC, but know that the blow is void."""
    latest = voice.state.characters[event.who].latest
    if latest and latest.victim and not latest.lost:
        return Spared(latest.victim, MAIN, 0, latest.rolled.roll)
    return None


@revises(EffortSpent, VigueurRegained)
def net_of_the_effort(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Points given back and lost again cancel. Of a secret Effort, only the net is told."""
    is_seen, rolled = first(EffortSpent, events), first(Rolled, events)
    if not is_seen and not any(isinstance(e, VigueurRegained) and e.by_effort for e in events):
        return facts
    back = next((fact for fact in facts if isinstance(fact, (Regained, Spared))), None)
    again = next((f for f in facts if isinstance(f, Lost) and back and f.who == back.who), None)
    net = (back.amount if back else 0) - (again.amount if again else 0)
    kept: list[Fact] = []
    for fact in facts:
        if fact is again and net < 0:
            kept.append(attrs.evolve(again, amount=-net))
        elif fact is back and (net > 0 or not again) and rolled:
            kept.append(Spared(back.who, back.track, net, rolled.roll, secret=back.secret))
        elif fact is back and net > 0:
            kept.append(attrs.evolve(back, amount=net))
        elif isinstance(fact, (Rose, Saved)) and rolled:
            kept.append(Unbefell(fact.who, fact, secret=fact.secret))
        elif fact is not back and fact is not again:
            kept.append(fact)
    return kept


@sums_up
def as_it_ended(facts: list[Fact]) -> list[Fact]:
    kept: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Attempt) and fact.rolled.effort:
            _put_after_its_roll(kept, fact)
        elif not (isinstance(fact, (Spared, Unbefell)) and _takes_back(kept, fact)):
            kept.append(fact)
    return kept


def is_rerolled_by(fact: Fact, effort: Attempt) -> bool:
    return isinstance(fact, Attempt) and fact.rolled.roll == effort.rolled.roll


def _put_after_its_roll(facts: list[Fact], effort: Attempt) -> None:
    """And before what that roll brought, which either stands or is about to be taken back."""
    at = next((n for n in reversed(range(len(facts))) if is_rerolled_by(facts[n], effort)), None)
    if at is None:
        facts.append(effort)
        return
    roll = facts[at]
    if isinstance(roll, Attempt) and not roll.rolls[1:]:
        facts[at] = attrs.evolve(roll, struck=False, frame=AT_FIRST)
    later = facts[at + 1 :]
    is_next = all(isinstance(fact, (Lost, Fell, Dying, Paid)) or fact.frame for fact in later)
    brought = (n for n, f in enumerate(later, at + 1) if not (isinstance(f, Paid) or f.frame))
    place = next(brought, len(facts)) if is_next else len(facts)
    facts.insert(place, attrs.evolve(effort, is_second=is_next))


def _takes_back(facts: list[Fact], undone: Spared | Unbefell) -> bool:
    """Remove from those facts what the Effort undid, if it is among them."""
    for index, fact in reversed(list(enumerate(facts))):
        if fact.about[:1] != undone.about or fact.secret != undone.secret:
            continue
        if isinstance(undone, Unbefell):
            if isinstance(fact, Fell if isinstance(undone.told_as, Rose) else Dying):
                del facts[index]
                return True
        elif isinstance(fact, Lost) and fact.roll == undone.roll and fact.amount >= undone.amount:
            left = fact.amount - undone.amount
            facts[index : index + 1] = [attrs.evolve(fact, amount=left)] if left else []
            return True
    return False
