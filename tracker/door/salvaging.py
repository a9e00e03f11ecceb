"""`veillee salvage`, and its account of what was recovered and what is lost."""

from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path

from events.dice import AmountRolled
from replay.state import State
from tracker import features, words
from tracker.engine.campaign.faults import command_line
from tracker.engine.campaign.upkeep import last_good_copy
from tracker.engine.play import Beginning
from tracker.engine.request import Request
from tracker.engine.salvage import Salvage, salvage
from tracker.games import RULESETS
from tracker.games.rulesets import beginning
from tracker.i18n import LANGUAGES, N_, _, ngettext, speaking
from tracker.language.parse import parse
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.lines import ALERT, Line


def salvage_report(path: Path, new: Path, progress: Callable[[int, int], None]) -> list[Line]:
    features.load()
    report = salvage(path, new, _begin, _read, progress)
    with speaking(report.language):
        return _account(report, path, new)


def _begin(game: str, language: str) -> Beginning | None:
    return beginning(game, language) if game in RULESETS and language in LANGUAGES else None


def _account(report: Salvage, path: Path, new: Path) -> list[Line]:
    made = ngettext(
        "Created {path}, with {n} entry.", "Created {path}, with {n} entries.", report.entries,
        path=clean(str(new)),
    )  # fmt: skip
    lines = [Line(made)]
    if report.mended:
        mended = N_("Damaged, and recovered from what was left of them: {entries}.")
        lines.append(Line(_(mended, entries=_runs(report.mended))))
    if losses := list(_losses(report)):
        lines += [*(Line(text, ALERT) for text in losses), Line(clean(last_good_copy(path)))]
    else:
        lines.append(Line(_("Nothing is lost.")))
    if report.flagged:
        lines.append(Line(words.labelled(words.capital(_("flagged")), _runs(report.flagged))))
    lines.append(Line(_("`{command}` opens it.", command=clean(command_line("play", new)))))
    return lines


def _read(line: str, state: State, rolled: list[AmountRolled]) -> Request:
    def no_new_dice(sides: int) -> int:
        raise Refusal("")

    understood = parse(line, state, dice=no_new_dice, recorded=rolled)
    if not isinstance(understood, Request):
        raise Refusal("")
    return understood


def _losses(report: Salvage) -> Iterator[str]:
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
    """#3, #7–#12"""
    pairs = enumerate(sorted(set(entries)))
    runs = ([n for _at, n in run] for _gap, run in groupby(pairs, lambda pair: pair[1] - pair[0]))
    return ", ".join(f"#{run[0]}" + (f"–#{run[-1]}" if run[1:] else "") for run in runs)
