"""Whole runs of the installed command: their time, and their peak memory."""

import shutil
import sys
from statistics import median

from measuring import VEILLEE, command, heading, row, seconds, seconds_and_megabytes
from workload import PARTY, Workload

from tracker.engine.campaign import trail

CORRECTIONS = {
    "fixing the first session's title": "fix 11 session Another beginning",
    "fixing its note": "fix 13 note The hermit shows a jade mirror.",
    "fixing the first sheet": f"fix 1 pc {PARTY[0]} phy 3 esp 3 pre 1 Lance 2 Survie 2 impact 2",
    "inserting an hour there, which moves every tick": "insert 14 wait 1h",
}


def whole_log_table(folder, largest):
    """Each works on a copy of its own."""
    copy, page = folder / "copy.db", folder / "recap.html"
    jobs = {
        "`rebuild`": (["rebuild", copy], ""),
        **{name: (["play", copy], line) for name, line in CORRECTIONS.items()},
        "`recap --session all`": (["recap", copy, "--session", "all"], ""),
        "the same, as a page": (["recap", copy, "--session", "all", "-o", page], ""),
        "`log --json`": (["log", copy, "--json"], ""),
        "`verify`": (["verify", copy], ""),
    }
    yield from heading("on the largest campaign", "s", "÷ `rebuild`", "peak MB")
    times = []
    for name, (words, typed) in jobs.items():
        shutil.copy(largest, copy)
        trail.forget(copy)  # or else it would tell of the lines that the last copy had
        time, peak = seconds_and_megabytes(*words, typed=typed)
        times.append(time)
        yield row(name, f"{time:.1f}", f"{time / times[0]:.1f}", f"{peak:.0f}")


def journey_table(folder, days):
    path, page = folder / "journey.db", folder / "journey.html"
    command(VEILLEE, "new", path, "--lang", "en")
    set_up = [*Workload().set_up(), "stock rations 999999 water 999999"]
    command(VEILLEE, "play", path, typed="\n".join(set_up))
    yield from heading("one line's journey, for six", "s", "peak MB")
    for name, words, typed in (
        (f"`travel {days}d`", ["play", path], f"travel {days}d"),
        ("`log`", ["log", path], ""),
        ("its recap, as a page", ["recap", path, "-o", page], ""),
        ("inserting an hour before it", ["play", path], "insert 14 wait 1h"),
    ):
        time, peak = seconds_and_megabytes(*words, typed=typed)
        yield row(name, f"{time:.1f}", f"{peak:.0f}")


def start_table(largest, rounds):
    """The commands take turns, so that a busy moment of the machine weighs on all alike."""
    commands = {
        "Python, importing only attrs, cattrs and sqlite-utils": (
            sys.executable,
            "-c",
            "import attrs, cattrs, sqlite_utils",
        ),
        "`veillee --version`": (VEILLEE, "--version"),
        "`veillee --help`": (VEILLEE, "--help"),
        "`veillee status`": (VEILLEE, "status", largest),
    }
    times = {name: [] for name in commands}
    for _ in range(rounds):
        for name, words in commands.items():
            times[name].append(seconds(command, *words))
    medians = {name: median(each) * 1000 for name, each in times.items()}
    floor = next(iter(medians.values()))
    yield from heading("as a whole process", "median, ms", "÷ the first")
    for name, time in medians.items():
        yield row(name, f"{time:.0f}", f"{time / floor:.1f}")


def script_table(folder, sessions):
    yield from heading("a script", "measured")
    workload, script, path = Workload(), folder / "script.txt", folder / "run.db"
    lines = [*workload.set_up(), *(line for n in range(sessions) for line in workload.session(n))]
    script.write_text("\n".join(lines), encoding="utf-8")
    command(VEILLEE, "new", path, "--lang", "en")
    rate = len(lines) / seconds(command, VEILLEE, "run", path, script, "--seed", "1")
    yield row(f"`veillee run`, {len(lines):,} lines", f"{rate:,.0f} lines/s")
