"""Wounds, conditions and deaths, in a recap.

A `@tells` function turns an event into a fact of the recap. A fact's `told` is its sentence, its
`gist` is its few words in a summary, and its salience is how much it matters. A `Crowd` is all
those to whom the same thing happened, who share one sentence. `@revises` reworks the facts of one
entry, and `@sums_up` those that are told together.

A recovery `undoes` an earlier loss, so that a short recap tells it only if it told that loss.

A `Befell` is a fact about one character, and `befell` makes one from the function that words it.

A `Voice` is the campaign's state, with the way to name its characters. `bare` strips case and
accents.
"""

from collections.abc import Sequence
from itertools import groupby

import attrs
from attrs import frozen

from events.base import Event
from events.wounds import (
    ConditionBegan,
    ConditionEnded,
    ConditionHandedOn,
    ConditionShifted,
    CourseSet,
    Died,
    FellDying,
    Severity,
    Stabilised,
    StillDying,
    Wounded,
    WoundHealed,
    WoundTreated,
)
from replay.spelling import bare
from tracker import words
from tracker.i18n import N_, NN_, _, ngettext
from tracker.views.crowds import Crowd, spelled_out
from tracker.views.facts import (
    Befell,
    Fact,
    Salience,
    befell,
    for_a_player,
    revises,
    sums_up,
    tells,
    told_with_others,
)
from tracker.voice import Voice

# These events get no sentence of their own in a recap.
told_with_others(StillDying, ConditionHandedOn, CourseSet)


def _wounds(severity: Severity, text: str, count: int = 1) -> str:
    """Word some wounds, as in "two light wounds (bite)"."""
    if severity == "light":
        forms = NN_("a light wound", "{count} light wounds")
    else:
        forms = NN_("a serious wound", "{count} serious wounds")
    return words.annotated(ngettext(*forms, count, count=spelled_out(count)), text)


@frozen
class Hurt(Befell):
    severity: Severity
    text: str
    count: int = 1

    def told(self, voice: Voice, crowd: Crowd) -> str:
        forms = NN_("{names} takes {wounds}", "{names} each take {wounds}")
        return crowd.each.does(forms, wounds=_wounds(self.severity, self.text, self.count))

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        is_news = self.salience > Salience.NOTABLE  # as a player character's serious wound is
        return _("a bad injury for {names}", names=crowd.names) if is_news else ""


@frozen
class Mended(Befell):
    """A wound has healed."""

    severity: Severity
    text: str
    count: int = 1

    def told(self, voice: Voice, crowd: Crowd) -> str:
        forms = NN_("{names} recovers from {wounds}", "{names} each recover from {wounds}")
        return crowd.each.does(forms, wounds=_wounds(self.severity, self.text, self.count))

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        wound = (self.severity, self.text)
        return isinstance(earlier, Hurt) and (earlier.severity, earlier.text) == wound


def is_treated(voice: Voice, crowd: Crowd, text: str) -> str:
    forms = NN_("{names} is treated for {wounds}", "{names} are treated for {wounds}")
    return crowd.does(forms, wounds=_wounds("light", text))


@frozen
class Dying(Befell):
    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(NN_("{names} is dying", "{names} are dying"))

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        return _("{names} at death's door", names=crowd.names)


@frozen
class Saved(Befell):
    was_dead: bool = False

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.was_dead:
            return crowd.does(NN_("{names} comes back to life", "{names} come back to life"))
        return crowd.does(NN_("{names} is out of danger", "{names} are out of danger"))

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        return isinstance(earlier, Death if self.was_dead else Dying)


@frozen
class Death(Befell):
    def told(self, voice: Voice, crowd: Crowd) -> str:
        return crowd.does(NN_("{names} dies", "{names} die"))

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        return _("the death of {names}", names=crowd.names)


@frozen
class Afflicted(Befell):
    """A condition has begun."""

    condition: str
    modifier: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return words.labelled(_("a new condition for {names}", names=crowd.names), self.condition)


@frozen
class Renewed(Befell):
    """A condition's modifier goes from `before` to `after`, by itself or as it is given again.

    The players see no NPC's modifier, so their recap says only that the condition goes on.
    """

    condition: str
    before: int
    after: int

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if self.before == self.after:
            message = N_("“{condition}” goes on for {names}")
        elif max(self.before, self.after) > 0:  # a bonus neither worsens nor eases
            message = N_("“{condition}” changes for {names}")
        elif self.after < self.before:
            message = N_("“{condition}” gets worse for {names}")
        else:
            message = N_("“{condition}” eases for {names}")
        return _(message, condition=self.condition, names=crowd.names)


