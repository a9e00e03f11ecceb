"""Telling the GM that another copy took a campaign's place: what it lacks, and where that is.

A sync such as Dropbox can replace the file with an older one. So this computer keeps a trail,
outside the file, of the lines that were written (see `trail.py`). Each step of it is a `Footprint`:
the text and the checksum of one line. If the file lacks some steps, a notice is left for the GM,
and is withdrawn if they come back.

The trail has three lists:
- "played" has the lines that were written on this computer;
- "open" has the last line of a file that was replaced while it was open;
- "missed" has the last line of each run that the GM was told is missing.
"""

from contextlib import suppress
from pathlib import Path

from store import backup, opening
from store.aside import no_more_readable_than
from store.errors import StoreError, diagnosed
from store.log import Log
from store.rows import Operation
from tracker import notices, shelf
from tracker.engine.campaign import trail
from tracker.engine.campaign.faults import free_name
from tracker.engine.campaign.trail import Footprint
from tracker.i18n import _, ngettext, speaking
from tracker.text import clean

MOST_SHOWN = 6  # missing lines, in one notice
LONGEST_SHOWN = 60  # characters of each
# A notice is filed under a key. For a notice about missing lines, that is the checksum of the last
# of them. This is the key for a notice that only says that the file was replaced.
_REPLACED = "replaced"


def check(log: Log) -> None:
    """On opening a file: leave a notice if it is not the one that this computer last had."""
    path = log.file.path
    with suppress(StoreError), diagnosed(path):  # a faulty file is reported when it is next used
        _withdraw_what_came_back(log)
        played = trail.read(path, "played")
        were_open = trail.read(path, "open")
        missing = _lacked_by(log, played)
        if missing:
            _tell_of_missing(path, missing)
        elif were_open:
            _tell_of_replacement(log, were_open[-1])
        trail.keep_only(path, "open", [])
        # Drop the steps that were just reported, and trim the trail once it has doubled.
        if missing or len(played) > 2 * trail.KEPT:
            still_there = played[: len(played) - len(missing)]
            trail.keep_only(path, "played", still_there[-trail.KEPT :])


def report(old: Log, last: Operation) -> None:
    """Leave a notice that the open file was moved or replaced. `last` was its latest line."""
    path = old.file.path
    step = Footprint.of(last)
    trail.add(path, "open", [step])
    try:
        with diagnosed(path), opening.opened(path, "read_only") as file:
            new = Log(file)
            if not step.is_in(new) and not _best_copy(path, [step]):
                _rescue(old, step)
            check(new)
    except StoreError:
        gone = _("“{name}” was moved or replaced while it was open.", name=_name(path))
        notices.leave(path, _REPLACED, f"{gone} {_where_to_find(path, [step])}")


def _rescue(old: Log, last: Footprint) -> None:
    """Copy the replaced file to a new name. It can still be read, for as long as it is open."""
    path = old.file.path
    with suppress(StoreError), diagnosed(path):
        if last.is_in(old):
            backup.copy(old.file, free_name(path, _("replaced")))
            # If the GM was already told that these lines are missing, say that they are safe.
            if any(step.checksum == last.checksum for step in trail.read(path, "missed")):
                notices.leave(path, f"kept {last.checksum}", _found_again_text(path, last))


def _found_again_text(path: Path, last: Footprint) -> str:
    """A notice that the lines are found, for a GM who was already told that no copy has them."""
    found = _("The lines that “{name}” lacks have been found.", name=_name(path))
    return f"{found} {_where_to_find(path, [last])}"


def _lacked_by(log: Log, steps: list[Footprint]) -> list[Footprint]:
    """The steps that the log lacks.

    They are always the last ones: a log that has one step has all those before it.
    """
    held = len(steps)
    while held > 0 and not steps[held - 1].is_in(log):
        held -= 1
    return steps[held:]


def _withdraw_what_came_back(log: Log) -> None:
    """Withdraw each notice about missing lines that the file now has again."""
    path = log.file.path
    missed = trail.read(path, "missed")
    for step in [each for each in missed if each.is_in(log)]:
        notices.withdraw(path, step.checksum)
        missed.remove(step)
        trail.keep_only(path, "missed", missed)


