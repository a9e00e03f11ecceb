"""What an answer is made of: lines, grids and entries' answers, as data for any front end.

An entry is a line of play that was stored, and its answer is what the GM reads of it. A tone is how
a text should look, such as "bad", for which each front end chooses a colour.
"""

import re
from collections.abc import Iterable, Iterator, Set
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from attrs import frozen

from events.ids import EntryId
from tracker import words
from tracker.views.parts import Offer, Part, Remark
from tracker.views.parts import Tone as Tone

GOOD: Tone = "good"
BAD: Tone = "bad"
ALERT: Tone = "alert"  # what the GM must not miss: never cut from a long answer
QUIET: Tone = "quiet"
NOTICE: Tone = "notice"  # quiet too, and not worth saying twice in a row
HEADING: Tone = "heading"
WIDTH = 80  # columns, for what must fit one screen

# A sentence ends at a stop and a space, unless those are between backticks.
_SENTENCE = re.compile(r"(?:`[^`]*`|[^.!?]|[.!?](?!\s))*(?:[.!?]\s+|$)")


class Line(NamedTuple):
    """A line of text, with what a front end needs in order to style it."""

    plain: str = ""  # its words, with no markup
    tone: Tone = ""
    stretches: tuple[tuple[int, int, Tone], ...] = ()  # parts in other tones: (start, end, tone)
    on_screen: tuple[Part, ...] | None = None  # what the GM's screen draws instead of its words
    secret: bool = False  # it is not to be read aloud, even if its entry is public
    indent: int = 0  # steps, for news of a part of the party that is elsewhere
    stands_apart: bool = False  # it is about another entry, so it is not indented under this one

    @classmethod
    def of(cls, *parts: "str | tuple[str, Tone] | Line") -> "Line":
        """Join pieces end to end, each in its own tone: `Line.of(("Ana", HEADING), " falls")`."""
        plain = ""
        stretches: list[tuple[int, int, Tone]] = []
        for part in parts:
            # A `Line` is a tuple too, which begins with (text, tone).
            piece = Line(part) if isinstance(part, str) else Line(*part)
            offset = len(plain)
            plain += piece.plain
            if piece.tone:
                stretches.append((offset, len(plain), piece.tone))
            for start, end, tone in piece.stretches:
                stretches.append((offset + start, offset + end, tone))
        return cls(plain, stretches=tuple(stretches))

    def drawn_as(self, *parts: Part) -> "Line":
        """Give it the parts that the GM's screen draws instead of its words."""
        return self._replace(on_screen=parts)

    def for_taps(self, text: str, *offers: Offer) -> "Line":
        """Give it other words for a GM who taps, and buttons for what it says to type."""
        return self.drawn_as(Remark(text, self.tone), *offers)

    def for_typists(self) -> "Line":
        """Leave it off the GM's screen, where it would teach typing or say a thing twice."""
        return self.drawn_as()

    @property
    def parts(self) -> tuple[Part, ...]:
        """What the GM's screen draws: by default, its words."""
        if self.on_screen is not None:
            return self.on_screen
        return (Remark(self.plain, self.tone),) if self.plain else ()

    def sentences(self) -> list[str]:
        """Split its words into sentences, each with the space that follows it."""
        return [sentence for sentence in _SENTENCE.findall(self.plain) if sentence]

    @property
    def marked(self) -> str:
        """Its words, with `[secret]` before them if it is secret."""
        return words.marked(self.plain, self.secret)

    def runs(self) -> Iterator[tuple[str, Tone]]:
        """Yield its text in pieces, each with the tone of the innermost stretch that holds it."""
        tones = [self.tone for _character in self.plain]
        for start, end, tone in self.stretches:
            # A stretch may reach past the end of a line that has been cut.
            for index in range(start, min(end, len(tones))):
                tones[index] = tone
        for tone, run in groupby(zip(tones, self.plain, strict=True), key=itemgetter(0)):
            yield "".join(character for _tone, character in run), tone

    def cut(self, width: int) -> "Line":
        """Shorten it to that many columns, with … for what is left out."""
        from rich.cells import cell_len, set_cell_size

        if cell_len(self.plain) <= width:
            return self
        return self._replace(plain=set_cell_size(self.plain, width - 1) + "…")

    def height(self, width: int = WIDTH) -> int:
        """Count the rows that it takes once wrapped."""
        # No character is more than two columns wide, so a short line needs no measuring.
        if len(self.plain) <= width // 2 and "\n" not in self.plain:
            return 1
        from rich.console import Console
        from rich.text import Text

        return len(Text(self.plain).wrap(Console(width=width), width))


class Column(NamedTuple):
    """The heading and the layout of one column of a grid."""

    title: str = ""
    least: int | None = None  # its smallest width. If this is given, its cells are never wrapped
    to_the_right: bool = False
    is_cut: bool = False  # a cell that is too long ends in …


class Grid(NamedTuple):
    """A table."""

    columns: list[Column]
    rows: list[list[Line]]
    gap: int = 1  # spaces between two columns

    def height(self, width: int = WIDTH) -> int:
        """Count its rows, with that of its titles, as if no cell were wrapped."""
        return len(self.rows) + 1


@frozen
class EntryAnswer:
    """The answer to one line of play. The front end draws its number and its secrecy."""

    number: EntryId
    secret: bool
    lines: tuple[Line, ...]  # at least one

    def printed(self) -> list[Line]:
        """Lay it out for a terminal: `#5 [secret] ` before the first line, the others under it."""
        number = f"#{self.number} "
        printed: list[Line] = []
        for line in self.lines:
            text = "  " * line.indent + line.marked
            if not printed:
                text = number + words.marked(text, self.secret)
            elif not line.stands_apart:
                text = " " * len(number) + text
            printed.append(Line(text, line.tone))
        return printed

    @property
    def notices(self) -> set[str]:
        """The words of its lines that are not worth saying twice in a row."""
        return {line.plain for line in self.lines if line.tone == NOTICE}

    def without(self, notices: Set[str]) -> "EntryAnswer":
        """Leave out those notices, which the GM has just read. The first line always stays."""
        first, *others = self.lines
        kept = [line for line in others if line.plain not in notices]
        return EntryAnswer(self.number, self.secret, (first, *kept))

    def height(self, width: int = WIDTH) -> int:
        return sum(line.height(width) for line in self.printed())


# Anything that a command can show.
Shown = Line | Grid | EntryAnswer


def laid_out(shown: Iterable[Shown | str]) -> Iterator[Line | Grid]:
    """Reduce what is shown to lines and grids, for a front end that only prints."""
    for each in shown:
        if isinstance(each, EntryAnswer):
            yield from each.printed()
        elif isinstance(each, str):
            yield Line(each)
        elif isinstance(each, Line) and each.secret:
            yield Line(each.marked, each.tone)
        else:
            yield each
