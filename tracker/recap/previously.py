"""`previously`: the few lines that a GM reads aloud to open a session.

They are picked from the paragraphs ("beats") of the players' recap. `known` is the state as the
players know it, so no secret is told.

Each sentence tells a fact, which is one thing that happened. A fact's salience is how much it
matters: GRAVE is a player character's death, MAJOR a turn in the story, and WORDS the GM's own
words. `Befell` is any fact about one character. A chapter is one session, and its rank is its
position from 1. A `Voice` knows the state and the names.
"""

from collections import defaultdict
from collections.abc import Iterator

import attrs

from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.fight.wording import FightOver, Joined
from tracker.features.rolls.telling import Attempt, Paid
from tracker.features.survival.larder import menu_of
from tracker.features.survival.telling import Ate, Fared, RanOut, Restocked, Used, held_by_the_party
from tracker.features.tables.wording import Drew
from tracker.features.travel.telling import TooLittle
from tracker.features.vigueur.telling import Lost
from tracker.features.world.wording import quests_that_are
from tracker.features.wounds.telling import Afflicted, Renewed
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.build import Options, recap_of
from tracker.recap.fights import Toll, Traded
from tracker.recap.model import Beat, Chapter, Sentence
from tracker.recap.reading import standing_of
from tracker.recap.sentences import sentences
from tracker.views import cards
from tracker.views.facts import Befell, Fact, Salience
from tracker.views.panels import story_items
from tracker.voice import Voice

LINES = 7  # paragraphs that are read aloud
MAJOR_LINES = 4  # of those, how many go to major turns before any goes to the GM's own words
# Facts that only count things, such as meals eaten or the blows of a fight.
_TALLIES = (Fared, Ate, Used, Restocked, TooLittle, Traded, Toll, FightOver)  # never read aloud
_BLOW_BY_BLOW = (Attempt, Lost, Paid, Joined, Afflicted, Renewed)  # not read aloud, in a fight


def previously(campaign: Campaign) -> Iterator[str]:
    """Yield the highlights of the latest session that has any, and then how things stand."""
    known = campaign.known
    rank = max(1, known.session.rank)
    chapter = _chapter(campaign, rank)
    scene = chapter.scenes[-1].name if chapter.scenes else ""  # empty if they have moved on from it

    highlights = _highlights(known, chapter)
    # A session that has only just begun has no highlight, so go back to an earlier one.
    while not highlights and rank > 1:
        rank -= 1
        chapter = _chapter(campaign, rank)
        highlights = _highlights(known, chapter)
    if highlights:
        yield _("Previously… ({session})", session=chapter.title)
        yield from (beat.text for beat in highlights)

    voice = Voice.of(known)
    yield " ".join(_when_and_where(voice, scene))
    yield from map(words.stop, _how_things_stand(voice))


def _chapter(campaign: Campaign, rank: int) -> Chapter:
    [chapter] = recap_of(campaign, range(rank, rank + 1), Options()).chapters
    return chapter


def _when_and_where(voice: Voice, scene: str) -> Iterator[str]:
    """Yield a sentence each for the time, the sky, the place and the scene."""
    known = voice.state
    yield _("It is {when}.", when=words.when(known.clock))

    sky = [item.brief for item in story_items(voice, "sky") if item.brief]
    if sky:
        yield ", ".join(sky).replace(" · ", ", ") + "."

    is_split = len(known.bands) > 1  # then each band's place is told later, with its stock
    if known.band.place and not is_split:
        if known.band.has_travelled:
            yield words.stop(words.capital(cards.place_title(known)))
        else:
            yield words.stop(words.labelled(_("Place"), known.place_name))

    if scene and known.scene.title:
        yield words.stop(words.labelled(_("Scene"), scene))


def _how_things_stand(voice: Voice) -> Iterator[str]:
    """Yield lines for the party's troubles, provisions, caches and debts, and the open quests."""
    standing = standing_of(voice)
    for troubles, names in cards.alike(standing.party).items():  # those with the same share a line
        yield words.labelled(words.listing(names), troubles)

    if not standing.bands:
        provisions = ", ".join(_provisions(voice))
        if provisions:
            yield words.labelled(_("Provisions in all"), provisions)
    # `shared` words what is left: the bands, the caches and what is still owed.
    yield from prose.shared(attrs.evolve(standing, supplies=(), followers=()))

    quests = quests_that_are(voice.state, "open")
    if quests:
        yield words.labelled(_("Open quests"), words.clauses(quests))


