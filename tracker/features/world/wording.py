"""Places, facts and quests in words: the objections, the answers, and the list of quests.

`@answers` words an event for the GM just after its line. A `Line` is written for the prompt. On the
GM's screen, `for_taps` gives it other words, and `drawn_as` gives what is drawn instead.

A `Voice` is the campaign's state, with the way to name its characters, and `voice.told` is the
entry being answered.
"""

from collections.abc import Iterator

import attrs

from events.world import (
    FactGiven,
    PlaceNamed,
    QuestMoved,
    QuestStatus,
    TopicRenamed,
    TopicTold,
    WorldEvent,
)
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.objections import objections
from tracker.features.world.rules import AgainstWorld, StartAt
from tracker.features.world.telling import quest_text
from tracker.i18n import N_, _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.writing import write
from tracker.views.lines import ALERT, BAD, GOOD, HEADING, NOTICE, QUIET, Line, Tone
from tracker.views.listing import Listing
from tracker.views.parts import Offer, Prose, Title, offer_to_undo
from tracker.views.wording import answers
from tracker.voice import Voice

# The message and the hint for each objection that the rules may raise.
objections(
    {
        AgainstWorld.TOO_MANY_TOPICS: (
            N_("A campaign holds at most {n} places, topics and quests."),
            N_("`note` records anything else."),
        ),
        AgainstWorld.CLOSE_TO_A_NAME: (
            N_("There is no “{text}” yet."),
            N_("Did you mean {known}?"),
        ),
        AgainstWorld.A_PERSONS_NAME: (
            N_("{text} is already someone's name."),
            N_("Choose another name."),
        ),
        AgainstWorld.TOPIC_TAKEN: (N_("“{text}” is already in use."), N_("Choose another name.")),
        AgainstWorld.NO_SUCH_QUEST: (
            N_("There is no quest “{text}”."),
            N_("`quest` alone lists them."),
        ),
        AgainstWorld.TOPIC_GONE: (N_("What it renames would no longer be there."), ""),
    }
)


def _called(voice: Voice, event: WorldEvent) -> str:
    """The subject's name today, which may not be the one that the event has."""
    return voice.state.renamed.get(event.subject, event.name)


@answers
def fact_given(voice: Voice, event: FactGiven) -> Line:
    lead = N_("New topic, {name}") if event.is_first else N_("About {name}")
    about = _(lead, name=_called(voice, event))
    return Line(words.labelled(about, event.text)).drawn_as(Prose(event.text, about))


@answers
def place_named(voice: Voice, event: PlaceNamed) -> Iterator[Line]:
    """Name the place. Say so if the party has not moved, has moved in secret, or starts there."""
    label = _("New place") if event.is_first else _("Place")
    name = _called(voice, event)
    line = Line(words.labelled(label, words.annotated(name, event.text)), HEADING)
    if not event.reached:  # the place is only prepared
        yield line.drawn_as(Prose(event.text, words.labelled(label, name)))
        yield Line(_("The party has not moved."), QUIET)
        if not voice.state.session.rank:  # the first session has not begun
            start = Draft.of("place", name=name)
            told = _("If they start there: `{line}`.", line=write(voice, start))
            yield Line(told, NOTICE).drawn_as(Offer(_("The party starts there"), start))
        return
    yield line.drawn_as(Title(name, "headline"), Prose(event.text))
    if event.secret:
        told = _("They are there now, unknown to the players. `undo`, if they are not.")
        yield Line(told, NOTICE).for_taps(
            _("They are there now, unknown to the players."), offer_to_undo()
        )
    elif voice.told and isinstance(voice.told.request, StartAt):
        yield Line(_("The party starts there, which the players see."), QUIET)


@answers
def quest_moved(voice: Voice, event: QuestMoved) -> Line:
    name = _called(voice, event)
    news = quest_text(name, attrs.evolve(event, text=""))  # the screen draws the text apart
    tones: dict[QuestStatus, Tone] = {"done": GOOD, "failed": BAD}
    drawn = Prose(event.text, news, tones.get(event.after, ""))
    return Line(words.stop(quest_text(name, event))).drawn_as(drawn)


@answers
def topic_told(voice: Voice, event: TopicTold) -> Line:
    told = _("The players now know of {name}.", name=event.name)
    line = Line(f"{told} " + _("If they should not: `undo`, and begin with `secret`."), ALERT)
    return line.for_taps(told, offer_to_undo())


@answers
def topic_renamed(voice: Voice, event: TopicRenamed) -> Line:
    return Line(f"{event.before} → {event.after}")


def quests_that_are(state: State, status: QuestStatus) -> list[str]:
    """The names of the quests with that status, marked if the players don't know of it."""
    found = (quest for quest in state.quests.values() if quest.status == status)
    return [words.marked(quest.name, quest.is_unseen) for quest in found]


def show_quests(campaign: Campaign) -> list[Line]:
    labels: dict[QuestStatus, str] = {
        "open": _("Open quests"),
        "done": _("Done"),
        "failed": _("Failed"),
    }
    listings = (
        Listing(label, quests_that_are(campaign.state, key)) for key, label in labels.items()
    )
    lines = [listing.text() for listing in listings if listing.items]
    return lines or [Line(_("There is no quest yet."))]
