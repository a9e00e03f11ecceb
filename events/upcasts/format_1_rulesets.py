"""Format 1 stored only a game's name. These are the rulesets that it played by, in minutes."""

from events.codec import Payload

_BODILY = ["physical", "concentration"]
GAUGES: dict[str, Payload] = {
    "hunger": {
        "fr": "faim", "every": 480, "penalises": _BODILY,
        "verb": {"en": "eat eats", "fr": "mange mangent"},
        "supply": {"en": "rations", "fr": "vivres"},
    },
    "thirst": {
        "fr": "soif", "every": 480, "penalises": _BODILY,
        "verb": {"en": "drink drinks", "fr": "boit boivent bois"},
        "supply": {"en": "water", "fr": "eau"},
    },
    "fatigue": {"fr": "fatigue", "every": 480, "sleep": 180, "penalises": _BODILY},
    "morale": {"fr": "moral", "penalises": ["concentration", "social"]},
}  # fmt: skip
_GAMES = {
    "s33": ("Système 33", "Physique", "Esprit", "Présence"),
    "catchaluk": ("Catchaluk", "Corps,Habileté", "Perception,Intellect,Contrôle", "Social"),
    "midjatt": (
        "Midjatt'", "Force physique,Constitution,Réactivité,Agilité",
        "Culture générale,Perspicacité,Volonté", "",
    ),
}  # fmt: skip
_TRACKS = [
    {
        "key": "vigueur", "names": {"en": "Vigueur", "fr": "Vigueur"},
        "maximum": {"base": 6, "Physique": 1, "Esprit": 1}, "optional": False,
    },
    {
        "key": "mental", "names": {"en": "Vigueur Mentale", "fr": "Vigueur Mentale"},
        "maximum": {"base": 1, "Esprit": 3}, "optional": True,
    },
]  # fmt: skip


def ruleset(game: str, settings: Payload) -> Payload:
    title, *traits = _GAMES[game]
    natures = zip(traits, ("physical", "concentration", "social"), strict=True)
    return {
        "title": title,
        "base": game,
        "settings": settings | ({"untrained": "off"} if game == "catchaluk" else {}),
        "traits": {name: nature for names, nature in natures for name in names.split(",") if name},
        "tracks": _TRACKS if game == "s33" else [],
        "dice": None,
        "gauges": [_gauge(key, **gauge) for key, gauge in GAUGES.items()],
    }


def _gauge(key: str, fr: str, **own: object) -> Payload:
    usual = {"lowest": -4, "highest": 2, "start": 2, "every": None, "sleep": None}
    return {"key": key, "names": {"en": key, "fr": fr}, "verb": {}, "supply": {}} | usual | own
