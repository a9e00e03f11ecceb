"""The names of Obsidian notes, and the `[[links]]` that lead to them. `obsidian.py` writes them.

A name's `bare` form has no capitals or accents. `QUEST_MARK` is an invisible character that the
recap puts before a quest's name.
"""

import re
from bisect import insort
from collections import Counter, defaultdict

from attrs import Factory, define
from pathvalidate import sanitize_filename

from replay.spelling import bare
from tracker.i18n import N_, _
from tracker.recap.formats import escaped
from tracker.recap.model import QUEST_MARK, Mentioned
from tracker.views.cards import Card

LONGEST_NAME = 120  # bytes
FOLDERS = {  # by the kind of note
    "session": N_("Sessions"),
    "character": N_("Characters"),
    "place": N_("Places"),
    "quest": N_("Quests"),
    "topic": N_("Topics"),
}
# The characters that Obsidian would act on: in a link's target, and in the text that it shows.
_BREAKS_A_LINK = re.compile(r"[#^\[\]|%$`:/\\]")
_BREAKS_ITS_TEXT = re.compile(r"[\[\]|%$`*<>\\]")
_WORD = re.compile(r"\w+")
_WORD_JOINER = "\u2060"  # an invisible character


@define
class VaultNote:
    """One note: a session's, or that of someone or something in the story."""

    kind: str  # a key of FOLDERS
    name: str
    stem: str  # its file's name, less `.md`. No other note's is like it, so a link needs no folder
    subject: Mentioned | None = None  # as the latest session to mention it leaves it
    # What each session tells of the subject, by the `[[link]]` to that session's note.
    sessions: dict[str, list[str]] = Factory(dict)
    card: Card | None = None  # for a player character: a summary of their sheet

    @property
    def is_player(self) -> bool:
        return bool(self.subject and self.subject.is_player)

    @property
    def path(self) -> str:
        folder = _(FOLDERS[self.kind])
        return f"{folder}/{self.stem}.md"

    @property
    def link(self) -> str:
        """`[[Ana]]` or, if its file had to be named otherwise, `[[Ana 2|Ana]]`."""
        shown = _without(_BREAKS_ITS_TEXT, self.name)
        if shown in ("", self.stem):
            return f"[[{self.stem}]]"
        return f"[[{self.stem}|{shown}]]"


def _without(unwanted: re.Pattern[str], text: str) -> str:
    """Replace those characters by spaces, and leave single spaces only."""
    return " ".join(unwanted.sub(" ", text).split())


class Stems:
    """Gives each note a file name that any system takes, and that no other note has."""

    def __init__(self, reserved: str) -> None:
        """`reserved` is a file name that no note may be given."""
        self._taken = {bare(reserved)}  # without accents or capitals, which some disks ignore
        self._namesakes: Counter[str] = Counter()

    def new(self, name: str, fallback: str) -> str:
        """Return "Ana", then "Ana 2", and so on. `fallback` serves if no letter can be kept."""
        safe = _without(_BREAKS_A_LINK, name.replace(": ", " – ")).lstrip(". ")
        safe = sanitize_filename(safe, platform="universal", max_len=LONGEST_NAME).strip(". ")
        safe = safe or fallback

        self._namesakes[safe] += 1
        number = self._namesakes[safe]
        stem = safe if number == 1 else f"{safe} {number}"
        while bare(stem) in self._taken:
            number += 1
            stem = f"{safe} {number}"
        self._taken.add(bare(stem))
        return stem


class Linker:
    """Finds the names of notes in a text, and turns them into links."""

    def __init__(self) -> None:
        self._by_name: dict[str, list[VaultNote]] = defaultdict(list)  # with any quest last
        # For a word, the lengths of the names that it begins. So each word of a text takes a few
        # look-ups, however many notes there are.
        self._lengths: dict[str, set[int]] = defaultdict(set)

    def add(self, note: VaultNote) -> None:
        """Link to this note from now on. A name that does not open with a word is never found."""
        first_word = _WORD.match(note.name)
        if first_word:
            self._lengths[first_word.group()].add(len(note.name))
            insort(self._by_name[note.name], note, key=lambda each: each.kind == "quest")

    def linked(self, plain: str) -> str:
        """Escape a text for Markdown, with a link at the first mention of each name."""
        pieces = []
        done = 0  # how much of the text is in `pieces`
        mentioned = set()
        for word in _WORD.finditer(plain):
            start = word.start()
            note = self._named_at(plain, word) if start >= done else None  # not inside a link
            if note is None:
                continue
            follows_a_bracket = plain.endswith("[", 0, start)  # a link there would begin `[[[`
            if note.stem not in mentioned and not follows_a_bracket:
                before = escaped(plain[done:start])
                if before.endswith("!"):  # `![[` would embed the note
                    before += _WORD_JOINER
                pieces += [before, note.link]
                done = start + len(note.name)
            mentioned.add(note.stem)
        return "".join(pieces) + escaped(plain[done:])

    def _named_at(self, plain: str, word: re.Match[str]) -> VaultNote | None:
        """Find the note with the longest name that begins at that word of the text.

        A quest may be named after someone. The name is then the quest's only after a `QUEST_MARK`.
        """
        start = word.start()
        must_be_a_quest = plain.endswith(QUEST_MARK, 0, start)
        for length in sorted(self._lengths.get(word.group(), ()), reverse=True):
            for note in self._by_name.get(plain[start : start + length], ()):
                if must_be_a_quest and note.kind != "quest":
                    continue
                end = start + len(note.name)
                ends_inside_a_word = plain[end : end + 1].isalnum()  # "Old Tom", in "Old Tomb"
                if not ends_inside_a_word:
                    return note
        return None
