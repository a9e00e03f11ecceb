"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings.
"""

from tracker.keywords import keywords

keywords(free="gratuit gratuitement gratis")


keywords(
    add="ajoute ajouter ajout adds plus",
    remove="retire retirer enlève enlever minus moins",
    set="fixe fixer",
)
