"""The bottom bar: the game time, the scene, and whoever is in trouble."""

from collections.abc import Iterator

from rich.text import Text

from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.views import cards

SCENE_WIDTH = 22


def bottom_bar(state: State, width: int) -> str:
    """One line. When the details don't fit, it keeps the names."""
    parts = [words.capital(words.when(state.clock))]
    parts.append(_cut(cards.scene_title(state.scene.number, state.scene.title), SCENE_WIDTH))
    parts += [words.labelled(_("owed"), str(len(state.debts)))] * bool(state.debts)
    parts += [words.labelled(_("flagged"), str(len(state.flagged)))] * bool(state.flagged)
    troubled = {c.name: found for c in state.party if (found := list(_troubles(state, c)))}
    for most in (None, 1, 0):
        people = [
            " ".join([name, ", ".join(found[:most])]).strip() for name, found in troubled.items()
        ]
        line = " · ".join(filter(None, [*parts, "! " * bool(people) + words.clauses(people)]))
        if Text(line).cell_len <= width:
            break
    return _cut(line, width)


def _troubles(state: State, character: Character) -> Iterator[str]:
    """The worst first."""
    yield from cards.states(character)
    low = sorted(
        (m for m in cards.meters(state, character) if m.low), key=lambda meter: meter.share
    )
    yield from (f"{meter.label} {meter.reading}" for meter in low)
    for severity in ("serious", "light"):
        if wounds := character.wounds_of(severity):
            yield cards.wound_count(severity, len(wounds))
    yield from (cards.condition_text(c) for c in character.conditions if c.modifier < 0)


def _cut(plain: str, width: int) -> str:
    text = Text(plain)
    text.truncate(width, overflow="ellipsis")
    return text.plain
