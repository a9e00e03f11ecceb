"""The party and the scene at one moment, with what has just changed picked out."""

from collections.abc import Iterator, Sequence

from replay.state import State
from tracker import words
from tracker.views import cards
from tracker.views.changes import Items, comparable, differences
from tracker.views.lines import HEADING, Column, Grid, Line, Shown
from tracker.views.panels import Item
from tracker.voice import NameOf, Voice

_IN_THE_HEADLINE = ("time", "session", "scene")


def moment(before: State, after: State, name_of: NameOf) -> Iterator[Shown]:
    """A change reads before → after, so its highlight needs no colour."""
    then, voice, keys = Voice.of(before), Voice.of(after), cards.columns(after)
    in_the_grid = [key if key in after.ruleset.track_keys else f"gauges:{key}" for key in keys]
    titles = (Column(words.capital(voice.term(key)), to_the_right=True) for key in keys)
    grid, notes = Grid([Column(), *titles], []), []
    for who, character in after.characters.items():
        now, was = comparable(voice, character), before.characters.get(who)
        both, name = (comparable(then, was) if was else now, now), name_of(who)
        if character.player:
            cells = (_cell(*(items.get(key) for items in both)) for key in in_the_grid)
            grid.rows.append([Line(name, HEADING), *cells])
        said = _compared(*both, in_the_grid if character.player else ())
        if said.plain or not character.player:
            label = words.labelled(name, "") if said.plain else name
            notes.append(Line.of((label, HEADING if was else "changed"), said))
    yield grid
    yield from notes
    yield _compared(comparable(then), comparable(voice), ())


def _cell(*both: Item | None) -> Line:
    was, now = (item.text if item else "" for item in both)
    return Line(now) if was == now else Line.of((f"{was}→{now}", "changed"))


def _compared(was: Items, now: Items, shown_elsewhere: Sequence[str]) -> Line:
    """What has changed, and of the rest whatever `status` would list."""
    changed, parts = differences(was, now), list[Line]()
    for key, item in (was | now).items():
        is_listed = (item.meter or item.brief) and not key.startswith(
            ("traits:", "numbers:", "items:")
        )
        if key in changed and key not in shown_elsewhere:
            parts += Line(", "), Line(changed[key], "changed")
        elif is_listed and key not in (*shown_elsewhere, *_IN_THE_HEADLINE):
            parts += (
                Line(", "),
                Line(item.text if key == "state" else f"{item.label} {item.text}".lstrip()),
            )
    return Line.of(*parts[1:])
