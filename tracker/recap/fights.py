"""A fight as one paragraph: who fought, its blows, its turning point, and what it cost."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, takewhile

import attrs
from attrs import frozen

from tracker import words
from tracker.features.cast.telling import Entered
from tracker.features.effort.telling import AT_FIRST, Followed, Spared
from tracker.features.fight.wording import FightOver, Joined
from tracker.features.rolls.telling import Attempt
from tracker.features.travel.telling import Passed
from tracker.features.vigueur.telling import Fell, Lost
from tracker.features.world.telling import Reached
from tracker.features.wounds.telling import Death, Dying, Hurt
from tracker.i18n import N_, NN_, _, ngettext
from tracker.recap.reading import Step
from tracker.views.crowds import Crowd, crowd_of, spelled_out, wave_of
from tracker.views.facts import Fact, Salience
from tracker.voice import Voice

TURNING_POINT = N_("the turning point: {sentence}")
IN_ALL = N_("in all, {sentence}")
PAUSE = 2  # entries with no blow in them, after which the fight is over
PAUSE_IN_TURNS = 6  # the same, when the GM has typed `fight`
_HARM = (Lost, Hurt, Fell, Dying, Death, Followed, Spared)


@frozen
class Fought(Fact):
    """`ours` and `foes` faced each other. With no foes, nothing says who was on which side."""

    ours: tuple[int, ...]
    foes: tuple[int, ...]
    party: frozenset[int]
    others: tuple[int, ...] = ()  # in it from the start, on nobody knows which side

    @property
    def about(self) -> tuple[int, ...]:
        return self.ours + self.foes + self.others

    def told(self, voice: Voice, crowd: Crowd) -> str:
        if not self.foes:
            return _("a fight breaks out between {names}", names=crowd_of(voice, self.ours).names)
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
    """What one character, or one wave, dealt in all. With no dealer, the GM only said so."""

    dealers: tuple[int, ...]
    victims: tuple[int, ...]  # one for each blow
    weapons: tuple[str, ...] = ()
    harmful: bool = True  # or else they are exchanges won, in a game that has no Impact

    def text(self, voice: Voice) -> str:
        count, victims = len(self.victims), crowd_of(voice, self.victims)
        blows = NN_("a blow", "{count} blows"), NN_("an exchange", "{count} exchanges")
        some = ngettext(*blows[not self.harmful], count, count=spelled_out(count))
        if not self.dealers:
            return victims.does(NN_("{names} takes {blows}", "{names} take {blows}"), blows=some)
        if self.harmful:
            forms = NN_("{names} lands {some} on {victims}", "{names} land {some} on {victims}")
        else:
            forms = NN_(
                "{names} wins {some} against {victims}", "{names} win {some} against {victims}"
            )
        text = crowd_of(voice, self.dealers).does(forms, some=some, victims=victims.names)
        return words.annotated(text, *map(voice.supply, self.weapons))


@frozen
class Traded(Fact):
    """All the blows of a fight, those that were told by themselves included."""

    blows: tuple[Blows, ...]

    @property
    def about(self) -> tuple[int, ...]:
        return tuple(who for each in self.blows for who in (*each.dealers, *each.victims))

    def told(self, voice: Voice, crowd: Crowd) -> str:
        return words.clauses(blows.text(voice) for blows in self.blows)


@frozen
class Toll(Fact):
    losses: tuple[Lost, ...]

    def told(self, voice: Voice, crowd: Crowd) -> str:
        losses = [
            _("{name} {points}", name=voice.name(lost.who), points=lost.points(voice))
            for lost in self.losses
        ]
        return _("the blows cost {losses}", losses=words.listing(losses, most=len(losses)))


def fight_length(steps: Sequence[Step], start: int) -> int:
    """How many steps, from that one, are one fight. It is 0 if no fight begins there."""
    if not _is_a_clash(steps[start]):
        return 0
    end, clashes = start, 0
    for index in range(start, len(steps)):
        step, pause = steps[index], index - end
        if step.first(Passed) or step.first(Reached) or step.between != steps[start].between:
            break
        if pause > (PAUSE_IN_TURNS if step.in_fight else PAUSE):
            break
        is_clash, is_over = _is_a_clash(step), step.first(FightOver)
        if is_clash or is_over or (_is_harm(step) and (step.in_fight or not pause)):
            end, clashes = index + 1, clashes + (is_clash or step.in_fight)
        if is_over:
            break
    return end - start if clashes > 1 else 0


def _is_a_clash(step: Step) -> bool:
    attempt = step.first(Attempt)
    if attempt and attempt.is_opposed and not attempt.rolled.effort:
        return step.in_fight or attempt.rolled.stakes.kind == "attack"
    return step.first(Joined) is not None


def _is_harm(step: Step) -> bool:
    attempt = step.first(Attempt)
    if attempt and (attempt.rolled.effort or attempt.rolled.stakes.kind == "endure"):
        return True
    return any(isinstance(fact, _HARM) for fact in step.facts)


def with_dealers(step: Step) -> list[Fact]:
    """Whoever falls to a blow is brought down by its dealer."""
    attempt = step.first(Attempt)
    winner, loser = attempt.won if attempt and attempt.struck and attempt.won else (None, None)
    return [
        attrs.evolve(fact, by=winner) if isinstance(fact, Fell) and fact.who == loser else fact
        for fact in step.facts
    ]


def as_a_fight(voice: Voice, facts: list[Fact], party: frozenset[int]) -> list[Fact]:
    """Blows and losses are added up. All else, and every secret, stays in its order."""
    public = [fact for fact in facts if not fact.secret]
    exchanges = [fact for fact in public if isinstance(fact, Attempt) and fact.is_opposed]
    turning = _turning_point(public) if exchanges[1:] else None
    first_blow = public.index(exchanges[0]) if exchanges else len(public)
    joined = [(f.who, at < first_blow) for at, f in enumerate(public) if isinstance(f, Joined)]
    fought = _who_fought(voice, exchanges, dict(joined), party)
    attacks = {attempt.rolled.roll for attempt in exchanges}
    saves = {f.rolled.roll for f in public if isinstance(f, Attempt) and not f.is_opposed}
    plain = [f for f in public if isinstance(f, Lost) and _has_no_words(f) and f.roll not in saves]
    added_up = set(map(id, plain))
    moments: list[Fact] = []
    for fact in facts:
        if fact is turning:
            salience = max(fact.salience, Salience.NOTABLE)
            moments.append(attrs.evolve(fact, frame=TURNING_POINT, salience=salience))
        elif id(fact) not in added_up and _stands_out(fact, fought):
            moments.append(fact)
    entrances = list(takewhile(lambda fact: isinstance(fact, Entered), facts))
    moments = moments[len(entrances) :]
    over = [moments.pop()] if moments and isinstance(moments[-1], FightOver) else []
    blows = tuple(_blows(voice, exchanges, [lost for lost in plain if lost.roll not in attacks]))
    are_all_told = bool(exchanges) and all(attempt.caption for attempt in exchanges)
    blows = tuple(each for each in blows if not (are_all_told and each.dealers))
    traded = [Traded(blows, frame=IN_ALL if moments else "")] if blows else []
    return [*entrances, *fought, *moments, *traded, *_toll(plain), *over]


def _has_no_words(lost: Lost) -> bool:
    return not (lost.cause or lost.caption or lost.frame)


def _stands_out(fact: Fact, fought: list[Fought]) -> bool:
    if fact.secret or fact.caption:
        return True
    if isinstance(fact, Joined):
        return not any(fact.who in each.about for each in fought)
    return not (isinstance(fact, Attempt) and fact.is_opposed) or bool(fact.rolled.effort)


def _who_fought(
    voice: Voice, exchanges: list[Attempt], joined: dict[int, bool], party: frozenset[int]
) -> list[Fought]:
    """A foe is an NPC who faced a player character, or one of the same wave.

    `joined` says of each whether that was before the first blow.
    """
    everyone = tuple(dict.fromkeys([*joined, *(who for a in exchanges for who in a.about)]))
    faced = {who for a in exchanges if party.intersection(a.about) for who in a.about} - party
    waves = {wave_of(voice, who) for who in faced} - {""}
    foes = tuple(who for who in everyone if who in faced or wave_of(voice, who) in waves)
    ours = tuple(who for who in everyone if who in party or not foes)
    others = tuple(who for who, at_once in joined.items() if at_once and who not in ours + foes)
    return [Fought(ours, foes, party, others, salience=Salience.MAJOR)] if everyone[1:] else []


def _blows(voice: Voice, exchanges: list[Attempt], unexplained: list[Lost]) -> Iterator[Blows]:
    by_dealer: dict[tuple[str | int, bool], list[tuple[int, int, str]]] = defaultdict(list)
    for attempt in exchanges:
        is_attack, weapons = attempt.rolled.stakes.kind == "attack", attempt.rolled.stakes.weapons
        if (won := attempt.won) and attempt.frame != AT_FIRST and attempt.struck == is_attack:
            weapon = weapons[attempt.about.index(won[0])] if weapons else ""
            by_dealer[wave_of(voice, won[0]) or won[0], is_attack].append((*won, weapon))
    for (_dealer, harmful), blows in by_dealer.items():
        dealers, victims, used = zip(*blows, strict=True)
        yield Blows(dealers, victims, tuple(dict.fromkeys(filter(None, used))), harmful)
    if unseen := tuple(lost.who for lost in unexplained if not lost.amount):
        yield Blows((), unseen)


def _turning_point(facts: list[Fact]) -> Fact | None:
    """The first of the gravest falls; or else an Effort that won, or a great success."""
    falls = [f for f in facts if isinstance(f, (Fell, Dying, Death))]
    wins = [f for f in facts if isinstance(f, Attempt) and f.won and not f.frame]
    efforts = (win for win in wins if win.won and win.rolled.effort == win.won[0])
    feats = (win for win in wins if win.salience >= Salience.NOTABLE and not win.rolled.effort)
    gravest = max(falls, key=lambda fall: max(fall.salience, Salience.NOTABLE), default=None)
    return gravest or next(chain(efforts, feats), None)


def _toll(losses: list[Lost]) -> list[Toll]:
    totals: Counter[tuple[int, str]] = Counter()
    for lost in losses:
        totals[lost.who, lost.track] += lost.amount
    summed = tuple(Lost(who, track, amount) for (who, track), amount in totals.items() if amount)
    return [Toll(summed)] if summed else []
