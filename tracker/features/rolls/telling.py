"""How a session's recap tells a roll: what it was for, and how it went.

`@tells` turns an event into a fact, which words itself, and whose salience says how much it
matters. `@revises` then rewrites the facts of one entry as a whole.

An Effort is a reroll. A Dilemme buys one more die for a price. An Impact is a loss of hit points.

A `Befell` is a fact about one character. A `Crowd` is all those who share one sentence.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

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

# These events get no sentence of their own in a recap.
told_with_others(AdvantageGained, AdvantageLost, DebtIncurred, DebtSettled)
AS_A_PRICE = N_("as a Dilemme's price, {sentence}")


class Victory(NamedTuple):
    winner: Id
    loser: Id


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
    def won(self) -> Victory | None:
        """Who beat whom. None for a tie, or for a roll with no other side."""
        if not self.is_opposed:
            return None
        roller, opponent = self.rolled.sides
        if roller.success:
            return Victory(winner=roller.pool.who, loser=opponent.pool.who)
        if opponent.success:
            return Victory(winner=opponent.pool.who, loser=roller.pool.who)
        return None

    def told(self, voice: Voice, crowd: Crowd) -> str:
        """How it went. If no caption says what it was for, its trait or weapon is added."""
        rolled = self.rolled
        if rolled.effort:
            text = _effort(voice, self, rolled.effort)
        elif self.is_opposed:
            text = _contest(voice, self)
        else:
            text = _verdicts(voice, self.rolls)
        if self.caption:
            return text
        return words.annotated(text, *_bracketed_notes(voice, self), *_notable_degrees(voice, self))

    def captioned(self, sentence: str) -> str:
        """That sentence with the GM's caption, which comes first if the rollers fared unalike."""
        verdicts = {_verdict(rolled.sides[0]) for rolled in self.rolls}
        if len(verdicts) > 1:
            is_save = self.rolled.stakes.kind == "save"
            each = _("each makes a Sauvegarde") if is_save else _("each has a go")
            return words.labelled(f"{each} — {self.caption}", sentence)
        return words.labelled(sentence, self.caption)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """A few words for the headline: for an attack with a foe, or a player's great success."""
        state = voice.state
        foes = [who for who in self.about if not state.is_player(who)]
        if self.rolled.stakes.kind == "attack" and len(foes) == 1:
            return _("a clash with {name}", name=voice.name(foes[0]))
        for rolled in self.rolls:
            for side in rolled.sides:
                is_feat = side.success and degree_of(state, side).notable
                if is_feat and state.is_player(side.pool.who):
                    return _("a feat by {name}", name=voice.name(side.pool.who))
        return ""


def _verdicts(voice: Voice, rolls: Sequence[Rolled]) -> str:
    """Rolls against a target, the best first: "Itzili and Yaotl succeed; Nenetl fails"."""
    notation = notation_of(voice.state)
    sides = [rolled.sides[0] for rolled in rolls]
    alike = defaultdict(list)
    for side in sorted(sides, key=lambda side: -_verdict(side).rank):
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
    """A roll between two sides: "Itzili strikes Jaguar"."""
    won = attempt.won
    if not won:
        one, other = map(voice.name, attempt.about)
        return _("{one} and {other} are evenly matched", one=one, other=other)
    roller = attempt.about[0]
    if not attempt.struck and attempt.caption and won.loser == roller:
        message = N_("{loser} fails against {winner}")  # the caption is of what the loser tried
    elif not attempt.struck:
        message = N_("{winner} gets the better of {loser}")
    elif won.winner == roller:
        message = N_("{winner} strikes {loser}")
    else:
        message = N_("{loser} attacks, but {winner} strikes back")
    return _(message, winner=voice.name(won.winner), loser=voice.name(won.loser))


def _effort(voice: Voice, attempt: Attempt, who: CharacterId) -> str:
    """A reroll by `who`: "Itzili makes an Effort, and succeeds"."""
    succeeds = attempt.rolled.sides[attempt.about.index(who)].success
    other = next((voice.name(side) for side in attempt.about if side != who), "")
    if not other and succeeds:
        message = N_("{name} makes an Effort, and succeeds")
    elif not other:
        message = N_("{name} makes an Effort, but fails")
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


def _bracketed_notes(voice: Voice, attempt: Attempt) -> Iterator[str]:
    """What goes in brackets after a roll: its kind, the winner's weapon, or the trait used."""
    rolled = attempt.rolled
    kind = rolled.stakes.kind
    if kind == "save":
        yield _("Sauvegarde")
    elif kind == "delicate":
        yield _("something delicate")
    elif kind == "attack":
        for side, weapon in zip(rolled.sides, rolled.stakes.weapons, strict=False):
            if side.success and weapon:
                yield voice.supply(weapon)
    elif kind == "roll" and not attempt.is_second:
        yield _trait_relied_on(attempt)


