"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings.
"""

from tracker.keywords import keywords

keywords(to="vers", via="par through", direct="direct directement directly")
