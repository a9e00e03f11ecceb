"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(
    open="ouverte ouvert",
    failed="échouée échoué ratée raté échec abandonnée perdue fail abandoned lost",
    done="réussie réussi finie fini terminée terminé accomplie faite fin finished completed",
)
