"""The door: every line comes in here, from the GM's keyboard or from a player's phone.

`Door.answer` reads a line, and carries it out in one of three ways:

- a look, such as `status`, only shows something;
- a request, such as `hit Ana 2`, is played, and becomes an entry of the story;
- any other action, such as `undo` or `fix`, amends the story.

An operation is one row of the campaign's log: a line of play, an undo or a correction.
`campaign.last` is the latest. A cue is a list of lines that the GM has prepared, to be played by
its name.

Three context managers recur. `speaking` sets the language, `voiced` sets the campaign's calendar
too, and `explained` turns any trouble with the file into a `Refusal`.
"""

import random
import re
from collections.abc import Callable

from events.ids import CharacterId
from replay.spelling import bare
from replay.state import State
from tracker import features
from tracker.door import backups, once
from tracker.door.answers import Answer, Done, Question, Refused
from tracker.door.confirming import to_read_first
from tracker.door.first_session import conceal_preparation
from tracker.door.news import News
from tracker.door.suggesting import add_suggestions
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.journal import Logged
from tracker.engine.outcome import Dice
from tracker.engine.play import play
from tracker.engine.request import Request
from tracker.engine.secrecy.lines import preparing
from tracker.engine.undo import CONTINUES
from tracker.features.frame.rules import EndSession, StartSession
from tracker.features.looking.wording import Quit
from tracker.features.odds.drafts import line_with_dice
from tracker.features.odds.grammar import ShowOdds
from tracker.features.past.grammar import Drop, HeadMove, Restore, Reveal, Rewrite, Undo
from tracker.features.prep.grammar import Cue
from tracker.features.survival.appetite import check_someone_has_room
from tracker.features.survival.rules import Consume
from tracker.i18n import N_, _, speaking
from tracker.language.actions import Action, Understood
from tracker.language.parse import check_length, parse
from tracker.language.vocabulary import vocabulary_of
from tracker.recap.commands.grammar import SaveRecap
from tracker.recap.commands.wording import ShowRecap
from tracker.refusal import Declined, Refusal
from tracker.text import clean, holds_a_webhook
from tracker.views.answer import answer
from tracker.views.lines import HEADING, QUIET, Line, Shown
from tracker.views.wording import amends, looks
from tracker.voice import Voice, voiced

LineAndRequest = tuple[str, Request]  # a line for the log, and what it means
_CORRECTIONS = (Rewrite, Drop, Reveal, Restore)

_LONGEST_QUOTED = 40  # characters of a line that a hint repeats

# A line that has only dice, after any prefixes: `= 5 5 1`, or `secret = 5 5 1`.
_DICE_ALONE = re.compile(
    r"(?P<prefixes>(?:(?:secret|force)\s+){0,2})=\s*(?P<faces>.*)", re.IGNORECASE
)

features.load()


def tool_dice(seed: int | None = None) -> Dice:
    """Return the dice that Veillée rolls itself: a function from a die's sides to its result."""
    generator = random.Random(seed)
    return lambda sides: generator.randint(1, sides)


def not_now() -> Declined:
    """Return all that a player is told of a refusal, when its reason may be a secret."""
    return Declined(_("That can't be done just now. Ask the GM."))


