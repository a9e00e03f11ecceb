"""Answering one line."""

import random
import re
from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

from tracker.campaign import upkeep
from tracker.campaign.campaign import Campaign
from tracker.campaign.faults import explained
from tracker.campaign.play import play
from tracker.commands import actions
from tracker.commands.parse import check_length, parse
from tracker.commands.registry import BY_SPELLING, COMMANDS
from tracker.desk import amending, looking
from tracker.desk.news import News
from tracker.i18n import N_, _, speak
from tracker.refusal import Refusal
from tracker.rules.game import Dice
from tracker.rules.requests import EndSession, Request
from tracker.text import clean, fold
from tracker.views.answer import answer
from tracker.views.screen import ALERT, QUIET

Answer = list[RenderableType]

_DICE_ALONE = re.compile(r"((?:(?:secret|force)\s+){0,2})=\s*(.*)", re.IGNORECASE)


def tool_dice(seed: int | None = None) -> Dice:
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


class Desk:
    def __init__(
        self, campaign: Campaign, dice: Dice, confirm: Callable[[Answer], bool] | None = None
    ) -> None:
        """`confirm` is given only at a terminal, where there is someone to ask."""
        self.campaign, self.dice, self.confirm = campaign, dice, confirm
        self.finished = False
        self.news = News(campaign)
        self._weighed: actions.ShowOdds | None = None  # the roll that `odds` has just described
        self._backup_due = False

    def answer(self, typed: str) -> Answer:
        """The line is on disk by the time this returns. A Refusal means that nothing changed."""
        check_length(typed)
        line = clean(typed)
        if not line or line.startswith("#"):
            return []
        if BY_SPELLING.get(fold(line)) is COMMANDS["quit"]:  # even if the file is gone
            self.finished = True
            return []
        with explained(self.campaign.path):
            self.campaign.catch_up()
            speak(self.campaign.state.settings.lang)
            line = self._with_weighed_roll(line)
            try:
                return self._carry_out(line) + self.keep_backup()
            except Refusal as refusal:
                raise _with_override(refusal, line) from None

    def keep_backup(self) -> Answer:
        """After `end`, once all is stored. A backup that fails takes nothing away from the line."""
        campaign, said = self.campaign, []
        if campaign.log.file.writing:
            return []
        if campaign.upgraded:
            upgraded = N_("The file is now in this release's format. As it was: {path}")
            said.append(Text(_(upgraded, path=clean(campaign.upgraded.name)), QUIET))
        due, self._backup_due, campaign.upgraded = self._backup_due, False, None
        try:
            if due:
                kept = upkeep.keep_backup(campaign)
                said.append(Text(_("Backup: {path}", path=clean(kept.name)), QUIET))
        except Refusal as refusal:
            failed = _("The line is stored, but no backup was made, and none was removed.")
            said += [Text(clean(text), ALERT) for text in (failed, refusal.message, refusal.hint)]
        return list(said)

    def _with_weighed_roll(self, line: str) -> str:
        dice, odds = _DICE_ALONE.match(line), self._weighed
        if not dice:
            return line
        if odds is None:
            raise Refusal(
                _("No roll is waiting for dice."), _("`= DICE` alone comes just after `odds`.")
            )
        caption = f": {odds.caption}" if odds.caption and ":" not in dice[2] else ""
        return f"{dice[1]}{odds.line} = {dice[2] or '?'}{caption}"

    def _carry_out(self, line: str) -> Answer:
        campaign, read_at = self.campaign, self.campaign.last
        understood = parse(line, campaign.state, dice=self.dice)
        if isinstance(understood, actions.Look):
            lines = looking.look(campaign, understood)
            self.finished = isinstance(understood, actions.Quit)
            if isinstance(understood, actions.ShowOdds):
                self._weighed = understood
            return lines
        if isinstance(understood, actions.Undo) and self.confirm:
            self.news.check_all_told()
            question = amending.question_before_undo(campaign, understood)
            if question and not self.confirm(question):
                return [Text(_("Nothing changed."))]

        with campaign.writing():
            if campaign.last is not read_at:
                understood = parse(line, campaign.state, dice=self.dice)
            if isinstance(understood, (actions.Undo, actions.Redo, actions.Restore)):
                self.news.check_all_told()
            self.news.gather()
            if isinstance(understood, Request):
                lines = self._play(line, understood)
            else:
                lines = amending.amend(campaign, line, understood, self.dice)
        self.news.pass_over_our_own()
        self._weighed = None
        return lines

    def _play(self, line: str, request: Request) -> Answer:
        campaign = self.campaign
        entry = play(campaign, line, request, self.dice)
        speak(campaign.state.settings.lang)
        self._backup_due |= isinstance(request, EndSession)
        return [*answer(campaign, entry)]


def _with_override(refusal: Refusal, line: str) -> Refusal:
    if not refusal.forceable:
        return refusal
    override = _("`force {line}` overrides.", line=line if len(line) <= 40 else "…")
    return Refusal(refusal.message, f"{refusal.hint} {override}".strip())
