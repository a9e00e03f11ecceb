"""`restore`: naming any version of the story that was ever in force, and bringing it back.

`4` names the story just after entry 4 was typed. Corrections and undos take no number, so `4+2` is
the story two lines later. Each of those lines is one operation in the log.

An operation's head is the operation that made the story that counts after it: itself, unless it is
an undo or a redo. A story's tip is its last link, so two stories with one tip are the same. A
`lineage` is the operations that made a story, latest first.
"""

from collections.abc import Iterator
from itertools import takewhile

from events.ids import NO_ENTRY, EntryId
from store.rows import Operation
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.undo import lineage, return_to
from tracker.i18n import _
from tracker.refusal import Refusal


def named(campaign: Campaign, number: EntryId, later: int) -> Operation:
    """The operation that left the story called `number+later`."""
    wanted = _first_operation(campaign, number) + later
    if wanted > campaign.last.id:
        raise Refusal(
            _("Fewer lines than that were typed after #{n}.", n=number),
            _("`restore` alone lists the stories that were left."),
        )
    head = campaign.log.operation(wanted).head  # another operation, if that one was an undo
    return campaign.log.operation(head)


def restore(campaign: Campaign, line: str, number: EntryId, later: int) -> tuple[Operation, int]:
    """Bring back the story called `number+later`.

    Returns the operation that had left that story, and how many entries are set aside.
    """
    target = named(campaign, number, later)
    before = campaign.story
    if target.tip == campaign.last.tip:
        raise Refusal(
            _("That is the story as it stands."),
            _("`restore` alone lists the stories that were left."),
        )
    return_to(campaign, "restore", line, target.id)
    entries_before = {link.entry for link in before.links(1)}
    entries_now = {link.entry for link in campaign.story.links(1)}
    return target, len(entries_before - entries_now)


def stories_left(campaign: Campaign) -> Iterator[tuple[str, Operation]]:
    """The name and last operation of each story that an undo or a restore left, latest first."""
    log = campaign.log
    reached = {operation.id for operation in lineage(log, campaign.last.head)}
    for head in log.heads_left():
        if head in reached:
            continue  # it is part of the present story, or of one that was listed
        operations = list(takewhile(lambda step: step.id not in reached, lineage(log, head)))
        reached.update(operation.id for operation in operations)
        last = operations[0]
        if last.kind != "restore":  # a restore only repeats a story that another operation made
            yield name_of(campaign, last), last


def name_of(campaign: Campaign, operation: Operation) -> str:
    """What to type after `restore` for the story that this operation left: `4` or `4+2`."""
    # A line that made an entry is named by it. Any other is named by the highest number so far.
    number = operation.entry if operation.kind in ("play", "insert") else operation.last_entry
    later = operation.id - _first_operation(campaign, number or NO_ENTRY)
    return f"{number}+{later}" if later else str(number)


def _first_operation(campaign: Campaign, number: EntryId) -> int:
    """The id of the operation that first wrote an entry."""
    link = campaign.story.link_of(number)  # this refuses a number that no entry ever had
    return campaign.log.first_operation_of(link.entry)