@frozen
class Relieved(Befell):
    """A condition has ended, with that modifier."""

    condition: str
    modifier: int = 0

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return _("“{condition}” ends for {names}", condition=self.condition, names=crowd.names)

    is_a_recovery = True

    def undoes(self, earlier: Fact) -> bool:
        if not isinstance(earlier, (Afflicted, Renewed)):
            return False
        return bare(earlier.condition) == bare(self.condition)


@tells
def tell_wound(voice: Voice, event: Wounded) -> Fact:
    salience = Salience.MAJOR if event.severity == "serious" else Salience.NOTABLE
    salience = for_a_player(voice, event.who, salience)
    return Hurt(event.who, event.severity, event.text, salience=salience)


@tells
def tell_treatment(voice: Voice, event: WoundTreated) -> Fact:
    return befell(event.who, is_treated, event.text, salience=Salience.MINOR)


@tells
def tell_healing(voice: Voice, event: WoundHealed) -> Fact:
    return Mended(event.who, event.severity, event.text)


@revises(Wounded, WoundHealed)
def twins_together(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Tell a run of identical wounds once, with their count."""
    kept: list[Fact] = []
    for fact, twins in groupby(facts):
        if isinstance(fact, (Hurt, Mended)):
            kept.append(attrs.evolve(fact, count=len(list(twins))))
        else:
            kept += twins
    return kept


@tells
def tell_dying(voice: Voice, event: FellDying) -> Fact:
    return Dying(event.who, salience=for_a_player(voice, event.who, Salience.MAJOR))


@tells
def tell_rescue(voice: Voice, event: Stabilised) -> Fact:
    was_dead = voice.state.characters[event.who].dead
    return Saved(event.who, was_dead, salience=for_a_player(voice, event.who, Salience.MAJOR))


@tells
def tell_death(voice: Voice, event: Died) -> Fact:
    is_player = voice.state.is_player(event.who)
    return Death(event.who, salience=Salience.GRAVE if is_player else Salience.NOTABLE)


@tells
def tell_condition(voice: Voice, event: ConditionBegan) -> Fact:
    return Afflicted(event.who, event.name, event.modifier)


@tells
def tell_relief(voice: Voice, event: ConditionEnded) -> Fact:
    held = voice.state.characters[event.who].conditions
    modifier = sum(condition.modifier for condition in held if condition.id == event.condition)
    return Relieved(event.who, event.name, modifier)


@tells
def tell_shift(voice: Voice, event: ConditionShifted) -> Fact:
    salience = Salience.NOTABLE if event.is_at_its_worst else Salience.PLAIN
    return Renewed(event.who, event.name, event.before, event.after, salience=salience)


@sums_up
def each_change_once(facts: list[Fact]) -> list[Fact]:
    """Merge the changes of each condition into one, from its first modifier to its last.

    A fever that goes from −1 to −2, and then to −3, is told once as going from −1 to −3, at the
    place of its last change. If the condition then ends, only its end is told.
    """
    kept = dict(enumerate(facts))
    latest_change: dict[object, int] = {}  # by condition: the index of its change in `kept`
    for index, fact in enumerate(facts):
        if not isinstance(fact, (Renewed, Relieved)):
            continue
        condition = (fact.who, fact.condition, fact.secret)
        earlier = kept.pop(latest_change.pop(condition)) if condition in latest_change else None
        if isinstance(fact, Renewed):
            latest_change[condition] = index
            if isinstance(earlier, Renewed):
                kept[index] = attrs.evolve(fact, before=earlier.before)
    return list(kept.values())


@revises(ConditionBegan)
def renewed(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Tell a condition that is given again as one change, and not as an end and a beginning."""
    ended = {_which_condition(fact): fact for fact in facts if isinstance(fact, Relieved)}
    kept: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Afflicted) and _which_condition(fact) in ended:
            old = ended[_which_condition(fact)]
            renewal = Renewed(
                fact.who,
                fact.condition,
                before=old.modifier,
                after=fact.modifier,
                salience=Salience.MINOR if old.modifier == fact.modifier else fact.salience,
                secret=fact.secret,
            )
            kept.append(renewal)
        elif not isinstance(fact, Relieved):
            kept.append(fact)
    return kept


def _which_condition(fact: Afflicted | Relieved) -> tuple[object, ...]:
    """A key that is equal for two facts about the same condition of the same character."""
    return fact.who, bare(fact.condition), fact.secret
