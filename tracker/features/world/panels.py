"""The panels of where the party is, of the quests and of the topics.

A topic is a place, or anything else that has facts. `state.band` is the part of the party that the
table is following.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. In JSON, "map" and "list" go under the function's name, and "keys" gives each item its own
key. An item's `brief` is its short form, shown at the panel's `place`, and its `acts` are its
buttons.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from replay.state import State
from tracker.i18n import N_, _
from tracker.keywords import spelled
from tracker.language.drafts.draft import Act, Draft
from tracker.views import cards
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="keys")
def whereabouts(voice: Voice) -> Iterator[Item]:
    """Give the party's place, with a button to change it, and for the JSON its journey."""
    state = voice.state
    yield Item(
        key="place",
        value=state.place_name or None,
        label=_("place"),
        text=cards.place_title(state),
        acts=(Act(Draft("place")),),
    )
    yield Item(key="road", value=road_of(state))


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


@panel(json="map", place="row", title=N_("Open quests"))
def quests(voice: Voice) -> Iterator[Item]:
    """List every quest with its status. Only the open ones are shown in the row."""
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


@panel(json=None)
def topics(voice: Voice) -> Iterator[Item]:
    """List the places and other topics, so that a correction can say if they have changed."""
    for id, topic in voice.state.topics.items():
        label = _("known place") if topic.is_place else _("topic")
        yield Item(key=str(id), label=label, text=topic.name, secret=topic.secret)
