"""Timing a call, and weighing a process."""

import subprocess
import sys
import time
from pathlib import Path

from tracker.door.answers import Refused

VEILLEE = str(Path(sys.executable).with_name("veillee"))


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def command(*words, typed=""):
    subprocess.run(words, input=typed, text=True, stdout=subprocess.DEVNULL, check=True)


def seconds_and_megabytes(*words, typed=""):
    """Measured from a small parent, because a child starts with its parent's peak."""
    report = "import os,subprocess as s,sys;p=s.Popen(sys.argv[1:],stdout=s.DEVNULL);"
    report += "_,code,use=os.wait4(p.pid,0);assert not code;print(use.ru_maxrss)"
    probe, start = [sys.executable, "-c", report, VEILLEE, *words], time.perf_counter()
    done = subprocess.run(probe, input=typed, text=True, stdout=subprocess.PIPE, check=True)
    unit = 1024**2 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, int(done.stdout) / unit


def heading(first, *others):
    yield row(first, *others)
    yield "|---|" + "--:|" * len(others)


def row(*cells):
    return f"| {' | '.join(cells)} |"


def played(door, line):
    """What the line shows. A refusal must not be timed as if it were the work."""
    if isinstance(answer := door.answer(line), Refused):
        raise answer.why
    return answer.shown
