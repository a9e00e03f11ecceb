"""`status --json`: the story and nothing else, the same in every language."""

from typing import Any

import attrs

from replay.state import Character, State
from tracker import words
from tracker.rules.games import GAMES
from tracker.rules.gauges import GAUGES


def status_json(state: State) -> dict[str, Any]:
    names = {who: character.name for who, character in state.characters.items()}
    return {
        "system": state.game,
        "day": words.day(state.clock),
        "time": words.hour(state.clock),
        "session": state.session.title or None,
        "scene": state.scene.title or None,
        "characters": {c.name: _character(state, c) for c in state.characters.values()},
        "groups": {
            name: [names[who] for who in g.members] for name, g in state.groups.items() if g.members
        },
        "supplies": state.supplies,
        "routine": {name: list(map(words.hour, hours)) for name, hours in state.routine.items()},
        "routine_limits": state.meal_limits,
        "reminders": [
            {"day": words.day(r.at), "time": words.hour(r.at), "text": r.text}
            for r in state.reminders
        ],
        "rules": attrs.asdict(state.settings, filter=attrs.filters.exclude("lang")),
        "owed": [{"who": names[debt.who], "what": debt.what} for debt in state.debts],
        "last_roll": _last_roll(state, names),
        "flagged": sorted(state.flagged),
    }


def effort_available(state: State, character: Character) -> bool:
    rule = state.settings.effort
    unused = rule in ("scene", "both") and character.id not in state.scene.efforts
    return unused or (rule in ("points", "both") and character.numbers.get("effort", 0) > 0)


def _character(state: State, character: Character) -> dict[str, Any]:
    numbers, has = character.numbers, GAMES[state.game].profile.features
    mental = state.settings.mental == "on"
    efforts = character.player and ("effort" in has or state.settings.effort != "off")
    return {
        "player": character.player,
        "state": character.state,
        "away": character.away,
        "secret": character.secret,
        "known_as": state.known_as.get(character.id),
        "vigueur": numbers.get("vigueur"),
        "vigueur_max": numbers.get("vigueur_max"),
        "mental": numbers.get("mental") if mental else None,
        "mental_max": numbers.get("mental_max") if mental else None,
        "impact": numbers.get("impact", 1) if "attack" in has else None,
        "pool": numbers.get("pool"),
        "bonus": numbers.get("bonus"),
        **{gauge: character.gauges.get(gauge) for gauge in GAUGES},
        "light_wounds": len(character.wounds_of("light")),
        "serious_wounds": len(character.wounds_of("serious")),
        "conditions": [condition.name for condition in character.conditions],
        "effort_available": effort_available(state, character) if efforts else None,
        "effort_points": numbers.get("effort", 0) if efforts else None,
        "advantages": state.scene.advantages.get(character.id, 0),
        "xp": numbers.get("xp", 0) if character.player and "xp" in has else None,
        "traits": character.traits,
        "lore": character.lore,
        "lore_max": numbers.get("lore"),
    }


def _last_roll(state: State, names: dict[int, str]) -> dict[str, Any] | None:
    if state.last_roll is None:
        return None
    side = state.last_roll.sides[0]
    return {
        "who": names.get(side.pool.who, state.last_roller),
        "dice": len(side.pool.dice),
        "score": side.score,
        "success": side.success,
        "degree": side.degree,
    }
