"""Every word that one campaign understands: Veillée's own, and those that its ruleset brings.

A ruleset is a game's rules, as data. It brings words for its gauges (values that run low, such as
hunger) and its tracks (hit points). All spellings here are in lower case, and without accents.
"""

from collections import deque
from collections.abc import Callable

from events.ruleset import Names, Ruleset
from replay.spelling import bare
from replay.state import State
from tracker.keywords import SPELLINGS
from tracker.language.registry import COMMANDS, Command, ruleset_commands

_WORDS_SEARCHED = 12  # how far into a line its command is looked for


class Vocabulary:
    """The commands and the keywords of one ruleset, by their spellings."""

    def __init__(self, ruleset: Ruleset | None) -> None:
        self.ruleset = ruleset
        self.commands = list(dict.fromkeys(COMMANDS.values()))
        self.keywords = dict(SPELLINGS)  # each one's spellings, by its key
        if ruleset:
            for make_commands in ruleset_commands:
                self.commands += make_commands(ruleset)
            self._add_keywords_of(ruleset)
        self.any_keyword = frozenset().union(*self.keywords.values())  # all their spellings

        # Commands by the spellings that may follow a name, as `eats` does in `Ana eats`.
        self.after_a_name = self._index(lambda command: command.after_a_name)
        # Commands by all their main spellings, including those that may follow a name.
        self.by_spelling = self._index(lambda command: command.names) | self.after_a_name
        # Commands by their lesser spellings, which give way to a character's name.
        self.also = self._lesser_spellings()
        self.after_a_name |= self._plurals_after_a_name()

    def _index(self, spellings_of: Callable[[Command], str]) -> dict[str, Command]:
        """Return the commands, each under every word that `spellings_of` gives for it."""
        index = {}
        for command in self.commands:
            for word in bare(spellings_of(command)).split():
                index[word] = command
        return index

    def _lesser_spellings(self) -> dict[str, Command]:
        """Return commands by their `also` words, and by their French infinitives and plurals."""
        lesser = {}
        for command in self.commands:
            if command.french.endswith("e"):  # a verb: `annule` gives `annuler` and `annulent`
                verb = bare(command.french)
                lesser[verb + "r"] = command
                lesser[verb + "nt"] = command
        lesser |= self._index(lambda command: command.also)
        return {word: command for word, command in lesser.items() if word not in self.by_spelling}

    def _plurals_after_a_name(self) -> dict[str, Command]:
        """Return the French plurals that may follow names: `mangent` may, since `mange` may."""
        return {
            word: command
            for word, command in self.also.items()
            if word.endswith("nt") and word.removesuffix("nt") in self.after_a_name
        }

    def _add_keywords_of(self, ruleset: Ruleset) -> None:
        """Add a keyword for each gauge and track, and for each rest or meal that restores one."""
        names_by_key: dict[str, list[str]] = {}
        for gauge in ruleset.gauges:
            names_by_key[gauge.key] = _of_one_word(gauge.names)
        for track in ruleset.tracks:
            names_by_key[track.key] = _of_one_word(track.names)
        for gauge in ruleset.gauges:
            if gauge.sleep:
                names_by_key[ruleset.rest_timer(gauge)] = []  # its key is its only spelling
        for gauge in ruleset.gauges:
            if gauge.meal:
                names_by_key[gauge.meal] = list(gauge.verb.values())
        for key, names in names_by_key.items():
            spellings = {bare(key), *bare(" ".join(names)).split()}
            self.keywords[key] = self.keywords.get(key, frozenset()) | spellings

    def offered(self, state: State) -> list[Command]:
        """Return the commands that this campaign has."""
        return [command for command in self.commands if command.available(state)]

    def command_of(self, line: str) -> Command | None:
        """Find a line's command without reading it: past any prefix, name, or `fix` before it."""
        for typed in line.split()[:_WORDS_SEARCHED]:
            word = bare(typed).rstrip(":")
            command = self.by_spelling.get(word) or self.also.get(word)
            if command and command.ends_with != "line":  # `fix` and the like hold another line
                return command
        return None


def _of_one_word(names: Names) -> list[str]:
    """Of a thing's names in each language, return those that can be typed as a keyword."""
    return [name for name in names.values() if " " not in name]


_recent_vocabularies: deque[Vocabulary] = deque(maxlen=4)  # a cache of those that were made last


def vocabulary_of(ruleset: Ruleset | None) -> Vocabulary:
    """Return a ruleset's vocabulary. With none, it has only the words that every campaign has."""
    for known in tuple(_recent_vocabularies):  # a copy, since another thread may add to it
        if known.ruleset is ruleset or known.ruleset == ruleset:
            # An undo makes a new ruleset that equals the old. `==` is slow, so remember the new
            # one, which `is` will find next time.
            known.ruleset = ruleset
            return known
    vocabulary = Vocabulary(ruleset)
    _recent_vocabularies.append(vocabulary)
    return vocabulary
