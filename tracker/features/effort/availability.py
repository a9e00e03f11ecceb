"""Who may make an Effort, which is to roll one's latest dice again.

The `effort` setting is "scene" (one in each scene), "points" (each costs an effort point), "both"
or "off". `state.efforts` holds those made in this scene. After one, the GM may owe the player a
consequence, which is kept in `state.debts`.
"""

from replay.state import Character, State
from tracker.features.game import game_of


def has_efforts(state: State) -> bool:
    """Whether the campaign has a use for the commands: by its game, its rules, or a debt."""
    is_owed = any(debt.what == "consequence" for debt in state.debts)
    return game_of(state).has_efforts or state.is_on("effort") or is_owed


def is_available(state: State, character: Character) -> bool:
    """Whether that character has an Effort left: the scene's, or one bought with a point."""
    rule = state.settings["effort"]
    unused = rule in ("scene", "both") and character.id not in state.efforts
    return unused or (rule in ("points", "both") and character.numbers.get("effort", 0) > 0)
