"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings. `add_terms` gives the words that are shown for stored keys.
"""

from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(
    worsens="empire s'aggrave worsening", eases="s'atténue diminue easing improves", steady="stable"
)
keywords(
    physical="physique physiques", concentration="concentration", social="social sociale sociaux"
)


keywords(
    wound="blessure",
    wounds="blessures",
    conditions="états",
    light="légère léger légères légers light_wounds",
    serious="grave graves serious_wounds",
)


add_terms(
    light=N_("light wound"),
    serious=N_("serious wound"),
    light_wounds=N_("light wounds"),
    serious_wounds=N_("serious wounds"),
)
