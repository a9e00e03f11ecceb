"""`previously`: the few lines that a GM reads aloud to open a session."""

from collections import defaultdict
from collections.abc import Iterator

from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.calendar.wording import sky
from tracker.features.rolls.wording import debts
from tracker.features.survival.wording import supplies
from tracker.features.world.wording import quests_that_are
from tracker.i18n import _
from tracker.recap.build import Options, build_recap
from tracker.recap.model import Beat, Chapter
from tracker.views import cards
from tracker.views.facts import Salience
from tracker.voice import Voice
from tracker.words import stop

LINES = 6
MAJOR_LINES = 3  # that go before the GM's own words


def previously(campaign: Campaign) -> Iterator[str]:
    """The latest session in which something happened, then how things stand. No secrets."""
    known, voice = campaign.known, Voice.of(campaign.known)
    [chapter] = build_recap(campaign, None, Options()).chapters
    while not _highlights(chapter) and chapter.number > 1:
        [chapter] = build_recap(campaign, chapter.number - 1, Options()).chapters
    if highlights := _highlights(chapter):
        yield _("Previously… ({session})", session=chapter.title)
        yield from (beat.text for beat in highlights)

    now = _("It is {when}.", when=words.when(known.clock))
    now += f" {', '.join(sky(known))}." if sky(known) else ""
    now += f" {stop(words.labelled(_('Place'), known.place_name))}" if known.place else ""
    scene = stop(words.labelled(_("Scene"), known.scene.title))
    yield f"{now} {scene}" if known.scene.title else now
    party = (cards.card(voice, character) for character in known.players)
    for troubles, names in cards.alike(party).items():
        yield stop(words.labelled(words.listing(names), troubles))
    if known.supplies:
        yield stop(words.labelled(_("Supplies"), ", ".join(supplies(voice))))
    if known.debts:
        yield stop(words.labelled(_("Still owed"), words.listing(debts(voice))))
    if quests := quests_that_are(known, "open"):
        yield stop(words.labelled(_("Open quests"), words.clauses(quests)))


def _highlights(chapter: Chapter) -> list[Beat]:
    """Every player character's death; then the latest major turns, and the GM's own words."""
    beats = [beat for beat in chapter.beats if beat.kind != "entrance" and not beat.between]
    by_salience = defaultdict(list)
    for index, beat in reversed(list(enumerate(beats))):
        by_salience[max(sentence.fact.salience for sentence in beat.sentences)].append(index)
    grave, major = by_salience[Salience.GRAVE], by_salience[Salience.MAJOR]
    ranked = [*grave, *major[:MAJOR_LINES], *by_salience[Salience.WORDS], *major[MAJOR_LINES:]]
    ranked += [*by_salience[Salience.NOTABLE], *by_salience[Salience.PLAIN]]
    return [beats[index] for index in sorted(ranked[: max(LINES, len(grave))])]
