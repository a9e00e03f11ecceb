"""Every line that was ever typed into the story, with where it stands now."""

from collections.abc import Iterator

from replay.standing import Typed, standings
from store.rows import Operation
from tracker.campaign.campaign import Campaign
from tracker.campaign.story import Entry


def journal(campaign: Campaign, newest_first: bool = False) -> Iterator[tuple[Entry, str]]:
    """Entries with their status. An active one has the events that it has today."""
    story, log, last = campaign.story, campaign.log, campaign.last
    typed, parents, revisions = [], {}, 0
    for id, kind, entry, follows, parent, last_revision in log.outline():
        if kind in ("play", "fix", "insert") and id <= last.id:
            typed.append(Typed(id, kind, entry, follows, revisions + 1))
        parents[id], revisions = parent, last_revision
    live, head = set(), last.head
    while head:
        live.add(head)
        head = parents[head]
    in_force = {link.entry: link.id for link in story.links(1)}

    lines = standings(typed, live, in_force)
    for done, (line, status) in enumerate(reversed(lines) if newest_first else lines):
        if status == "active":
            link = log.link(in_force[line.entry])
        else:
            link = next(k for k in log.links_of(line.entry) if k.revision == line.revision)
        yield story.entry(link), status
        story.progress(done, len(lines))


def as_typed(operation: Operation) -> str:
    """An operation's line, after its entry number if it took one."""
    return f"#{operation.entry} {operation.line}" if operation.kind == "play" else operation.line
