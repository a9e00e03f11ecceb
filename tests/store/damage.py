"""Ways to spoil a campaign file."""

import re
import shutil
import sqlite3
from contextlib import closing

PAGE = 4096


def tamper(path, script):
    """As someone would who first drops the triggers."""
    with closing(sqlite3.connect(path)) as db:
        guards = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        db.executescript("".join(f"DROP TRIGGER {name};" for name, _ in guards) + script)
        db.executescript(";".join(sql for _, sql in guards))


def change(path, old, new):
    """The first place where a row holds those bytes. Some builds of SQLite leave stale copies."""
    content, rows = path.read_bytes(), _rows(path)
    assert len(old) == len(new)
    for found in re.finditer(re.escape(old), content):
        path.write_bytes(content[: found.start()] + new + content[found.end() :])
        if _rows(path) != rows:
            return
    raise AssertionError(f"no row holds {old}")


def _rows(path):
    with closing(sqlite3.connect(path)) as db:
        db.text_factory = bytes
        try:
            tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return [db.execute(f"SELECT * FROM {name.decode()}").fetchall() for (name,) in tables]
        except sqlite3.DatabaseError:
            return object()


def root_page(path, table):
    with closing(sqlite3.connect(path)) as db:
        sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return db.execute(sql, (table,)).fetchone()[0]


def zero(path, page):
    with path.open("r+b") as stream:
        stream.seek((page - 1) * PAGE)
        stream.write(bytes(PAGE))


def crash(path):
    """Leave the file and its journal as a power cut would, half way through a write."""
    journal = path.with_name(f"{path.name}-journal")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("PRAGMA cache_size = 1; BEGIN")
        row = (0, 0, "noted", 1, "x" * 3000)
        db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?)", _numbered(row))
        kept = [shutil.copyfile(file, f"{file}.kept") for file in (path, journal)]
    for copy, file in zip(kept, (path, journal), strict=True):
        shutil.move(copy, file)
    return journal


def _numbered(row):
    return [(10**6 + n, *row) for n in range(200)]
