"""The bottom bar: the game time, the scene or the turn, and whoever is in trouble."""

from collections.abc import Iterator

from replay.state import State
from tracker import words
from tracker.features.fight.wording import turn_text
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.views import cards
from tracker.views.lines import Line
from tracker.voice import Voice

SCENE_WIDTH = 22


def bottom_bar(state: State, width: int) -> str:
    """One line. When it doesn't fit, only each one's worst trouble is kept, then only the names."""
    parts = [
        words.capital(words.when(state.clock)),
        *(_cut(title(state), SCENE_WIDTH) for title in (cards.place_title, cards.scene_title)),
    ]
    voice = Voice.plain(state)
    if state.fight:
        parts = [words.hour(state.clock), _cut(turn_text(voice), 2 * SCENE_WIDTH)]
    waiting = (_("asked"), state.asks), (_("owed"), state.debts), (_("flagged"), state.flagged)
    for label, items in waiting:
        if items:
            parts.append(words.labelled(label, str(len(items))))
    party = [cards.card(voice, character) for character in state.party]
    for most in (None, 1, 0):
        troubled = words.clauses(_troubled(party, most))
        line = " · ".join(filter(None, [*parts, f"! {troubled}" if troubled else ""]))
        if _cut(line, width) == line:
            break
    return _cut(line, width)


def _troubled(party: list[cards.Card], most: int | None) -> Iterator[str]:
    for troubles, names in cards.alike(party, most).items():
        everyone = len(names) == len(party) > 2
        yield f"{spelled('all') if everyone and troubles else ', '.join(names)} {troubles}".strip()


def _cut(plain: str, width: int) -> str:
    return Line(plain).cut(width).plain
