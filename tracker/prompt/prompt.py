"""The prompt at which the GM types, built on prompt_toolkit.

It hands each line to the `Door`, the one way into a campaign, and prints the answer. A line that
stops short goes through a `Dialogue`, which answers with a question for what is missing. While the
prompt waits, it shows what others write, such as a player's roll from a phone.

Whatever is worded here is worded within `voiced`, which sets the campaign's language and calendar.
"""

import asyncio
import re
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import AnyFormattedText
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from tracker import notices
from tracker.discord import afar
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.door.dialogue import Dialogue
from tracker.door.door import Door
from tracker.door.news import TROUBLES
from tracker.door.script import show
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.outcome import Dice
from tracker.i18n import _, ngettext
from tracker.language.parse import completions
from tracker.language.paste import awaits_dice, joined
from tracker.prompt.asking import Prompted, asked
from tracker.prompt.greeting import greeting
from tracker.prompt.history import LineHistory
from tracker.prompt.toolbar import STYLE, Toolbar
from tracker.refusal import Refusal
from tracker.text import clean, starts
from tracker.views.lines import ALERT, HEADING, QUIET, Line, laid_out
from tracker.views.screen import Screen
from tracker.voice import voiced

GLANCE_SECONDS = 0.2  # between two looks at what others may have written
MENU_ROWS = 3  # for the menu of completions
ROWS_UNDER_AN_ANSWER = 2  # the line being typed, and the toolbar at its smallest


def _lines(typed: str) -> list[str]:
    """Split what was typed or pasted into lines to play. Pasted dice may span several rows."""
    rows = re.split(r"\r\n?|\n", typed.strip())
    return [line for _number, line in joined(rows)]


