"""What other prompts have written to the same file."""

from contextlib import suppress

from rich.text import Text

from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.faults import explained
from tracker.engine.campaign.journal import as_typed
from tracker.i18n import _
from tracker.refusal import Refusal
from tracker.views.screen import ALERT

SHOWN = 20


class News:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._seen = campaign.last.id
        self._untold: list[str] = []

    def gather(self) -> None:
        last = self._campaign.last.id
        if last > self._seen:
            start = max(self._seen, last - SHOWN)
            if start > self._seen:
                self._untold.append("…")
            self._untold += map(as_typed, self._campaign.lines_after(start, last - start))
            self._seen = last

    def pass_over_our_own(self) -> None:
        """Call it just after writing, having gathered just before, under the same lock."""
        self._seen = self._campaign.last.id

    def tell(self) -> list[Text]:
        # If the file is in trouble, the next line will say so.
        with suppress(Refusal), explained(self._campaign.path):
            self.gather()
        untold, self._untold = self._untold, []
        return [Text(_("From another prompt: {line}", line=line), ALERT) for line in untold]

    def check_all_told(self) -> None:
        """Before an undo or a redo, which must never act on a line that this GM has not seen."""
        self.gather()
        if self._untold:
            raise Refusal(
                _("Another prompt has written since you last looked, so nothing was changed."),
                _("Read its lines. Typed again, this would act on the latest of them."),
            )
