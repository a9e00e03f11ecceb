"""The rulesets that format 1 played by, as payloads. It stored only a game's name.

They are written out here, and not taken from the games, because they may never change.

A payload is the parsed JSON of a stored row. A gauge is a value that runs low, such as hunger, and
a track is one kind of hit points.
"""

from typing import NamedTuple

from events.codec import Payload

_BODILY = ["physical", "concentration"]  # kinds of roll

# What sets each gauge apart from the usual one in `_gauge`. Periods are in minutes.
GAUGES: dict[str, Payload] = {
    "hunger": {
        "fr": "faim",
        "every": 480,
        "penalises": _BODILY,
        "verb": {"en": "eat eats", "fr": "mange mangent"},
        "supply": {"en": "rations", "fr": "vivres"},
    },
    "thirst": {
        "fr": "soif",
        "every": 480,
        "penalises": _BODILY,
        "verb": {"en": "drink drinks", "fr": "boit boivent bois"},
        "supply": {"en": "water", "fr": "eau"},
    },
    "fatigue": {"fr": "fatigue", "every": 480, "sleep": 180, "penalises": _BODILY},
    "morale": {"fr": "moral", "penalises": ["concentration", "social"]},
}


class _Game(NamedTuple):
    """A game's title, and its traits by the kind of roll that they make."""

    title: str
    physical: list[str]
    concentration: list[str]
    social: list[str]


_GAMES = {
    "s33": _Game(
        "Système 33", physical=["Physique"], concentration=["Esprit"], social=["Présence"]
    ),
    "catchaluk": _Game(
        "Catchaluk",
        physical=["Corps", "Habileté"],
        concentration=["Perception", "Intellect", "Contrôle"],
        social=["Social"],
    ),
    "midjatt": _Game(
        "Midjatt'",
        physical=["Force physique", "Constitution", "Réactivité", "Agilité"],
        concentration=["Culture générale", "Perspicacité", "Volonté"],
        social=[],
    ),
}

# The hit points of Système 33. The other games had none.
_TRACKS = [
    {
        "key": "vigueur",
        "names": {"en": "Vigueur", "fr": "Vigueur"},
        "maximum": {"base": 6, "Physique": 1, "Esprit": 1},
        "optional": False,
    },
    {
        "key": "mental",
        "names": {"en": "Vigueur Mentale", "fr": "Vigueur Mentale"},
        "maximum": {"base": 1, "Esprit": 3},
        "optional": True,
    },
]


def ruleset(game: str, settings: Payload) -> Payload:
    """The payload of that game's ruleset, with the settings that the campaign stored."""
    known = _GAMES[game]
    traits = dict.fromkeys(known.physical, "physical")
    traits |= dict.fromkeys(known.concentration, "concentration")
    traits |= dict.fromkeys(known.social, "social")
    if game == "catchaluk":
        settings = settings | {"untrained": "off"}
    return {
        "title": known.title,
        "base": game,
        "settings": settings,
        "traits": traits,
        "tracks": _TRACKS if game == "s33" else [],
        "dice": None,
        "gauges": [_gauge(key, **gauge) for key, gauge in GAUGES.items()],
    }


def _gauge(key: str, fr: str, **own: object) -> Payload:
    """A gauge's whole payload, from its key, its French name and what sets it apart."""
    usual = {"lowest": -4, "highest": 2, "start": 2, "every": None, "sleep": None}
    return {"key": key, "names": {"en": key, "fr": fr}, "verb": {}, "supply": {}} | usual | own
