"""The `Reader`: a cursor that goes along a typed line, from left to right.

Each command has a grammar, which is a function that asks the reader for the line's parts in turn:
for `hit Ana 2: a fall`, a name and then a number. What follows the colon is free text, usually a
caption that says what the line is for.

A method that *sees* or *peeks* leaves the cursor where it is; one that *takes* moves it on. An
argument called `what` names the thing that is wanted, such as "a number", for use in a refusal.

When the reader is asked for something at the very end of the line, it notes what would have fitted.
So Tab completion is only parsing the line so far, and can't drift from the grammar.

A grammar may also ask about the campaign: `roster` has the names of its characters, and
`vocabulary` its commands and keywords. A slip is a mistyped word. `near` finds the words that one
may be a slip for.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from events.dice import AmountRolled
from replay.spelling import TYPOGRAPHY, bare
from replay.state import State
from tracker import limits, words
from tracker.engine.outcome import Dice
from tracker.engine.request import Who
from tracker.i18n import _
from tracker.language.registry import Command, profile_of
from tracker.language.roster import Roster
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Incomplete, Malformed, Refusal, Suggestion
from tracker.text import near
from tracker.voice import Voice

_GAP = re.compile(r"[\s,]*")  # between two words
_BARE_WORD = re.compile(r'[^\s,=+/"«»]+')  # a word with no quotes round it
_WORD = re.compile(r'"([^"]*)"|«([^»]*)»|([^\s,=+/"«»]+)')  # "Old Tom", «Old Tom» or Tom
# A whole number: `3` or `- 3`, but not the start of `3h`, `3.5`, `3,5` or `3:00`.
_NUMBER = re.compile(r"(?:(?P<sign>[+-])\s*)?(?P<digits>[0-9]+)(?![\w.:]|,[0-9])")
_SEVERAL_WORDS = re.compile(rf"{_BARE_WORD.pattern}(?:\s+{_BARE_WORD.pattern}){{1,4}}")  # 2 to 5
# All that comes before a colon. One inside quotes, or inside a word as in `22:00`, does not count.
_UP_TO_A_COLON = re.compile(r'(?:"[^"]*"|«[^»]*»|[^:]|:(?=\S))*+')

MOST_DIGITS = 20  # a number with more is refused before it is converted
_KEYWORD_LIKENESS = 0.7  # from 0 to 1: how like a keyword a word must be, to be a slip for it


def lowest_faces(sides: int) -> int:
    """Dice that always show 1, for a line that is read only to see how it goes."""
    return 1


class Reader:
    """A line, a position in it, and what has been learnt of the line so far.

    Most methods stop at the first colon that a space follows. What comes before is the line proper.
    """

    def __init__(self, text: str, state: State, present: State | None = None) -> None:
        """`present` is given when `state` is a past one, so that today's names work there too."""
        # The line, and the position in it.
        self.text = text  # as it was typed
        self.plain = text.translate(TYPOGRAPHY)  # with plain quotes and dashes, and just as long
        self.at = 0  # the cursor: where the next word begins
        self.began = 0  # where the line proper begins, after any prefix
        self._stop = self._next_colon(0)  # where the line proper ends

        # The campaign that it is read in.
        self.state = state
        self.present = present
        self.profile = profile_of(state)  # how this campaign's game is typed
        self.vocabulary = vocabulary_of(state.ruleset)
        self.voice = Voice.of(state)
        self.opens_files = False  # may `import` read a file? Only for a line just typed by the GM

        # What has been read so far.
        self.prefixes: list[str] = []  # `force` and `secret`
        self.command: Command | None = None
        self.verb = ""  # the word that was typed for that command
        self.rewriting = False  # inside a `fix` or an `insert`
        self.subject: Who | None = None  # the Ana of `Ana eats`, until the grammar uses that name
        self.name_came_first = False  # the line began with a name, as `Ana eats` does

        # Dice in an amount, as in `hit Ana 1d4`, are rolled as the line is read.
        self.dice: Dice = lowest_faces
        self.recorded: list[AmountRolled] = []  # to use instead of rolling the same dice again
        self.rolled: list[AmountRolled] = []  # what this reading has rolled, or used again

        # For a line that may be read in two ways: see `either`.
        self.plan: Sequence[bool] = ()  # which way to go at each fork
        self.ways: list[bool] = []  # which way it has gone at each fork so far

        # For completion: functions that give what could come at the end of the line.
        self.expecting: list[Callable[[], Iterable[str]]] = []
        # For finding slips: each position at which keywords were looked for, with their keys.
        self._tried: list[tuple[int, tuple[str, ...]]] = []

        self.move_to(0)

    # The campaign.

    @property
    def is_in_the_past(self) -> bool:
        return self.present is not None

    @cached_property
    def roster(self) -> Roster:
        """Everyone who can be named in this line."""
        return Roster(self.state, self.present)

    # The cursor, and colons.

    def move_to(self, position: int) -> None:
        """Put the cursor there, and then past any spaces and commas."""
        gap = _GAP.match(self.plain, position)
        self.at = gap.end() if gap else position

    @property
    def done(self) -> bool:
        """Has the line proper been read to its end? A colon and a text may still follow."""
        return self.at >= self._stop

    @property
    def after_comma(self) -> bool:
        return self.text[: self.at].rstrip().endswith(",")

    def _next_colon(self, start: int) -> int:
        """Return the position of the next colon that counts, or else of the end of the line."""
        found = _UP_TO_A_COLON.match(self.plain, start) if ":" in self.plain else None
        return found.end() if found else len(self.plain)

    @property
    def has_colon(self) -> bool:
        return self._stop < len(self.text)

    @property
    def at_colon(self) -> bool:
        return self.at == self._stop and self._stop < len(self.text)

    def up_to_colon(self, what: str = "") -> str:
        """Take what is left of the line proper, as typed. With `what`, it can't be empty."""
        if what and self.done:
            raise self.wanted(what)
        taken = self.text[self.at : self._stop]
        self.at = self._stop
        return taken.strip()

    def drop_colon(self) -> bool:
        """If a colon comes next, let the line proper go on past it. Return whether one did."""
        if not self.at_colon:
            return False
        self._stop = self._next_colon(self.at + 1)
        self.move_to(self.at + 1)
        return True

    def blank_out(self, pattern: re.Pattern[str]) -> None:
        """Replace each character that the pattern finds with a space, as far as the caption.

        This is how the punctuation inside a typed sheet is ignored. No position changes.
        """
        for found in pattern.finditer(self.plain, self.at):
            start, end = found.span()
            if start > self._next_colon(self.at):
                break
            self.text = f"{self.text[:start]} {self.text[end:]}"
            self.plain = f"{self.plain[:start]} {self.plain[end:]}"
        self._stop = self._next_colon(self.at)
        self.move_to(self.at)

    # Two readings, and completion.

    def either(self) -> bool:
        """Return which way to go at a fork: `pillard 2` may be one name, or a name and an amount.

        The first time that a line is read, this is False. `parse` then reads the line again with a
        `plan` that goes the other way. It refuses a line that turns out to have two meanings.
        """
        fork = len(self.ways)
        way = self.plan[fork] if fork < len(self.plan) else False
        self.ways.append(way)
        return way

    def expect(self, choices: Callable[[], Iterable[str]]) -> None:
        """If the line stops here, note what could have come next."""
        if self.done:
            self.expecting.append(choices)

    def choices(self) -> tuple[str, ...]:
        """Return all that could have come next, with no repeats."""
        found: list[str] = []
        for give_choices in self.expecting:
            found += give_choices()
        return tuple(dict.fromkeys(found))

    # Patterns and words.

    def sees(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the cursor, without moving."""
        return pattern.match(self.plain, self.at, self._stop)

    def takes(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the cursor, and move past it if it is there."""
        if match := self.sees(pattern):
            self.move_to(match.end())
        return match

    @property
    def bare_word(self) -> str:
        """The next word, in lower case and without accents. It is empty if that word is quoted."""
        word = self.sees(_BARE_WORD)
        return bare(word[0]) if word else ""

    @property
    def at_quote(self) -> bool:
        return self.plain.startswith(('"', "«"), self.at)

    def peek(self) -> str:
        """Return the next word, or quoted words, without moving. It is empty if there is none."""
        word = self.sees(_WORD)
        if not word:
            return ""
        start, end = word.span(word.lastindex or 0)  # the group that matched: inside any quotes
        return " ".join(self.text[start:end].split())

    def word(self, what: str) -> str:
        """Take the next word, or quoted words. Refuse the line if there is none."""
        if word := self.peek():
            self.takes(_WORD)
            return word
        raise self.wanted(what)

    def phrases(self) -> Iterator[tuple[str, int]]:
        """Yield the next five words together, then four, down to two, each with where it ends.

        This is for names of several words. The cursor does not move.
        """
        several = self.sees(_SEVERAL_WORDS)
        if not several:
            return
        ends = [word.end() for word in _BARE_WORD.finditer(self.plain, *several.span())]
        for end in reversed(ends[1:]):
            yield self.text[self.at : end], end

    def filler(self, spellings: str) -> bool:
        """Pass over one of these words, as in `filler("in dans")`, unless it is the last word.

        Return whether one was passed over.
        """
        if self.bare_word not in spellings.split():
            return False
        start = self.at
        self.takes(_BARE_WORD)
        if self.done:
            self.at = start
            return False
        return True

    # Commands and keywords. A keyword's key is its English word, whichever language is typed.

    @property
    def command_ahead(self) -> Command | None:
        """The command that the next word names, if any.

        A command's extra spellings (`also`) don't count if a character has that very name.
        """
        word = self.bare_word
        if word in self.vocabulary.also and word not in self.roster.exact:
            return self.vocabulary.also[word]
        return self.vocabulary.by_spelling.get(word)

    def sees_keyword(self, *keys: str) -> str | None:
        """Return the key of whichever of these keywords comes next, without moving."""
        self._tried.append((self.at, keys))
        self.expect(lambda: map(self.voice.spelled, keys))
        typed = self.bare_word
        for key in keys:
            if typed in self.vocabulary.keywords[key]:
                return key
        return None

    def keyword(self, *keys: str) -> str | None:
        """Take one of these keywords if it comes next, and return its key."""
        if key := self.sees_keyword(*keys):
            self.takes(_BARE_WORD)
        return key

    def keyword_spelled(self, spelling: str) -> str | None:
        """Do as `keyword` does, given a spelling in place of a key: "sauf" takes `except` too."""
        word = bare(spelling)
        keys = [key for key, spellings in self.vocabulary.keywords.items() if word in spellings]
        return self.keyword(*keys)

    def one_of(self, *keys: str) -> str:
        """Take one of these keywords, and return its key. Refuse the line if none comes next."""
        if key := self.keyword(*keys):
            return key
        what = words.choices(f"`{self.voice.spelled(key)}`" for key in keys)
        raise self.wanted(what)

    # Numbers.

    @property
    def at_number(self) -> bool:
        return self.sees(_NUMBER) is not None

    @property
    def at_signed(self) -> bool:
        """Does a number with a sign come next, such as `+2`?"""
        number = self.sees(_NUMBER)
        return bool(number and number["sign"])

    def number(self, what: str, lowest: int = 0, highest: int = limits.NUMBER) -> int:
        """Take a whole number. Refuse the line if there is none, or if it is out of bounds."""
        match = self.takes(_NUMBER)
        if not match:
            raise self.wanted(what)
        sign = match["sign"] or ""
        return self.within(sign + match["digits"], what, lowest, highest)

    def within(self, digits: str, what: str, lowest: int, highest: int) -> int:
        """Return those digits as a number. Refuse the line if it is out of bounds."""
        if len(digits) <= MOST_DIGITS and lowest <= int(digits) <= highest:
            return int(digits)
        message = _(
            "Expected {what} from {lowest} to {highest}, not {typed}.",
            what=what,
            lowest=words.number(lowest),
            highest=highest,
            typed=short(digits),
        )
        raise self.refuse(message)

    # The end of the line.

    def rest(self, what: str = "") -> str:
        """Take all the rest, as typed, less a colon before it. With `what`, it can't be empty."""
        if self.at >= len(self.text):
            text = ""
        else:
            text = self.text[self._start_of_the_rest() :].removeprefix(",").strip()
        if what and not text:
            raise self.wanted(what)
        self.at = self._stop = len(self.text)
        return text

    def _start_of_the_rest(self) -> int:
        if self.at_colon:
            return self.at + 1
        # The cursor has skipped any commas. Go back before them: `rest` drops only the first.
        already_read = self.text[: self.at].rstrip().rstrip(",")
        return len(already_read)

    def end(self) -> None:
        """Refuse the line if any of it is still unread."""
        if self.at < len(self.text):
            rest = short(self.text[self.at :])
            raise self.refuse(_("Did not understand “{typed}”.", typed=rest))

    # Refusals. These methods return one, for the caller to raise.

    def wanted(self, what: str, hint: str = "") -> Refusal:
        """Return the refusal for finding something else where `what` should be, or nothing."""
        if self.at_quote and not self.sees(_WORD):
            return Malformed(_("A quote is opened and never closed."), _("Add the closing quote."))
        if not self.done:
            typed = short(self.text[self.at :].split()[0])
            message = _("Expected {what}, not “{typed}”.", what=what, typed=typed)
            return Malformed(message, hint) if hint else self.refuse(message)
        return Incomplete(_("Expected {what}.", what=what), hint or self.form)

    def refuse(self, message: str) -> Refusal:
        """Return a refusal whose hint is a keyword close to the next word, or else an example."""
        typed = self.peek()
        keyword = self.slip(self.at, typed)
        if not keyword:
            return Malformed(message, self.form)
        refusal = Malformed(message, did_you_mean([f"`{keyword}`"]))
        return self.meant(refusal, typed, [keyword])

    def meant(self, refusal: Refusal, typed: str, options: Iterable[str]) -> Refusal:
        """Give a refusal one suggestion for each option: the line with that in place of `typed`.

        `typed` is a word that was just read, or that is just ahead. For `hit Tmo 2`, with the
        option Tom, the suggestion is `hit Tom 2`. The refusal is returned.
        """
        options = tuple(options)
        refusal.hint = refusal.hint or did_you_mean(options)
        start = self.text.rfind(typed, 0, self.at + len(typed))  # at the cursor, or before it
        if not options or not typed or start < 0:
            return refusal
        before = self.text[:start]
        after = self.text[start + len(typed) :]
        # An option such as Old Tom is given quotes, unless the typed word is inside some already.
        follows_a_quote = before.rstrip().endswith(('"', "“", "«"))
        is_quoted = follows_a_quote and after.strip()[:1] in '"”»'
        suggestions = []
        for option in options:
            written = option if is_quoted else typeable(option)
            suggestions.append(Suggestion(label=option, line=before + written + after))
        refusal.question = did_you_mean(options)
        refusal.suggestions = tuple(suggestions)
        return refusal

    @property
    def form(self) -> str:
        """A hint with the command's example. `examples.py` may adapt it to the campaign."""
        if self.command:
            return _("For example: {example}", example=self.command.example_in(self.profile))
        return _("`help` lists the commands.")

    def slip(self, position: int, typed: str) -> str | None:
        """Return a keyword that was looked for at that position, if `typed` is close to one."""
        key_by_spelling: dict[str, str] = {}
        for tried_at, keys in self._tried:
            if tried_at == position:
                for key in keys:
                    key_by_spelling |= dict.fromkeys(sorted(self.vocabulary.keywords[key]), key)
        close = near(typed, key_by_spelling, _KEYWORD_LIKENESS)
        if not close:
            return None
        return self.voice.spelled(key_by_spelling[close[0]])


def short(typed: str, most: int = 40) -> str:
    """Cut a text down to `most` characters, to be quoted in a message."""
    return typed if len(typed) <= most else typed[: most - 1] + "…"


def ambiguous(reader: Reader, typed: str, fits: Iterable[str]) -> Refusal:
    """Return the refusal of a word that fits several names, with each as a suggestion."""
    names = list(fits)
    message = _("“{typed}” could be {choices}.", typed=typed, choices=words.choices(names))
    return reader.meant(Refusal(message, _("Type more of it.")), typed, names)


def did_you_mean(options: Iterable[str]) -> str:
    return _("Did you mean {choices}?", choices=words.choices(options))


def typeable(name: str) -> str:
    """Return a name as it must be typed: in quotes, unless it would be read as one word."""
    if '"' in name.translate(TYPOGRAPHY):
        return f"«{name}»"
    return f'"{name}"' if re.search(r"[\s,=+/«»]", name) else name
