"""The words that this feature adds: how its stored keys read; its numbers on a sheet."""

from tracker.features.effort.availability import has_efforts
from tracker.features.sheets.fields import SheetNumber, sheet_fields
from tracker.i18n import N_
from tracker.voice import add_terms

# A player's sheet may hold effort points, each of which buys an Effort.
sheet_fields(SheetNumber("effort", npcs=False, on_a_new_sheet=False, blank="0", where=has_efforts))


# How these stored keys are worded.
add_terms(effort=N_("effort points"))
