"""The words that this feature adds.

They are the keywords of its lines, with their French spellings; how its stored keys read; its
numbers on a sheet.
"""

from tracker.features.sheets.fields import SheetNumber, sheet_fields
from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(
    weight="poids pèse",
    armour="armure armor",
    capacity="capacité",
    load="charge",
    burden="fardeau",
    lose="perd perdre",
)
# The numbers that a character's sheet may hold.
sheet_fields(
    SheetNumber("capacity", where=lambda state: True),
    SheetNumber("armour", with_the_traits=True, where=lambda state: True),
)


keywords(with_="avec", from_="de du depuis", stock="stock réserve", each="chacun chacune")


# How these stored keys are worded.
add_terms(capacity=N_("capacity"), armour=N_("armour"), load=N_("load"))
