"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings. `add_terms` gives the words that are shown for stored keys. `sheet_fields` adds numbers
that a character's sheet may hold.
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
    SheetNumber("pool", lowest=1, highest=limits.DICE, players=False, with_the_traits=True),
    SheetNumber(
        "bonus", lowest=-limits.DICE, highest=limits.DICE, players=False, with_the_traits=True
    ),
)


add_terms(pool=N_("pool"), bonus=N_("bonus"))
