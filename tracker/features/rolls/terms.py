"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings. `add_terms` gives the words that are shown for stored keys.
"""

from tracker.i18n import N_
from tracker.keywords import keywords
from tracker.voice import add_terms

keywords(
    vs="contre versus difficulty difficulté",
    favour="avantage favor",
    raw="brut",
    dilemme="dilemme dilemma",
    impact="impact",
)


add_terms(
    dilemme=N_("Dilemme"),
    minimum=N_("minimum"),
    target=N_("target"),
    d4=N_("d4 for serious wounds"),
)
