"""Showing whether each character still has their Effort, which is a reroll.

A player has one Effort in each scene, or buys each with an effort point, or both.

A `@panel` function yields `Item`s, from which the views are drawn. `json` is its shape in
`status --json` (None leaves it out). `place` is where `status` or a sheet shows it. An item's
`text` is what a correction compares, `brief` is its short form, and `detail` is its full line. An
`Act` is a button, which holds a command with some fields filled in (a `Draft`).
"""

from collections.abc import Iterator

from replay.state import Character
from tracker import words
from tracker.features.effort.availability import is_available
from tracker.features.game import game_of
from tracker.i18n import _
from tracker.language.drafts.draft import Act, Draft
from tracker.views.panels import Item, panel
from tracker.voice import Voice


@panel(json="keys", place="scene")
def effort(voice: Voice, character: Character) -> Iterator[Item]:
    """Whether that character has an Effort left in this scene, and their effort points."""
    state = voice.state
    points = character.numbers.get("effort", 0)
    made = state.efforts.get(character.id)  # the Effort that they made in this scene, if any
    has_a_roll_to_redo = bool(character.latest)
    has_efforts = character.player and (game_of(state).has_efforts or state.is_on("effort"))
    yield Item(
        "effort_available",
        value=is_available(state, character) if has_efforts else None,
        label=_("Effort used"),
        text=_("yes") if made else _("no"),
        brief=voice.name(character.id) if made else "",
        detail=_line_on_the_sheet(voice, character, points),
        secret=bool(made and made.secret),
        acts=(Act(Draft.of("effort", who=character.name)),) if has_a_roll_to_redo else (),
    )
    yield Item(
        "effort_points",
        value=points if has_efforts else None,
        label=words.capital(voice.term("effort")),
        brief=f"{character.name} {points}" if points and character.player else "",
    )


def _line_on_the_sheet(voice: Voice, character: Character, points: int) -> str:
    """Such as "Effort available (effort points: 2)". Empty for someone who can't make one."""
    state = voice.state
    if not character.player or character.dead or not state.is_on("effort"):
        return ""
    line = _("Effort available") if is_available(state, character) else _("No Effort left")
    if state.settings["effort"] == "scene":  # one Effort in each scene, and no points to show
        return line
    return words.annotated(line, words.labelled(voice.term("effort"), str(points)))
