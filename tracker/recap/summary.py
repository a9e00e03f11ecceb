"""How a session's recap opens and closes: its headline, and its reckoning of gains and losses.

Both are made from the facts that the story tells, and add nothing to them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from attrs import Factory, define

from events.ids import Id
from tracker import words
from tracker.features.cast.telling import Entered
from tracker.features.effort.telling import Unbefell, is_rerolled_by
from tracker.features.gear.telling import Haul, lots_text
from tracker.features.rolls.telling import Attempt
from tracker.features.survival.telling import Restocked, Used
from tracker.features.trade.wording import Bargained
from tracker.features.travel.telling import with_the_whole_road
from tracker.features.world.telling import Quested
from tracker.i18n import _
from tracker.recap.model import Beat, Sentence
from tracker.views.crowds import ANYONE, by_wave, crowd_of
from tracker.views.facts import Befell, Fact, Salience
from tracker.voice import Voice

GISTS = 3  # the most things that a headline names
SHORTEST = 3  # paragraphs. With fewer, a session needs no headline, but for a death


def gists(voice: Voice, beats: Sequence[Beat]) -> list[Sentence]:
    """Choose the parts of the headline: "the death of Yaotl", "a fight with Jaguar".

    The gravest facts come first. Each character is named for one thing, and each kind of thing
    comes once: facts that read alike share a part, as in "the death of Ana and Bo".
    """
    told = [sentence for beat in beats for sentence in beat.sentences]
    sentence_of = {id(fact): sentence for sentence in told for fact in sentence.facts}

    parts: dict[object, list[Fact]] = {}  # by kind
    named: set[Id] = set()  # by the parts so far
    for fact in _candidates(voice, told, is_short=len(beats) < SHORTEST):
        if _is_about_any(voice, fact, named):
            continue
        kind = _kind(fact)
        if kind in parts and _can_share(voice, parts[kind][0], fact, sentence_of):
            parts[kind].append(fact)
        elif kind not in parts and len(parts) < GISTS:
            parts[kind] = [fact]
        else:
            continue
        named.update(_named_by(voice, fact))
    return [_gist_of(voice, facts) for facts in parts.values()]


def _candidates(voice: Voice, told: list[Sentence], is_short: bool) -> list[Fact]:
    """List the public facts that still hold at the end and are grave enough, the gravest first."""
    facts = [fact for sentence in told for fact in sentence.facts if not fact.secret]
    facts = _less_old_quest_news(voice, facts)
    facts = _less_what_was_taken_back(facts)
    facts = with_the_whole_road(facts)
    least = Salience.GRAVE if is_short else Salience.PLAIN
    grave_enough = [fact for fact in facts if _gravity(fact) >= least]
    with_a_gist = [fact for fact in grave_enough if fact.gist(voice, ANYONE)]
    return sorted(with_a_gist, key=_gravity, reverse=True)


def _less_old_quest_news(voice: Voice, facts: list[Fact]) -> list[Fact]:
    """Keep only the latest change of each quest."""
    latest = {}
    for fact in facts:
        if type(fact) is Quested and fact.gist(voice, ANYONE):
            latest[fact.about] = fact
    return [fact for fact in facts if type(fact) is not Quested or fact in latest.values()]


def _less_what_was_taken_back(facts: list[Fact]) -> list[Fact]:
    """Drop each roll that an Effort (a second try) replaced, and any harm that it undid."""
    kept: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Attempt) and fact.rolled.effort:
            who = fact.rolled.effort
            kept = [old for old in kept if not (is_rerolled_by(old, fact) and who in old.about)]
        elif isinstance(fact, Unbefell):
            kept = [old for old in kept if not (old.about[:1] == fact.about and fact.undoes(old))]
        kept.append(fact)
    return kept


def _gravity(fact: Fact) -> Salience:
    """Rank a fact for the headline. A caption makes it worth reading, but is not in its gist."""
    return Salience.NOTABLE if fact.salience == Salience.WORDS else fact.salience


def _kind(fact: Fact) -> object:
    """Make a key for facts that get one part between them. Each quest is a kind of its own."""
    subject = fact.about if isinstance(fact, Quested) else fact.sort
    return subject, fact.salience == Salience.GRAVE


def _is_about_any(voice: Voice, fact: Fact, named: set[Id]) -> bool:
    """Would its gist name one of those again? A roll's gist names only the other side."""
    ids = _all_but_the_party(voice, fact) if isinstance(fact, Attempt) else _befallen([fact])
    return not named.isdisjoint(ids)


