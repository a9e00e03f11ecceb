"""A fight as one paragraph: who fought, what stood out, its blows, and what they cost."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import takewhile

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
    """`ours` and `foes` traded attacks. Nothing says on which side the `others` were."""

    ours: tuple[Id, ...]
    foes: tuple[Id, ...]
    party: frozenset[Id]
    others: tuple[Id, ...] = ()

    @property
    def about(self) -> tuple[Id, ...]:
        return self.ours + self.foes + self.others

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if not self.foes:
            forms = NN_("{names} is in a fight", "{names} are in a fight")
            return crowd_of(voice, self.others).does(forms)
        forms = NN_("{names} fights {foes}", "{names} fight {foes}")
        foes = crowd_of(voice, self.foes).names
        text = crowd_of(voice, self.ours, self.party).does(forms, foes=foes)
        forms = NN_("{text}; {names} is in the fight too", "{text}; {names} are in the fight too")
        return crowd_of(voice, self.others).does(forms, text=text) if self.others else text

    def gist(self, voice: Voice, crowd: Crowd) -> str:
        foes = crowd_of(voice, self.foes).names
        return _("a fight with {foes}", foes=foes) if foes else _("a fight")


@frozen
class Blows:
    """What one character, or one wave, dealt in all."""

    dealers: tuple[Id, ...]
    victims: tuple[Id, ...]  # one for each blow
    weapon: str = ""  # if every one of them was dealt with it
    harmful: bool = True  # or else they are exchanges won, in a game that has no Impact

    def text(self, voice: Voice) -> str:
        count, victims = len(self.victims), crowd_of(voice, self.victims)
        blows = NN_("a blow", "{count} blows"), NN_("an exchange", "{count} exchanges")
        some = ngettext(*blows[not self.harmful], count, count=spelled_out(count))

        if self.harmful:
            forms = NN_("{names} lands {some} on {victims}", "{names} land {some} on {victims}")
        else:
            forms = NN_(
                "{names} wins {some} against {victims}", "{names} win {some} against {victims}"
            )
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
    """What the attacks took, and no other loss."""

    losses: tuple[Lost, ...]

    def told(self, voice: Voice, crowd: Crowd) -> str:
        losses = [
            _("{name} {points}", name=voice.name(lost.who), points=lost.points(voice))
            for lost in self.losses
        ]
        return _("the blows cost {losses}", losses=words.listing(losses, most=len(losses)))


def with_dealers(step: Step) -> list[Fact]:
    """Whoever falls to a blow is brought down by its dealer."""
    attempt = step.first(Attempt)
    winner, loser = attempt.won if attempt and attempt.struck and attempt.won else (None, None)
    return [
        attrs.evolve(fact, by=winner) if isinstance(fact, Fell) and fact.who == loser else fact
        for fact in step.facts
    ]


def as_a_fight(voice: Voice, facts: list[Fact], party: frozenset[Id]) -> list[Fact]:
    """The attacks, and what they took, are added up. All else stays in its order, as do secrets."""
    entrances = list(takewhile(lambda fact: isinstance(fact, Entered), facts))
    facts = facts[len(entrances) :]
    public = [fact for fact in facts if not fact.secret]
    exchanges = [f for f in public if isinstance(f, Attempt) and is_an_exchange(voice, f)]
    fought = _who_fought(public, exchanges, party)
    attacks = {attempt.rolled.roll for attempt in exchanges}
    dealt = [f for f in public if isinstance(f, Lost) and f.roll in attacks and _has_no_words(f)]
    summed = [attempt for attempt in exchanges if not (attempt.caption or attempt.rolled.effort)]
    named = {who for each in fought for who in each.about}
    joined = (f for f in public if isinstance(f, Joined) and f.who in named and not f.caption)
    left_out = set(map(id, (*dealt, *summed, *joined)))
    moments = _losses_together(fact for fact in facts if id(fact) not in left_out)
    over = [moments.pop()] if moments and isinstance(moments[-1], FightOver) else []
    blows = tuple(_blows(voice, exchanges))
    felling = sum(isinstance(fact, Fell) and fact.by is not None for fact in public)
    untold = sum(len(each.victims) for each in _blows(voice, summed))
    is_repeated = untold <= felling and sum(len(each.victims) for each in blows) <= max(felling, 1)
    is_news = untold and not is_repeated
    traded = [Traded(blows, frame=IN_ALL if moments else "")] if is_news else []
    return [*entrances, *fought, *moments, *traded, *_toll(dealt), *over]


def _has_no_words(lost: Lost) -> bool:
    return not (lost.cause or lost.caption or lost.frame)


def _losses_together(facts: Iterable[Fact]) -> list[Fact]:
    """Bare `hit`s on one character are one loss, until anything else is told of them."""
    kept: list[Fact] = []
    open_: dict[int, int] = {}  # by character: where their running loss stands
    for fact in facts:
        if isinstance(fact, Lost) and _has_no_words(fact) and not (fact.roll or fact.secret):
            earlier = kept[open_[fact.who]] if fact.who in open_ else None
            if isinstance(earlier, Lost) and earlier.track == fact.track:
                kept[open_[fact.who]] = attrs.evolve(earlier, amount=earlier.amount + fact.amount)
                continue
            open_[fact.who] = len(kept)
        else:
            open_ = {who: at for who, at in open_.items() if who not in fact.about}
        kept.append(fact)
    return kept


def _who_fought(facts: list[Fact], exchanges: list[Attempt], party: frozenset[Id]) -> list[Fought]:
    """Only those who are there from the start: whoever comes later is told as they come.

    A foe is an NPC who traded attacks with a player character. Whoever attacks one of their own
    side is on neither.
    """
    opening = list(takewhile(lambda fact: isinstance(fact, Joined), facts))
    at_once = [fact.who for fact in opening if isinstance(fact, Joined)]
    later = facts[len(opening) :]
    late = {fact.who for fact in later if isinstance(fact, (Entered, Back, Joined))} - {*at_once}
    met = (who for attempt in exchanges for who in attempt.about)
    everyone = [who for who in dict.fromkeys((*at_once, *met)) if who not in late]
    pairs = [attempt.about for attempt in exchanges if attempt.rolled.stakes.kind == "attack"]
    across = [pair for pair in pairs if len(party.intersection(pair)) == 1]
    sided = {who for pair in across for who in pair}
    turned = {
        attacker
        for attacker, target in pairs
        if (attacker in party) == (target in party) and (target in sided or target in party)
    }
    facing = {who for pair in across if {*pair} <= {*everyone} - turned for who in pair}
    ours = tuple(who for who in everyone if who in facing and who in party)
    foes = tuple(who for who in everyone if who in facing and who not in party)
    others = tuple(who for who in everyone if who not in facing)
    is_told = foes or others[1:]
    return [Fought(ours, foes, party, others, salience=Salience.MAJOR)] if is_told else []


def _blows(voice: Voice, exchanges: list[Attempt]) -> Iterator[Blows]:
    """A wave's blows go together, unless one of them lands on the wave itself."""
    by_dealer: dict[tuple[str | int, bool], list[tuple[Id, int, str]]] = defaultdict(list)
    for attempt in exchanges:
        is_attack, weapons = attempt.rolled.stakes.kind == "attack", attempt.rolled.stakes.weapons
        if (won := attempt.won) and attempt.frame != AT_FIRST and attempt.struck == is_attack:
            weapon = weapons[attempt.about.index(won[0])] if weapons else ""
            wave = wave_of(voice, won[0])
            dealer = wave if wave and wave != wave_of(voice, won[1]) else won[0]
            by_dealer[dealer, is_attack].append((*won, weapon))
    for (_dealer, harmful), blows in by_dealer.items():
        dealers, victims, used = zip(*blows, strict=True)
        yield Blows(dealers, victims, used[0] if len(set(used)) == 1 else "", harmful)


def _toll(losses: list[Lost]) -> list[Toll]:
    totals: Counter[tuple[Id, str]] = Counter()
    for lost in losses:
        totals[lost.who, lost.track] += lost.amount
    summed = tuple(Lost(who, track, amount) for (who, track), amount in totals.items() if amount)
    return [Toll(summed)] if summed else []
