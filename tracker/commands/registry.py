"""The table of commands."""

from collections.abc import Callable

from attrs import frozen

from replay.state import State
from tracker.commands.actions import Understood
from tracker.commands.reader import Reader
from tracker.i18n import N_, _, language
from tracker.rules.frame import features
from tracker.rules.games import GAMES
from tracker.text import fold

Parse = Callable[[Reader], Understood]

TOPICS = {
    "sheets": N_("Sheets"),
    "frame": N_("Story"),
    "dice": N_("Dice"),
    "harm": N_("Harm"),
    "survival": N_("Survival"),
    "past": N_("The past"),
    "looking": N_("Looking"),
}
_GAME_FEATURES = frozenset().union(*(game.profile.features for game in GAMES.values()))


@frozen
class Command:
    """The texts are marked for translation, and translated when shown."""

    name: str
    french: str
    topic: str
    usage: str
    summary: str
    example: str
    parse: Parse

    @property
    def spelled(self) -> str:
        return self.french if language() == "fr" else self.name

    @property
    def in_every_game(self) -> bool:
        return self.name not in _GAME_FEATURES

    def available(self, state: State) -> bool:
        return self.in_every_game or self.name in features(state)

    def usage_in(self, game: str) -> str:
        """Not yet translated."""
        return GAMES[game].profile.usages.get(self.name, self.usage)

    def summary_in(self, game: str) -> str:
        return _(GAMES[game].profile.summaries.get(self.name, self.summary))

    def example_for(self, game: str) -> str:
        return _(GAMES[game].profile.examples.get(self.name, self.example))


COMMANDS: dict[str, Command] = {}
BY_SPELLING: dict[str, Command] = {}
AFTER_A_NAME: dict[str, Command] = {}


def command(
    names: str, topic: str, usage: str, summary: str, example: str = "", after_a_name: str = ""
) -> Callable[[Parse], Parse]:
    """Register a parser under its names: English, French, then any others that people type.

    `after_a_name` holds the forms that may also follow the name of whoever acts or suffers.
    """
    name, french, *_others = names.split()

    def register(parse: Parse) -> Parse:
        new = COMMANDS[name] = Command(name, french, topic, usage, summary, example or usage, parse)
        AFTER_A_NAME.update(dict.fromkeys(fold(after_a_name).split(), new))
        BY_SPELLING.update(dict.fromkeys(fold(f"{names} {after_a_name}").split(), new))
        return parse

    return register


def offered(state: State) -> list[Command]:
    return [command for command in COMMANDS.values() if command.available(state)]
