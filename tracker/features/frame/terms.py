"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(
    scene="scène",
    session="séance",
    survival="survie",
    penalties="malus",
    healing="guérison",
    sleep="sommeil dort nuit",
    effort="effort",
    mental="mental mentale mentaux",
    lang="langue",
    on="oui",
    off="non",
    sum="somme",
    worst="pire",
    points="points",
    both="mixte",
    untrained="inexpérience novice",
    default="défaut",
    en="en anglais english",
    fr="fr français french",
)
