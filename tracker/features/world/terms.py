"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings.
"""

from tracker.keywords import keywords

keywords(
    open="ouverte ouvert",
    failed="échouée échoué ratée raté échec abandonnée perdue fail abandoned lost",
    done="réussie réussi finie fini terminée terminé accomplie faite fin finished completed",
)