class Door:
    """Carries out whole lines on one open campaign."""

    def __init__(
        self, campaign: Campaign, dice: Dice, asks: bool = False, previews: bool = False
    ) -> None:
        self.campaign = campaign
        self.dice = dice
        self.asks = asks  # a GM is there to reply, so a risky line is confirmed: see `Dialogue`
        self.previews = previews  # a correction first shows what it would change, and asks
        self.finished = False  # the GM has typed `quit`
        self.has_told = False  # the GM has asked for a recap, so the advice to newcomers can stop
        self.news = News(campaign)  # what others have written to the same file
        self.language = campaign.state.language  # the campaign's, as last read
        # A cache for `holding.py`: the state that a cue's prepared lines would lead to.
        self.rehearsed: dict[tuple[int, str], State] = {}
        self._last_odds: ShowOdds | None = None  # the roll that `odds` has just described
        self._backup_due = False  # a session has ended, and has had no backup yet

    @property
    def state(self) -> State:
        """The present state, as a line that comes in here meets it.

        For a GM who is there to reply, a new campaign counts as between sessions, so what they set
        up is secret. A script plays in the open from its first line.
        """
        return preparing(self.campaign.state) if self.asks else self.campaign.state

    def answer(
        self, typed: str, language: str | None = None, confirmed_at: int | None = None
    ) -> Answer:
        """Carry out a typed line, and answer it in `language`, by default the campaign's.

        To confirm a line that raised a question, send it again with that question's `asked_at` as
        `confirmed_at`. If anything has been written since, the question is asked again.
        """
        try:
            return self._answer_or_raise(typed, language, confirmed_at)
        except Refusal as refusal:
            return Refused(refusal)

    def _answer_or_raise(
        self, typed: str, language: str | None, confirmed_at: int | None
    ) -> Answer:
        """Do as `answer` does, but raise any refusal."""
        with speaking(language or self.language):
            check_length(typed)
            line = clean(typed)
            if not line or line.startswith("#"):
                return Done()
            if _is_quit(line):  # before the file is read, so that it works if the file is gone
                self.finished = True
                return Done()
            with explained(self.campaign.path):
                self.campaign.catch_up()
                self.language = self.campaign.state.language
                state = self.campaign.state
        with voiced(state, language), explained(self.campaign.path):
            _check_no_stray_webhook(line)
            line = self._with_roll_from_odds(line)
            try:
                return self._carry_out(line, language, confirmed_at)
            except Refusal as refusal:
                add_suggestions(refusal, line, self.campaign)
                raise _with_override(refusal, line) from None

    def play_for(
        self, player: CharacterId, key: str, move: Callable[[Campaign], LineAndRequest]
    ) -> Logged:
        """Play a tap from a player's phone, and return the operation that stores it.

        `move` makes the line and its request from the campaign, once that is up to date. A tap that
        is sent again with the same `key` does nothing more.

        Only a `Declined` may be shown to the player: any other refusal may name a secret.
        """
        campaign = self.campaign
        with explained(campaign.path), campaign.writing(), voiced(campaign.known):
            if earlier := once.done_under(campaign, key, player):
                return earlier
            line, request = move(campaign)
            try:
                with once.under_key(campaign, key):
                    play(campaign, clean(line), request, self.dice, player)
            except Refusal:
                raise not_now() from None
            return campaign.last

    def keep_backup(self) -> list[Line]:
        """Make the backup that is due after `end`, if any. Return what to say of backups.

        That includes the copy that was kept if the file's format has just been upgraded. Inside a
        transaction, as in a script, nothing is done: call it again once all is stored.
        """
        campaign = self.campaign
        if campaign.is_writing:
            return []
        said = []
        if campaign.upgraded:
            upgraded = N_("The file is now in this release's format. As it was: {path}")
            said.append(Line(_(upgraded, path=clean(campaign.upgraded.name)), QUIET))
            campaign.upgraded = None
        if self._backup_due:
            self._backup_due = False
            said += backups.keep_one(campaign, someone_waits=self.asks)
        return said

    def _with_roll_from_odds(self, line: str) -> str:
        """Turn `= 5 5 1` into the roll that `odds` has just described. Leave any other line."""
        dice = _DICE_ALONE.match(line)
        if not dice:
            return line
        if self._last_odds is None:
            raise Refusal(
                _("No roll is waiting for dice."), _("`= DICE` alone comes just after `odds`.")
            )
        with voiced(self.state):
            voice = Voice.of(self.state)
            return line_with_dice(voice, self._last_odds, dice["prefixes"], dice["faces"])

    def _understand(self, line: str) -> Understood:
        return parse(line, self.state, dice=self.dice, opens_files=True)

    def _carry_out(self, line: str, language: str | None, confirmed_at: int | None) -> Answer:
        """Understand a line. Then show what it looks at, ask to confirm it, or write it."""
        campaign = self.campaign
        read_at = campaign.last  # the latest operation when the line was understood
        understood = self._understand(line)
        if isinstance(understood, Action) and type(understood) in looks:
            return self._look(understood)
        if self.previews and isinstance(understood, Consume):  # only the screen previews
            check_someone_has_room(self.state, understood)  # refuses a meal if all are full
        if confirmed_at != read_at.id:  # not confirmed, or something was written since
            warning = self._to_read_first(understood, line)
            if warning:
                go_ahead = _("Go ahead? (y/n)")
                return Question("yes_or_no", go_ahead, line, shown=warning, asked_at=read_at.id)
        with campaign.writing():
            if campaign.last is not read_at:  # someone else wrote before we got the lock
                understood = self._understand(line)
            lines = self._write(understood, line, language)
        self.news.pass_over_our_own()  # what we have just written is not news to this GM
        self.language = campaign.state.language
        self._last_odds = None
        return Done([*lines, *self.keep_backup()])

    def _look(self, action: Action) -> Done:
        """Answer a line that changes nothing, such as `status`."""
        shown = looks[type(action)](self.campaign, action)
        lines = [Line(each) if isinstance(each, str) else each for each in shown]
        self.finished = isinstance(action, Quit)
        if isinstance(action, (ShowRecap, SaveRecap)):
            self.has_told = True
        if isinstance(action, ShowOdds):
            self._last_odds = action
        return Done([*lines, *self.keep_backup()])

    def _to_read_first(self, understood: Understood, line: str) -> list[Shown]:
        """Return what a line would do, if the GM must confirm it first. Otherwise, nothing."""
        campaign = self.campaign
        if isinstance(understood, _CORRECTIONS) and self.previews:
            heading = Line(_("Nothing is changed yet. This is what would happen:"), HEADING)
            with campaign.rehearsing():
                preview = self._amend(understood, line)
            return [heading, *preview]
        if not self.asks:
            return []
        if isinstance(understood, Undo):
            self.news.check_all_told()  # refuses to undo a line that the GM has not seen
        return [*to_read_first(campaign, self.state, understood)]

    def _write(self, understood: Understood, line: str, language: str | None) -> list[Shown]:
        """Store what a line does, and return its answer. The caller holds the write lock."""
        if isinstance(understood, HeadMove):  # such as `undo` or `redo`
            self.news.check_all_told()  # refuses if the GM has not seen all the latest lines
        self.news.gather()  # note what others have written, before our own line is added
        if isinstance(understood, Request):
            return self._play(line, understood, language)
        had_ended = self.campaign.state.session.ended
        lines = self._amend(understood, line)
        if isinstance(understood, Cue) and self.campaign.state.session.ended and not had_ended:
            self._backup_due = True  # one of the cue's prepared lines was `end`
        return lines

    def _amend(self, action: Action, line: str) -> list[Shown]:
        """Carry out an action that changes the story, such as `fix`, and return its answer.

        A correction that is previewed seeds its dice from the log. So it rolls the same when it is
        confirmed, even after a restart.
        """
        dice = self.dice
        if self.previews and isinstance(action, Rewrite):
            dice = tool_dice(seed=int(self.campaign.last.checksum, 16))
        amend = amends[type(action)]
        return list(amend(self.campaign, action, line, dice))

    def _play(self, line: str, request: Request, language: str | None) -> list[Shown]:
        """Store a line of play, and word its answer."""
        campaign = self.campaign
        if self.asks:
            self.news.check_not_doubled(request)  # refuses what a player's phone has just done
        if isinstance(request, StartSession):
            with campaign.tentatively():
                # What came before the first session was preparation, and is now made secret.
                concealed = conceal_preparation(campaign, line)
                # If anything was made secret, one `undo` takes back both that and the session.
                attributes = CONTINUES if concealed else None
                entry = play(campaign, line, request, self.dice, attributes=attributes)
        else:
            concealed = []
            entry = play(campaign, line, request, self.dice, state=self.state)
        if isinstance(request, EndSession):
            self._backup_due = True
        with voiced(campaign.state, language):
            return [answer(campaign, entry), *concealed]


def _is_quit(line: str) -> bool:
    command = vocabulary_of(None).by_spelling["quit"]
    return bare(line) in bare(command.names).split()


def _check_no_stray_webhook(line: str) -> None:
    """Refuse a line with a Discord webhook's address, unless that is alone or after `discord`."""
    if not holds_a_webhook(line):
        return
    before_the_last_word = line.split()[:-1]
    if before_the_last_word not in (["discord"], ["Discord"], []):
        raise Refusal(
            _("A webhook's address is a key, and is never stored in a campaign."),
            _("Type `discord` before it, and nothing else."),
        )


def _with_override(refusal: Refusal, line: str) -> Refusal:
    """If `force` would overrule the refusal, return it with a hint that says so."""
    if not refusal.forceable:
        return refusal
    override = _("`force {line}` overrides.", line=line if len(line) <= _LONGEST_QUOTED else "…")
    return Refusal(refusal.message, f"{refusal.hint} {override}".strip(), forceable=True)
