"""Keeping each entry pointed at the right place, when a correction changes the places' ids.

A place's id comes from the entry that first named it, and from its position in that line. So `fix 3
route Oasis to Town` gives Town the id that Oasis had, and a later entry that was for Oasis must be
pointed at Oasis again. Any field of a request that is called `subject` may hold such an id.

A request is a line as it was understood. The state keeps places among its `topics`, and `topic_ids`
has their ids by `bare` name, which is without capitals or accents.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast, get_args

import attrs

from events.ids import Id, creating_entry
from replay.spelling import bare
from replay.state import State
from tracker.engine.campaign.story import Story
from tracker.engine.request import Request

NOWHERE = Id(-1)  # no place has this id, so a rule will look for the name, or make a new place

T = TypeVar("T")


def with_the_same_places(
    request: Request, now: State, was: Callable[[], State], corrected: int
) -> Request:
    """A later entry's request, with each place's id changed to the one that its name has `now`.

    `was` gives the state that the entry met before entry number `corrected` was changed.
    """

    def repointed(part: Any) -> Any:
        """`part` is the request itself, or any record within it that has a `subject`."""
        subject = part.subject
        if subject is None:
            return part
        is_there = subject in now.topics or subject in now.characters or subject in now.quests
        if is_there and creating_entry(subject) != corrected:
            return part  # the correction has not touched this id
        place = was().topics.get(subject)
        if place is None:
            return part  # the id was not a place's
        id_now = now.topic_ids.get(bare(place.name), NOWHERE)
        return attrs.evolve(part, subject=id_now)

    return _with_each_subject(request, repointed)


def with_their_first_names(request: Request, story: Story, present: State) -> Request:
    """A correction's own request, in which a place that it makes gets the name that it first had.

    So if Town was later renamed Bourg, `fix 3 route Bourg to Oasis 2d` still makes Town. A first
    name that was secret is not put into a public line.
    """

    def as_first_named(part: Any) -> Any:
        if part.subject is not None:
            return part  # the place exists already, so this line does not make it
        subject = present.topic_ids.get(bare(part.name))
        if subject is None or subject not in present.renamed:
            return part
        made_at = story.depth_of(creating_entry(subject))
        first = story.moment(made_at).state.topics[subject]
        if first.secret and not request.secret:
            return part
        return attrs.evolve(part, name=first.name)

    return _with_each_subject(request, as_first_named)


def _with_each_subject(value: T, change: Callable[[Any], Any]) -> T:
    """A copy in which each record that has a `subject`, however deep, has been through `change`."""
    changed: Any = value
    kind: type = type(value)
    if isinstance(value, tuple):
        changed = tuple(_with_each_subject(item, change) for item in value)
    elif attrs.has(kind) and _may_hold_a_subject(kind):
        for field in attrs.fields(type(changed)):
            old = getattr(value, field.name)
            new = _with_each_subject(old, change)
            if new is not old and new != old:  # `is` only spares a slow comparison
                changed = attrs.evolve(changed, **{field.name: new})
        if hasattr(value, "subject"):
            changed = change(changed)
    return cast(T, changed)


@cache
def _may_hold_a_subject(kind: Any) -> bool:
    """Can a value of that type have a `subject` in it? Few can, and the rest need no search."""
    if not attrs.has(kind):
        return any(_may_hold_a_subject(part) for part in get_args(kind))  # a tuple or a union
    if hasattr(kind, "subject"):
        return True
    fields = attrs.fields(attrs.resolve_types(kind))
    return any(_may_hold_a_subject(field.type) for field in fields)
