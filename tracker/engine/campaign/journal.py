"""Every line that was ever typed into the story, with where it stands now."""

from collections.abc import Iterator

from replay.statuses import Status, Typed, statuses
from store.rows import Operation
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry

Logged = Operation  # as those above the engine meet one


def journal(
    campaign: Campaign, newest_first: bool = False, start: int = 1
) -> Iterator[tuple[Entry, Status]]:
    """Entries with their status, from about depth `start`. An active one has today's events."""
    story, log, last = campaign.story, campaign.log, campaign.last
    in_force = {link.entry: link.id for link in story.links(start)}
    before = log.operation(1 if start <= 1 else story.first_operation(start) - 1)
    typed, parents, revisions = [], {}, before.last_revision
    for id, kind, entry, follows, parent, last_revision in log.outline(after=before.id):
        if kind in ("play", "fix", "insert") and id <= last.id:
            typed.append(Typed(id, kind, entry, follows, revisions + 1))
        parents[id], revisions = follows or 0 if kind == "restore" else parent, last_revision
    live, head = set(), last.head
    while head in parents:
        live.add(head)
        head = parents.pop(head)

    lines = statuses(typed, live, in_force, from_the_start=start <= 1)
    for done, (line, status) in enumerate(reversed(lines) if newest_first else lines):
        if status == "active":
            link = log.link(in_force[line.entry])
        else:
            link = next(k for k in log.links_of(line.entry) if k.revision == line.revision)
        yield story.entry(link), status
        story.progress(done, len(lines))


def author_of(campaign: Campaign, number: int) -> int | None:
    """The character whose player made an entry; None for the GM."""
    log = campaign.log
    return log.operation(log.revision(log.links_of(number)[0].revision).operation).author


def as_typed(operation: Operation) -> str:
    """An operation's line, after its entry number if it took one."""
    return f"#{operation.entry} {operation.line}" if operation.kind == "play" else operation.line
