"""The words that this game adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings. `add_terms` gives the words that are shown for stored keys. `sheet_fields` adds numbers
that a character's sheet may hold.
"""

from tracker.features.sheets.fields import SheetNumber, sheet_fields
from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(lore="connaissance connaissances")
sheet_fields(SheetNumber("lore", is_a_cap=True))


add_terms(lore=N_("connaissances"))
