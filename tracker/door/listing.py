"""What a list says of campaigns that are not open, and of their copies and backups.

The shelf is the list of campaigns that this computer knows. A sync is a tool such as Dropbox, which
leaves a conflict copy when two computers have changed one file. An operation is one row of the
campaign's log: a line of play, an undo or a correction. Their ids count up from 1, which is the
campaign's creation.
"""

from bisect import bisect_left
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tracker import features, notices, shelf
from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import as_typed
from tracker.i18n import _, ngettext
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views import cards

LONGEST_LINE = 60  # characters


class Glance(NamedTuple):
    """What one row of the list says of a campaign."""

    game: str
    session: str  # the latest
    played: str  # a real date


class ListedCampaign(NamedTuple):
    shelved: shelf.Shelved
    glance: Glance
    notes: list[str]  # if there are several copies of it: what tells this one from the others


class Backup(NamedTuple):
    path: Path
    glance: Glance
    last_line: str  # empty if it can't be read


def listed(campaigns: list[shelf.Shelved], most_opened: int | None = None) -> list[ListedCampaign]:
    """Return what the list shows of each campaign.

    That means opening its file, so only the first `most_opened` are described. Any other has its
    name alone.
    """
    features.load()
    opened = campaigns[:most_opened]
    notes = _notes_on_copies(opened)
    found = [ListedCampaign(each, _glance(each.path), notes.get(each.path, [])) for each in opened]
    for each in campaigns[len(opened) :]:
        found.append(ListedCampaign(each, Glance("", "", ""), notes=[]))
    return found


def _notes_on_copies(campaigns: list[shelf.Shelved]) -> dict[Path, list[str]]:
    """Return, by file, the notes that tell each copy from its original.

    A file that is both a copy and an original keeps the fuller of its notes.
    """
    notes: dict[Path, list[str]] = {}
    for each in campaigns:
        if each.named_after:  # the file that its name suggests it is a copy of
            with suppress(Refusal):
                for path, said in _compared(each.path, each.named_after).items():
                    notes[path] = max(notes.get(path, []), said, key=len)
    return notes


def tell_of_conflict_copies(path: Path) -> None:
    """Leave the GM one notice for each conflict copy that a sync has put beside that campaign."""
    for copy in shelf.conflict_copies_of(path):
        shelf.remember(copy, is_played=False)
        text = _(
            "A sync has made a conflict copy of this campaign: “{copy}”. "
            "It may have lines that this one lacks. The list of campaigns compares them.",
            copy=clean(copy.stem),
        )
        notices.leave_once(path, f"conflict {shelf.key_of(copy)}", text)


def backups_of(path: Path) -> list[Backup]:
    """Describe that campaign's backups, the latest first."""
    found = []
    for copy in upkeep.backups_of(path):
        last_line = ""
        with suppress(Refusal), Campaign.open(copy, "read_only") as campaign:
            last_line = _last_line(campaign)
        found.append(Backup(copy, _glance(copy), last_line))
    return found


def _glance(path: Path) -> Glance:
    """A campaign's game, session and date. A damaged one is still listed.

    The mode "look" writes nothing, except to roll back what a crash left half written.
    """
    with suppress(Refusal), Campaign.open(path, "look") as campaign:
        known = campaign.known
        session = cards.session_title(known) if known.session.rank else ""
        return Glance(known.ruleset.title, session, _last_played(campaign, "%Y-%m-%d"))
    return Glance(_("can't be read"), "", "")


def _compared(copy_path: Path, path: Path) -> dict[Path, list[str]]:
    """The notes on both files; or none, if they are two campaigns whose names are alike."""
    with Campaign.open(copy_path, "look") as copy, Campaign.open(path, "look") as original:
        shared = _lines_shared(copy, original)
        is_conflict = shelf.says_conflict(copy_path, path)
        if not (shared or is_conflict):
            return {}
        name = clean(path.name.removesuffix(shelf.ENDING))
        if is_conflict:
            what = _("A sync's conflict copy of “{name}”.", name=name)
        else:
            what = _("A copy of “{name}”, made by a sync or by hand.", name=name)
        shared = max(shared, 1)  # operation 1 is the creation, which never counts as a line
        difference = _difference(more=copy.last.id - shared, fewer=original.last.id - shared)
        return {copy_path: [f"{what} {difference}", _last_line(copy)], path: [_last_line(original)]}


def _lines_shared(one: Campaign, other: Campaign) -> int:
    """How many operations the two logs begin with alike, counting the campaign's creation.

    Two logs that have once differed never agree again, so the place is found by bisection.
    """

    def differ_at(id: int) -> bool:
        return one.log.operation(id).checksum != other.log.operation(id).checksum

    # This is the index of the first id at which they differ, and so the count of those before.
    return bisect_left(range(1, min(one.last.id, other.last.id) + 1), True, key=differ_at)


def _difference(more: int, fewer: int) -> str:
    """Say that a copy has `more` lines of its own, and lacks `fewer` of the original's."""
    sentences = []
    if more:
        sentences.append(
            ngettext(
                "It has {n} line that the other lacks.",
                "It has {n} lines that the other lacks.",
                more,
            )
        )
    if fewer:
        sentences.append(
            ngettext(
                "It lacks {n} line that the other has.",
                "It lacks {n} lines that the other has.",
                fewer,
            )
        )
    return " ".join(sentences) or _("Both have the same lines.")


def _last_line(campaign: Campaign) -> str:
    """Word a campaign's last line, with its time.

    Only public play is quoted, since the list has no way to hide secrets from a player who sees it.
    """
    last = campaign.last
    when = _last_played(campaign, "%Y-%m-%d %H:%M")
    if last.kind == "create":
        return _("Created {when}, and not played since.", when=when)
    if last.kind != "play":
        line = _("(a correction)")
    elif campaign.story.entry(campaign.story.tip).secret:
        line = f"#{last.entry} " + _("(secret)")
    else:
        line = clean(as_typed(last))
    if len(line) > LONGEST_LINE:
        line = line[:LONGEST_LINE] + "…"
    return _("Last line, {when}: {line}", when=when, line=line)


def _last_played(campaign: Campaign, form: str) -> str:
    """When its last line was stored, in this computer's time zone and in that format."""
    try:
        return datetime.fromisoformat(campaign.last.at).astimezone().strftime(form)
    except (ValueError, OverflowError, OSError):
        return ""
