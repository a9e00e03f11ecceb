"""Finding the names in a text, so that each can open its card."""

import re
from collections import defaultdict
from collections.abc import Iterator

from replay.state import State

_WORD = re.compile(r"\w+")


class KnownNames:
    """The names of a campaign's characters, places, topics and quests.

    They are filed under their first words, so a text costs one look-up for each of its own words,
    however many names there are. A name counts only as it is written, capitals and all.
    """

    def __init__(self, state: State) -> None:
        panes = {}
        for subject, quest in state.quests.items():
            panes[quest.name] = f"subject?id={subject}"
        for subject, topic in state.topics.items():
            panes[topic.name] = f"subject?id={subject}"
        for departure in state.dismissed.values():
            panes[departure.name] = f"subject?id={departure.who}"
        for who, character in state.characters.items():
            panes[character.name] = f"sheet?who={who}" if character.player else f"subject?id={who}"
        self._panes = panes
        self._by_first_word: dict[str, list[str]] = defaultdict(list)
        for name in panes:
            if first_word := _WORD.match(name):
                self._by_first_word[first_word[0]].append(name)

    def split(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield the whole text in pieces: each name with its pane, and what is between with ""."""
        done = 0
        for word in _WORD.finditer(text):
            start = word.start()
            if start < done or word[0] not in self._by_first_word:
                continue
            names = [name for name in self._by_first_word[word[0]] if _stands_at(text, start, name)]
            if names:
                longest = max(names, key=len)
                yield text[done:start], ""
                yield longest, self._panes[longest]
                done = start + len(longest)
        yield text[done:], ""


def _stands_at(text: str, start: int, name: str) -> bool:
    """Is that name there, and not just the beginning of a longer word?"""
    return text.startswith(name, start) and not _WORD.match(text, start + len(name))
