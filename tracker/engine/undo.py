"""Undo, redo and restore. None deletes anything: each appends one more operation to the log.

An operation is anything that was done to the file. The head is the operation that made the story as
it now is, and these three only move it. An operation's `parent` is the head just before it, and its
`redo` is the id of the undo that `redo` would then reverse, if there is one.
"""

from collections.abc import Iterator
from itertools import takewhile

from store.log import Log
from store.rows import Operation, OperationKind
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _, ngettext
from tracker.refusal import Refusal

# The attributes of an operation that came from the same typed line as the one before it.
CONTINUES = '{"continues":true}'


def to_undo(campaign: Campaign, extent: int | str) -> list[Operation]:
    """What `undo COUNT`, `undo scene` or `undo session` would take back, latest first."""
    if isinstance(extent, int):
        return _latest_lines(campaign, extent)
    earliest = _opening_operation(campaign, extent)
    operations = lineage(campaign.log, campaign.last.head)
    return list(takewhile(lambda operation: operation.id >= earliest, operations))


def _latest_lines(campaign: Campaign, wanted: int) -> list[Operation]:
    """The operations of that many lines, latest first. One line may have made several."""
    operations: list[Operation] = []
    count = 0
    operation = campaign.log.operation(campaign.last.head)
    while operation.parent and count < wanted:  # only the campaign's creation has no parent
        operations.append(operation)
        begins_a_line = operation.attributes != CONTINUES
        if begins_a_line:
            count += 1
        operation = campaign.log.operation(operation.parent)
    if not operations:
        raise Refusal(_("There is nothing to undo."), _("`log` shows what was played."))
    if count < wanted:
        raise Refusal(
            ngettext("Only {n} line can be undone.", "Only {n} lines can be undone.", count),
            _("`log` shows what was played."),
        )
    return operations


def lineage(log: Log, head: int) -> Iterator[Operation]:
    """The operations that made a story, latest first."""
    while head:
        operation = log.operation(head)
        yield operation
        head = operation.builds_on


def _opening_operation(campaign: Campaign, frame: str) -> int:
    """The operation that first played anything in the latest session, or in its latest scene."""
    story = campaign.story
    scene = campaign.state.scene
    session = campaign.state.session
    hint = _("`undo 3` takes back three lines.")
    if frame == "session":
        if not session.typed:  # no `session` line opened it
            raise Refusal(_("No session has been opened."), hint)
        return story.first_operation(story.depth_of(session.entry))
    # The latest scene may be one of an earlier session. A depth is a position in the story.
    if not scene.entry or story.depth_of(scene.entry) < story.depth_of(session.entry):
        raise Refusal(_("This session has no scene yet."), hint)
    return story.first_operation(story.depth_of(scene.entry))


def undo(campaign: Campaign, line: str, operations: list[Operation]) -> None:
    """Take back the operations that `to_undo` gave, by returning to the story before them."""
    return_to(campaign, "undo", line, operations[-1].parent)


def redo(campaign: Campaign, line: str) -> list[Operation]:
    """Reverse the latest undo, whole. Returns what came back, latest first."""
    last = campaign.last
    if last.redo is None:
        raise Refusal(
            _("There is nothing to redo."),
            _("`redo` works right after `undo`. `restore` lists the stories that were left."),
        )
    head = campaign.log.operation(last.redo).parent  # the head just before that undo
    return_to(campaign, "redo", line, head)
    operations = lineage(campaign.log, head)
    latest = next(operations)
    # What comes back is all that is newer than the head which the undo had left.
    others = takewhile(lambda operation: operation.id > last.head, operations)
    return [latest, *others]


def return_to(campaign: Campaign, kind: OperationKind, line: str, head: int) -> None:
    """Put in force the story that the operation `head` left, by an undo, a redo or a restore."""
    log = campaign.log
    append = campaign.append()
    now = campaign.now()
    target = log.operation(head)
    latest_undo = campaign.last.redo
    if kind == "restore":  # it becomes the head itself, so that it can be undone
        operation = append.close(
            kind, line, at=now, tip=log.link(target.tip), entry=target.last_entry, follows=head
        )
    elif kind == "redo" and latest_undo:
        # After two undos, a second `redo` must reverse the earlier one. The operation just before
        # the latest undo still says which one that is.
        undo_before_that = log.operation(latest_undo - 1).redo
        operation = append.move_head(kind, line, at=now, head=target, redo=undo_before_that)
    else:  # `append.id` is this undo's own id, so that `redo` will reverse it
        operation = append.move_head("undo", line, at=now, head=target, redo=append.id)
    campaign.moved(operation, cursor=None)