def _tell_of_replacement(log: Log, last: Footprint) -> None:
    """Leave a notice that the file was replaced while it was open, and stood at `last`."""
    path = log.file.path
    with speaking(last.language):
        said = _("Another copy of “{name}” took its place while it was open.", name=_name(path))
        if last.is_in(log):
            notices.leave(path, _REPLACED, said + " " + _("No line is missing."))
            return
        lacks = _("It lacks the latest lines, up to: {line}.", line=_cut(last.line))
        _leave_until_back(path, last, [said, lacks, _where_to_find(path, [last])])


def _tell_of_missing(path: Path, missing: list[Footprint]) -> None:
    """Leave a notice that lists the lines that were played here, and that the file lacks."""
    count = len(missing)
    lines = [step.line for step in missing]
    with speaking(missing[-1].language):
        said = _("Another copy of “{name}” has taken its place.", name=_name(path))
        shown = _abridged(lines)
        listed = " · ".join(shown)
        lacks = ngettext(
            "It lacks {n} line that was played on this computer: {lines}.",
            "It lacks {n} lines that were played on this computer: {lines}.",
            count,
            lines=listed,
        )
        sentences = [said, lacks]
        if count >= trail.KEPT:
            sentences.append(_("Earlier ones may be missing too."))
        sentences.append(_where_to_find(path, missing))
        # If the notice can't hold them in full, and no copy has them, they must be saved.
        if shown != lines and not _best_copy(path, missing[-1:]):
            sentences.append(_write_out(path, lines))
        _leave_until_back(path, missing[-1], sentences)


def _abridged(lines: list[str]) -> list[str]:
    """The lines, each cut short. If they are too many: the first few, "…", and the last."""
    if len(lines) > MOST_SHOWN:
        lines = [*lines[: MOST_SHOWN - 2], "…", lines[-1]]
    return [_cut(line) for line in lines]


def _leave_until_back(path: Path, last: Footprint, sentences: list[str]) -> None:
    """Leave a notice that stays until the file has the step `last` again.

    It is left only once. Another program that had the file open may come to leave it too, but that
    program knows less about what is missing.
    """
    notices.withdraw(path, _REPLACED)
    if last.checksum not in {step.checksum for step in trail.read(path, "missed")}:
        notices.leave(path, last.checksum, " ".join(sentences))
        trail.add(path, "missed", [last])


def _where_to_find(path: Path, missing: list[Footprint]) -> str:
    """A sentence on where those lines are."""
    best = _best_copy(path, missing)
    if best is None:
        return _(
            "No copy beside it has what was played. "
            "Look for a conflict copy on your other computer, or in your sync's earlier versions."
        )
    copy, held = best
    if held < len(missing):
        return _(
            "“{copy}”, beside it, has what was played up to: {line}.",
            copy=_name(copy),
            line=_cut(missing[held - 1].line),
        )
    if copy.suffix == ".bak":
        return _(
            "All of that is in the backup “{copy}”: see Backups, in the list of campaigns.",
            copy=_name(copy),
        )
    shelf.remember(copy, is_played=False)
    return _("All of that is in “{copy}”, in the list of campaigns.", copy=_name(copy))


def _best_copy(path: Path, steps: list[Footprint]) -> tuple[Path, int] | None:
    """The file beside it that has the most of those steps, and how many. A backup loses a tie."""
    best = None
    most_held = 0
    for copy in [*sorted(path.parent.glob("*.db")), *sorted(path.parent.glob("*.bak"))]:
        if copy.name == path.name:
            continue
        with suppress(StoreError), diagnosed(copy), opening.opened(copy, "read_only") as file:
            held = len(steps) - len(_lacked_by(Log(file), steps))
            if held > most_held:
                best = copy, held
                most_held = held
    return best


def _write_out(path: Path, lines: list[str]) -> str:
    """Put lines that no copy has in a text file beside the campaign. Returns a sentence on it."""
    file = free_name(path, _("missing"), ".txt")
    try:
        file.touch(no_more_readable_than(path), exist_ok=False)
        file.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    except OSError:
        return ""
    return _("The lines are written out in “{file}”, beside it.", file=clean(file.name))


def _cut(line: str) -> str:
    return line if len(line) <= LONGEST_SHOWN else line[:LONGEST_SHOWN] + "…"


def _name(path: Path) -> str:
    """The campaign's name, as the GM knows it: its file's, less the ending."""
    return clean(path.name.removesuffix(shelf.ENDING))
