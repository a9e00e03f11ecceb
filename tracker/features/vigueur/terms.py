"""The words that this feature adds.

They are the keywords of its lines, with their French spellings; how its stored keys read.
"""

from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(vigueur="vigueur hp pv pdv", hit="impact")


add_terms(impact=N_("Impact"))
