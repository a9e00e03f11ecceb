"""The commands `effort`, with which a character rolls again, and `consequence`, its price.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `after_a_name` has the forms that may follow a character's name, and `where`
says which campaigns have it. A `Reader` is a cursor on the line: `sees` looks ahead.
"""

import re

from tracker.features.dice.faces import thrown
from tracker.features.dice.notation import notation_of
from tracker.features.effort.availability import has_efforts
from tracker.features.effort.rules import Consequence, Effort
from tracker.features.game import game_of
from tracker.i18n import N_, _
from tracker.language import names, prose
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.language.terms import entry_number
from tracker.refusal import Refusal

_NUMBERED = re.compile("#[0-9]")  # the start of an entry's number, such as #12


@command(
    names="effort effort",
    section="dice",
    summary=N_(
        "Roll that character's latest pool again, once a scene. You then owe a consequence."
    ),
    example=N_("effort itz"),
    after_a_name="effort",
    where=has_efforts,
    ends_with="dice",
)
def effort(reader: Reader) -> Effort:
    """Read `effort itz`, perhaps with the new faces: `effort itz = 5 5 1`."""
    character = names.character(reader)
    if character.latest is None:  # their latest roll
        raise Refusal(
            _("{name} has not rolled in this scene.", name=character.name),
            _("An Effort comes after a roll."),
        )
    request = Effort(character.id, character.latest.rolled.roll)
    return thrown(reader, request, notation_of(reader.state).read)


@command(
    names="consequence conséquence",
    section="dice",
    summary=N_("Record the consequence of an Effort, or of a critical."),
    example=N_("consequence itz The current takes the waterskin."),
    where=lambda state: has_efforts(state) or game_of(state).invites_consequences,
)
def consequence(reader: Reader) -> Consequence:
    """Read `consequence itz The rope snaps.` A `#12` before the text says for which Effort."""
    who = names.character(reader, then="text").id  # any words may follow the name
    effort_entry = entry_number(reader) if reader.sees(_NUMBERED) else None
    return Consequence(who, prose.text(reader, _("the consequence, in a few words")), effort_entry)
