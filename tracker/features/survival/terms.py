"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(free="gratuit gratuitement gratis")


keywords(
    add="ajoute ajouter ajout adds plus",
    remove="retire retirer enlève enlever minus moins",
    set="fixe fixer",
)
