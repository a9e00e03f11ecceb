"""The words that this feature adds.

They are the keywords of its lines, with their French spellings; how its stored keys read; its
numbers on a sheet.
"""

from tracker import limits
from tracker.features.sheets.fields import (
    SheetNumber,
    sheet_fields,
)
from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(pool="réserve", bonus="bonus")
sheet_fields(
    SheetNumber("pool", 1, limits.DICE, players=False, with_the_traits=True),
    SheetNumber("bonus", -limits.DICE, limits.DICE, players=False, with_the_traits=True),
)


add_terms(pool=N_("pool"), bonus=N_("bonus"))
