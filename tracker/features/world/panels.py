"""Where the party is, the quests and the topics, as panels.

A panel describes a part of the state once, for `status`, the sheets and the pages to draw.
"""

from collections.abc import Iterator

from replay.state import State
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel("keys")
def whereabouts(voice: Voice) -> Iterator[Item]:
    state = voice.state
    yield Item(
        key="place",
        value=state.place_name or None,
        label=_("place"),
        text=cards.place_title(state),
        acts=(Act(Draft("place")),),
    )
    yield Item("road", road_of(state))


def road_of(state: State) -> dict[str, str | int | None] | None:
    """The party's journey, for the JSON, or None if it is at a place.

    If it has travelled on no known road, only its starting point is known.
    """
    if road := state.band.road:
        origin = state.topics[road.origin].name
        destination = state.topics[road.to].name
        return {"from": origin, "to": destination, "left": road.left}
    if state.band.has_travelled:
        return {"from": state.place_name or None, "to": None, "left": None}
    return None


@panel("map", "row", N_("Open quests"))
def quests(voice: Voice) -> Iterator[Item]:
    for quest in voice.state.quests.values():
        yield Item(
            key=quest.name,
            value=quest.status,
            label=quest.name,
            text=spelled(quest.status),
            brief=quest.name if quest.status == "open" else "",
            secret=quest.is_unseen,
            acts=(Act(Draft.of("quest", name=quest.name)),),
        )


@panel(None)
def topics(voice: Voice) -> Iterator[Item]:
    for id, topic in voice.state.topics.items():
        label = _("known place") if topic.is_place else _("topic")
        yield Item(str(id), label=label, text=topic.name, secret=topic.secret)
