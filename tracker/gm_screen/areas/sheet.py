"""A character's whole sheet: every item of every panel, with the buttons that act on it."""

from collections.abc import Iterator

from attrs import frozen

from events.ids import CharacterId, Id
from replay.state import Character
from tracker import words
from tracker.gm_screen.board import Board
from tracker.gm_screen.buttons import Button, Buttons
from tracker.gm_screen.panes import Asked, pane
from tracker.language.drafts.draft import Draft
from tracker.views.panels import CHARACTER_PANELS, NOTHING, ranked
from tracker.voice import Voice

_ONLY_FOR_CORRECTIONS = ("identity", "wound_counts", "flat_pool", "to_treat", "overloaded")


@frozen
class SheetRow:
    label: str
    value: str
    why: Draft | None
    setting: Draft | None  # that lacks only the new value
    buttons: list[Button]
    is_secret: bool


@pane
def sheet(board: Board, asked: Asked) -> str | None:
    character = board.state.characters.get(CharacterId(Id(asked.number("who"))))
    if character is None:
        return None
    return board.draw("sheet", character=character, rows=list(sheet_rows(board.voice, character)))


def sheet_rows(voice: Voice, character: Character) -> Iterator[SheetRow]:
    buttons = Buttons(voice)
    for panel in (each for each in CHARACTER_PANELS if each.name not in _ONLY_FOR_CORRECTIONS):
        for item in ranked(panel.items(voice, character)):
            is_short = bool(
                item.label and item.text and not item.detail and item.value is not False
            )
            if not (is_short or item.detail) or panel.beside or item.text == NOTHING:
                continue
            acts = buttons.acts(item)
            setting = next((act.draft for act in acts if act.draft.command == "set"), None)
            yield SheetRow(
                words.capital(item.label if is_short else item.detail.strip()),
                (item.meter.reading if item.meter else item.text) if is_short else "",
                buttons.why_on_a_sheet(character, item.key, panel.name),
                setting,
                [act for act in acts if act.draft is not setting],
                item.secret,
            )
