"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings. `add_terms` gives the words that are shown for stored keys.
"""

from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(vigueur="vigueur hp pv pdv", hit="impact")


add_terms(impact=N_("Impact"))
