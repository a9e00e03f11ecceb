"""A roll in a recap: what it was for, and how it went."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import attrs
from attrs import frozen

from events.base import Event
from events.ids import CharacterId, Id
from events.rolls import (
    AdvantageGained,
    AdvantageLost,
    DebtIncurred,
    DebtSettled,
    DilemmePricePaid,
    Rolled,
    Side,
)
from tracker import words
from tracker.features.cast.telling import Entered
from tracker.features.dice.notation import notation_of
from tracker.features.game import Verdict
from tracker.features.gear.packs import known_thing
from tracker.features.gear.telling import Parted
from tracker.features.rolls.rules import degree_of
from tracker.features.rolls.wording import traits_text
from tracker.features.vigueur.telling import Lost
from tracker.features.wounds.telling import Hurt
from tracker.i18n import N_, NN_, _
from tracker.views.crowds import Crowd, crowd_of
from tracker.views.facts import Befell, Fact, Salience, revises, tells, told_with_others
from tracker.voice import Voice

told_with_others(AdvantageGained, AdvantageLost, DebtIncurred, DebtSettled)
AS_A_PRICE = N_("as a Dilemme's price, {sentence}")


@frozen
class Attempt(Fact):
    """One roll, or those of several against one target."""

    rolls: tuple[Rolled, ...]
    struck: bool = False  # the winner of an attack dealt an Impact
    is_second: bool = False  # an Effort that is told just after its roll

    @property
    def rolled(self) -> Rolled:
        return self.rolls[0]

    @property
    def about(self) -> tuple[Id, ...]:
        return tuple(who for rolled in self.rolls for who in rolled.about)

    @property
    def is_opposed(self) -> bool:
        return len(self.rolled.sides) > 1

    @property
    def won(self) -> tuple[Id, Id] | None:
        """Against another side: the winner and the loser, unless it is a tie."""
        first, *others = self.rolled.sides
        if others and (first.success or others[0].success):
            one, other = self.about
            return (one, other) if first.success else (other, one)
        return None

    def told(self, voice: Voice, crowd: Crowd) -> str:
        """With no caption, only its trait can say what it was for."""
        rolled = self.rolled
        if rolled.effort:
            text = _effort(voice, self, rolled.effort)
        elif self.is_opposed:
            text = _contest(voice, self)
        else:
            text = _verdicts(voice, self.rolls)
        return text if self.caption else words.annotated(text, *_means(voice, self))

    def captioned(self, sentence: str) -> str:
        if len({_verdict(rolled.sides[0]) for rolled in self.rolls}) > 1:
            is_save = self.rolled.stakes.kind == "save"
            each = _("each makes a Sauvegarde") if is_save else _("each has a go")
            return words.labelled(f"{each} — {self.caption}", sentence)
        return words.labelled(sentence, self.caption)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """An attack between the party and someone else, or a roll that went very well."""
        foes = [who for who in self.about if not voice.state.is_player(who)]
        if self.rolled.stakes.kind == "attack" and len(foes) == 1:
            return _("a clash with {name}", name=voice.name(foes[0]))
        sides = (side for rolled in self.rolls for side in rolled.sides if side.success)
        best = [side.pool.who for side in sides if degree_of(voice.state, side).notable]
        if players := [who for who in best if voice.state.is_player(who)]:
            return _("a feat by {name}", name=voice.name(players[0]))
        return ""


def _verdicts(voice: Voice, rolls: Sequence[Rolled]) -> str:
    """Itzili and Yaotl succeed; Nenetl fails"""
    notation, alike = notation_of(voice.state), defaultdict(list)
    for side in sorted((r.sides[0] for r in rolls), key=lambda side: -_verdict(side).rank):
        alike[_verdict(side)].append(side.pool.who)
    told = []
    for verdict, ids in alike.items():
        forms = notation.went(verdict)
        if rolls[0].stakes.kind == "endure" and verdict.success:
            forms = NN_("{names} holds on", "{names} hold on")
        elif rolls[0].stakes.kind == "endure":
            forms = NN_("{names} can't hold on", "{names} can't hold on")
        told.append(crowd_of(voice, ids).does(forms, degree=notation.degree(verdict)))
    return words.clauses(told)


def _verdict(side: Side) -> Verdict:
    return Verdict(side.success, side.degree)


def _contest(voice: Voice, attempt: Attempt) -> str:
    if not attempt.won:
        one, other = map(voice.name, attempt.about)
        return _("{one} and {other} are evenly matched", one=one, other=other)
    if not attempt.struck and attempt.caption and attempt.won[1] == attempt.about[0]:
        message = N_("{loser} fails against {winner}")  # the caption is of what the loser tried
    elif not attempt.struck:
        message = N_("{winner} gets the better of {loser}")
    elif attempt.won[0] == attempt.about[0]:
        message = N_("{winner} strikes {loser}")
    else:
        message = N_("{loser} attacks, but {winner} strikes back")
    winner, loser = map(voice.name, attempt.won)
    return _(message, winner=winner, loser=loser)


def _effort(voice: Voice, attempt: Attempt, who: CharacterId) -> str:
    succeeds = attempt.rolled.sides[attempt.about.index(who)].success
    other = next((voice.name(side) for side in attempt.about if side != who), "")
    if not other:
        message = N_("{name} makes an Effort, and succeeds")
        message = message if succeeds else N_("{name} makes an Effort, but fails")
    elif not attempt.won:
        message = N_("{name} makes an Effort, and holds {other} in check")
    elif succeeds and attempt.struck:
        message = N_("{name} makes an Effort, and strikes {other}")
    elif succeeds:
        message = N_("{name} makes an Effort, and gets the better of {other}")
    elif attempt.struck:
        message = N_("{name} makes an Effort, but {other} strikes home")
    else:
        message = N_("{name} makes an Effort, but {other} prevails")
    return _(message, name=voice.name(who), other=other)


def _means(voice: Voice, attempt: Attempt) -> Iterator[str]:
    """The winner's weapon; or else what a player character relied on. Then a notable degree."""
    rolled, state = attempt.rolled, voice.state
    if rolled.stakes.kind == "save":
        yield _("Sauvegarde")
    elif rolled.stakes.kind == "delicate":
        yield _("something delicate")
    elif rolled.stakes.kind == "attack":
        held = zip(rolled.sides, rolled.stakes.weapons, strict=False)
        yield from (voice.supply(weapon) for side, weapon in held if side.success and weapon)
    elif rolled.stakes.kind == "roll" and not attempt.is_second:
        pools = (side.pool for each in attempt.rolls for side in each.sides)
        yield max(map(traits_text, pools), key=len).rpartition(" + ")[2]
    for side in rolled.sides if attempt.is_opposed or rolled.effort else ():
        if side.success and degree_of(state, side).notable:
            yield notation_of(state).degree(_verdict(side))


