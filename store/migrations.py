"""One migration for each format version. Only making or upgrading a file loads them."""

from sqlite_utils import Database, Migrations

from store import views
from store.schema import APPLICATION_ID, LOG_TABLES, SNAPSHOTS, guards

migrations = Migrations("veillee")


@migrations()
def format_1(db: Database) -> None:
    """The log's four tables, their append-only triggers, and the table of snapshots."""
    db.executescript("""
        CREATE TABLE operations (
            id INTEGER PRIMARY KEY, kind TEXT NOT NULL, line TEXT NOT NULL, at TEXT NOT NULL,
            entry INTEGER, follows INTEGER,
            parent INTEGER NOT NULL, head INTEGER NOT NULL, redo INTEGER, tip INTEGER NOT NULL,
            last_entry INTEGER NOT NULL, last_link INTEGER NOT NULL,
            last_revision INTEGER NOT NULL, last_event INTEGER NOT NULL, checksum TEXT NOT NULL
        );
        CREATE TABLE links (
            id INTEGER PRIMARY KEY, parent INTEGER NOT NULL, depth INTEGER NOT NULL,
            skip INTEGER NOT NULL, entry INTEGER NOT NULL, revision INTEGER NOT NULL,
            first_event INTEGER NOT NULL, last_event INTEGER NOT NULL, clock INTEGER NOT NULL
        );
        CREATE INDEX links_by_entry ON links (entry);
        CREATE TABLE revisions (
            id INTEGER PRIMARY KEY, operation INTEGER NOT NULL, entry INTEGER NOT NULL,
            text TEXT NOT NULL, type TEXT NOT NULL, version INTEGER NOT NULL, request TEXT NOT NULL
        );
        CREATE TABLE events (
            id INTEGER PRIMARY KEY, revision INTEGER NOT NULL, entry INTEGER NOT NULL,
            type TEXT NOT NULL, version INTEGER NOT NULL, payload TEXT NOT NULL
        );
    """)
    db.execute(SNAPSHOTS)
    for table in LOG_TABLES:
        for trigger in guards(table).values():
            db.execute(trigger)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


@migrations()
def format_2(db: Database) -> None:
    """Adds who made each operation, the list of the kinds of row in use, and the views."""
    db.executescript("""
        ALTER TABLE operations ADD COLUMN author INTEGER;
        ALTER TABLE operations ADD COLUMN attributes TEXT;
        CREATE TABLE types (
            family TEXT, type TEXT, version INTEGER, PRIMARY KEY (family, type, version)
        ) WITHOUT ROWID;
    """)
    views.create(db)
    db.execute("PRAGMA user_version = 2")
