"""Time Veillée at several campaign lengths, beside its peers and the floor.

    python benchmarks/run.py [--sizes 1000 100000 1000000] [--only TABLE ...] [--quick]

It prints the Markdown tables of docs/performance.md, which also gives the method.
"""

import argparse
import gc
import os
import platform
import shutil
import sqlite3
import tempfile
from pathlib import Path

from crowded import tap_table, tenfold_table
from everyday import everyday_table, odds_table
from expedition import expedition_table, way_table
from growth import end_table, growth_table
from phones import phones_table
from processes import journey_table, script_table, start_table, whole_log_table
from replaying import replay_table
from screen import screen_table
from workload import build


def read_options():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 100_000, 1_000_000])
    parser.add_argument("--only", nargs="+", metavar="TABLE", help="such as start, or tap")
    parser.add_argument("--dir", help="where to put the files; it should be a real disk")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the long campaigns")
    parser.add_argument("--emmett", type=Path, help="where it is installed: see emmett_peer.mjs")
    parser.add_argument("--quick", action="store_true", help="a short journey, script and game")
    return parser.parse_args()


def campaigns(folder, options):
    """A file for each size. Playing a million events takes minutes, so they can be kept."""
    paths = {}
    for size in sorted(options.sizes):
        paths[size] = folder / f"{size}.db"
        if options.keep is None:
            build(paths[size], size)
            continue
        kept = options.keep / f"{size}.db"
        if not kept.exists():
            build(kept, size)
        shutil.copy(kept, paths[size])
    return paths


def tables(folder, paths, options):
    """By name. Each is a generator, which measures nothing until it is read."""
    largest = shutil.copy(paths[max(paths)], folder / "largest.db")
    quick = options.quick
    return {
        "replay": replay_table(folder, paths, options.emmett),
        "everyday": everyday_table(paths),
        "end": end_table(folder, paths, rounds=1 if quick else 5),
        "growth": growth_table(folder, scale=2 if quick else 100),
        "tenfold": tenfold_table(folder, scale=1 if quick else 10, rounds=1 if quick else 9),
        "tap": tap_table(folder, scale=2 if quick else 100, rounds=1 if quick else 15),
        "whole": whole_log_table(folder, largest),
        "journey": journey_table(folder, days=30 if quick else 3653),
        "expedition": expedition_table(folder),
        "way": way_table(folder, 5 if quick else 100),
        "start": start_table(largest, rounds=1 if quick else 21),
        "script": script_table(folder, sessions=2 if quick else 200),
        "phones": phones_table(largest, 3 if quick else 60),
        "screen": screen_table(largest, rounds=1 if quick else 30),
        "odds": odds_table(folder),
    }


def main():
    gc.set_threshold(200_000)  # as `veillee` does; the peer and the floor gain from it too
    options = read_options()
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    with tempfile.TemporaryDirectory(dir=options.dir) as name:
        folder = Path(name)
        # The phones' links and the shelf of campaigns must not be the user's own.
        os.environ["XDG_STATE_HOME"] = name
        os.environ["XDG_DOCUMENTS_DIR"] = name
        every = tables(folder, campaigns(folder, options), options)
        for title in options.only or every:
            print("", *every[title], sep="\n", flush=True)


if __name__ == "__main__":
    main()
