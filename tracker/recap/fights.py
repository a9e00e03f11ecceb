"""Summing a fight up in one paragraph: who fought, what stood out, its blows, and their cost.

An *exchange* is one roll of a character against another, and a *blow* is an attack that struck.

This file rewrites a list of facts: things that happened, each of which can put itself into words.
An `Attempt` is a roll, `Lost` a loss of hit points, and `Fell` someone going down.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple, TypeGuard

import attrs
from attrs import frozen

from events.ids import Id
from tracker import words
from tracker.features.cast.telling import Back, Entered
from tracker.features.effort.telling import AT_FIRST
from tracker.features.fight.wording import FightOver, Joined
from tracker.features.rolls.telling import Attempt
from tracker.features.vigueur.telling import Fell, Lost
from tracker.i18n import N_, NN_, _, ngettext
from tracker.recap.fight_bounds import is_an_exchange
from tracker.recap.reading import Step
from tracker.views.crowds import Crowd, crowd_of, spelled_out, wave_of
from tracker.views.facts import Fact, Salience
from tracker.voice import Voice

IN_ALL = N_("in all, {sentence}")


@frozen
class Fought(Fact):
    """Who was in a fight: "Ana and Bo fight Jaguar; Guide is in the fight too"."""

    ours: tuple[Id, ...]  # the player characters who traded attacks with the foes
    foes: tuple[Id, ...]
    party: frozenset[Id]  # every living player character, to know when to say "the whole party"
    others: tuple[Id, ...] = ()  # nothing says on which side these were

    @property
    def about(self) -> tuple[Id, ...]:
        return self.ours + self.foes + self.others

    def told(self, voice: Voice, crowd: Crowd) -> str:
        """Word the sentence. `does` takes the singular or the plural form, to match the names."""
        if not self.foes:
            forms = NN_("{names} is in a fight", "{names} are in a fight")
            return crowd_of(voice, self.others).does(forms)
        forms = NN_("{names} fights {foes}", "{names} fight {foes}")
        foes = crowd_of(voice, self.foes).names
        text = crowd_of(voice, self.ours, self.party).does(forms, foes=foes)
        if not self.others:
            return text
        forms = NN_("{text}; {names} is in the fight too", "{text}; {names} are in the fight too")
        return crowd_of(voice, self.others).does(forms, text=text)

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        """A few words for the session's headline."""
        foes = crowd_of(voice, self.foes).names
        return _("a fight with {foes}", foes=foes) if foes else _("a fight")


@frozen
class Blows:
    """What one character dealt in all, or one wave: numbered NPCs, such as Wolf1 and Wolf2."""

    dealers: tuple[Id, ...]
    victims: tuple[Id, ...]  # one for each blow
    weapon: str = ""  # if every one of them was dealt with it
    harmful: bool = True  # if false, they are exchanges won, in a game with no rule for damage

    def text(self, voice: Voice) -> str:
        """Word them: "Ana lands two blows on Jaguar (spear)"."""
        if self.harmful:
            units = NN_("a blow", "{count} blows")
            forms = NN_("{names} lands {some} on {victims}", "{names} land {some} on {victims}")
        else:
            units = NN_("an exchange", "{count} exchanges")
            forms = NN_(
                "{names} wins {some} against {victims}", "{names} win {some} against {victims}"
            )
        count = len(self.victims)
        some = ngettext(*units, count, count=spelled_out(count))
        victims = crowd_of(voice, self.victims)
        text = crowd_of(voice, self.dealers).does(forms, some=some, victims=victims.names)
        return words.annotated(text, voice.supply(self.weapon))


@frozen
class Traded(Fact):
    """All the blows of a fight, those that were told by themselves included."""

    blows: tuple[Blows, ...]

    @property
    def about(self) -> tuple[Id, ...]:
        return tuple(who for each in self.blows for who in (*each.dealers, *each.victims))

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return words.clauses(blows.text(voice) for blows in self.blows)


@frozen
class Toll(Fact):
    """The hit points that the attacks took in all, and no other loss."""

    losses: tuple[Lost, ...]

    def told(self, voice: Voice, crowd: Crowd) -> str:
        losses = [
            _("{name} {points}", name=voice.name(lost.who), points=lost.points(voice))
            for lost in self.losses
        ]
        return _("the blows cost {losses}", losses=words.listing(losses, most=len(losses)))


