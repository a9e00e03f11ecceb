"""Time Veillée at several campaign lengths, beside its peer and the floor.

    python benchmarks/run.py [--sizes 1000 100000 1000000] [--dir DIR]

It prints the Markdown tables of docs/performance.md, which also gives the method.
"""

import argparse
import gc
import json
import os
import platform
import random
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

import eventsourcing_peer as peer
from workload import PARTY, Workload

from tracker.door.door import Door, tool_dice
from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.games.rulesets import beginning
from tracker.views.status_json import status_json

VEILLEE = str(Path(sys.executable).with_name("veillee"))
ROUNDS = 200


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def command(*words, typed=""):
    subprocess.run(words, input=typed, text=True, stdout=subprocess.DEVNULL, check=True)


def build(path, size):
    """Play sessions until the story holds about `size` events. Every size ends on the same one."""
    create(path, beginning("s33", "en"))
    workload = Workload()
    with Campaign.open(path) as campaign, campaign.writing():
        door = Door(campaign, tool_dice(0))
        for line in workload.set_up():
            door.answer(line)
        events = seed = 0
        while events < size:
            start, seed = campaign.story.length, seed + 1
            last = events + 1.5 * events / max(1, seed - 1) >= size
            door.dice = tool_dice(0 if last else seed)
            for line in workload.session(0 if last else seed):
                door.answer(line)
            events += sum(k.last_event - k.first_event + 1 for k in campaign.story.links(start + 1))
            if last:
                break
        return merged([(link.first_event, link.last_event) for link in campaign.story.links(0)])


def floor(path, spans):
    """Read the story's rows with sqlite3 and json.loads, and do nothing with them."""
    with closing(sqlite3.connect(path)) as db:
        for span in spans:
            sql = "SELECT type, version, payload FROM events WHERE id BETWEEN ? AND ?"
            for _type, _version, payload in db.execute(sql, span):
                json.loads(payload)


def merged(spans):
    runs = [list(spans[0])]
    for first, last in spans[1:]:
        if first == runs[-1][1] + 1:
            runs[-1][1] = last
        else:
            runs.append([first, last])
    return runs


def rebuild(path):
    with Campaign.open(path) as campaign:
        upkeep.rebuild(campaign)


def peer_replay(path, events):
    application = peer.open_app(path)
    expected = peer.fill(application, events, len(PARTY))
    application.close()
    return min(peer.replay(path, expected, snapshots=False) for _ in range(3))


def replay_table(folder, campaigns):
    yield "| events | `rebuild`, µs an event | peer | floor | speed ÷ peer's | time ÷ floor's |"
    yield "|--:|--:|--:|--:|--:|--:|"
    for size, (path, spans) in campaigns.items():
        events = sum(last - first + 1 for first, last in spans)
        ours = min(seconds(rebuild, path) for _ in range(3))
        bare = min(seconds(floor, path, spans) for _ in range(3))
        theirs = peer_replay(folder / f"peer-{size}.db", events)
        each = " | ".join(f"{total / events * 1e6:.1f}" for total in (ours, theirs, bare))
        yield f"| {events:,} | {each} | {theirs / ours:.1f} | {ours / bare:.2f} |"


def open_and_read(path):
    with Campaign.open(path) as campaign:
        status_json(campaign.state)


def status_at(path, entry):
    with Campaign.open(path) as campaign:
        status_json(campaign.story.moment(campaign.story.depth_of(entry)).state)


