"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(end="fin terminé over", after="après", first="premier", turn="tour")
