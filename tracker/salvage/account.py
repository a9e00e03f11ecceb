"""What a salvage recovered and what is lost, as data and in words.

A salvage makes a sound campaign from a damaged file. An entry is a numbered line of play.
"""

from collections.abc import Iterator
from pathlib import Path

from attrs import Factory, define

from events.ids import EntryId
from tracker import words
from tracker.engine.campaign.faults import command_line
from tracker.engine.campaign.upkeep import last_good_copy
from tracker.i18n import N_, _, ngettext, speaking
from tracker.text import clean
from tracker.views.lines import ALERT, Line


@define
class Loss:
    """A line that could not be recovered."""

    entry: EntryId | None  # None for a correction
    line: str
    why: str


@define
class Salvage:
    """What became of a damaged campaign."""

    entries: int = 0  # how many the new campaign's story has
    language: str = "en"
    mended: list[int] = Factory(list)  # entries whose checksum failed, and which were recovered
    lost: list[Loss] = Factory(list)
    flagged: list[int] = Factory(list)  # entries that would now be played differently
    unrecorded: list[tuple[int, int]] = Factory(list)  # entries between which a line is missing
    last_known: int | None = None  # if the end is in doubt: the last entry that left a trace


def account(report: Salvage, path: Path, new: Path) -> list[Line]:
    """Word a salvage of `path` into `new`, in the campaign's own language."""
    with speaking(report.language):
        return _lines(report, path, new)


def _lines(report: Salvage, path: Path, new: Path) -> list[Line]:
    made = ngettext(
        "Created {path}, with {n} entry.",
        "Created {path}, with {n} entries.",
        report.entries,
        path=clean(str(new)),
    )
    lines = [Line(made)]
    if report.mended:
        mended = N_("Damaged, and recovered from what was left of them: {entries}.")
        lines.append(Line(_(mended, entries=_runs(report.mended))))
    losses = list(_losses(report))
    if losses:
        lines += [Line(text, ALERT) for text in losses]
        # A backup may still have what was lost, so say how to go back to one, or that none is good.
        backup_advice = last_good_copy(path)
        lines.append(Line(clean(backup_advice)))
    else:
        lines.append(Line(_("Nothing is lost.")))
    if report.flagged:
        label = words.capital(_("flagged"))
        lines.append(Line(words.labelled(label, _runs(report.flagged))))
    lines.append(Line(_("`{command}` opens it.", command=clean(command_line("play", new)))))
    return lines


def _losses(report: Salvage) -> Iterator[str]:
    """A sentence for each thing that is lost, or may be."""
    if report.lost:
        yield _("Lost, and to be typed again with `insert` if you want them:")
    for loss in report.lost:
        number = "" if loss.entry is None else f"#{loss.entry} "
        yield f"  {number}{loss.line} · {loss.why}"
    for first, last in report.unrecorded:
        yield _(
            "A line such as an `undo` can't be read. Check #{first} to #{last} in `log`.",
            first=first,
            last=last,
        )
    if report.last_known is not None:
        yield _(
            "The end of the log can't be checked. If a line was typed after #{n}, it is lost.",
            n=report.last_known,
        )


def _runs(entries: list[int]) -> str:
    """Entry numbers in order, with neighbours joined: `#3, #7–#12`."""
    runs: list[list[int]] = []
    for number in sorted(set(entries)):
        if runs and number == runs[-1][-1] + 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"#{run[0]}" if len(run) == 1 else f"#{run[0]}–#{run[-1]}" for run in runs)