def latency_table(campaigns):
    """The sizes take turns, so that the machine's drift falls on all alike."""
    times = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        opened = {n: stack.enter_context(Campaign.open(path)) for n, (path, _) in campaigns.items()}
        doors = {size: Door(campaign, tool_dice(1)) for size, campaign in opened.items()}
        chance = random.Random(1)
        for _ in range(ROUNDS // 5):
            for size, door in doors.items():
                story = door.campaign.story
                old = story.entry_at(story.length - 100)
                times["the latest recap"][size].append(seconds(door.answer, "recap"))
                fix = f"fix {old.number} {old.text}"
                times["fixing an entry 100 back"][size].append(seconds(door.answer, fix))
                door.answer("undo")
        for _ in range(ROUNDS):
            line = f"roll {chance.choice(PARTY)} phy+lance vs 2"
            for size, door in doors.items():
                story, path = door.campaign.story, door.campaign.path
                entry = story.entry_at(chance.randint(1, story.length)).number
                times["`status --at`"][size].append(seconds(status_at, path, entry))
                times["opening"][size].append(seconds(open_and_read, path))
                times["playing a line"][size].append(seconds(door.answer, line))
                times["`undo`"][size].append(seconds(door.answer, "undo"))
                door.answer("wait 3h")  # so that the distance to the last snapshot varies
    sizes = list(campaigns)
    yield f"| median, ms | {' | '.join(f'{size:,}' for size in sizes)} | largest ÷ smallest |"
    yield "|---|" + "--:|" * (len(sizes) + 1)
    for name, by_size in times.items():
        medians = [median(by_size[size]) * 1000 for size in sizes]
        cells = " | ".join(f"{value:.2f}" for value in medians)
        yield f"| {name} | {cells} | {medians[-1] / medians[0]:.2f} |"


def peak_megabytes(*words, typed=""):
    """Measured from a small parent, because a child starts with its parent's peak."""
    report = "import os,subprocess as s,sys;p=s.Popen(sys.argv[1:],stdout=s.DEVNULL);"
    report += "_,code,use=os.wait4(p.pid,0);assert not code;print(use.ru_maxrss)"
    probe = [sys.executable, "-c", report, *words]
    done = subprocess.run(probe, input=typed, text=True, capture_output=True, check=True)
    return int(done.stdout) / (1024**2 if sys.platform == "darwin" else 1024)


def process_table(folder, largest):
    yield from ("| as a whole process | measured |", "|---|--:|")
    imports = (sys.executable, "-c", "import attrs, cattrs, sqlite_utils")
    pairs = [
        (seconds(command, VEILLEE, "status", largest), seconds(command, *imports))
        for _ in range(21)
    ]
    ours, bare = (median(column) * 1000 for column in zip(*pairs, strict=True))
    ratio = f"{ours:.0f} ÷ {bare:.0f} ms = {ours / bare:.2f}"
    yield f"| `veillee status`, ÷ importing its libraries | {ratio} |"

    workload, script = Workload(), folder / "script.txt"
    lines = [*workload.set_up(), *(line for seed in range(200) for line in workload.session(seed))]
    script.write_text("\n".join(lines), encoding="utf-8")
    create(folder / "run.db", beginning("s33", "en"))
    rate = len(lines) / seconds(command, VEILLEE, "run", folder / "run.db", script, "--seed", "1")
    yield f"| `veillee run`, {len(lines):,} lines | {rate:,.0f} lines/s |"

    script.write_text("\n".join(Workload().set_up()), encoding="utf-8")
    create(folder / "year.db", beginning("s33", "en"))
    command(VEILLEE, "run", folder / "year.db", script)
    year = seconds(lambda: command(VEILLEE, "play", folder / "year.db", typed="travel 365d"))
    yield f"| `travel 365d`, six characters | {year:.2f} s |"

    for name, typed in (("status", ""), ("play", "wait 1h\nundo\n"), ("rebuild", "")):
        peak = peak_megabytes(VEILLEE, name, str(largest), typed=typed)
        yield f"| peak memory of `{name}`, largest campaign | {peak:.0f} MB |"


def odds_table(folder):
    yield from ("| `odds`, once loaded | ms |", "|---|--:|")
    for game, sheet, rolls in (
        ("s33", "phy 5 esp 1 pre 1 Lance 5", ("a phy+lance vs 4", "a phy+lance vs b", "c vs d")),
        (
            "catchaluk",
            "cor 5 hab 1 per 1 int 1 con 1 soc 1",
            ("a cor vs 12", "a cor vs b", "c vs d"),
        ),
    ):
        create(folder / f"{game}.db", beginning(game, "en"))
        with Campaign.open(folder / f"{game}.db") as campaign:
            door = Door(campaign, tool_dice(1))
            cast = (f"pc A {sheet}", "npc B pool 10", "npc C pool 100", "npc D pool 99")
            for line in (
                *cast,
                "wound a c serious",
                "odds a pre vs 1" if game == "s33" else "odds a soc vs 4",
            ):
                door.answer(line)
            names = ("the best sheet, against a target", "against 10 dice", "100 dice against 99")
            for name, roll in zip(names, rolls, strict=True):
                yield f"| {game}: {name} | {seconds(door.answer, f'odds {roll}') * 1000:.1f} |"


def main():
    gc.set_threshold(50_000)  # as `veillee` does; the peer and the floor gain from it too
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 100_000, 1_000_000])
    parser.add_argument("--dir", help="where to put the files; it should be a real disk")
    options = parser.parse_args()
    print(
        f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()},",
        end=" ",
    )
    print(f"SQLite {sqlite3.sqlite_version}")
    with tempfile.TemporaryDirectory(dir=options.dir) as name:
        folder, campaigns = Path(name), {}
        for size in sorted(options.sizes):
            campaigns[size] = folder / f"{size}.db", build(folder / f"{size}.db", size)
        largest = shutil.copy(campaigns[max(campaigns)][0], folder / "largest.db")
        for table in (
            replay_table(folder, campaigns),
            latency_table(campaigns),
            process_table(folder, largest),
            odds_table(folder),
        ):
            print("", *table, sep="\n", flush=True)


if __name__ == "__main__":
    main()
