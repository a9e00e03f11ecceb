"""Undo and redo. Each is one more operation, which only moves the head."""

from store.rows import Operation
from tracker.campaign.campaign import Campaign
from tracker.i18n import _, ngettext
from tracker.refusal import Refusal


def to_undo(campaign: Campaign, extent: int | str) -> list[Operation]:
    """What `undo COUNT`, `undo scene` or `undo session` would take back, latest first."""
    earliest = 0 if isinstance(extent, int) else _opening_operation(campaign, extent)
    operations: list[Operation] = []
    operation = campaign.log.operation(campaign.last.head)
    while operation.parent and operation.id >= earliest and len(operations) != extent:
        operations.append(operation)
        operation = campaign.log.operation(operation.parent)
    if not operations:
        raise Refusal(_("There is nothing to undo."), _("`log` shows what was played."))
    if isinstance(extent, int) and len(operations) < extent:
        count = len(operations)
        raise Refusal(
            ngettext("Only {n} line can be undone.", "Only {n} lines can be undone.", count),
            _("`log` shows what was played."),
        )
    return operations


def _opening_operation(campaign: Campaign, frame: str) -> int:
    """The operation that first played anything in the latest scene or session."""
    state, story = campaign.state, campaign.story
    opening = state.scene.entry if frame == "scene" else state.session.typed and state.session.entry
    if not opening:
        raise Refusal(
            _("No scene has been opened.")
            if frame == "scene"
            else _("No session has been opened."),
            _("`undo 3` takes back three lines."),
        )
    return story.first_operation(story.depth_of(opening))


def undo(campaign: Campaign, line: str, operations: list[Operation]) -> None:
    append, head = campaign.append(), campaign.log.operation(operations[-1].parent)
    operation = append.move_head("undo", line, campaign.now(), head, redo=append.id)
    campaign.moved(operation, campaign.cursor.rewound(head.tip))


def redo(campaign: Campaign, line: str) -> list[Operation]:
    """Reverse the latest undo, whole. Returns what came back, latest first."""
    log, last = campaign.log, campaign.last
    if last.redo is None:
        raise Refusal(_("There is nothing to redo."), _("`redo` works only right after `undo`."))
    restored = [log.operation(log.operation(last.redo).parent)]
    while restored[-1].parent != last.head:
        restored.append(log.operation(restored[-1].parent))
    next_redo = log.operation(last.redo - 1).redo
    operation = campaign.append().move_head("redo", line, campaign.now(), restored[0], next_redo)
    campaign.moved(operation, None)
    return restored
