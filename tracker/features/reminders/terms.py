"""The words that this feature adds: the keywords of its lines, with their French spellings."""

from tracker.keywords import keywords

keywords(
    daily="quotidien quotidiennement",
    weekly="hebdomadaire hebdo",
    monthly="mensuel mensuellement",
    yearly="annuel annuellement annually",
)
