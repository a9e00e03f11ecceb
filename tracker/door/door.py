"""The one door: a line, who typed it and their language go in, and its answer comes out."""

import random
import re
from collections.abc import Callable

from rich.console import RenderableType
from rich.text import Text

from replay.spelling import bare
from tracker import features
from tracker.door.news import News
from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.objections import refusing
from tracker.engine.outcome import Against, Dice, Impossible
from tracker.engine.play import play
from tracker.engine.request import Request
from tracker.features.frame.rules import EndSession
from tracker.features.looking.grammar import Quit
from tracker.features.past.grammar import HeadMove, Undo
from tracker.features.past.wording import question_before_undo
from tracker.features.prep.grammar import Cue
from tracker.i18n import N_, _, speaking
from tracker.language.actions import Action, Preview, Understood
from tracker.language.parse import check_length, parse
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.answer import answer
from tracker.views.screen import ALERT, QUIET
from tracker.views.wording import amends, looks
from tracker.voice import voiced

Answer = list[RenderableType]

_DICE_ALONE = re.compile(r"((?:(?:secret|force)\s+){0,2})=\s*(.*)", re.IGNORECASE)

features.load()


def tool_dice(seed: int | None = None) -> Dice:
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


class Door:
    def __init__(
        self, campaign: Campaign, dice: Dice, confirm: Callable[[Answer], bool] | None = None
    ) -> None:
        """`confirm` is given only at a terminal, where there is someone to ask."""
        self.campaign, self.dice, self.confirm = campaign, dice, confirm
        self.finished = False
        self.news = News(campaign)
        self.language = campaign.state.language  # the campaign's, as last read
        self._weighed: Preview | None = None  # the roll that `odds` has just described
        self._backup_due = False

    def answer(self, typed: str, author: int | None = None, language: str | None = None) -> Answer:
        """The line is on disk by the time this returns. A Refusal means that nothing changed.

        `author` is a player's character, or None for the GM. The language is by default the
        campaign's.
        """
        with speaking(language or self.language):
            check_length(typed)
            line = clean(typed)
            if not line or line.startswith("#"):
                return []
            quit_ = vocabulary_of(None).by_spelling["quit"]
            if bare(line) in bare(quit_.names).split():  # even if the file is gone
                self.finished = True
                return []
            with explained(self.campaign.path):
                self.campaign.catch_up()
                self.language = self.campaign.state.language
                state = self.campaign.state
        with voiced(state, language), explained(self.campaign.path):
            line = self._with_weighed_roll(line)
            try:
                return self._carry_out(line, author, language) + self.keep_backup()
            except Refusal as refusal:
                raise (_with_override(refusal, line) if author is None else refusal) from None

    def keep_backup(self) -> Answer:
        """After `end`, once all is stored. A backup that fails takes nothing away from the line."""
        campaign, said = self.campaign, []
        if campaign.is_writing:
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

    def _understand(self, line: str, author: int | None) -> Understood:
        """A player's line is read in what the players know, so that no hint gives a secret away."""
        state = self.campaign.state if author is None else self.campaign.known
        understood = parse(line, state, dice=self.dice, opens_files=author is None)
        if author is not None and not isinstance(understood, Request):
            with refusing(state):
                raise Impossible(Against.NOT_THEIRS())
        return understood

    def _carry_out(self, line: str, author: int | None, language: str | None) -> Answer:
        campaign, read_at = self.campaign, self.campaign.last
        understood = self._understand(line, author)
        if isinstance(understood, Action) and (look := looks.get(type(understood))):
            lines = list(look(campaign, understood))
            self.finished = isinstance(understood, Quit)
            if isinstance(understood, Preview):
                self._weighed = understood
            return lines
        if isinstance(understood, Undo) and self.confirm:
            self.news.check_all_told()
            question = question_before_undo(campaign, understood)
            if question and not self.confirm(question):
                return [Text(_("Nothing changed."))]

        with campaign.writing():
            if campaign.last is not read_at:
                understood = self._understand(line, author)
            if isinstance(understood, HeadMove):
                self.news.check_all_told()
            self.news.gather()
            had_ended = campaign.state.session.ended
            if isinstance(understood, Request):
                entry = play(campaign, line, understood, self.dice, author)
                self._backup_due |= isinstance(understood, EndSession)
                with voiced(campaign.state, language):
                    lines = [*answer(campaign, entry)]
            else:
                lines = list(amends[type(understood)](campaign, understood, line, self.dice))
                self._backup_due |= (
                    isinstance(understood, Cue) and campaign.state.session.ended and not had_ended
                )
        self.news.pass_over_our_own()
        self.language, self._weighed = campaign.state.language, None
        return lines


def _with_override(refusal: Refusal, line: str) -> Refusal:
    if not refusal.forceable:
        return refusal
    override = _("`force {line}` overrides.", line=line if len(line) <= 40 else "…")
    return Refusal(refusal.message, f"{refusal.hint} {override}".strip())
