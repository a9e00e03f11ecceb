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


def notes(voice: Voice, character: Character, less: tuple[object, ...] = ()) -> list[str]:
    """The sheet's lines, but for its traits, its meters and any other parts that a page draws."""
    parts = (part for part in on_sheet if part not in (meters_on_sheet, traits_on_sheet, *less))
    lines = [str(line).strip() for part in parts for line in part(voice, character)]
    numbers = traits_line(voice, {}, character.numbers, whole=False)
    return [words.capital(note) for note in (numbers, *lines) if note]


def page(voice: Voice, character: Character) -> str:
    return pages.page(
        "sheet.html",
        card=attrs.evolve(cards.card(voice, character), ills=(), things=()),
        traits=character.traits,
        notes=notes(voice, character),
        subtitle=f"{voice.state.ruleset.title} · {headline(voice.state)}",
    )
