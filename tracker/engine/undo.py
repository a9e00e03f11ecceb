"""Undo, redo and restore. Each is one more operation, which only says which story is in force."""

from collections.abc import Iterator
from itertools import takewhile

from store.log import Log
from store.rows import Operation, OperationKind
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _, ngettext
from tracker.refusal import Refusal

CONTINUES = '{"continues":true}'  # as an operation's attributes: undo it with the one before


def to_undo(campaign: Campaign, extent: int | str) -> list[Operation]:
    """What `undo COUNT`, `undo scene` or `undo session` would take back, latest first."""
    log = campaign.log
    if isinstance(extent, str):
        earliest = _opening_operation(campaign, extent)
        return list(takewhile(lambda step: step.id >= earliest, lineage(log, campaign.last.head)))
    operations: list[Operation] = []
    operation, count = log.operation(campaign.last.head), 0
    while operation.parent and count < extent:
        operations.append(operation)
        count += operation.attributes != CONTINUES
        operation = log.operation(operation.parent)
    if not operations:
        raise Refusal(_("There is nothing to undo."), _("`log` shows what was played."))
    if count < extent:
        raise Refusal(
            ngettext("Only {n} line can be undone.", "Only {n} lines can be undone.", count),
            _("`log` shows what was played."),
        )
    return operations


def lineage(log: Log, head: int) -> Iterator[Operation]:
    """The operations that made a story, latest first."""
    while head:
        yield (operation := log.operation(head))
        head = operation.builds_on


def _opening_operation(campaign: Campaign, frame: str) -> int:
    """The operation that first played anything in the latest session, or in its latest scene."""
    story, scene, session = campaign.story, campaign.state.scene, campaign.state.session
    hint = _("`undo 3` takes back three lines.")
    if frame == "session":
        if not session.typed:
            raise Refusal(_("No session has been opened."), hint)
        return story.first_operation(story.depth_of(session.entry))
    if not scene.entry or story.depth_of(scene.entry) < story.depth_of(session.entry):
        raise Refusal(_("This session has no scene yet."), hint)
    return story.first_operation(story.depth_of(scene.entry))


def undo(campaign: Campaign, line: str, operations: list[Operation]) -> None:
    return_to(campaign, "undo", line, operations[-1].parent)


def redo(campaign: Campaign, line: str) -> list[Operation]:
    """Reverse the latest undo, whole. Returns what came back, latest first."""
    last = campaign.last
    if last.redo is None:
        raise Refusal(
            _("There is nothing to redo."),
            _("`redo` works right after `undo`. `restore` lists the stories that were left."),
        )
    head = campaign.log.operation(last.redo).parent
    return_to(campaign, "redo", line, head)
    lines = lineage(campaign.log, head)
    return [next(lines), *takewhile(lambda operation: operation.id > last.head, lines)]


def return_to(campaign: Campaign, kind: OperationKind, line: str, head: int) -> None:
    """Put in force the story that an earlier operation left."""
    log, append, now = campaign.log, campaign.append(), campaign.now()
    target, undone = log.operation(head), campaign.last.redo
    if kind == "restore":
        operation = append.close(kind, line, now, log.link(target.tip), target.last_entry, head)
    elif kind == "redo" and undone:
        operation = append.move_head(kind, line, now, target, log.operation(undone - 1).redo)
    else:
        operation = append.move_head("undo", line, now, target, redo=append.id)
    campaign.moved(operation, None)
