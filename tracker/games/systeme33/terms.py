"""The words that this game adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings. `add_terms` gives the words that are shown for stored keys. `sheet_fields` adds numbers
that a character's sheet may hold.
"""

from tracker.features.sheets.fields import SheetNumber, sheet_fields
from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(xp="pe px", mentor="mentor")
sheet_fields(
    SheetNumber("impact", with_the_traits=True, tried="damage dmg degat degats"),
    SheetNumber("xp", npcs=False, blank="0", adding=N_("`xp` grants more.")),
)


keywords(successes="réussites réussite succès success")


add_terms(xp=N_("PE"))
