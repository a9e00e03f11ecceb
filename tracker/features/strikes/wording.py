"""A strike in words: its answer, the offer of the harm that it does, and its line in a recap.

A strike is an attack in a game with no rule for damage: an ordinary roll that names its victim. If
it succeeds, the GM says what harm it does.

`@answers` words an event for the GM just after its line, and `@answers_together` words several of a
line's events at once. `@revises` rewrites the facts of one line. Salience is how much a fact
matters in a recap. A `Line` is written for the prompt. On the GM's screen, `for_taps` gives it
other words.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator, Sequence

from attrs import field, frozen

from events.base import Event
from events.ids import CharacterId, Id
from events.rolls import Attacked, Rolled
from tracker import words
from tracker.engine.registry import first
from tracker.features.dice.notation import notation_of
from tracker.features.rolls.last_roll import verdict_of
from tracker.features.rolls.telling import Attempt
from tracker.features.strikes.drafts import harm_to
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import command_of
from tracker.language.drafts.writing import write
from tracker.views.crowds import Crowd
from tracker.views.facts import Fact, Salience, revises, told_with_others
from tracker.views.lines import NOTICE, Line
from tracker.views.parts import Offer
from tracker.views.wording import answers, answers_together
from tracker.voice import Voice

ATTACKS = N_("{name} attacks {other}")

# This event gets no sentence of its own in a recap.
told_with_others(Attacked)


@answers
def attacked_line(voice: Voice, event: Attacked) -> Line:
    return Line(words.stop(_(ATTACKS, name=voice.name(event.who), other=voice.name(event.victim))))


def harm_due(voice: Voice, events: Sequence[Event]) -> Draft | None:
    """If those events are of a strike that succeeded, a draft of the line that gives its harm."""
    attacked = first(Attacked, events)
    rolled = first(Rolled, events)
    if not (attacked and rolled and rolled.sides[0].success):
        return None
    victim = voice.state.characters.get(attacked.victim)
    return harm_to(victim, voice.state, attacked.secret) if victim else None


@answers_together.only_for(Attacked)
def offer_of_harm(voice: Voice, events: Sequence[Event]) -> Iterator[Line]:
    """After a strike that succeeds, offer the wound or the hit."""
    if harm := harm_due(voice, events):
        line = write(voice, harm)
        told = _("The harm is yours to say: `{line}`.", line=line)
        victim = harm.one("who")
        offer = Offer(command_of(harm, voice.state).title, harm)
        yield Line(told, NOTICE).for_taps(_("What does it do to {name}?", name=victim), offer)


@frozen
class Attack(Attempt):
    """A strike's roll. It says who attacked whom and how the dice went, and nothing of any harm."""

    victim: CharacterId = field(kw_only=True)

    @property
    def about(self) -> tuple[Id, ...]:
        return (self.rolled.about[0], self.victim)

    def told(self, voice: Voice, crowd: Crowd) -> str:
        attacker, victim = map(voice.name, self.about)
        sentence = _(ATTACKS, name=attacker, other=victim)
        outcome = notation_of(voice.state).degree(verdict_of(self.rolled.sides[0]))
        return words.annotated(sentence, outcome)


@revises(Attacked)
def with_its_victim(voice: Voice, events: Sequence[Event], facts: list[Fact]) -> list[Fact]:
    """Tell a strike's roll as an attack. One that succeeds is worth telling in any recap."""
    attacked = first(Attacked, events)
    revised: list[Fact] = []
    for fact in facts:
        if attacked and isinstance(fact, Attempt):
            attacker_succeeds = fact.rolled.sides[0].success
            least = Salience.PLAIN if attacker_succeeds else Salience.MINOR
            salience = max(least, fact.salience)
            revised.append(
                Attack(fact.rolls, victim=attacked.victim, salience=salience, secret=fact.secret)
            )
        else:
            revised.append(fact)
    return revised
