"""Every keyword, in English and in French. Both are always understood."""

from tracker.i18n import language
from tracker.text import fold

# The key is the English spelling. The first French spelling is the one offered; others are taken.
_FRENCH = {
    "all": "tous toutes", "except": "sauf", "none": "aucun aucune", "vs": "contre",
    "favour": "avantage", "raw": "brut", "dilemme": "dilemme", "impact": "impact",
    "hit": "impact", "wound": "blessure", "light": "légère léger légères légers",
    "serious": "grave graves",
    "successes": "réussites réussite succès", "success": "réussite succès", "failure": "échec",
    "total": "total", "for": "pendant", "until": "jusqu'à jusqu'au jusque",
    "at": "à", "limit": "limite", "mentor": "mentor",
    "hunger": "faim", "thirst": "soif", "fatigue": "fatigue", "morale": "moral",
    "vigueur": "vigueur pv pdv", "mental": "mental mentale mentaux", "xp": "pe", "effort": "effort",
    "lore": "connaissance connaissances", "pool": "réserve", "bonus": "bonus",
    "eat": "mange repas", "drink": "boit boisson", "sleep": "sommeil dort nuit",
    "scene": "scène", "session": "séance", "gm": "mj", "full": "complet",
    "survival": "survie", "penalties": "malus", "healing": "guérison", "lang": "langue",
    "on": "oui", "off": "non", "sum": "somme", "worst": "pire", "points": "points",
    "both": "mixte", "en": "en anglais", "fr": "fr français",
    "state": "état", "wounds": "blessures", "conditions": "états",
    "and": "et", "secret": "secret", "force": "force",
}  # fmt: skip
_OTHER_ENGLISH = {
    "vs": "versus", "favour": "favor", "dilemme": "dilemma", "successes": "success",
    "light": "light_wounds", "serious": "serious_wounds",
    "vigueur": "hp", "until": "till", "xp": "px",
    "en": "english", "fr": "french",
}  # fmt: skip
SPELLINGS = {
    key: frozenset(map(fold, f"{key} {french} {_OTHER_ENGLISH.get(key, '')}".split()))
    for key, french in _FRENCH.items()
}

ALL_SPELLINGS = frozenset().union(*SPELLINGS.values())


def spelled(key: str, tongue: str | None = None) -> str:
    """How a keyword is written, by default in the campaign's language."""
    return _FRENCH[key].split()[0] if (tongue or language()) == "fr" else key
