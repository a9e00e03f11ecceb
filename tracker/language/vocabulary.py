"""Every word that one campaign understands: Veillée's own, and those that its ruleset brings."""

from collections import deque

from events.ruleset import Ruleset
from replay.spelling import bare
from replay.state import State
from tracker.keywords import SPELLINGS
from tracker.language.registry import COMMANDS, Command, ruleset_commands


class Vocabulary:
    def __init__(self, ruleset: Ruleset | None) -> None:
        self.ruleset = ruleset
        self.commands = list(dict.fromkeys(COMMANDS.values()))
        self.keywords = dict(SPELLINGS)
        if ruleset:
            self.commands += [command for made in ruleset_commands for command in made(ruleset)]
            self.keywords |= self._keywords_of(ruleset)
        self.any_keyword = frozenset().union(*self.keywords.values())
        self.after_a_name = {
            word: c for c in self.commands for word in bare(c.after_a_name).split()
        }
        self.by_spelling = {word: c for c in self.commands for word in bare(c.names).split()}
        self.by_spelling |= self.after_a_name
        # French infinitives and plurals, for a verb such as `annule`: `annuler`, `annulent`.
        verbs = {bare(c.french): c for c in self.commands if c.french.endswith("e")}
        also = {verb + ending: c for verb, c in verbs.items() for ending in ("r", "nt")}
        also |= {word: c for c in self.commands for word in bare(c.also).split()}
        self.also = {word: c for word, c in also.items() if word not in self.by_spelling}
        self.after_a_name |= {
            w: c for w, c in self.also.items() if w.endswith("nt") and w[:-2] in self.after_a_name
        }

    def _keywords_of(self, ruleset: Ruleset) -> dict[str, frozenset[str]]:
        every = [
            *((g.key, g.names) for g in ruleset.gauges),
            *((t.key, t.names) for t in ruleset.tracks),
        ]
        named = {
            key: {k: name for k, name in names.items() if " " not in name} for key, names in every
        }
        named |= {ruleset.rest_timer(gauge): {} for gauge in ruleset.gauges if gauge.sleep}
        named |= {gauge.meal: gauge.verb for gauge in ruleset.gauges if gauge.meal}
        return {
            key: self.keywords.get(key, frozenset())
            | {bare(key), *bare(" ".join(names.values())).split()}
            for key, names in named.items()
        }

    def offered(self, state: State) -> list[Command]:
        return [command for command in self.commands if command.available(state)]

    def command_of(self, line: str) -> Command | None:
        """The command of a line of play: past any prefix, name, or `fix` that holds it."""
        typed = (bare(word).rstrip(":") for word in line.split()[:12])
        found = (self.by_spelling.get(word) or self.also.get(word) for word in typed)
        return next((c for c in found if c and c.ends_with != "line"), None)


_lately: deque[Vocabulary] = deque(maxlen=4)


def vocabulary_of(ruleset: Ruleset | None) -> Vocabulary:
    """With no ruleset, only the words that every campaign has."""
    for known in tuple(_lately):
        if known.ruleset is ruleset or known.ruleset == ruleset:
            known.ruleset = ruleset  # an undo makes an equal one, and comparing is slow
            return known
    _lately.append(made := Vocabulary(ruleset))
    return made
