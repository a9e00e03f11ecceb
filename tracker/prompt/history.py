"""The lines that the up arrow recalls at the prompt."""

from prompt_toolkit.history import InMemoryHistory

from tracker.engine.campaign.campaign import Campaign
from tracker.text import holds_a_webhook

REMEMBERED = 500  # lines from before this run


class LineHistory(InMemoryHistory):
    """A history of whole lines only, without the replies to questions."""

    def __init__(self, campaign: Campaign) -> None:
        """Start from the GM's latest lines in the log, so that no history file is needed."""
        # The log's first row is the campaign's creation. Only a player's line has an `author`.
        earlier = campaign.lines_after(max(1, campaign.last.id - REMEMBERED))
        super().__init__([each.line for each in earlier if each.author is None])

    def append_string(self, string: str) -> None:
        """Do nothing. prompt_toolkit calls this for all that is typed, replies included."""

    def remember(self, line: str) -> None:
        """Add a line, unless it repeats the last or holds a Discord webhook, which is secret."""
        if not line or holds_a_webhook(line):
            return
        earlier = self.get_strings()
        if not earlier or earlier[-1] != line:
            super().append_string(line)