def _trait_relied_on(attempt: Attempt) -> str:
    """The last trait of the side whose traits read longest: "Lance", of "Physique + Lance"."""
    each_side = [traits_text(side.pool) for rolled in attempt.rolls for side in rolled.sides]
    longest = max(each_side, key=len)
    return longest.rsplit(" + ", maxsplit=1)[-1]


def _notable_degrees(voice: Voice, attempt: Attempt) -> Iterator[str]:
    """The name of a great success, for a contest or an Effort, whose sentence does not give it."""
    if not (attempt.is_opposed or attempt.rolled.effort):
        return
    for side in attempt.rolled.sides:
        if side.success and degree_of(voice.state, side).notable:
            yield notation_of(voice.state).degree(_verdict(side))


@frozen
class Paid(Befell):
    """Someone paid a Dilemme's price, which was only told in words or took nothing from them."""

    text: str

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if not self.text:
            return _("{names} accepts a Dilemme", names=crowd.names)
        return words.labelled(_("{names} pays a Dilemme's price", names=crowd.names), self.text)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        return _("a Dilemme for {names}", names=crowd.names)


@tells
def tell_roll(voice: Voice, rolled: Rolled) -> Fact:
    """The fact of a roll.

    Efforts and great successes or failures stand out. Attacks, secret rolls and the tests of
    `endure` are told plainly. Any other roll is minor.
    """
    # In a contest only the winner's result counts.
    sides = [side for side in rolled.sides if side.success or len(rolled.sides) == 1]
    if rolled.effort or any(degree_of(voice.state, side).notable for side in sides):
        return Attempt((rolled,), salience=Salience.NOTABLE)
    is_told = rolled.secret or rolled.stakes.kind in ("attack", "endure")
    return Attempt((rolled,), salience=Salience.PLAIN if is_told else Salience.MINOR)


@tells
def tell_price(voice: Voice, event: DilemmePricePaid) -> Fact:
    """The fact of a Dilemme's price: the things that were lost, or else only that it was paid."""
    if event.price == "lose":
        state = voice.state
        thing = known_thing(state, event.text) or event.text
        is_player = state.is_player(event.who)
        # Nobody loses more than they hold. For an NPC, the amount is taken as it is given.
        held = state.characters[event.who].items.get(thing, 0) if is_player else event.amount
        if lost := min(held, event.amount):
            lots = ((thing, lost),)
            for_the_party = -1 if is_player else 0  # -1: the party loses by it. 0: it does not
            return Parted(
                event.who, lots, for_the_party, salience=Salience.NOTABLE, frame=AS_A_PRICE
            )
    text = event.text if event.price == "text" else ""
    return Paid(event.who, text, salience=Salience.NOTABLE)


@revises(Rolled)
def with_what_it_brought(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """An entry's facts in order: who came on, the rolls, then what they brought.

    The public rolls are merged into one attempt, and so are the secret ones.
    """
    entrances = [fact for fact in facts if isinstance(fact, Entered)]
    attempts = [fact for fact in facts if isinstance(fact, Attempt)]
    brought = [fact for fact in facts if not isinstance(fact, (Attempt, Entered))]  # the effects
    merged = []
    for secret in (False, True):
        alike = [attempt for attempt in attempts if attempt.secret == secret]
        if alike:
            merged.append(_merged(alike, brought, secret))
    return [*entrances, *merged, *brought]


def _merged(attempts: list[Attempt], brought: list[Fact], secret: bool) -> Attempt:
    """Merge those attempts into one. `brought` are the facts of their effects, such as a wound.

    If any effect is worth telling, so is the attempt.
    """
    rolls = tuple(attempt.rolled for attempt in attempts)
    first = rolls[0]
    dealt_harm = any(isinstance(fact, Lost) and fact.roll == first.roll for fact in brought)
    struck = first.stakes.kind == "attack" and dealt_harm
    brings_something = any(fact.salience > Salience.MINOR for fact in brought)
    least = Salience.PLAIN if brings_something else Salience.MINOR
    salience = max(least, *(attempt.salience for attempt in attempts))
    return Attempt(rolls, struck=struck, salience=salience, secret=secret)


@revises(DilemmePricePaid)
def as_what_was_lost(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Merge "pays a Dilemme's price" with the wound or the lost hit points that were the price."""
    paid = next((fact for fact in facts if isinstance(fact, Paid)), None)
    for index, fact in enumerate(facts):
        # Hit points that no roll dealt can only be the price.
        is_price = isinstance(fact, Hurt) or (isinstance(fact, Lost) and not fact.roll)
        if paid and is_price and fact.about == paid.about:
            salience = max(fact.salience, paid.salience)
            facts[index] = attrs.evolve(fact, frame=AS_A_PRICE, salience=salience)
            facts.remove(paid)
            break
    return facts
