"""Naming any story that was ever in force, and bringing it back.

`4` is the story just after entry 4 was typed. Corrections take no number, so `4+2` is the story
two lines later.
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
    """The operation that left that story."""
    log, wanted = campaign.log, _typing(campaign, number) + later
    if wanted > campaign.last.id:
        raise Refusal(
            _("Fewer lines than that were typed after #{n}.", n=number),
            _("`restore` alone lists the stories that were left."),
        )
    return log.operation(log.operation(wanted).head)


def restore(campaign: Campaign, line: str, number: EntryId, later: int) -> tuple[Operation, int]:
    """Returns the operation whose story is now in force, and how many entries that sets aside."""
    target, before = named(campaign, number, later), campaign.story
    if target.tip == campaign.last.tip:
        raise Refusal(
            _("That is the story as it stands."),
            _("`restore` alone lists the stories that were left."),
        )
    return_to(campaign, "restore", line, target.id)
    set_aside = {k.entry for k in before.links(1)} - {k.entry for k in campaign.story.links(1)}
    return target, len(set_aside)


def stories_left(campaign: Campaign) -> Iterator[tuple[str, Operation]]:
    """The name and last operation of each story that an undo or a restore left, latest first."""
    log = campaign.log
    reached = {operation.id for operation in lineage(log, campaign.last.head)}
    for head in log.heads_left():
        if head not in reached:
            operations = list(takewhile(lambda step: step.id not in reached, lineage(log, head)))
            reached.update(operation.id for operation in operations)
            if operations[0].kind != "restore":
                yield name_of(campaign, operations[0]), operations[0]


def name_of(campaign: Campaign, operation: Operation) -> str:
    number = operation.entry if operation.kind in ("play", "insert") else operation.last_entry
    later = operation.id - _typing(campaign, number or NO_ENTRY)
    return f"{number}+{later}" if later else str(number)


def _typing(campaign: Campaign, number: EntryId) -> int:
    """The operation that first wrote an entry."""
    campaign.story.link_of(number)
    return campaign.log.revision(campaign.log.links_of(number)[0].revision).operation
