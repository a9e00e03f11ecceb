"""The words that this game adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings.
"""

from tracker.keywords import keywords

keywords(success="réussite succès", failure="échec")
