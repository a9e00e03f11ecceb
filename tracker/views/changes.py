"""Comparing two states, to tell the GM what a correction or an undo has changed.

Both states are worded through the features' panels, and it is the words that are compared.

A panel is a function that describes one part of the state, such as a character's wounds, as a few
`Item`s. The story's panels are those that are about no one character. A `Voice` is a state of the
campaign, with the names and terms in which to word it.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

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


def _with_an_arrow(was: Item | None, now: Item | None) -> str:
    """Word one difference for a terminal: "hunger +1 → 0"."""
    item = now or was
    label = item.label if item else ""
    return f"{label} {was.text if was else NOTHING} → {now.text if now else NOTHING}".lstrip()


def _for_taps(was: Item | None, now: Item | None) -> str:
    """Word one difference for the GM's screen, which keeps arrows for a value that has moved."""
    if now and now.news:
        return now.news
    if now and not was:
        return _("now {state}", state=_with_its_label(now))
    if was and not now:
        return _("{what} is gone", what=_with_its_label(was))
    return _with_an_arrow(was, now)


def _with_its_label(item: Item) -> str:
    return f"{item.label} {item.text}".lstrip()


ChangeWording = Callable[[Item | None, Item | None], str]


def differences(
    before: Items, after: Items, word: ChangeWording = _with_an_arrow
) -> dict[str, str]:
    """Word each item that changed, by its key."""
    found = {}
    for key in before | after:
        was = before[key].text if key in before else NOTHING
        now = after[key].text if key in after else NOTHING
        if was != now:
            found[key] = word(before.get(key), after.get(key))
    return found


class Difference(NamedTuple):
    """What has changed in one value of the story, or for some characters."""

    printed: str
    on_screen: str


def changes(before: State, after: State) -> list[str]:
    """Return a terminal's line for each difference between two states."""
    return [each.printed for each in compare(before, after)]


def compare(before: State, after: State) -> list[Difference]:
    """Return the differences between two states. Minor ones are told only if there is no other."""
    found = list(_changes(before, after, minor=False))
    if not found:
        found = list(_changes(before, after, minor=True))
    return found


def _worded_both_ways(before: Items, after: Items) -> list[Difference]:
    on_screen = differences(before, after, _for_taps)
    return [Difference(text, on_screen[key]) for key, text in differences(before, after).items()]


def _changes(before: State, after: State, minor: bool) -> Iterator[Difference]:
    """Yield the story's changes, then the characters'. Those who changed alike share a line."""
    old_voice = Voice.of(before)
    new_voice = Voice.of(after)
    old_story = comparable(old_voice, minor=minor)
    new_story = comparable(new_voice, minor=minor)
    for each in _worded_both_ways(old_story, new_story):
        yield Difference(words.capital(each.printed), words.capital(each.on_screen))

    # A character's panels may read the rest of the state. If that is the same, then an unchanged
    # character is worded the same, and need not be compared.
    is_rest_the_same = attrs.evolve(before, characters={}) == attrs.evolve(after, characters={})
    names_by_change: dict[Difference, list[str]] = {}
    for who, character in (before.characters | after.characters).items():
        was = before.characters.get(who)
        now = after.characters.get(who)
        if is_rest_the_same and was == now:
            continue
        if was is None:
            change = Difference(_("now in the story"), _("now in the story"))
        elif now is None:
            change = Difference(_("no longer in the story"), _("no longer in the story"))
        else:
            old_items = comparable(old_voice, was, minor)
            new_items = comparable(new_voice, now, minor)
            found = _worded_both_ways(old_items, new_items)
            change = Difference(
                printed=", ".join(each.printed for each in found),
                on_screen=", ".join(each.on_screen for each in found),
            )
        if change.printed:
            names_by_change.setdefault(change, []).append(character.name)

    for change, names in names_by_change.items():
        listed = words.listing(names)
        yield Difference(
            words.labelled(listed, change.printed), words.labelled(listed, change.on_screen)
        )
