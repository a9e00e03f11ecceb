"""`previously`: the few lines that a GM reads aloud to open a session."""

from collections import defaultdict
from collections.abc import Iterator

import attrs

from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.calendar.wording import sky
from tracker.features.survival.telling import Ate, Fared, RanOut, Restocked, Used
from tracker.features.travel.telling import TooLittle
from tracker.features.world.wording import quests_that_are
from tracker.i18n import _
from tracker.recap import prose
from tracker.recap.build import Options, build_recap
from tracker.recap.model import Beat, Chapter
from tracker.recap.reading import standing_of
from tracker.views import cards
from tracker.views.facts import Fact, Salience
from tracker.voice import Voice
from tracker.words import stop

LINES = 7
MAJOR_LINES = 4  # that go before the GM's own words


def previously(campaign: Campaign) -> Iterator[str]:
    """The latest session in which something happened, then how things stand. No secrets."""
    known, voice = campaign.known, Voice.of(campaign.known)
    [chapter] = build_recap(campaign, None, Options()).chapters
    scene = chapter.scenes[-1].name if chapter.scenes else ""  # unless they have left it
    while not _highlights(chapter, known) and chapter.number > 1:
        [chapter] = build_recap(campaign, chapter.number - 1, Options()).chapters
    if highlights := _highlights(chapter, known):
        yield _("Previously… ({session})", session=chapter.title)
        yield from (beat.text for beat in highlights)

    now = _("It is {when}.", when=words.when(known.clock))
    now += f" {', '.join(sky(known))}." if sky(known) else ""
    place = _("Last place") if known.has_travelled else _("Place")
    now += f" {stop(words.labelled(place, known.place_name))}" if known.place else ""
    told = stop(words.labelled(_("Scene"), scene))
    yield f"{now} {told}" if scene and known.scene.title else now
    standing = standing_of(voice)
    for troubles, names in cards.alike(standing.party).items():
        yield stop(words.labelled(words.listing(names), troubles))
    yield from map(stop, prose.shared(standing))
    if quests := quests_that_are(known, "open"):
        yield stop(words.labelled(_("Open quests"), words.clauses(quests)))


def _highlights(chapter: Chapter, known: State) -> list[Beat]:
    """Every player character's death; then the latest major turns, and the GM's own words."""
    told = (beat for beat in chapter.beats if beat.kind != "entrance" and not beat.between)
    beats = [beat for beat in (_still_news(beat, known) for beat in told) if beat.sentences]
    by_salience = defaultdict(list)
    for index, beat in reversed(list(enumerate(beats))):
        by_salience[max(sentence.fact.salience for sentence in beat.sentences)].append(index)
    grave, major = by_salience[Salience.GRAVE], by_salience[Salience.MAJOR]
    major.sort(key=lambda index: beats[index].kind != "fight")
    ranked = [*grave, *major[:MAJOR_LINES], *by_salience[Salience.WORDS], *major[MAJOR_LINES:]]
    ranked += [*by_salience[Salience.NOTABLE], *by_salience[Salience.PLAIN]]
    return [beats[index] for index in sorted(ranked[: max(LINES, len(grave))])]


def _still_news(beat: Beat, known: State) -> Beat:
    """The gauges and the stock are read out afterwards, as they now stand."""

    def is_past(fact: Fact) -> bool:
        is_restocked = isinstance(fact, RanOut) and known.supplies.get(fact.supply)
        return bool(is_restocked) or isinstance(fact, (Fared, Ate, Used, Restocked, TooLittle))

    return attrs.evolve(beat, sentences=tuple(s for s in beat.sentences if not is_past(s.fact)))
