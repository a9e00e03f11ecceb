"""Changing the past: `fix`, `insert`, `drop`, `keep`, `reveal` and its reverse, `conceal`.

Each starts from the state just before the entry, makes its change, then works every later entry
out again on a new branch of links. The old branch stays, which is why one `undo` takes it back.

Call these inside `campaign.writing()`. In each, `line` is the correction as the GM typed it. A
depth is a position in the story, whereas an entry's number never changes.

An entry is a numbered line of play, with its request (the line as understood) and its events. A
link is its place in one version of the story. Preparation is a line typed outside a session, which
is secret for that reason.
"""

from collections.abc import Callable, Mapping

import attrs

from events.base import Event
from events.entry import Doubted
from events.ids import EntryId
from replay.state import State
from tracker.engine import first_session
from tracker.engine.branch import Branch
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.engine.decide import decide
from tracker.engine.outcome import Dice, Played
from tracker.engine.request import Request
from tracker.engine.rework import work_out_again
from tracker.engine.secrecy.guard import Guard
from tracker.engine.secrecy.lines import as_met_by, concealable
from tracker.i18n import _
from tracker.refusal import Refusal

_NO_TIME = -1  # stands for the game time of an entry that has not been played yet

# A function that reads the new line in the state that it will meet. It gives its text and request.
Understand = Callable[[State], tuple[str, Request]]


def fix(
    campaign: Campaign, line: str, number: EntryId, understand: Understand, dice: Dice
) -> Entry:
    """Replace an entry. What was secret in it stays so: only `reveal` shows it."""
    branch, old = _branch_before(campaign, number)
    state = as_met_by(old.events, branch.state)  # between sessions, if the old line was typed so
    text, typed = understand(state)
    typed = branch.completed(typed, number)  # with its number, and what it needs from the past
    request, events = _decide_as_secretly_as(old, state, typed, dice)
    entry = branch.add(text, request, events)
    branch.finish("fix", line, number, resume=_depth_after_the_replaced(branch))
    return entry


def _decide_as_secretly_as(
    old: Entry, state: State, typed: Request, dice: Dice
) -> tuple[Request, list[Event]]:
    """Decide the line that replaces `old`, so that the players learn nothing that `old` hid."""
    if old.request.holds_words_back:
        # The old line was public but for its description, as a route that is prepared before the
        # first session is. The new line gets that same form.
        typed = typed.as_preparation(state, played_at=_NO_TIME)
    if old.secret and not concealable(state, typed):
        raise Refusal(
            _("Entry #{n} is secret, and that line can't be.", n=old.number),
            _("`drop {n}` removes it, and `insert` adds a public line.", n=old.number),
        )
    in_secret = attrs.evolve(typed, secret=True)
    request = in_secret if old.request.secret else typed
    stays_revealed = old.request.revealed and not request.secret  # an earlier `reveal` still holds
    request = attrs.evolve(request, revealed=stays_revealed)
    request, events = decide(state, request, dice, fixing=old.events)
    shows_something = not request.secret and not all(event.secret for event in events)
    if old.secret and shows_something:
        # The old entry was secret only because its cause was, as the cure of a secret wound is. The
        # new line has no such cause, so it is decided again as if it were typed with `secret`.
        return decide(state, in_secret, dice, fixing=old.events)
    return request, events


def insert(
    campaign: Campaign,
    line: str,
    after: EntryId,
    understand: Understand,
    dice: Dice,
    number: EntryId | None = None,
) -> Entry:
    """Add an entry after another. Before the first session, it is preparation, and so secret.

    It takes the next free number, unless a salvage gives it the `number` that it had.
    """
    story = campaign.story
    branch = Branch(campaign, story.depth_of(after))
    number = number or campaign.next_entry
    state = branch.state
    if branch.start < story.length:
        following = story.entry_at(branch.start + 1)
        # If the next entry was typed between sessions, so is this one.
        state = as_met_by(following.events, state)
    text, request = understand(state)
    request = branch.completed(request, number)
    # A script plays in the open until its first `session` line, which turns the earlier lines into
    # preparation. A line that is inserted among those must become preparation too.
    is_in_the_open = state.session.rank == 0 and not state.session.ended
    if is_in_the_open and first_session.comes_before_it(story, branch.start):
        request = request.as_preparation(state, played_at=_NO_TIME)
    request, events = decide(state, request, dice)
    entry = branch.add(text, request, events)
    branch.finish("insert", line, number, resume=branch.start + 1, follows=after)
    return entry


