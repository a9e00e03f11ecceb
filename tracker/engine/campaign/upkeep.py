"""Looking after the file: verify, rebuild, backup and fork.

The log is the campaign itself, and damage to it can't be mended here. The snapshots and the search
index are only caches, which can be made again from the log.

The story is a chain of links, one for each entry (a line of play). A snapshot is the state at one
link, and to fold is to work the state out from the events. The guards are the SQL triggers that
stop a row of the log from being changed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from store import audit, backup, opening, views
from store.append import Append
from store.aside import no_more_readable_than
from store.errors import StoreError
from store.log import Log
from store.rows import BEFORE_ANYTHING, Link, OperationKind
from tracker.engine.campaign import faults, replacement
from tracker.engine.campaign.cache import Cache
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.cursor import Cursor
from tracker.i18n import N_, _
from tracker.refusal import Refusal


def verify(campaign: Campaign) -> None:
    """Check the log, the caches and the triggers, and refuse at the first fault.

    Open the campaign with the access "look", so that nothing is mended on the way.
    """
    if _check_log(campaign) == "damaged_cache":
        raise faults.refusal("cache", campaign.path)
    replacement.check(campaign.log)  # leaves a notice if a sync has put an older copy in its place
    _verify_snapshots(campaign)
    if not campaign.cache.index.is_true(campaign.progress):
        raise faults.refusal("cache", campaign.path)
    if audit.missing_guards(campaign.log.file):
        raise Refusal(
            _("The log is whole, but the triggers that keep it append-only have been removed."),
            _("`veillee rebuild` puts them back."),
        )


def _check_log(campaign: Campaign) -> Literal["sound", "damaged_cache"]:
    """Refuse if the log is damaged. Otherwise, say how the rest of the file is."""
    damage = audit.damage_in(campaign.log.file, campaign.progress)
    if damage is None:
        return "sound"
    if damage.part == "log":
        raise _damaged(campaign.path, damage.entry)
    return "damaged_cache"


def _damaged(path: Path, entry: int | None) -> Refusal:
    """The refusal for a damaged log, with the entry where the damage begins, if that is known."""
    found = faults.refusal("damaged", path)
    message = found.message
    if entry:
        message = _("The log of {path} is damaged from entry #{n}.", path=path, n=entry)
    return Refusal(message, f"{found.hint} {last_good_copy(path)}")


def last_good_copy(path: Path) -> str:
    """Word how to go back to the last sound backup, which is to be copied under a new name."""
    if found := backup.last_good_copy(path):
        copy, entry = found
        command = faults.command_line("backup", copy, faults.free_name(path, _("restored")))
        message = N_("The last good copy is {copy}, up to #{n}: `{command}` goes back to it.")
        return _(message, copy=copy, n=entry, command=command)
    return _("There is no good .bak copy beside it.")


def _verify_snapshots(campaign: Campaign) -> None:
    """Fold the story from its start, and refuse at the first snapshot that differs."""
    story = campaign.story
    snapshots = campaign.cache.snapshots
    taken = snapshots.links()
    cursor = Cursor.at_start(campaign.log, campaign.cache, story.tip)
    for link in story.links(1):
        cursor.read([(link.id, link.first_event, link.last_event)])  # folds this link's events
        if link.id in taken and not cursor.moment.matches(snapshots.of(link)):
            message = N_("The log is whole, but the snapshot at entry #{n} does not match it.")
            hint = _("`veillee rebuild` makes the snapshots again.")
            raise Refusal(_(message, n=link.entry), hint)
        campaign.progress(link.depth, story.length)


def rebuild(campaign: Campaign) -> None:
    """Drop every cache, fold the story again from its first event, and index the log again."""
    file = campaign.log.file
    file.check_writable()
    is_stuck = campaign.cache.index.is_stuck()  # too broken even to be dropped
    is_damaged = not audit.pages_are_sound(file) and _check_log(campaign) == "damaged_cache"
    if is_damaged or is_stuck:
        audit.mend_caches(file)
    with file.transaction():
        audit.restore_guards(file)
        views.create(file.db)
        replay(campaign)
        campaign.cache.index.clear()
        campaign.cache.index.extend(campaign.log.last().id, campaign.progress)


def replay(campaign: Campaign) -> None:
    """Make every snapshot again. Call it inside a transaction."""
    campaign.cache.snapshots.clear()
    # With no snapshot left, this folds the whole story, and takes new snapshots on the way.
    campaign.moved(campaign.last, campaign.story.cursor(campaign.story.length))


def is_database(path: Path) -> bool:
    """Is this a campaign, a backup, a journal in use, or anything else of SQLite's?"""
    its_database = path.with_name(path.name.removesuffix("-journal"))  # if it is a journal
    return any(_looks_like_a_database(file) for file in {path, its_database} if file.is_file())


def _looks_like_a_database(file: Path) -> bool:
    """Does the file begin like a SQLite database?

    A campaign that lost its header is known by its NUL bytes, which no export holds.
    """
    start = opening.header(file)
    return start.startswith(opening.MAGIC) or b"\0\0\0\0" in start


def copy(campaign: Campaign, destination: Path) -> None:
    """Write a checked copy of the campaign to `destination`."""
    with _naming_the_damage(campaign):
        backup.copy(campaign.log.file, destination, campaign.progress)


def backups_of(path: Path) -> list[Path]:
    """The numbered backups beside a campaign, the most recent first."""
    with faults.explained(path):
        return backup.copies_of(path)


def keep_backup(campaign: Campaign) -> Path:
    """Make a numbered backup beside the campaign, and return its path."""
    with _naming_the_damage(campaign):
        return backup.keep_one(campaign.log.file, campaign.progress)


@contextmanager
def _naming_the_damage(campaign: Campaign) -> Iterator[None]:
    """If the block finds damage, refuse with the entry at which it begins."""
    with faults.explained(campaign.path):
        try:
            yield
        except StoreError as error:
            if error.problem == "damaged":
                _check_log(campaign)  # refuses, naming the entry, if the damage is in the log
            raise


def fork(campaign: Campaign, destination: Path, end: Link) -> None:
    """Make a new campaign with the story that ends at that link, under the same numbers.

    The copy gets new checksums, which would hide any damage. So the old log is checked first.
    """
    source = campaign.log
    _check_log(campaign)
    with opening.created(destination, no_more_readable_than(campaign.path)) as file:
        log = Log(file)
        last = BEFORE_ANYTHING
        tip = None
        for link in source.path(end, start=0):
            revision = source.revision(link.revision)
            operation = source.operation(revision.operation)
            append = Append(log, previous=last, author=operation.author)
            tip = append.add(
                parent=tip,
                entry=link.entry,
                text=revision.text,
                request=(revision.type, revision.version, revision.request),
                events=source.events_of(link),
                clock=link.clock,
            )
            kind: OperationKind = "play" if link.depth else "create"
            last = append.close(kind, revision.text, at=operation.at, tip=tip, entry=link.entry)
            campaign.progress(link.depth, end.depth)
        Cursor.at(log, Cache(log), log.link(last.tip), campaign.progress)  # leaves snapshots
