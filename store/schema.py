"""The names of the file's tables, and the SQL that makes its caches and triggers.

The log's own tables are made in `migrations.py`. docs/reference/file-format.md explains them all.
"""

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

# The search index.
# It keeps no text and no positions: only which documents hold each term. The documents' sizes
# are of no use to us, but without them a tool that counts every table's rows would fail.
SEARCH = """
    CREATE VIRTUAL TABLE {name} USING fts5(
        terms, content='', detail=none, tokenize="ascii tokenchars '_'"
    )"""
SEARCH_REACH = "CREATE TABLE search_reach (version INTEGER NOT NULL, operation INTEGER NOT NULL)"
SEARCH_WORDS = "CREATE TABLE search_words (word TEXT PRIMARY KEY) WITHOUT ROWID"
BACKUPS = "CREATE TABLE IF NOT EXISTS backups (number INTEGER PRIMARY KEY, sha256 TEXT NOT NULL)"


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