def with_dealers(step: Step) -> list[Fact]:
    """Return a step's facts, in which whoever falls to a blow is brought down by its dealer."""
    attempt = step.first(Attempt)
    if not (attempt and attempt.struck and attempt.won):
        return step.facts
    winner, loser = attempt.won
    return [
        attrs.evolve(fact, by=winner) if isinstance(fact, Fell) and fact.who == loser else fact
        for fact in step.facts
    ]


def as_a_fight(voice: Voice, facts: list[Fact], party: frozenset[Id]) -> list[Fact]:
    """Rewrite the facts of a fight: its plain attacks, and what they took, are added up.

    All else stands out, and is told in its order: a wound, a fall, a secret, an Effort (a second
    try at a roll), or a roll with a caption (the GM's own words).
    """
    entrances = list(takewhile(lambda fact: isinstance(fact, Entered), facts))
    facts = facts[len(entrances) :]
    public = [fact for fact in facts if not fact.secret]
    exchanges = _exchanges(voice, public)
    fought = _who_fought(public, exchanges, party)

    plain_exchanges = [each for each in exchanges if not (each.caption or each.rolled.effort)]
    plain_losses = _plain_losses(public, exchanges)
    # Facts are told apart by identity here, since two different ones may be equal.
    summed_up = set(map(id, [*plain_exchanges, *plain_losses, *_joinings_told(public, fought)]))
    highlights = _losses_together(fact for fact in facts if id(fact) not in summed_up)

    ending = []
    if highlights and isinstance(highlights[-1], FightOver):
        ending.append(highlights.pop())

    totals: list[Fact] = []
    blows = tuple(_blows(voice, exchanges))
    if _are_blows_news(public, blows, untold=_blows(voice, plain_exchanges)):
        totals.append(Traded(blows, frame=IN_ALL if highlights else ""))
    totals += _toll(plain_losses)
    return [*entrances, *fought, *highlights, *totals, *ending]


def _exchanges(voice: Voice, facts: list[Fact]) -> list[Attempt]:
    return [fact for fact in facts if isinstance(fact, Attempt) and is_an_exchange(voice, fact)]


def _plain_losses(facts: list[Fact], exchanges: list[Attempt]) -> list[Lost]:
    """Find the losses that those exchanges dealt, and that have no words of their own."""
    rolls = {attempt.rolled.roll for attempt in exchanges}
    return [
        fact
        for fact in facts
        if isinstance(fact, Lost) and fact.roll in rolls and _has_no_words(fact)
    ]


def _has_no_words(lost: Lost) -> bool:
    """Has it no cause, no caption, and no frame (a message that wraps its sentence)?"""
    return not (lost.cause or lost.caption or lost.frame)


def _joinings_told(facts: list[Fact], fought: list[Fought]) -> list[Joined]:
    """Find each "Ana joins the fight" that the sentence on who fought makes needless."""
    named = {who for each in fought for who in each.about}
    return [
        fact
        for fact in facts
        if isinstance(fact, Joined) and fact.who in named and not fact.caption
    ]


def _are_blows_news(facts: list[Fact], blows: Iterable[Blows], untold: Iterable[Blows]) -> bool:
    """Would a tally of the blows tell the reader anything new?

    `untold` are the blows that have no sentence of their own. With none, a tally adds nothing. Nor
    does it if each blow is implied by a sentence such as "Ana brings Jaguar down".
    """
    untold_count = sum(len(each.victims) for each in untold)
    if not untold_count:
        return False
    total = sum(len(each.victims) for each in blows)
    brought_down = len([fact for fact in facts if isinstance(fact, Fell) and fact.by is not None])
    if untold_count > brought_down:  # some blow is neither told nor implied by a fall
        return True
    # Two blows and one fall are worth adding up. One blow, or one for each fall, is not.
    return total > max(brought_down, 1)


def _losses_together(facts: Iterable[Fact]) -> list[Fact]:
    """Add up a character's successive losses that have no roll and no words, as `hit Ana 2` has.

    Any other fact about that character ends the run, and the next loss begins a new sum.
    """
    kept: list[Fact] = []
    sum_at: dict[Id, int] = {}  # for each character, the index in `kept` of the loss to add to
    for fact in facts:
        if not _is_a_bare_loss(fact):
            for who in fact.about:
                sum_at.pop(who, None)
            kept.append(fact)
            continue
        earlier = kept[sum_at[fact.who]] if fact.who in sum_at else None
        if isinstance(earlier, Lost) and earlier.track == fact.track:  # the same kind of points
            kept[sum_at[fact.who]] = attrs.evolve(earlier, amount=earlier.amount + fact.amount)
        else:
            sum_at[fact.who] = len(kept)
            kept.append(fact)
    return kept