class Prompt(Completer):
    """The loop that reads, plays and answers lines. It is also its own Tab completer."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self._campaign = campaign
        self._door = Door(campaign, dice, asks=True)
        self._dialogue = Dialogue(self._door)
        self._state = campaign.state  # as last read: drawing the screen never touches the file
        self._toolbar = Toolbar(self._state)
        self._question: Question | None = None  # that is being asked
        self._question_words = Prompted(text="", notes=[], choices=[])
        self._notices: list[notices.Notice] = []  # standing warnings, as last shown
        self._out = Screen()
        self._errors = Screen(sys.stderr)
        self._history = LineHistory(campaign)
        self._session: PromptSession[str] = PromptSession(
            history=self._history,
            completer=self,
            key_bindings=self._key_bindings(),
            complete_style=CompleteStyle.MULTI_COLUMN,
            bottom_toolbar=self._toolbar_text,
            prompt_continuation="> ",
            style=STYLE,
        )
        # How many seconds to wait after Esc, in case it only begins another key (such as an arrow)
        # or a pair of keys (such as Alt-C). A longer wait would swallow the next letter typed.
        self._session.app.ttimeoutlen = 0.05
        self._session.app.timeoutlen = 0.1
        self._session.app.before_render += self._make_room_for_the_menu

    def _key_bindings(self) -> KeyBindings:
        is_asking = Condition(lambda: self._question is not None)
        keys = KeyBindings()
        keys.add("tab")(self._complete)
        keys.add("enter", filter=Condition(self._paste_goes_on))(_insert_a_line_break)
        keys.add("escape", eager=True, filter=is_asking)(_drop_the_question)
        keys.add("f2")(self._fold_or_unfold_the_toolbar)
        return keys

    # Playing lines

    def run(self, greet: bool = True) -> None:
        """Play lines until the GM leaves. Ctrl-C only drops what is being typed."""
        with voiced(self._state):
            self._out.show(greeting(self._campaign) if greet else ())
        unplayed = ""  # the rest of a paste that was refused, which is offered again once
        while not self._door.finished:
            offered = unplayed
            unplayed = ""
            try:
                with voiced(self._state):
                    unplayed = self._play(self._read_line(offered))
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def _read_line(self, default: str) -> str:
        """Wait for a line, which starts out as `default`."""
        self._door.news.take_as_read()
        return self._session.prompt("> ", default=default, pre_run=self._watch_for_news)

    def _play(self, typed: str) -> str:
        """Play one line, with any questions that it raises, or several that were pasted.

        A paste stops at a refusal. Returns its lines from that one on, for the GM to mend.
        """
        lines = _lines(typed)
        is_a_paste = len(lines) > 1
        # A pasted line that stops short is refused, and not asked about.
        answer = self._door.answer if is_a_paste else self._dialogue.answer
        for index, line in enumerate(lines):
            self._history.remember(line)
            try:
                said = self._show(partial(answer, line))
            except KeyboardInterrupt:
                self._out.show([Line(_("Interrupted. `log` shows what is stored."))])
                return ""
            while isinstance(said, Question):
                said = self._ask(said)
            if self._door.finished or isinstance(said, Refused):
                return "\n".join(lines[index:]) if is_a_paste else ""
        return ""

    def _show(self, answering: Callable[[], Answer]) -> Answer:
        """Call `answering`, which plays a line or a reply, then print its answer and return it."""
        last_operation = self._campaign.last.id
        try:
            said = show(self._door, answering, self._out, self._errors)
            # After a correction, warn of what another computer has already posted to Discord.
            afar.tell_what_stays_posted(self._campaign, last_operation)
        finally:
            self._refresh_state()
        self._keep_in_view(said)
        if self._door.has_told:  # a recap was asked for, so the advice for newcomers can stop
            self._toolbar.has_told = True
        if isinstance(said, (Done, Refused)):  # after questions, the whole line that they made
            self._history.remember(said.line)
        return said

    def _keep_in_view(self, said: Answer) -> None:
        """Have the toolbar leave room for an answer. If it has scrolled away anyway, say so."""
        shown = [] if isinstance(said, Refused) else list(laid_out(said.shown))
        size = self._session.output.get_size()
        rows = sum(each.height(size.columns) for each in shown)
        self._toolbar.answer_rows = rows
        room = size.rows - ROWS_UNDER_AN_ANSWER
        if rows > room and isinstance(shown[0], Line):  # a table has no first line to quote
            hidden = rows - room + 1  # this remark takes a row too
            with voiced(self._state):
                above = _("↑ {n} lines above: {heading}", n=hidden, heading=shown[0].plain)
            self._out.show([Line(above, HEADING).cut(size.columns - 1)])

    def _refresh_state(self) -> None:
        """Read the state again, for the toolbar and for Tab. If the file fails, keep the last."""
        with suppress(Refusal), explained(self._campaign.path):
            self._state = self._campaign.state
        self._toolbar.follow(self._state)

    # Questions

    def _ask(self, question: Question) -> Answer:
        """Ask a question, and play the reply. Esc, Ctrl-C or Ctrl-D drops the line."""
        self._question = question
        try:
            with voiced(self._state):
                reply = self._read_reply(question)
        except (EOFError, KeyboardInterrupt):
            with voiced(self._state):
                self._out.show([Line(_("Nothing changed."), QUIET)])
            self._history.remember(question.line)
            return Done()
        finally:
            self._question = None
        return self._show(partial(self._dialogue.reply, question, reply.replace("\n", " ")))

    def _read_reply(self, question: Question) -> str:
        if question.kind == "edit":  # the reply is a line, which the GM is given to change
            return self._read_line(question.line)
        # The question is part of the prompt, so that it stays in view under a phone's news.
        self._question_words = asked(self._dialogue, question)
        return self._session.prompt(self._question_text, pre_run=self._watch_for_news)

    def _question_text(self) -> AnyFormattedText:
        """Lay out the question, with its notes indented under it, as (style, text) pairs."""
        width = self._session.output.get_size().columns - 1

        def wrapped(text: str, indent: str = "") -> str:
            rows = textwrap.fill(
                clean(text), width, initial_indent=indent, subsequent_indent=indent
            )
            return rows + "\n"

        notes = [("", wrapped(note, indent="  ")) for note in self._question_words.notes]
        return [("bold", wrapped(self._question_words.text)), *notes, ("bold", "? ")]

    # What others write

    def _watch_for_news(self) -> None:
        self._session.app.create_background_task(self._pass_on_news())

    async def _pass_on_news(self) -> None:
        """While the prompt waits, print what others write above the line being typed."""
        while True:
            await asyncio.sleep(GLANCE_SECONDS)
            if notices.standing(self._campaign.path) != self._notices:  # those not yet dismissed
                await run_in_terminal(self._show_notices)
            if self._campaign.may_be_behind() or not TROUBLES.empty():
                await run_in_terminal(self._show_news)
            elif not (self._session.default_buffer.text or self._question):
                self._door.news.is_idle()  # so news that has been shown a while counts as read

    def _show_notices(self) -> None:
        """Print each new notice, once. The toolbar then counts them, until they are dismissed."""
        earlier = self._notices
        self._notices = notices.standing(self._campaign.path)
        self._out.show([Line(each.text, ALERT) for each in self._notices if each not in earlier])

    def _show_news(self) -> None:
        """Print the lines that others have played, and any trouble met in the background."""
        with suppress(Refusal), explained(self._campaign.path):
            self._campaign.catch_up()
            self._refresh_state()
            self._out.show(self._door.news.interject())
        self._out.show(self._door.news.tell())  # even if the file could not be read

    # The toolbar

    def _toolbar_text(self) -> AnyFormattedText:
        """Draw what stays under the line being typed, as (style, text) pairs."""
        typed = self._session.default_buffer.text
        pasted = len(_lines(typed))
        if pasted > 1 and not self._question:
            return [("reverse", _("{n} lines: Enter plays them, Ctrl-C drops them.", n=pasted))]
        size = self._session.output.get_size()
        panel = self._toolbar.drawn(size.rows, size.columns, is_typing=bool(typed))
        if not self._notices:
            return panel
        waiting = ngettext(
            "{n} notice: `notices` shows it, and `notices none` dismisses it.",
            "{n} notices: `notices` shows them, and `notices none` dismisses them.",
            len(self._notices),
        )
        return [("reverse", waiting), ("", "\n"), *panel]

    def _fold_or_unfold_the_toolbar(self, event: KeyPressEvent) -> None:
        self._toolbar.is_folded = not self._toolbar.is_folded
        self._toolbar.follow(self._state)

    # Pasting and completion

    def _paste_goes_on(self) -> bool:
        """Is this Enter in the middle of dice that are being pasted?

        Dice copied from Roll20 have a line break after each face. A terminal that does not mark a
        paste as such sends each break as Enter.
        """
        first_row = self._session.default_buffer.text.split("\n")[0]
        more_is_coming = bool(self._session.app.key_processor.input_queue)
        return more_is_coming and awaits_dice(first_row)

    def _make_room_for_the_menu(self, application: object) -> None:
        """Keep rows for the completions only while they show: the story needs those rows more."""
        is_open = self._session.default_buffer.complete_state is not None
        self._session.reserve_space_for_menu = MENU_ROWS if is_open else 0

    def _complete(self, event: KeyPressEvent) -> None:
        """Handle Tab: go to the next completion, take the only one, or open the menu.

        prompt_toolkit's own Tab is lost if it comes before the menu has caught up with the typing.
        """
        buffer = event.current_buffer
        request = CompleteEvent(completion_requested=True)
        options = list(self.get_completions(buffer.document, request))
        if buffer.complete_state:
            buffer.complete_next()
        elif len(options) == 1:
            buffer.apply_completion(options[0])
        else:
            buffer.start_completion(insert_common_part=True)

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        """Yield what may come at the cursor. Until a word is begun, only Tab asks for that."""
        line = document.current_line_before_cursor
        letters_typed, options = self._options_after(line)
        if not letters_typed and not complete_event.completion_requested:
            return
        already_typed = line[len(line) - letters_typed :]
        for option in options:
            if option != already_typed:
                yield Completion(option, start_position=-letters_typed)

    def _options_after(self, line: str) -> tuple[int, list[str]]:
        """Return how many of the line's last letters a completion replaces, and the completions."""
        question = self._question
        if question and question.kind not in ("edit", "line"):  # those two take a whole line
            word = line.split(" ")[-1]
            choices = self._question_words.choices
            return len(word), [choice for choice in choices if starts(word, choice)]
        with voiced(self._state):
            return completions(line, self._state)


def _insert_a_line_break(event: KeyPressEvent) -> None:
    event.current_buffer.insert_text("\n")


def _drop_the_question(event: KeyPressEvent) -> None:
    event.app.exit(exception=KeyboardInterrupt)
