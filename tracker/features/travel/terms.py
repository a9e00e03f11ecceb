"""The words that this feature adds.

`keywords` takes each English keyword of a typed line, with its French word and then any other
spellings.
"""

from tracker.keywords import keywords

keywords(limit="limite", watch="garde veille guet", use="consomme consomment uses paie pay")
