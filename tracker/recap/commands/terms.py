"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

# Each English keyword, with its French spelling and then any others that are understood.
keywords(
    gm="mj",
    full="complet",
    html="html page web",
    markdown="markdown md",
    text="texte txt",
    discord="discord",
    partylog="partylog",
    obsidian="obsidian",
)
