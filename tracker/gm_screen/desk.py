"""One campaign on the screen: what a page sends goes through the door, exactly once."""

import random
import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import attrs
from attrs import Factory, frozen

from tracker.discord import running
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.door.dialogue import Dialogue
from tracker.door.door import Door
from tracker.door.news import TROUBLES
from tracker.engine.campaign.campaign import Campaign
from tracker.gm_screen import forms, meanwhile
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.parse import check_length, parse
from tracker.language.reader import Reader
from tracker.language.registry import COMMANDS, Command
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.lines import QUIET, Line
from tracker.web import server
from tracker.web.links import Links

ANSWERS_KEPT = 200
_NEVER_SECRET = ("looking", "past", "phones")  # sections, whose lines leave the switch on


@frozen
class Sent:
    """What a page sends: a line, a form, or the reply to a question."""

    key: str  # the same when it is sent again
    at: int  # the latest operation that the GM had seen
    text: str = ""
    question: Question | None = None
    form: str = ""
    values: dict[str, list[str]] = Factory(dict)
    is_tap: bool = False
    is_guided: bool = False
    is_secret: bool = False
    is_resent: bool = False
    dropped: str = ""  # a line that was being asked about, and that this one replaces
    ending: str = ""  # see `Question`


class Desk(ExitStack):
    def __init__(
        self, path: Path, seed: int | None, progress: Callable[[int, int], None], is_demo: bool
    ) -> None:
        super().__init__()
        self.campaign = self.enter_context(Campaign.open(path, progress=progress))
        self.is_demo, self.links = is_demo, Links(self.campaign)
        self.opening = secrets.token_hex(4)  # tells a page that it must draw everything anew
        self._chance = random.Random(seed)
        self._door = Door(self.campaign, partial(self._chance.randint, 1), asks=True, previews=True)
        self._dialogue = Dialogue(self._door)
        self._answers: dict[str, Answer] = {}
        running.start(self.campaign, TROUBLES.put)
        if self.links.was_just_visited() and not server.answering(self.links):
            TROUBLES.put(_("The players' pages are not served. Tap Players to start them again."))

    def say(self, sent: Sent) -> Answer:
        """If nothing is stored the dice are put back, so a preview shows those that will fall."""
        if sent.key not in self._answers:
            last, chance = self.campaign.last, self._chance.getstate()
            self._door.news.pass_over_our_own()  # the log shows all that others have written
            try:
                self._answers[sent.key] = self._answer(sent)
            except Refusal as refusal:
                self._answers[sent.key] = Refused(refusal)
            if self.campaign.last == last:
                self._chance.setstate(chance)
            for key in list(self._answers)[:-ANSWERS_KEPT]:
                del self._answers[key]
        return self._answers[sent.key]

    def _answer(self, sent: Sent) -> Answer:
        campaign, question = self.campaign, sent.question
        check_length(sent.text)
        line = question.line if question else clean(sent.text)
        if sent.form:
            line = forms.line_of(campaign.voice, sent.form, sent.values)
        is_secret = sent.is_secret or bool(sent.values.get("hidden"))
        line = self._as_secret(line) if is_secret else line
        if sent.is_resent and (answer := meanwhile.if_it_may_be_stored(campaign, sent.at, line)):
            return answer
        if question:
            meanwhile.check_names(campaign, question.asked_at, line)
            text = sent.text
            text = self._as_secret(text) if sent.is_secret and self._is_a_line(text) else text
            return self._dialogue.reply(attrs.evolve(question, line=line), text)
        if sent.is_tap:
            meanwhile.check_names(campaign, sent.at, line)
        if doubt := meanwhile.worth_a_question(campaign, sent.at, line, sent.is_tap):
            return doubt
        if self._command(line) is COMMANDS["screen"]:
            return Done([Line(_("This is the screen."))])
        if sent.form:  # which stays open until it is whole
            answer = self._door.answer(line)
        else:
            answer = self._dialogue.answer(line, sent.is_guided or sent.is_tap, sent.ending)
        if isinstance(answer, Refused):
            if sent.is_secret and "secret" in f"{answer.why.message} {answer.why.hint}":
                answer.why.hint = _("The Secret switch is on. Turn it off, and try again.")
            return attrs.evolve(answer, line=line)
        dropped = [Line(_("Dropped: {line}", line=clean(sent.dropped)), QUIET)] * bool(sent.dropped)
        return attrs.evolve(answer, shown=[*dropped, *answer.shown])

    def _command(self, line: str) -> Command | None:
        return Reader(line, self.campaign.state).command_ahead

    def _is_a_line(self, reply: str) -> bool:
        with suppress(Refusal):
            return bool(parse(reply, self.campaign.state))
        return False

    def _as_secret(self, line: str) -> str:
        command = self._command(line)
        is_exempt = command and (command.section in _NEVER_SECRET or command.name == "secret")
        return line if is_exempt or not line else f"{spelled('secret')} {line}"