def drop(campaign: Campaign, line: str, first: EntryId, last: EntryId) -> list[tuple[EntryId, str]]:
    """Remove `first` to `last`, and whatever was inserted between. Returns numbers and texts."""
    story = campaign.story
    branch, _old = _branch_before(campaign, first)
    end = story.depth_of(last)
    if end <= branch.start:
        raise Refusal(
            _("#{last} comes before #{first}.", first=first, last=last),
            _("Give the earlier entry first."),
        )
    # `finish` carries the old story over from the depth `resume`, so the run is skipped.
    branch.finish("drop", line, first, resume=end + 1)
    links = story.links(branch.start + 1, end)
    return [(link.entry, campaign.log.revision(link.revision).text) for link in links]


def keep(campaign: Campaign, line: str, first: EntryId, last: EntryId) -> list[tuple[EntryId, str]]:
    """Accept each flagged entry from `first` to `last`. Returns their numbers and texts.

    An entry is flagged when an earlier correction means that it would now be played differently.
    """
    story = campaign.story
    start = story.depth_of(first)
    end = story.depth_of(last)
    kept = [link for link in story.links(start, end) if link.entry in campaign.state.flagged]
    if not kept:
        message = _("Entry #{n} is not flagged.", n=first)
        if last != first:
            message = _("No entry from #{first} to #{last} is flagged.", first=first, last=last)
        raise Refusal(message, _("`status` lists those that are."))
    branch = Branch(campaign, kept[0].depth - 1, keeping={link.entry for link in kept})
    branch.finish("keep", line, kept[0].entry, resume=kept[0].depth)
    return [(link.entry, campaign.log.revision(link.revision).text) for link in kept]


def reveal(campaign: Campaign, line: str, number: EntryId) -> Entry:
    """Make a secret entry public. Later entries that were secret only through it follow suit."""
    branch, old = _branch_before(campaign, number)
    if not (old.secret or old.request.holds_words_back):
        raise Refusal(
            _("Entry #{n} is not secret.", n=number), _("`log secret` lists those that are.")
        )
    request = attrs.evolve(old.request, secret=False, revealed=True)
    played = [event for event in old.events if not isinstance(event, Doubted)]  # less any flag
    events = work_out_again(branch.state, Played(request, played), Guard())
    entry = branch.add(old.text, request, events)
    if entry.secret:
        raise Refusal(
            _("Entry #{n} is for you alone, or follows from another secret.", n=number),
            _("Reveal the entry that it follows from, or tell the players with `note`."),
        )
    branch.aliases.allow(entry.events)  # a secret name that it gives is now told on purpose
    branch.finish("reveal", line, number, resume=_depth_after_the_replaced(branch))
    return entry


def conceal(campaign: Campaign, line: str, requests: Mapping[EntryId, Request]) -> None:
    """Give each of these entries a more secret request, and work out again all that follows."""
    if requests:
        first = next(iter(requests))
        branch = Branch(campaign, campaign.story.depth_of(first) - 1, concealing=requests)
        branch.finish("conceal", line, first, resume=branch.start + 1)


def _branch_before(campaign: Campaign, number: EntryId) -> tuple[Branch, Entry]:
    """A branch that starts just before that entry, and the entry as it now is."""
    story = campaign.story
    depth = story.depth_of(number)
    if depth == 0:
        raise Refusal(_("There is no entry #{n}.", n=0), _("`log` shows the numbers."))
    return Branch(campaign, depth - 1), story.entry_at(depth)


def _depth_after_the_replaced(branch: Branch) -> int:
    """Where the old story goes on, if the entry just after the branch's start is replaced."""
    replaced = branch.start + 1
    return replaced + 1
