"""How a session's recap opens and closes: its headline, and its totals of gains and losses.

A headline reads "In this session: the death of Yaotl; a fight with Jaguar". It is made from the
facts that the recap's paragraphs (beats) tell, and adds nothing to them.

A fact is one thing that happened:
- Its gist is its few words for a headline, such as "the death of Yaotl". Most facts have none.
  `gist(voice, ANYONE)` has "…" in place of the names, so that two gists can be compared.
- Its salience is how much it matters. From least to most: MINOR, PLAIN, NOTABLE, WORDS (it has the
  GM's own words), MAJOR (a turn in the story), GRAVE (a player character's death).
- Its class says what happened. `Befell` is any fact about one character, `Attempt` is a roll,
  `Entered` a character's first appearance, and `Quested` a change in a quest.

A `Voice` knows the state and the characters' names.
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

    The facts that matter most come first. A character is named only once, and each kind of fact
    gets only one part. Facts that read alike share it, as in "the death of Ana and Bo".
    """
    told = [sentence for beat in beats for sentence in beat.sentences]
    sentence_of = {id(fact): sentence for sentence in told for fact in sentence.facts}

    parts: dict[object, list[Fact]] = {}  # the facts of each part, by their `_part_key`
    named: set[Id] = set()  # those whom the parts so far name
    for fact in _candidates(voice, told, is_short=len(beats) < SHORTEST):
        if _repeats_a_name(voice, fact, named):
            continue
        key = _part_key(fact)
        if key in parts:
            has_a_place = _can_share(voice, parts[key][0], fact, sentence_of)
        else:
            has_a_place = len(parts) < GISTS
        if has_a_place:
            parts.setdefault(key, []).append(fact)
            named.update(_named_by(voice, fact))
    return [_gist_of(voice, facts) for facts in parts.values()]


def _candidates(voice: Voice, told: list[Sentence], is_short: bool) -> list[Fact]:
    """List the facts that could be in the headline, those that matter most first.

    They are public, have a gist, and are still true at the end of the session.
    """
    facts = [fact for sentence in told for fact in sentence.facts if not fact.secret]
    facts = _less_old_quest_news(voice, facts)
    facts = _less_what_was_taken_back(facts)
    facts = with_the_whole_road(facts)  # each leg of a journey gets the length of them all
    least = Salience.GRAVE if is_short else Salience.PLAIN
    important = [fact for fact in facts if _importance(fact) >= least]
    with_a_gist = [fact for fact in important if fact.gist(voice, ANYONE)]
    return sorted(with_a_gist, key=_importance, reverse=True)


def _less_old_quest_news(voice: Voice, facts: list[Fact]) -> list[Fact]:
    """Keep only the latest change of each quest."""
    latest = {}
    for fact in facts:
        if type(fact) is Quested and fact.gist(voice, ANYONE):
            latest[fact.about] = fact
    return [fact for fact in facts if type(fact) is not Quested or fact in latest.values()]


def _less_what_was_taken_back(facts: list[Fact]) -> list[Fact]:
    """Drop each roll that an Effort (a second try) replaced, and any fall that it undid."""
    kept: list[Fact] = []
    for fact in facts:
        if isinstance(fact, Attempt) and fact.rolled.effort:
            who = fact.rolled.effort  # the character who tried again
            kept = [old for old in kept if not (is_rerolled_by(old, fact) and who in old.about)]
        elif isinstance(fact, Unbefell):  # thanks to an Effort, someone has not fallen after all
            kept = [old for old in kept if not _is_undone_by(fact, old)]
        kept.append(fact)
    return kept


def _is_undone_by(recovery: Unbefell, earlier: Fact) -> bool:
    """Is `earlier` the fall that this recovery takes back? A fact's first id is whom it befell."""
    if not earlier.about or earlier.about[0] != recovery.who:
        return False
    return recovery.undoes(earlier)


def _importance(fact: Fact) -> Salience:
    """A fact's salience, as far as the headline goes.

    The GM's own words raise a fact to WORDS. A gist leaves them out, so here it is only NOTABLE.
    """
    return Salience.NOTABLE if fact.salience == Salience.WORDS else fact.salience


def _part_key(fact: Fact) -> object:
    """A key that is equal for facts that may have only one part of the headline between them.

    That is usually facts of one sort, such as all the fights. But each quest may have its own part,
    and a player character's death is kept apart from an NPC's.
    """
    subject = fact.about if isinstance(fact, Quested) else fact.sort
    return subject, fact.salience == Salience.GRAVE


def _repeats_a_name(voice: Voice, fact: Fact, named: set[Id]) -> bool:
    """Would this fact's gist name someone who is already `named`?

    A roll's gist names the opponent, and a fact about one character names that character.
    """
    ids = _all_but_the_party(voice, fact) if isinstance(fact, Attempt) else _characters_of([fact])
    return not named.isdisjoint(ids)


def _can_share(voice: Voice, lead: Fact, fact: Fact, sentence_of: dict[int, Sentence]) -> bool:
    """Can a fact join the part that `lead` began? `sentence_of` is by each fact's `id()`."""
    if isinstance(fact, Entered) and sentence_of[id(fact)] is not sentence_of[id(lead)]:
        return False  # two meetings are not one
    return fact.gist(voice, ANYONE) == lead.gist(voice, ANYONE)


def _named_by(voice: Voice, fact: Fact) -> list[Id]:
    """Those whom a fact's gist names: its one character, or else all but the player characters."""
    return [fact.who] if isinstance(fact, Befell) else _all_but_the_party(voice, fact)


def _characters_of(facts: Iterable[Fact]) -> list[Id]:
    """The character of each fact that is about exactly one."""
    return [fact.who for fact in facts if isinstance(fact, Befell)]


def _all_but_the_party(voice: Voice, fact: Fact) -> list[Id]:
    return [id for id in fact.about if not voice.state.is_player(id)]


def _gist_of(voice: Voice, facts: list[Fact]) -> Sentence:
    """Word one part of the headline, with all its names together: "the death of Ana and Bo"."""
    crowd = crowd_of(voice, _characters_of(facts))
    return Sentence(facts[0].gist(voice, crowd), tuple(facts))


@define
class Reckoning:
    """The totals that close a recap: who was met, what was gained and lost, and the quests."""

    met: list[Id] = Factory(list)  # NPCs
    # How many of each thing:
    gained: Counter[str] = Factory(Counter)
    lost: Counter[str] = Factory(Counter)  # lost or used up
    paid: Counter[str] = Factory(Counter)  # paid or sold
    # The quests whose status was given in this session. One that ended earlier is not listed.
    moved_quests: set[Id] = Factory(set)

    def count(self, fact: Fact) -> None:
        """Add one fact to the totals. A fact's `lots` are pairs such as ("rope", 2).

        A secret fact is left out, since the totals are what the players know. A quest is the
        exception: the recap that is for the GM alone lists it, marked as secret.
        """
        match fact:
            # A step is a line about a quest that gives no status, so it may have changed nothing.
            case Quested(event=event) if event.before != event.after or not event.is_step:
                self.moved_quests.add(event.subject)
            case Fact(secret=True):
                pass
            case Entered(is_player=False):
                self.met.append(fact.who)
            case Bargained():  # a purchase or a sale
                self.gained.update(dict(fact.lots))
                self.paid.update(dict(fact.paid))
            case Haul() if fact.for_the_party > 0:  # things came to the party from outside
                self.gained.update(dict(fact.lots))
            case Haul() if fact.for_the_party < 0:  # things left the party
                self.lost.update(dict(fact.lots))
            case Used():  # by meals, wages and the like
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
