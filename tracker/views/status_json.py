"""`status --json`: the story and nothing else, the same in every language."""

from replay.state import Character, State
from tracker import words
from tracker.views.wording import Json, character_json, story_json


def status_json(state: State) -> Json:
    cast = state.characters.values()
    return {
        "system": state.ruleset.base,
        "day": words.day(state.clock),
        "time": words.hour(state.clock),
        **{key: value for source in story_json for key, value in source(state).items()},
        "characters": {character.name: _character(state, character) for character in cast},
        "flagged": sorted(state.flagged),
    }


def _character(state: State, character: Character) -> Json:
    parts = (source(state, character) for source in character_json)
    return {key: value for part in parts for key, value in part.items()}