def _provisions(voice: Voice) -> Iterator[str]:
    """Count what can be eaten or drunk, wherever it is carried: "rations 6".

    If nothing is left for some kind of meal, the last thing on its menu is named, with its 0.
    """
    state = voice.state
    for gauge in state.ruleset.meals.values():
        held = {thing: held_by_the_party(state, thing) for thing in menu_of(state, gauge)}
        named = [thing for thing, count in held.items() if count]
        if held and not named:
            named = [list(held)[-1]]
        for thing in named:
            yield f"{voice.supply(thing)} {held[thing]}"


def _highlights(known: State, chapter: Chapter) -> list[Beat]:
    """Return a session's chosen paragraphs, cut down to the sentences that are read aloud.

    A recovery, such as a wound that heals, is told if, and only if, its loss is.
    """
    names = {subject.id: subject.name for subject in chapter.subjects}
    voice = Voice(known, name=lambda id: names[id])
    beats = [beat for beat in chapter.beats if beat.kind != "entrance" and not beat.between]
    chosen = _chosen(known, beats)
    told: list[Befell] = []  # what has been read aloud of each character, and not yet undone
    highlights = []
    for index, beat in enumerate(beats):
        kept: list[Sentence] = []
        for sentence in beat.sentences:
            if sentence.fact.is_a_recovery:
                kept += _recoveries(voice, sentence, told)
            elif index in chosen and _is_read_aloud(known, beat, sentence.fact):
                kept.append(sentence)
                told += [fact for fact in sentence.facts if isinstance(fact, Befell)]
        if kept:
            highlights.append(attrs.evolve(beat, sentences=tuple(kept)))
    return highlights


def _recoveries(voice: Voice, sentence: Sentence, told: list[Befell]) -> list[Sentence]:
    """Word a recovery again, for only those whose loss is in `told`. Takes those losses off it."""
    to_tell = []
    for recovery in sentence.facts:
        for loss in told:
            if recovery.about == (loss.who,) and recovery.undoes(loss):
                told.remove(loss)
                to_tell.append(recovery)
                break
    if not to_tell:
        return []
    return sentences(voice, to_tell, voice.state.living, in_parts=False)


def _chosen(known: State, beats: list[Beat]) -> set[int]:
    """Choose the paragraphs to read aloud, by their index. Among equals, the latest win.

    Every player character's death is read, however many. Then come the major turns, fights first,
    and the GM's own words.
    """
    by_salience = defaultdict(list)
    for index in reversed(range(len(beats))):
        salience = _salience_aloud(known, beats[index])
        if salience is not None:
            by_salience[salience].append(index)

    deaths = by_salience[Salience.GRAVE]
    major = sorted(by_salience[Salience.MAJOR], key=lambda index: beats[index].kind != "fight")
    ranked = [
        *deaths,
        *major[:MAJOR_LINES],
        *by_salience[Salience.WORDS],
        *major[MAJOR_LINES:],
        *by_salience[Salience.NOTABLE],
        *by_salience[Salience.PLAIN],
    ]
    return set(ranked[: max(LINES, len(deaths))])


def _salience_aloud(known: State, beat: Beat) -> Salience | None:
    """Return the highest salience of what would be read aloud of a paragraph, if anything."""
    saliences = []
    for sentence in beat.sentences:
        fact = sentence.fact
        if _is_read_aloud(known, beat, fact) and not fact.is_a_recovery:
            saliences.append(fact.salience)
    return max(saliences, default=None)


def _is_read_aloud(known: State, beat: Beat, fact: Fact) -> bool:
    """Is a fact worth reading aloud? No tally is: hunger and supplies are told as they now are."""
    if isinstance(fact, RanOut):
        return not held_by_the_party(known, fact.supply)  # unless they have found more since
    if fact.caption:  # the GM gave it words of their own
        return True
    is_several_draws = isinstance(fact, Drew) and len(fact.texts) > 1  # such as a week's weather
    if isinstance(fact, _TALLIES) or is_several_draws:
        return False
    return not (beat.kind == "fight" and isinstance(fact, _BLOW_BY_BLOW))
