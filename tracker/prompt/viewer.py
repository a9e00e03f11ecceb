"""`veillee replay` at a terminal: the entries on the left, and that moment on the right."""

from collections.abc import Callable, Iterator
from operator import attrgetter

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import Dimension, FormattedTextControl, HSplit, Layout, VSplit, Window

from tracker import words
from tracker.campaign.campaign import Campaign
from tracker.campaign.faults import explained
from tracker.i18n import _
from tracker.prompt.reel import Reel, entry_lines
from tracker.refusal import Refusal
from tracker.views import facts
from tracker.views.status import headline

CHANGED = "reverse bold"
_ONLY_IF_CHANGED = (
    "name",
    "state",
    "impact",
    "pool",
    "bonus",
    "lore",
    "trait",
    "time",
    "session",
    "scene",
)


class Viewer:
    def __init__(self, campaign: Campaign, depth: int) -> None:
        self._campaign, self._reel = campaign, Reel(campaign, depth)
        self._scroll = 0
        self._keys = KeyBindings()
        keys = _("↑↓ entry  PgUp/PgDn or [ ] scene  { } session  Home/End  +/- scroll  q quit")
        entries = Window(
            FormattedTextControl(self._entries), width=Dimension(weight=2, preferred=1)
        )
        moment = Window(
            FormattedTextControl(self._moment),
            width=Dimension(weight=3, preferred=1),
            wrap_lines=True,
        )
        panes = VSplit([entries, Window(width=1, char="│"), moment], padding=1)
        rows = [
            Window(
                FormattedTextControl(lambda: headline(self._reel.after)), height=1, style="reverse"
            ),
            panes,
            Window(FormattedTextControl(keys), height=1, style="reverse"),
        ]
        self._application: Application[None] = Application(
            Layout(HSplit(rows)), key_bindings=self._keys, full_screen=True
        )
        self._bind_keys()

    def run(self) -> None:
        self._application.run(set_exception_handler=False)

    def _bind_keys(self) -> None:
        reel, scene, session = self._reel, attrgetter("scene"), attrgetter("session")
        self._on("down right j space", lambda: reel.go_to(reel.depth + 1))
        self._on("up left k", lambda: reel.go_to(reel.depth - 1))
        self._on("pagedown ]", lambda: reel.forward(scene))
        self._on("pageup [", lambda: reel.back(scene))
        self._on("} s-down s-right", lambda: reel.forward(session))
        self._on("{ s-up s-left", lambda: reel.back(session))
        self._on("home g", lambda: reel.go_to(1))
        self._on("end G", lambda: reel.go_to(reel.story.length))
        self._on("q c-c c-d", self._application.exit)
        self._keys.add("+")(lambda event: self._scroll_by(4))
        self._keys.add("-")(lambda event: self._scroll_by(-4))

    def _on(self, keys: str, move: Callable[[], None]) -> None:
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
        self._scroll = max(0, min(self._scroll + lines, len(list(self._moment_lines())) - 1))

    def _entries(self) -> StyleAndTextTuples:
        """Only the entries that fit on the screen are read."""
        story, depth = self._reel.story, self._reel.depth
        height = max(1, self._application.output.get_size().rows - 2)
        first = max(1, min(depth - height // 2, story.length - height + 1))
        lines: StyleAndTextTuples = []
        for link in story.links(first, min(story.length, first + height - 1)):
            style, pointer = (CHANGED, ">") if link.depth == depth else ("", " ")
            text = story.log.revision(link.revision).text
            lines.append((style, f"{pointer} #{link.entry} {text}\n"))
        return lines

    def _moment(self) -> StyleAndTextTuples:
        lines = list(self._moment_lines())[self._scroll :]
        return [part for line in lines for part in (*line, ("", "\n"))]

    def _moment_lines(self) -> Iterator[StyleAndTextTuples]:
        before, after = self._reel.before, self._reel.after
        for line in entry_lines(self._campaign, self._reel.entry):
            yield [("", line.plain)]
        yield []
        for who, character in after.characters.items():
            now = facts.of_character(after, character)
            was = (
                facts.of_character(before, before.characters[who])
                if who in before.characters
                else now
            )
            name = words.labelled(self._campaign.name_of(who), "")
            yield [("bold" if who in before.characters else CHANGED, name), *_compared(was, now)]
        yield []
        yield _compared(facts.of_story(before), facts.of_story(after))


def _compared(was: facts.Facts, now: facts.Facts) -> StyleAndTextTuples:
    """A fact that changed reads before → after, so the highlight needs no colour."""
    changed = facts.differences(was, now)
    parts: StyleAndTextTuples = []
    for key in was | now:
        if key in changed:
            parts += [(CHANGED, changed[key]), ("", ", ")]
        elif key == "state" and now[key] != words.term("ok"):
            parts += [("", now[key]), ("", ", ")]
        elif key.partition(":")[0] not in _ONLY_IF_CHANGED:
            parts += [("", f"{facts.label(key)} {now[key]}"), ("", ", ")]
    return parts[:-1]