@frozen
class Paid(Befell):
    """A Dilemme's price that is only words, or that took nothing."""

    text: str

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if not self.text:
            return _("{names} accepts a Dilemme", names=crowd.names)
        return words.labelled(_("{names} pays a Dilemme's price", names=crowd.names), self.text)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        return _("a Dilemme for {names}", names=crowd.names)


@tells
def tell_roll(voice: Voice, rolled: Rolled) -> Fact:
    """Efforts, tests, and great successes and failures are worth telling by themselves."""
    sides = [side for side in rolled.sides if side.success or len(rolled.sides) == 1]
    if rolled.effort or any(degree_of(voice.state, side).notable for side in sides):
        return Attempt((rolled,), salience=Salience.NOTABLE)
    is_told = rolled.secret or rolled.stakes.kind in ("attack", "endure")
    return Attempt((rolled,), salience=Salience.PLAIN if is_told else Salience.MINOR)


@tells
def tell_price(voice: Voice, event: DilemmePricePaid) -> Fact:
    if event.price == "lose":
        state, thing = voice.state, known_thing(voice.state, event.text) or event.text
        is_player = state.is_player(event.who)
        held = state.characters[event.who].items.get(thing, 0) if is_player else event.amount
        if lost := min(held, event.amount):
            lots = ((thing, lost),)
            return Parted(event.who, lots, -is_player, salience=Salience.NOTABLE, frame=AS_A_PRICE)
    return Paid(event.who, event.text if event.price == "text" else "", salience=Salience.NOTABLE)


@revises(Rolled)
def with_what_it_brought(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Those who roll together are one attempt. A roll that brings something is told for that."""
    others = [fact for fact in facts if not isinstance(fact, (Attempt, Entered))]
    brings_something = any(fact.salience > Salience.MINOR for fact in others)
    least = Salience.PLAIN if brings_something else Salience.MINOR
    attempts = []
    for secret in (False, True):
        if alike := [f for f in facts if isinstance(f, Attempt) and f.secret == secret]:
            rolls = tuple(attempt.rolled for attempt in alike)
            dealt = (isinstance(fact, Lost) and fact.roll == rolls[0].roll for fact in others)
            struck = rolls[0].stakes.kind == "attack" and any(dealt)
            salience = max(least, *(attempt.salience for attempt in alike))
            attempts.append(Attempt(rolls, struck, salience=salience, secret=secret))
    return [*(fact for fact in facts if isinstance(fact, Entered)), *attempts, *others]


@revises(DilemmePricePaid)
def as_what_was_lost(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    paid = next((fact for fact in facts if isinstance(fact, Paid)), None)
    for index, fact in enumerate(facts):
        is_price = isinstance(fact, Hurt) or (isinstance(fact, Lost) and not fact.roll)
        if paid and is_price and fact.about == paid.about:
            salience = max(fact.salience, paid.salience)
            facts[index] = attrs.evolve(fact, frame=AS_A_PRICE, salience=salience)
            facts.remove(paid)
            break
    return facts
