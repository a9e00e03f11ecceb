"""The keywords of the lines that change a cue, with their French spellings."""

from tracker.keywords import keywords

keywords(replace="remplace", move="déplace", rename="renomme")
