"""Looking after the file: verify, rebuild, backup and fork."""

from pathlib import Path

from events.codec import Unreadable
from store import audit, backup
from store import file as files
from store.append import Append
from store.errors import diagnosed
from store.log import Log
from store.rows import BEFORE_ANYTHING
from tracker.campaign.cache import Cache
from tracker.campaign.campaign import Campaign
from tracker.campaign.cursor import Cursor
from tracker.i18n import _
from tracker.refusal import Refusal


def verify(campaign: Campaign) -> None:
    """Refuse at the first fault. Open the campaign to look only, so that nothing is mended."""
    log = campaign.log
    restore = _("Go back to a copy: each `end` left a .bak file beside the campaign.")
    if (entry := audit.first_damaged_entry(log, campaign.progress)) is not None:
        raise Refusal(_("The log is damaged from entry #{n}.", n=entry), restore)
    if faults := audit.integrity_faults(log.file):
        raise Refusal(_("SQLite finds the file damaged: {fault}", fault=faults[0]), restore)
    _verify_snapshots(campaign, restore)
    if audit.missing_guards(log.file):
        raise Refusal(
            _("The log is whole, but the triggers that keep it append-only have been removed."),
            _("`veillee rebuild` puts them back."),
        )


def _verify_snapshots(campaign: Campaign, restore: str) -> None:
    story, snapshots = campaign.story, campaign.cache.snapshots
    taken = snapshots.links()
    cursor = Cursor.at_start(campaign.log, campaign.cache, story.tip)
    for link in story.links(1):
        try:
            cursor.read([(link.id, link.first_event, link.last_event)])
        except Unreadable:
            raise Refusal(_("The log is damaged from entry #{n}.", n=link.entry), restore) from None
        if link.id in taken and not snapshots.holds(link, cursor.moment.freeze()):
            raise Refusal(
                _(
                    "The log is whole, but the snapshot at entry #{n} does not match it.",
                    n=link.entry,
                ),
                _("`veillee rebuild` makes the snapshots again."),
            )
        campaign.progress(link.depth, story.length)


def rebuild(campaign: Campaign) -> None:
    """Drop every snapshot, and fold the story again from its first event."""
    with campaign.writing():
        campaign.cache.snapshots.clear()
        audit.restore_guards(campaign.log.file)
        campaign.moved(campaign.last, campaign.story.cursor(campaign.story.length))


def is_database(path: Path) -> bool:
    """Is this a campaign, a backup, a journal in use, or anything else of SQLite's?"""
    beside = path.with_name(path.name.removesuffix("-journal"))
    return any(
        file.is_file() and files.header(file).startswith(files.MAGIC) for file in {path, beside}
    )


def copy(campaign: Campaign, destination: Path) -> None:
    backup.copy(campaign.log.file.db, campaign.path, destination)


def keep_backup(campaign: Campaign) -> Path:
    with diagnosed(campaign.path):
        return backup.keep_one(campaign.log.file.db, campaign.path)


def fork(campaign: Campaign, destination: Path, depth: int) -> None:
    """A new campaign with the entries in force up to `depth`, under the same numbers."""
    source = campaign.log
    with files.created(destination) as file:
        log, last, tip = Log(file), BEFORE_ANYTHING, None
        for link in campaign.story.links(0, depth):
            row, append = source.revision(link.revision), Append(log, last)
            events = source.events_of(link)
            request = row.type, row.version, row.request
            tip = append.add(tip, link.entry, row.text, request, events, link.clock)
            at = source.operation(row.operation).at
            last = append.close("play" if link.depth else "create", row.text, at, tip, link.entry)
            campaign.progress(link.depth, depth)
        Cursor.at(log, Cache(log), log.link(last.tip), campaign.progress)  # leaves snapshots
