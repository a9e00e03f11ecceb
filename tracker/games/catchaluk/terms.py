"""The words that this game adds.

They are the keywords of its lines, with their French spellings; how its stored keys read; its
numbers on a sheet.
"""

from tracker.features.sheets.fields import SheetNumber, sheet_fields
from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(lore="connaissance connaissances")
sheet_fields(SheetNumber("lore", is_a_cap=True))


add_terms(lore=N_("connaissances"))
