"""One character's sheet, to hand to its player. The voice's state must be the players' own."""

import attrs

from replay.state import Character
from tracker import words
from tracker.features.sheets.wording import traits_line, traits_on_sheet
from tracker.recap import pages
from tracker.views import cards
from tracker.views.status import headline, meters_on_sheet, sheet
from tracker.views.wording import on_sheet
from tracker.voice import Voice


def text(voice: Voice, character: Character) -> str:
    return "".join(f"{line.plain}\n" for line in sheet(voice, character))


def page(voice: Voice, character: Character) -> str:
    state, drawn = voice.state, (meters_on_sheet, traits_on_sheet)
    notes = [
        str(line).strip()
        for part in on_sheet
        if part not in drawn
        for line in part(voice, character)
    ]
    numbers = traits_line(voice, {}, character.numbers, whole=False)
    return pages.render(
        "sheet.html",
        card=attrs.evolve(cards.card(voice, character), ills=(), things=()),
        traits=character.traits,
        notes=[words.capital(note) for note in (numbers, *notes) if note],
        subtitle=f"{state.ruleset.title} · {headline(state)}",
        script="",
        script_hash="",
    )
