"""The replay viewer's right-hand pane: the party and the scene just after one entry.

What the entry changed is picked out. A change reads "before → after", so it needs no colour.

An entry is a line that was played. A meter is hit points, or a gauge such as hunger. `comparable`
words a character, or else the story, as items by key, and `differences` finds those that changed. A
`Voice` is a state of the campaign, with the names and terms in which to word it.
"""

from collections.abc import Iterator, Sequence

from replay.state import State
from tracker import words
from tracker.views import cards
from tracker.views.changes import Items, comparable, differences
from tracker.views.lines import HEADING, Column, Grid, Line, Shown
from tracker.views.panels import Item
from tracker.voice import NameOf, Voice

# These items are shown only when they change, since the viewer's top bar has them already.
_IN_THE_HEADLINE = ("time", "session", "scene")
# So are the items whose keys begin like this, since they belong on a character's sheet.
_SHEET_PREFIXES = ("traits:", "numbers:", "items:")


def moment(before: State, after: State, name_of: NameOf) -> Iterator[Shown]:
    """Yield a table of the party's meters, notes on each character, and a line for the story."""
    old_voice = Voice.of(before)
    voice = Voice.of(after)
    meter_keys = cards.columns(after)
    item_keys = [_item_key(after, key) for key in meter_keys]
    titles = [Column(words.capital(voice.term(key)), to_the_right=True) for key in meter_keys]
    grid = Grid(columns=[Column(), *titles], rows=[])
    notes = []

    for who, character in after.characters.items():
        name = name_of(who)
        earlier = before.characters.get(who)  # None, if the entry adds them to the story
        now = comparable(voice, character)
        was = comparable(old_voice, earlier) if earlier else now

        if character.player:
            cells = [_cell(was.get(key), now.get(key)) for key in item_keys]
            grid.rows.append([Line(name, HEADING), *cells])
            summary = _summary(was, now, leaving_out=item_keys)
        else:
            summary = _summary(was, now)

        # An NPC has no row in the table, so is named here even with nothing to say.
        if summary.plain or not character.player:
            label = words.labelled(name, "") if summary.plain else name
            notes.append(Line.of((label, HEADING if earlier else "changed"), summary))

    yield grid
    yield from notes
    yield _summary(comparable(old_voice), comparable(voice))  # with no character: the story's items


def _item_key(state: State, meter_key: str) -> str:
    """Return the key under which `comparable` files a meter: "vigueur", or "gauges:hunger"."""
    if meter_key in state.ruleset.track_keys:
        return meter_key
    return f"gauges:{meter_key}"


def _cell(was: Item | None, now: Item | None) -> Line:
    """Word one meter for the table: "9/11", or "11/11→9/11" if it changed."""
    old_text = was.text if was else ""
    new_text = now.text if now else ""
    if old_text == new_text:
        return Line(new_text)
    return Line.of((f"{old_text}→{new_text}", "changed"))


def _summary(was: Items, now: Items, leaving_out: Sequence[str] = ()) -> Line:
    """List on one line what has changed and, of the rest, whatever `status` would list."""
    changed = differences(was, now)
    parts: list[Line] = []
    for key, item in (was | now).items():
        if key in leaving_out:
            continue
        if key in changed:
            part = Line(changed[key], "changed")
        elif not _is_always_listed(key, item):
            continue
        elif key == "state":  # "dying" needs no label
            part = Line(item.text)
        else:
            part = Line(f"{item.label} {item.text}".lstrip())
        if parts:
            parts.append(Line(", "))
        parts.append(part)
    return Line.of(*parts)


def _is_always_listed(key: str, item: Item) -> bool:
    if key in _IN_THE_HEADLINE or key.startswith(_SHEET_PREFIXES):
        return False
    return bool(item.meter or item.brief)
