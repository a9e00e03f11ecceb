"""Comparing two states, to tell the GM what a correction or an undo has changed.

Both states are worded through the features' panels, and it is the words that are compared.

A panel is a function that describes one part of the state, such as a character's wounds, as a few
`Item`s. The story's panels are those that are about no one character. A `Voice` is a state of the
campaign, with the names and terms in which to word it.
"""

from collections.abc import Iterator

import attrs

from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.views.panels import CHARACTER_PANELS, NOTHING, STORY_PANELS, Item, ranked
from tracker.voice import Voice

# Items by "panel:key", such as "gauges:hunger". Those of a panel whose `json` is "keys" go by their
# key alone. A panel that is compared `as_one` has a single item, under the panel's name.
Items = dict[str, Item]


def comparable(voice: Voice, character: Character | None = None, minor: bool = False) -> Items:
    """Gather the items that have a `text`: the story's, or else those of one character.

    `minor` adds the minor panels, and the items that have only a `detail` or a `brief`.
    """
    panels = CHARACTER_PANELS if character else STORY_PANELS
    found = {}
    for panel in panels:
        if panel.is_minor and not minor:
            continue
        items = panel.items(voice, character)
        if panel.as_one and items:
            found[panel.name] = _merged(items)
            continue
        for item in items:
            key = item.key if panel.json == "keys" else f"{panel.name}:{item.key}"
            other_wording = item.detail or item.brief
            if item.text:
                found[key] = item
            elif minor and other_wording:
                found[key] = item._replace(text=other_wording)
    return found


def _merged(items: list[Item]) -> Item:
    """Make one item whose text lists all of theirs."""
    text = words.clauses(item.text for item in ranked(items) if item.text)
    return items[0]._replace(text=text)


def differences(before: Items, after: Items) -> dict[str, str]:
    """Word each item that changed, by its key: "hunger +1 → 0"."""
    found = {}
    for key, item in (before | after).items():
        was = before[key].text if key in before else NOTHING
        now = after[key].text if key in after else NOTHING
        if was != now:
            found[key] = f"{item.label} {was} → {now}".lstrip()
    return found


def changes(before: State, after: State) -> list[str]:
    """Return a line for each difference between two states.

    Minor differences are told only if there is no other.
    """
    lines = list(_changes(before, after, minor=False))
    if not lines:
        lines = list(_changes(before, after, minor=True))
    return lines


def _changes(before: State, after: State, minor: bool) -> Iterator[str]:
    """Yield the story's changes, then the characters'. Those who changed alike share a line."""
    old_voice = Voice.of(before)
    new_voice = Voice.of(after)
    story = differences(comparable(old_voice, minor=minor), comparable(new_voice, minor=minor))
    yield from map(words.capital, story.values())

    # A character's panels may read the rest of the state. If that is the same, then an unchanged
    # character is worded the same, and need not be compared.
    is_rest_the_same = attrs.evolve(before, characters={}) == attrs.evolve(after, characters={})
    names_by_change: dict[str, list[str]] = {}
    for who, character in (before.characters | after.characters).items():
        was = before.characters.get(who)
        now = after.characters.get(who)
        if is_rest_the_same and was == now:
            continue
        if was is None:
            change = _("now in the story")
        elif now is None:
            change = _("no longer in the story")
        else:
            old_items = comparable(old_voice, was, minor)
            new_items = comparable(new_voice, now, minor)
            change = ", ".join(differences(old_items, new_items).values())
        if change:
            names_by_change.setdefault(change, []).append(character.name)

    for change, names in names_by_change.items():
        yield words.labelled(words.listing(names), change)
