"""Places, facts and quests, in words."""

from collections.abc import Iterator

from rich.text import Text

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
from tracker.features.world.grammar import ShowQuests
from tracker.features.world.rules import Against
from tracker.features.world.telling import quest_text
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.views import cards
from tracker.views.listing import Listing
from tracker.views.screen import ALERT, HEADING, QUIET, Line
from tracker.views.wording import (
    Json,
    Value,
    Values,
    answers,
    if_any,
    in_status,
    looks,
    story_json,
    story_values,
)
from tracker.voice import Voice

objections({
    Against.TOO_MANY_TOPICS: (
        N_("A campaign holds at most {n} places, topics and quests."),
        N_("`note` records anything else."),
    ),
    Against.CLOSE_TO_A_NAME: (N_("There is no “{text}” yet."), N_("Did you mean {known}?")),
    Against.A_PERSONS_NAME: (N_("{text} is already someone's name."), N_("Choose another name.")),
    Against.TOPIC_TAKEN: (N_("“{text}” is already in use."), N_("Choose another name.")),
    Against.NO_SUCH_QUEST: (N_("There is no quest “{text}”."), N_("`quest` alone lists them.")),
    Against.TOPIC_GONE: (N_("What it renames would no longer be there."), ""),
})  # fmt: skip


def _called(voice: Voice, event: WorldEvent) -> str:
    return voice.state.renamed.get(event.subject, event.name)


@answers(FactGiven)
def fact_given(voice: Voice, event: FactGiven) -> Line:
    lead = N_("New topic, {name}") if event.is_first else N_("About {name}")
    return Line(words.labelled(_(lead, name=_called(voice, event)), event.text))


@answers(PlaceNamed)
def place_named(voice: Voice, event: PlaceNamed) -> Iterator[Line]:
    label = _("New place") if event.is_first else _("Place")
    yield Line(words.labelled(label, words.annotated(_called(voice, event), event.text)), HEADING)
    if not event.reached:
        yield Line(_("The party has not moved."), QUIET)


@answers(QuestMoved)
def quest_moved(voice: Voice, event: QuestMoved) -> Line:
    return Line(words.stop(quest_text(_called(voice, event), event)))


@answers(TopicTold)
def topic_told(voice: Voice, event: TopicTold) -> Line:
    told = _("The players now know of {name}.", name=event.name)
    return Line(f"{told} " + _("If they should not: `undo`, and begin with `secret`."), ALERT)


@answers(TopicRenamed)
def topic_renamed(voice: Voice, event: TopicRenamed) -> Line:
    return Line(f"{event.before} → {event.after}")


def quests_that_are(state: State, status: QuestStatus) -> list[str]:
    found = (quest for quest in state.quests.values() if quest.status == status)
    return [words.marked(quest.name, quest.is_unseen) for quest in found]


@in_status(55)
def quests_in_status(voice: Voice) -> Iterator[Listing]:
    yield Listing(_("Open quests"), quests_that_are(voice.state, "open"))


@looks(ShowQuests)
def show_quests(campaign: Campaign, action: ShowQuests) -> list[Text]:
    labels: dict[QuestStatus, str] = {
        "open": _("Open quests"),
        "done": _("Done"),
        "failed": _("Failed"),
    }
    listings = (
        Listing(label, quests_that_are(campaign.state, key)) for key, label in labels.items()
    )
    return [listing.text() for listing in listings if listing.items] or [
        Text(_("There is no quest yet."))
    ]


@story_values(2)
def world_values(voice: Voice) -> Values:
    quests = voice.state.quests.items()
    values = {"place": if_any(_("place"), cards.place_title(voice.state))}
    for id, quest in quests:
        status = words.marked(spelled(quest.status), quest.is_unseen)
        values[f"quest:{quest.name}:{id}"] = Value(quest.name, status, quiet=True)
    for id, topic in voice.state.topics.items():
        label = _("known place") if topic.is_place else _("topic")
        values[f"topic:{id}"] = Value(label, words.marked(topic.name, topic.secret), quiet=True)
    return values


@story_json(5)
def world_json(state: State) -> Json:
    quests = {quest.name: quest.status for quest in state.quests.values()}
    return {"place": state.place_name or None, "quests": quests}
