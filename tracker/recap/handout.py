"""One character's sheet, as text or as a page, to hand to its player.

A `Voice` holds a state and the characters' names. Nothing here hides a secret, so give these
functions a voice whose state is the one that the players know.

A meter is a value such as hit points or hunger, and a card is the box that shows a character's
meters. A panel is one feature's part of the sheet.
"""

from collections.abc import Collection

import attrs

from replay.state import Character
from tracker import words
from tracker.features.rolls.costs import cost_lines, in_a_word
from tracker.features.sheets.panels import traits_line
from tracker.recap import pages
from tracker.views import cards
from tracker.views.status import headline, sheet, sheet_lines
from tracker.voice import Voice


def text(voice: Voice, character: Character) -> str:
    """Return the sheet as plain text."""
    return "".join(f"{line.plain}\n" for line in sheet(voice, character))


def notes(voice: Voice, character: Character, less: Collection[str] = ()) -> list[str]:
    """Return the sheet's lines, but for its traits and its meters, which a page draws itself.

    `less` names any other panels to leave out.
    """
    lines = [line.plain.strip() for line in sheet_lines(voice, character, less)]
    no_traits: dict[str, int] = {}  # so that the line has only the sheet's other numbers
    numbers = traits_line(voice, no_traits, character.numbers, whole=False)
    return [words.capital(note) for note in (numbers, *lines) if note]


def page(voice: Voice, character: Character, home: str = "") -> str:
    """Return the sheet as an HTML page.

    If it is served, give `home`: it then links back there, and offers to be printed or saved.
    """
    scripts = ["sheet.js"] if home else []
    card = attrs.evolve(cards.card(voice, character), ills=(), things=())  # those are in the notes
    return pages.page(
        "sheet.html",
        *scripts,
        home=home,
        says=in_a_word(voice, character),  # a word beside each meter, by its key
        card=card,
        traits=character.traits,
        notes=[*cost_lines(voice, character), *notes(voice, character)],
        subtitle=f"{voice.state.ruleset.title} · {headline(voice.state)}",
    )
