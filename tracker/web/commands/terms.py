"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

# Each argument is an English keyword, with the other words that may be typed for it.
keywords(lan="réseau wifi", new="nouveau nouvelle", public="public publique tunnel")