def _is_a_bare_loss(fact: Fact) -> TypeGuard[Lost]:
    """Is it a public loss of hit points, with no roll and no words?"""
    return isinstance(fact, Lost) and _has_no_words(fact) and not (fact.roll or fact.secret)


def _who_fought(facts: list[Fact], exchanges: list[Attempt], party: frozenset[Id]) -> list[Fought]:
    """Make the fact that opens the paragraph, unless fewer than two can be named in it."""
    everyone = _there_from_the_start(facts, exchanges)
    on_a_side = _on_a_side(everyone, exchanges, party)
    ours = tuple(who for who in everyone if who in on_a_side and who in party)
    foes = tuple(who for who in everyone if who in on_a_side and who not in party)
    others = tuple(who for who in everyone if who not in on_a_side)
    if not foes and len(others) < 2:
        return []
    return [Fought(ours, foes, party, others, salience=Salience.MAJOR)]


def _there_from_the_start(facts: list[Fact], exchanges: list[Attempt]) -> list[Id]:
    """List the fighters, but for those who come later: these are told as they come."""
    lined_up = []
    for fact in facts:
        if not isinstance(fact, Joined):
            break
        lined_up.append(fact.who)

    later_facts = facts[len(lined_up) :]
    latecomers = {fact.who for fact in later_facts if isinstance(fact, (Entered, Back, Joined))}
    latecomers -= set(lined_up)
    in_exchanges = [who for attempt in exchanges for who in attempt.about]
    return [who for who in dict.fromkeys(lined_up + in_exchanges) if who not in latecomers]


def _on_a_side(everyone: list[Id], exchanges: list[Attempt], party: frozenset[Id]) -> set[Id]:
    """Find those whose side is known: a player character and an NPC who traded attacks.

    Whoever attacks one of their own side is on neither. If Ana and Guide both attack Jaguar, Ana
    and Jaguar have a side. Guide has none, as nothing says whether that NPC is a friend or a foe.
    """
    attacks = [attempt.about for attempt in exchanges if attempt.rolled.stakes.kind == "attack"]
    across_sides = [pair for pair in attacks if len(party.intersection(pair)) == 1]
    has_a_side = party.union(*across_sides)

    loyal = set(everyone)
    for attacker, target in attacks:
        are_both_players_or_npcs = (attacker in party) == (target in party)
        if are_both_players_or_npcs and target in has_a_side:
            loyal.discard(attacker)
    return {who for pair in across_sides if loyal.issuperset(pair) for who in pair}


class _Blow(NamedTuple):
    dealer: Id
    victim: Id
    weapon: str


def _blows(voice: Voice, exchanges: list[Attempt]) -> Iterator[Blows]:
    """Add up the blows by dealer.

    Those of Wolf1 and Wolf2 go together, as their wave's. A blow of Wolf1 on Wolf2 is Wolf1's own.
    """
    # By a wave's name or a character's id, and by whether the blows are attacks.
    groups: dict[tuple[str | Id, bool], list[_Blow]] = defaultdict(list)
    for attempt in exchanges:
        stakes = attempt.rolled.stakes
        is_attack = stakes.kind == "attack"
        won = attempt.won
        was_replaced = attempt.frame == AT_FIRST  # by an Effort
        # An attack counts if it struck. Any other exchange counts if it was won with no blow.
        counts = attempt.struck if is_attack else not attempt.struck
        if not won or was_replaced or not counts:
            continue
        dealer, victim = won
        weapon = stakes.weapons[attempt.about.index(dealer)] if stakes.weapons else ""
        wave = wave_of(voice, dealer)
        group = wave if wave and wave != wave_of(voice, victim) else dealer
        groups[group, is_attack].append(_Blow(dealer, victim, weapon))

    for (_group, harmful), blows in groups.items():
        weapons = {blow.weapon for blow in blows}
        yield Blows(
            dealers=tuple(blow.dealer for blow in blows),
            victims=tuple(blow.victim for blow in blows),
            weapon=blows[0].weapon if len(weapons) == 1 else "",
            harmful=harmful,
        )


def _toll(losses: list[Lost]) -> list[Toll]:
    """Add up the losses, by character and kind of hit points. With none, there is no fact."""
    totals: Counter[tuple[Id, str]] = Counter()
    for lost in losses:
        totals[lost.who, lost.track] += lost.amount
    summed = tuple(Lost(who, track, amount) for (who, track), amount in totals.items() if amount)
    return [Toll(summed)] if summed else []
