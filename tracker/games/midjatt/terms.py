"""The words that this game adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(success="réussite succès", failure="échec")
