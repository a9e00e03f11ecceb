"""Telling the GM what other prompts, and the players' phones, have written to the same file.

Each thing that is done to the file is an operation, whose id is one more than the last. News goes
through three stages: it is gathered from the log, then told, then taken as read.

An operation's `author` is the character whose phone sent it, or None for a GM. A line of play makes
an entry of the story, and its operation's `tip` says where that entry is stored.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from queue import SimpleQueue

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.journal import Logged, as_typed
from tracker.engine.campaign.story import Entry
from tracker.engine.request import Request
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.answer import answer
from tracker.views.lines import ALERT, Line, Shown
from tracker.voice import voiced

SHOWN = 20  # the most operations that are gathered at once
SECONDS_TO_READ = 2
# What has gone wrong out of sight, such as on the players' pages, for the prompt to say.
TROUBLES: SimpleQueue[str] = SimpleQueue()


class News:
    """What others have written, and how much of it this GM has been told."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._seen = campaign.last.id  # the latest operation that is gathered, or is our own
        # Gathered, and not yet told. None stands for any that are left out, and is told as "…".
        self._untold: list[Logged | None] = []
        # Told while the prompt waited, and so lately that the GM may not have read it.
        self._unread: list[Logged | None] = []
        self._told_at = 0.0  # when the latest of those was told

    def gather(self) -> None:
        """Collect the operations that are new since the last call: the latest, if they are many."""
        last = self._campaign.last.id
        if last <= self._seen:
            return
        start = max(self._seen, last - SHOWN)
        if start > self._seen:  # more than `SHOWN` are new, so the oldest are left out
            self._untold.append(None)
        self._untold += self._campaign.lines_after(start, last - start)
        self._seen = last

    def pass_over_our_own(self) -> None:
        """Keep what we have just written from being told as news.

        Call it just after writing, having gathered just before, under the same lock.
        """
        self._seen = self._campaign.last.id

    def tell(self) -> list[Shown]:
        """Return the lines for all that is new, troubles first. Nothing is told twice."""
        lines: list[Shown] = []
        while not TROUBLES.empty():
            lines.append(Line(TROUBLES.get(), ALERT))
        # If the file is in trouble, the next line will say so.
        with suppress(Refusal), explained(self._campaign.path):
            self.gather()
            untold = self._untold
            self._untold = []
            if untold:
                with voiced(self._campaign.state):
                    for operation in untold:
                        lines += self._lines_for(operation)
        return lines

    def interject(self) -> list[Shown]:
        """Do as `tell` does, while the prompt waits.

        The GM may be looking at the keyboard, so this news counts as unread for a while.
        """
        self.gather()
        if self._untold:
            self._unread = self._unread + self._untold
            self._told_at = time.monotonic()
        return self.tell()

    def is_idle(self) -> None:
        """Note that nothing is being typed: what has been shown for a moment is taken as read."""
        if time.monotonic() - self._told_at > SECONDS_TO_READ:
            self.take_as_read()

    def take_as_read(self) -> None:
        self._unread = []

    def _lines_for(self, operation: Logged | None) -> Iterator[Shown]:
        """Yield who wrote what. A player's line comes with its answer, which is news too."""
        campaign = self._campaign
        line = as_typed(operation) if operation else "…"
        if not operation or operation.author is None:
            yield Line(_("From another prompt: {line}", line=line), ALERT)
            return
        name = campaign.name_of(operation.author)
        yield Line(_("From {name}'s phone: {line}", name=name, line=operation.line), ALERT)
        yield answer(campaign, self._entry_of(operation), campaign.log.link(operation.tip))

    def _entry_of(self, played: Logged) -> Entry:
        return self._campaign.story.entry(self._campaign.log.link(played.tip))

    def check_all_told(self) -> None:
        """Refuse if there is news that this GM has not read.

        It is called before an undo or a redo, which must never act on a line that they have not
        seen.
        """
        self.gather()
        if self._untold or self._unread:
            raise Refusal(
                _("A phone or another prompt has just written, so nothing was changed."),
                _("Read its lines. Typed again, this would act on the latest of them."),
            )

    def check_not_doubled(self, request: Request) -> None:
        """Refuse a request if unread news shows that a player has just done the same from a phone.

        That happens when Ana's player calls out "I eat" and taps Eat, while the GM types `eat Ana`.
        """
        for operation in (*self._unread, *self._untold):
            if not operation:
                continue
            author = operation.author
            if author is None or author not in request.about:
                continue
            if type(self._entry_of(operation).request) is type(request):
                name = self._campaign.name_of(author)
                raise Refusal(
                    _("{name}'s phone has just done that, so nothing was changed.", name=name),
                    _("Type it again if it is a second one."),
                )
