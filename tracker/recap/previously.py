"""`previously`: the few lines that a GM reads aloud to open a session."""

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
from tracker.words import stop

LINES = 7
MAJOR_LINES = 4  # that go before the GM's own words
_TALLIES = (Fared, Ate, Used, Restocked, TooLittle, Traded, Toll, FightOver)
_BLOW_BY_BLOW = (Attempt, Lost, Paid, Joined, Afflicted, Renewed)


def previously(campaign: Campaign) -> Iterator[str]:
    """The latest session in which something happened, then how things stand. No secrets."""
    known, voice = campaign.known, Voice.of(campaign.known)
    rank = max(1, known.session.rank)
    [chapter] = recap_of(campaign, range(rank, rank + 1), Options()).chapters
    scene = chapter.scenes[-1].name if chapter.scenes else ""  # unless they have left it
    while not (highlights := _highlights(known, chapter)) and (rank := rank - 1):
        [chapter] = recap_of(campaign, range(rank, rank + 1), Options()).chapters
    if highlights:
        yield _("Previously… ({session})", session=chapter.title)
        yield from (beat.text for beat in highlights)

    now = _("It is {when}.", when=words.when(known.clock))
    if overhead := [item.brief for item in story_items(Voice.of(known), "sky") if item.brief]:
        now += f" {', '.join(overhead).replace(' · ', ', ')}."
    if known.bands[1:]:
        pass  # each band's place comes with its stock, below
    elif known.band.place and known.band.has_travelled:
        now += f" {stop(words.capital(cards.place_title(known)))}"
    elif known.band.place:
        now += f" {stop(words.labelled(_('Place'), known.place_name))}"
    told = stop(words.labelled(_("Scene"), scene))
    yield f"{now} {told}" if scene and known.scene.title else now
    standing = attrs.evolve(standing_of(voice), supplies=())
    for troubles, names in cards.alike(standing.party).items():
        yield stop(words.labelled(words.listing(names), troubles))
    if not standing.bands and (provisions := ", ".join(_provisions(voice))):
        yield stop(words.labelled(_("Provisions in all"), provisions))
    yield from map(stop, prose.shared(attrs.evolve(standing, followers=())))
    if quests := quests_that_are(known, "open"):
        yield stop(words.labelled(_("Open quests"), words.clauses(quests)))


def _provisions(voice: Voice) -> Iterator[str]:
    """What meals take, wherever it is carried."""
    state = voice.state
    for gauge in state.ruleset.meals.values():
        held = {thing: held_by_the_party(state, thing) for thing in menu_of(state, gauge)}
        for thing in [thing for thing in held if held[thing]] or list(held)[-1:]:
            yield f"{voice.supply(thing)} {held[thing]}"


def _highlights(known: State, chapter: Chapter) -> list[Beat]:
    """A recovery is told if, and only if, its loss is."""
    voice = Voice(known, {subject.id: subject.name for subject in chapter.subjects}.__getitem__)
    beats = [beat for beat in chapter.beats if beat.kind != "entrance" and not beat.between]
    chosen, told, highlights = _chosen(voice.state, beats), list[Befell](), []
    for index, beat in enumerate(beats):
        kept: list[Sentence] = []
        for sentence in beat.sentences:
            if sentence.fact.is_a_recovery:
                answering = [fact for fact in sentence.facts if _settles(fact, told)]
                kept += sentences(voice, answering, voice.state.living, False) if answering else []
            elif index in chosen and _is_read_aloud(voice.state, beat, sentence.fact):
                kept.append(sentence)
                told += (fact for fact in sentence.facts if isinstance(fact, Befell))
        highlights += [attrs.evolve(beat, sentences=tuple(kept))] if kept else []
    return highlights


def _settles(recovery: Fact, told: list[Befell]) -> bool:
    """If it undoes one of those losses, that one is taken off the list."""
    loss = next((f for f in told if (f.who,) == recovery.about and recovery.undoes(f)), None)
    if loss:
        told.remove(loss)
    return loss is not None


def _chosen(known: State, beats: list[Beat]) -> set[int]:
    """Every player character's death; then the latest major turns, and the GM's own words."""
    by_salience = defaultdict(list)
    for index, beat in reversed(list(enumerate(beats))):
        facts = (sentence.fact for sentence in beat.sentences)
        if read := [
            f.salience for f in facts if _is_read_aloud(known, beat, f) and not f.is_a_recovery
        ]:
            by_salience[max(read)].append(index)
    grave, major = by_salience[Salience.GRAVE], by_salience[Salience.MAJOR]
    major.sort(key=lambda index: beats[index].kind != "fight")
    ranked = [*grave, *major[:MAJOR_LINES], *by_salience[Salience.WORDS], *major[MAJOR_LINES:]]
    ranked += [*by_salience[Salience.NOTABLE], *by_salience[Salience.PLAIN]]
    return set(ranked[: max(LINES, len(grave))])


def _is_read_aloud(known: State, beat: Beat, fact: Fact) -> bool:
    """No tally is. The gauges and the supplies come afterwards, as they now stand."""
    if isinstance(fact, RanOut):
        return not held_by_the_party(known, fact.supply)
    if fact.caption:
        return True
    if isinstance(fact, _TALLIES) or (isinstance(fact, Drew) and fact.texts[1:]):
        return False
    return beat.kind != "fight" or not isinstance(fact, _BLOW_BY_BLOW)
