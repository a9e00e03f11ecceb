"""One character's sheet, to hand to its player. The voice's state must be the players' own."""

from collections.abc import Collection

import attrs

from replay.state import Character
from tracker import words
from tracker.features.rolls.costs import cost_lines, in_a_word
from tracker.features.sheets.wording import traits_line
from tracker.recap import pages
from tracker.views import cards
from tracker.views.status import headline, sheet, sheet_lines
from tracker.voice import Voice


def text(voice: Voice, character: Character) -> str:
    return "".join(f"{line.plain}\n" for line in sheet(voice, character))


def notes(voice: Voice, character: Character, less: Collection[str] = ()) -> list[str]:
    """The sheet's lines, but for its traits, its meters and any other panels that a page draws."""
    lines = [line.plain.strip() for line in sheet_lines(voice, character, less)]
    numbers = traits_line(voice, {}, character.numbers, whole=False)
    return [words.capital(note) for note in (numbers, *lines) if note]


def page(voice: Voice, character: Character, home: str = "") -> str:
    """Served, it leads back to `home`, and offers to be printed or saved."""
    return pages.page(
        "sheet.html",
        *["sheet.js"] * bool(home),
        home=home,
        says=in_a_word(voice, character),
        card=attrs.evolve(cards.card(voice, character), ills=(), things=()),
        traits=character.traits,
        notes=[*cost_lines(voice, character), *notes(voice, character)],
        subtitle=f"{voice.state.ruleset.title} · {headline(voice.state)}",
    )
