"""Time Veillée at several campaign lengths, beside its peers and the floor.

    python benchmarks/run.py [--sizes 1000 100000 1000000] [--dir DIR] [--emmett DIR] [--quick]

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

from everyday import everyday_table, odds_table
from expedition import expedition_table, way_table
from growth import end_table, growth_table
from phones import phones_table
from processes import journey_table, start_and_script_table, whole_log_table
from replaying import replay_table
from screen import screen_table
from workload import build


def main():
    gc.set_threshold(50_000)  # as `veillee` does; the peer and the floor gain from it too
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 100_000, 1_000_000])
    parser.add_argument("--dir", help="where to put the files; it should be a real disk")
    parser.add_argument("--emmett", type=Path, help="where it is installed: see emmett_peer.mjs")
    parser.add_argument("--quick", action="store_true", help="a short journey, script and game")
    options = parser.parse_args()
    days, sessions, lines = (30, 2, 3) if options.quick else (3653, 200, 60)
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    with tempfile.TemporaryDirectory(dir=options.dir) as name:
        folder = Path(name)
        os.environ["XDG_STATE_HOME"] = name  # for the phones' links
        paths = {size: folder / f"{size}.db" for size in sorted(options.sizes)}
        for size, path in paths.items():
            build(path, size)
        largest = shutil.copy(paths[max(paths)], folder / "largest.db")
        for table in (
            replay_table(folder, paths, options.emmett),
            everyday_table(paths),
            end_table(folder, paths, 1 if options.quick else 5),
            growth_table(folder, 2 if options.quick else 100),
            whole_log_table(folder, largest),
            journey_table(folder, days),
            expedition_table(folder),
            way_table(folder, 5 if options.quick else 100),
            start_and_script_table(folder, largest, sessions),
            phones_table(largest, lines),
            screen_table(largest, lines // 2),
            odds_table(folder),
        ):
            print("", *table, sep="\n", flush=True)


if __name__ == "__main__":
    main()
