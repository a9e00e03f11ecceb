"""The prompt: completion, history, the bottom bar, and pasted lines."""

import asyncio
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from tracker.door.answers import Answer, Question, Refused
from tracker.door.door import Door
from tracker.door.news import TROUBLES
from tracker.door.script import show
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.outcome import Dice
from tracker.i18n import _
from tracker.language.parse import completions
from tracker.language.paste import awaits_dice, joined
from tracker.prompt.bar import bottom_bar
from tracker.refusal import Refusal
from tracker.views.answer import answer
from tracker.views.lines import QUIET, Line
from tracker.views.screen import Screen
from tracker.voice import voiced

REMEMBERED = 500
GLANCE_SECONDS = 0.2


def _lines(typed: str) -> list[str]:
    return [line for _number, line in joined(re.split(r"\r\n?|\n", typed.strip()))]


class Prompt(Completer):
    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self._campaign, self._door = campaign, Door(campaign, dice, asks=True)
        self._state = campaign.state  # as last read: drawing the screen never touches the file
        self._out, self._errors = Screen(), Screen(sys.stderr)
        # The log is the history, so there is no second file for secrets to sit in.
        earlier = campaign.lines_after(max(1, campaign.last.id - REMEMBERED))
        keys = KeyBindings()
        keys.add("tab")(self._complete)
        keys.add("enter", filter=Condition(self._paste_goes_on))(self._read_on)
        self._session: PromptSession[str] = PromptSession(
            "> ",
            history=InMemoryHistory([each.line for each in earlier if each.author is None]),
            completer=self,
            key_bindings=keys,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=4,
            bottom_toolbar=self._bar,
            prompt_continuation="> ",
        )

    def run(self, greet: bool = True) -> None:
        if greet:
            self._out.show(self._greeting())
        unfinished = ""
        while not self._door.finished:
            try:
                typed, unfinished = unfinished, ""
                with voiced(self._state):
                    self._door.news.take_as_read()
                    unfinished = self._play(
                        self._session.prompt(default=typed, pre_run=self._watch)
                    )
            except KeyboardInterrupt:
                continue
            except EOFError:
                return

    def _watch(self) -> None:
        self._session.app.create_background_task(self._pass_on_news())

    async def _pass_on_news(self) -> None:
        """While the prompt waits, what others write appears above the line being typed."""
        while True:
            await asyncio.sleep(GLANCE_SECONDS)
            if self._campaign.may_be_behind() or not TROUBLES.empty():
                await run_in_terminal(self._show_news)
            elif not self._session.default_buffer.text:
                self._door.news.is_idle()

    def _show_news(self) -> None:
        with suppress(Refusal), explained(self._campaign.path):
            self._campaign.catch_up()
            self._state = self._campaign.state
            self._out.show(self._door.news.interject())
        self._out.show(self._door.news.tell())  # a trouble is told even if the file has one

    def _play(self, typed: str) -> str:
        """Pasted lines stop at a refusal. What was not played comes back, to be mended."""
        lines = _lines(typed)
        for done, line in enumerate(lines):
            try:
                said = self._show(partial(self._door.answer, line))
                while isinstance(said, Question):
                    said = self._show(partial(self._door.reply, said, self._ask(said)))
            except KeyboardInterrupt:
                self._out.show([Line(_("Interrupted. `log` shows what is stored."))])
                return ""
            finally:
                with suppress(Refusal), explained(self._campaign.path):
                    self._state = self._campaign.state
            if self._door.finished or isinstance(said, Refused):
                return "\n".join(lines[done:]) if len(lines) > 1 else ""
        return ""

    def _greeting(self) -> Iterator[Line]:
        campaign, story = self._campaign, self._campaign.story
        game = self._state.ruleset.title
        yield Line(
            _("Veillée, playing {game}. `help` lists the commands; Ctrl-D leaves.", game=game),
            QUIET,
        )
        if story.length:
            last = story.entry_at(story.length)
            yield Line(_("Last entry: {line}", line=last.text), QUIET)
            yield from answer(campaign, last)

    def _show(self, answering: Callable[[], Answer]) -> Answer:
        return show(self._door, answering, self._out, self._errors)

    def _ask(self, question: Question) -> str:
        with suppress(EOFError, KeyboardInterrupt):
            return PromptSession[str]().prompt(question.expected.what)
        return ""

    def _bar(self) -> str:
        pasted = len(_lines(self._session.default_buffer.text))
        if pasted > 1:
            return _("{n} lines: Enter plays them, Ctrl-C drops them.", n=pasted)
        return bottom_bar(self._state, self._session.output.get_size().columns)

    def _paste_goes_on(self) -> bool:
        """A terminal that does not mark a paste sends Enter after each of Roll20's faces."""
        typed = self._session.default_buffer.text
        more_is_coming = bool(self._session.app.key_processor.input_queue)
        return more_is_coming and awaits_dice(typed.split("\n")[0])

    def _read_on(self, event: KeyPressEvent) -> None:
        event.current_buffer.insert_text("\n")

    def _complete(self, event: KeyPressEvent) -> None:
        """The stock Tab is lost if it comes before the menu has caught up with the typing."""
        buffer = event.current_buffer
        options = list(
            self.get_completions(buffer.document, CompleteEvent(completion_requested=True))
        )
        if buffer.complete_state:
            buffer.complete_next()
        elif len(options) == 1:
            buffer.apply_completion(options[0])
        else:
            buffer.start_completion(insert_common_part=True)

    def get_completions(
        self, document: Document, complete_event: CompleteEvent
    ) -> Iterator[Completion]:
        line = document.current_line_before_cursor
        with voiced(self._state):
            begun, options = completions(line, self._state)
        if begun or complete_event.completion_requested:
            for option in options:
                if option != line[len(line) - begun :]:
                    yield Completion(option, -begun)
