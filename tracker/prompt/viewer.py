"""`veillee replay` at a terminal: the entries on the left, and that moment on the right.

It is a full-screen prompt_toolkit application, whose text is given as (style, text) pairs.

An entry is a line that was played, and its depth is its position in the story, from 1. The `Reel`
is the viewer's position, with all that is shown there.
"""

from collections.abc import Callable
from operator import attrgetter

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, HSplit, Layout, VSplit, Window
from rich.console import Console, Group
from rich.segment import Segment

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.i18n import _
from tracker.prompt.reel import Reel
from tracker.refusal import Refusal
from tracker.views.lines import Line, laid_out
from tracker.views.moment import moment
from tracker.views.screen import for_rich
from tracker.views.status import headline

SCROLL = 4  # lines, for each press of + or -
BARS = 2  # rows: the headline above the panes, and the keys below them
DIVIDER = 2  # columns between the panes: a line and a space
NARROWEST = 10  # columns, for the right-hand pane


class Viewer:
    """The full-screen viewer. A key moves its `Reel`, which reads the file. Drawing never does."""

    def __init__(self, campaign: Campaign, depth: int) -> None:
        self._campaign = campaign
        self._reel = Reel(campaign, depth)
        self._scroll = 0  # lines of the right-hand pane that are above its top
        self._keys = KeyBindings()
        self._application: Application[None] = Application(
            self._layout(), key_bindings=self._keys, full_screen=True
        )
        self._bind_keys()

    def run(self) -> None:
        self._application.run()

    def _layout(self) -> Layout:
        key_help = _("↑↓ entry  PgUp/PgDn or [ ] scene  { } session  Home/End  +/- scroll  q quit")
        panes = [
            Window(FormattedTextControl(self._entries), width=self._left_width),
            Window(width=1, char="│"),
            Window(width=1),
            Window(FormattedTextControl(self._moment)),
        ]
        top = _bar(lambda: headline(self._reel.after))
        bottom = _bar(lambda: key_help)
        return Layout(HSplit([top, VSplit(panes), bottom]))

    def _pane_height(self) -> int:
        return max(1, self._application.output.get_size().rows - BARS)

    def _left_width(self) -> int:
        return self._application.output.get_size().columns // 3

    def _right_width(self) -> int:
        columns = self._application.output.get_size().columns
        return max(NARROWEST, columns - self._left_width() - DIVIDER)

    def _bind_keys(self) -> None:
        """Say what each key does. In prompt_toolkit's names, `s-` is Shift and `c-` is Ctrl."""
        reel = self._reel
        scene = attrgetter("scene")
        session = attrgetter("session")
        self._on("down right j space", lambda: reel.go_to(reel.depth + 1))
        self._on("up left k", lambda: reel.go_to(reel.depth - 1))
        self._on("pagedown ]", lambda: reel.forward(scene))
        self._on("pageup [", lambda: reel.back(scene))
        self._on("} s-down s-right", lambda: reel.forward(session))
        self._on("{ s-up s-left", lambda: reel.back(session))
        self._on("home g", lambda: reel.go_to(1))
        self._on("end G", lambda: reel.go_to(reel.story.length))
        self._on("q c-c c-d", self._application.exit)
        self._keys.add("+")(lambda event: self._scroll_by(SCROLL))
        self._keys.add("-")(lambda event: self._scroll_by(-SCROLL))

    def _on(self, keys: str, move: Callable[[], None]) -> None:
        """Bind each of those keys to a move. If the file can't be read, the viewer closes."""

        def handle(event: KeyPressEvent) -> None:
            self._scroll = 0
            try:
                with explained(self._campaign.path):
                    move()
            except Refusal as refusal:
                event.app.exit(exception=refusal)

        for key in keys.split():
            self._keys.add(key)(handle)

    def _scroll_by(self, lines: int) -> None:
        furthest = len(self._moment_lines()) - self._pane_height()
        self._scroll = max(0, min(self._scroll + lines, furthest))

    def _entries(self) -> StyleAndTextTuples:
        """Draw the left-hand pane, with the current entry as near to its middle as can be."""
        current = self._reel.entry.number
        texts = self._reel.nearby
        numbers = list(texts)
        height = self._pane_height()
        centred = numbers.index(current) - height // 2
        first = max(0, min(centred, len(numbers) - height))

        drawing: StyleAndTextTuples = []
        for number in numbers[first : first + height]:
            if number == current:
                drawing.append(("reverse bold", f"> #{number} {texts[number]}\n"))
            else:
                drawing.append(("", f"  #{number} {texts[number]}\n"))
        return drawing

    def _moment(self) -> StyleAndTextTuples:
        """Draw the right-hand pane, from where it is scrolled to."""
        drawing: StyleAndTextTuples = []
        for line in self._moment_lines()[self._scroll :]:
            drawing += line
            drawing.append(("", "\n"))
        return drawing

    def _moment_lines(self) -> list[StyleAndTextTuples]:
        """Lay out the party after the current entry, and that entry's answer, with `rich`."""
        reel = self._reel
        width = self._right_width()
        party = moment(reel.before, reel.after, name_of=lambda who: reel.names[who])
        shown = laid_out([*party, Line(), *reel.answer])
        pane = Group(*(for_rich(each, width) for each in shown))
        lines = Console(width=width).render_lines(pane, pad=False)
        return [[(_style_of(segment), segment.text) for segment in line] for line in lines]


def _style_of(segment: Segment) -> str:
    """Turn a style of `rich` into one of prompt_toolkit. Only bold and reverse are kept."""
    styles = []
    if segment.style and segment.style.bold:
        styles.append("bold")
    if segment.style and segment.style.reverse:
        styles.append("reverse")
    return " ".join(styles)


def _bar(text: Callable[[], str]) -> Window:
    """Make a row in reverse video, across the whole screen."""
    return Window(FormattedTextControl(text), height=1, style="reverse")
