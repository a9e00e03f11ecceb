"""The file's tables, one migration per format version. docs/reference/file-format.md has more."""

from sqlite_utils import Database, Migrations

from store import views

APPLICATION_ID = int.from_bytes(b"VEIL")
FORMAT_VERSION = 2
LOG_TABLES = ("operations", "links", "revisions", "events")
SEARCH_TABLES = ("search", "search_reach", "search_words")
SEARCH_SHADOWS = ("search_data", "search_idx", "search_docsize", "search_config")  # FTS5's own
OTHER_TABLES = ("snapshots", "backups")  # each is made when it is first needed, as are those above

SNAPSHOTS = """
    CREATE TABLE IF NOT EXISTS snapshots (
        link INTEGER PRIMARY KEY, fold_version INTEGER NOT NULL, checksum INTEGER NOT NULL,
        state BLOB NOT NULL
    )"""

# It keeps no text and no positions: only which documents hold each term. The documents' sizes
# are of no use to us, but without them a tool that counts every table's rows would fail.
SEARCH = """
    CREATE VIRTUAL TABLE {name} USING fts5(
        terms, content='', detail=none, tokenize="ascii tokenchars '_'"
    )"""
SEARCH_REACH = "CREATE TABLE search_reach (version INTEGER NOT NULL, operation INTEGER NOT NULL)"
SEARCH_WORDS = "CREATE TABLE search_words (word TEXT PRIMARY KEY) WITHOUT ROWID"
BACKUPS = "CREATE TABLE IF NOT EXISTS backups (number INTEGER PRIMARY KEY, sha256 TEXT NOT NULL)"

migrations = Migrations("veillee")


def guards(table: str) -> dict[str, str]:
    """The triggers that keep a table append-only, by name.

    INSERT OR REPLACE fires no DELETE trigger, hence the third. `transform()` drops triggers, so a
    migration that uses it must put these back.
    """
    moments = {
        "update": f"BEFORE UPDATE ON {table}",
        "delete": f"BEFORE DELETE ON {table}",
        "replace": f"BEFORE INSERT ON {table} WHEN NEW.id <= (SELECT max(id) FROM {table})",
    }
    return {
        f"{table}_no_{name}": f"CREATE TRIGGER {table}_no_{name} {moment} "
        "BEGIN SELECT RAISE(ROLLBACK, 'the log is append-only'); END"
        for name, moment in moments.items()
    }


@migrations()
def format_1(db: Database) -> None:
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
    """Who made each operation, and which kinds of row a reader must know."""
    db.executescript("""
        ALTER TABLE operations ADD COLUMN author INTEGER;
        ALTER TABLE operations ADD COLUMN attributes TEXT;
        CREATE TABLE types (
            family TEXT, type TEXT, version INTEGER, PRIMARY KEY (family, type, version)
        ) WITHOUT ROWID;
    """)
    views.create(db)
    db.execute("PRAGMA user_version = 2")
