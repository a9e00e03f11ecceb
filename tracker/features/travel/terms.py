"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(limit="limite", watch="garde veille guet", use="consomme consomment uses paie pay")
