"""Two moments compared, panel by panel."""

from collections.abc import Iterator

import attrs

from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.views.panels import CHARACTER_PANELS, NOTHING, STORY_PANELS, Item, ranked
from tracker.voice import Voice

Items = dict[str, Item]  # by "panel:key"; by key alone for a "keys" panel, by name for an `as_one`


def comparable(voice: Voice, character: Character | None = None, minor: bool = False) -> Items:
    """The story's items that have a `text`, or one character's.

    `minor` adds the minor panels, and the items that have only a `detail` or a `brief`.
    """
    found = {}
    for each in CHARACTER_PANELS if character else STORY_PANELS:
        items = each.items(voice, character) if minor or not each.is_minor else []
        if each.as_one and items:
            text = words.clauses(item.text for item in ranked(items) if item.text)
            found[each.name] = items[0]._replace(text=text)
            continue
        for item in items:
            if text := item.text or (item.detail or item.brief) * minor:
                key = item.key if each.json == "keys" else f"{each.name}:{item.key}"
                found[key] = item if item.text else item._replace(text=text)
    return found


def differences(before: Items, after: Items) -> dict[str, str]:
    """hunger +1 → 0, for each item that changed."""
    found = {}
    for key, item in (before | after).items():
        was, now = (items[key].text if key in items else NOTHING for items in (before, after))
        if was != now:
            found[key] = f"{item.label} {was} → {now}".lstrip()
    return found


def changes(before: State, after: State) -> list[str]:
    """A line for each difference between two states. Characters who changed alike share one."""
    return list(_changes(before, after, minor=False)) or list(_changes(before, after, minor=True))


def _changes(before: State, after: State, minor: bool) -> Iterator[str]:
    then, now = Voice.of(before), Voice.of(after)
    story = differences(comparable(then, None, minor), comparable(now, None, minor))
    yield from map(words.capital, story.values())
    alike: dict[str, list[str]] = {}
    only_sheets = attrs.evolve(before, characters={}) == attrs.evolve(after, characters={})
    for who, character in (before.characters | after.characters).items():
        if only_sheets and before.characters.get(who) == after.characters.get(who):
            continue
        if was := before.characters.get(who) if who in after.characters else None:
            changed = differences(comparable(then, was, minor), comparable(now, character, minor))
            text = ", ".join(changed.values())
        else:
            text = _("now in the story") if who in after.characters else _("no longer in the story")
        if text:
            alike.setdefault(text, []).append(character.name)
    yield from (words.labelled(words.listing(crowd), text) for text, crowd in alike.items())
