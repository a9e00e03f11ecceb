"""A side's dice in words, and the panel of the latest roll, which the JSON and corrections show.

It needs each game's notation, so it is kept out of `panels.py`, which `status` loads.

A side is one character's part in a roll, and its verdict is whether it succeeded, and by how many
degrees.

A `@panel` function yields `Item`s, from which `status`, the sheets, the JSON and the pages are
drawn. With `json="keys"`, each item has its own key in the JSON. A correction reports the items
that it changed: those of an `is_minor` panel only if nothing else changed.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator

from events.rolls import Side
from tracker import words
from tracker.features.dice.notation import notation_of
from tracker.features.game import Verdict
from tracker.i18n import _
from tracker.views.panels import Item, panel
from tracker.voice import Voice


def throw_text(voice: Voice, side: Side) -> str:
    """A side's faces and its score: "[6>5] 5 2 1 → 3 successes"."""
    notation = notation_of(voice.state)
    faces = notation.faces(side.throw)
    score = notation.score(side)
    return f"{faces} → {score}" if faces else score


def verdict_of(side: Side) -> Verdict:
    return Verdict(side.success, side.degree)


@panel(json="keys", is_minor=True)
def last_roll(voice: Voice) -> Iterator[Item]:
    """The first side of the campaign's latest roll. Its roller may have been dismissed since."""
    state = voice.state
    notation = notation_of(state)
    if not state.last_roll:
        yield Item(key="last_roll")  # so that the JSON keeps its key
        return
    side = state.last_roll.sides[0]
    roller = state.characters.get(side.pool.who)
    name = roller.name if roller else state.last_roller
    value = {"who": name, "dice": len(side.pool.dice)}
    value |= {"score": side.score, "success": side.success, "degree": side.degree}
    result = f"{name} {notation.dice(side.pool)} {throw_text(voice, side)}"
    verdict = notation.degree(verdict_of(side))
    yield Item(
        key="last_roll", value=value, label=_("latest roll"), text=words.annotated(result, verdict)
    )
