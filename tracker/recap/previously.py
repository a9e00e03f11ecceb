"""`previously`: the few lines that a GM reads aloud to open a session."""

from collections.abc import Iterator

from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.calendar.wording import sky
from tracker.features.rolls.wording import debts
from tracker.features.survival.wording import supplies
from tracker.features.world.wording import quests_that_are
from tracker.i18n import _
from tracker.recap.build import build_recap
from tracker.recap.model import Beat, Chapter
from tracker.views import cards
from tracker.voice import Voice
from tracker.words import stop

LINES = 5


def previously(campaign: Campaign) -> Iterator[str]:
    """The latest session in which something happened, then how things stand. No secrets."""
    known, voice = campaign.known, Voice.of(campaign.known)
    [chapter] = build_recap(campaign).chapters
    while not _highlights(chapter) and chapter.number > 1:
        [chapter] = build_recap(campaign, chapter.number - 1).chapters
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
    """The GM's own notes come first, then the rolls and blows that were told last."""
    beats = [beat for beat in chapter.beats if beat.kind != "entrance" and not beat.between]
    ranked = sorted(
        range(len(beats)),
        key=lambda n: (beats[n].kind == "note" or beats[n].captioned, beats[n].kind != "time", n),
    )
    return [beats[n] for n in sorted(ranked[-LINES:])]
