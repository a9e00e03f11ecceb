"""The words that this game adds.

They are the keywords of its lines, with their French spellings; how its stored keys read; its
numbers on a sheet.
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