def _can_share(voice: Voice, lead: Fact, fact: Fact, sentence_of: dict[int, Sentence]) -> bool:
    """Can a fact join the part that `lead` began? `sentence_of` is by each fact's `id()`."""
    if isinstance(fact, Entered) and sentence_of[id(fact)] is not sentence_of[id(lead)]:
        return False  # two meetings are not one
    return fact.gist(voice, ANYONE) == lead.gist(voice, ANYONE)


def _named_by(voice: Voice, fact: Fact) -> list[Id]:
    """Return whom a gist names: the character that it befell, or else all but the party."""
    return [fact.who] if isinstance(fact, Befell) else _all_but_the_party(voice, fact)


def _befallen(facts: Iterable[Fact]) -> list[Id]:
    return [fact.who for fact in facts if isinstance(fact, Befell)]


def _all_but_the_party(voice: Voice, fact: Fact) -> list[Id]:
    return [id for id in fact.about if not voice.state.is_player(id)]


def _gist_of(voice: Voice, facts: list[Fact]) -> Sentence:
    crowd = crowd_of(voice, _befallen(facts))
    return Sentence(facts[0].gist(voice, crowd), tuple(facts))


@define
class Reckoning:
    """What a session comes to for the party, as its players know it. `count` each of its facts."""

    met: list[Id] = Factory(list)  # NPCs
    # How many of each thing:
    gained: Counter[str] = Factory(Counter)
    lost: Counter[str] = Factory(Counter)  # or used
    paid: Counter[str] = Factory(Counter)  # or sold
    moved_quests: set[Id] = Factory(set)  # one that is over is listed only if it is among these

    def count(self, fact: Fact) -> None:
        """Add a fact to the totals. Of secret facts, only a quest's counts."""
        match fact:
            case Quested(event=event) if event.before != event.after or not event.is_step:
                self.moved_quests.add(event.subject)
            case Fact(secret=True):
                pass
            case Entered(is_player=False):
                self.met.append(fact.who)
            case Bargained():
                self.gained.update(dict(fact.lots))
                self.paid.update(dict(fact.paid))
            case Haul() if fact.for_the_party > 0:
                self.gained.update(dict(fact.lots))
            case Haul() if fact.for_the_party < 0:
                self.lost.update(dict(fact.lots))
            case Used():
                self.lost.update(dict(fact.lots))
            case Restocked() if fact.after > fact.before:
                self.gained[fact.supply] += fact.after - fact.before
            case Restocked():
                self.lost[fact.supply] += fact.before - fact.after

    def lines(self, voice: Voice) -> list[str]:
        """Word each total that is not empty: "Met: Guide, three Pillards"."""
        quests = defaultdict(list)  # their names, by status
        for id, quest in voice.state.quests.items():
            if quest.status == "open" or id in self.moved_quests:
                quests[quest.status].append(words.marked(voice.name(id), quest.is_unseen))
        parts = {
            _("Met"): ", ".join(by_wave(voice, self.met)),  # “and” would make them a pair
            _("Gained"): lots_text(voice, self.gained.items()),
            _("Paid or sold"): lots_text(voice, self.paid.items()),
            _("Used or lost"): lots_text(voice, self.lost.items()),
            _("Quests done"): words.clauses(quests["done"]),
            _("Quests failed"): words.clauses(quests["failed"]),
            _("Open quests"): words.clauses(quests["open"]),
        }
        return [words.stop(words.labelled(label, text)) for label, text in parts.items() if text]
