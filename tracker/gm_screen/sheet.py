"""A character's whole sheet: every item of every panel, with the lines that act on it."""

from collections.abc import Iterator

from attrs import frozen

from replay.state import Character
from tracker import words
from tracker.gm_screen.buttons import Button, Buttons
from tracker.views.panels import CHARACTER_PANELS, NOTHING, lines_that_act, ranked
from tracker.voice import Voice

_ONLY_FOR_CORRECTIONS = ("identity", "wound_counts", "flat_pool", "to_treat", "overloaded")


@frozen
class SheetRow:
    label: str
    value: str
    why: str  # a line; or nothing
    setting: str  # the line that a new value ends; or nothing
    buttons: list[Button]
    is_secret: bool


def sheet_rows(voice: Voice, character: Character) -> Iterator[SheetRow]:
    buttons = Buttons(voice)
    for panel in (each for each in CHARACTER_PANELS if each.name not in _ONLY_FOR_CORRECTIONS):
        for item in ranked(panel.items(voice, character)):
            is_short = bool(
                item.label and item.text and not item.detail and item.value is not False
            )
            if not (is_short or item.detail) or panel.beside or item.text == NOTHING:
                continue
            acts = {act.command: act.line for act in lines_that_act(voice, item, character)}
            others = [b for b in buttons.acts(item, character) if b.line != acts.get("set")]
            yield SheetRow(
                words.capital(item.label if is_short else item.detail.strip()),
                (item.meter.reading if item.meter else item.text) if is_short else "",
                buttons.why_if_known(character, voice.spelled(item.key), item.key, panel.name),
                acts.get("set", ""),
                others,
                item.secret,
            )
