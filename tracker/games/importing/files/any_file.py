"""Reading any file that is given to `import`: its suffix says which reader it goes to.

`Keys` wraps a parsed TOML or JSON table, and checks each value that is read from it.
`mistake(file, where, expected)` builds the refusal for a bad file; `where` is "" for the file as a
whole.
"""

import re
from pathlib import Path

import orjson

from replay.state import State
from tracker import limits, words
from tracker.files import read_text
from tracker.games.importing.files.csv_file import csv_tables
from tracker.games.importing.files.fantasy_calendar import fantasy_calendar
from tracker.games.importing.files.foundry_file import foundry_tables
from tracker.games.importing.files.house_rules import house_rules
from tracker.games.importing.files.keys import Keys, mistake
from tracker.games.importing.files.markdown_file import markdown_tables
from tracker.games.importing.files.ruleset_file import keys_of, short_reason
from tracker.games.importing.rules import Import
from tracker.i18n import _

_SUFFIXES = (".toml", ".json", ".csv", ".tsv", ".md", ".markdown", ".txt")
# Part of the `|---|---|` line that a Markdown table has under its heading.
_MARKDOWN_RULING = re.compile(r"-:? ?\||\| ?:?-")


def read_file(path: Path, state: State) -> Import:
    """Read house rules, a calendar or tables from a file, as a request to import them.

    A .txt file is read as Markdown if it seems to hold a Markdown table, and as CSV otherwise.
    """
    file = path.name[-limits.NAME_LENGTH :]  # a long name is cut at its start, to keep its suffix
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES:
        way_out = _("Save a spreadsheet as CSV, and paste a book's table into a .txt file.")
        raise mistake(file, "", words.choices((".toml", ".md", ".csv", ".txt", ".json")), way_out)
    text = read_text(path, limits.IMPORT_BYTES)
    if suffix == ".toml":
        return house_rules(keys_of(file, text), state)
    if suffix == ".json":
        return _read_json(file, text)
    if suffix in (".csv", ".tsv") or (suffix == ".txt" and not _MARKDOWN_RULING.search(text)):
        return csv_tables(file, text)
    found = markdown_tables(file, text)
    if not found.tables:
        way_out = _("Add a first column with that heading, and give each row its number or range.")
        raise mistake(file, "", _("a table whose first heading is a die, such as d20"), way_out)
    return found


def _read_json(file: str, text: str) -> Import:
    """Read a calendar exported by Fantasy-Calendar, or one or more tables exported by Foundry."""
    try:
        values = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise mistake(file, "", f"JSON ({short_reason(error)})") from None
    if isinstance(values, dict) and "static_data" in values:
        return fantasy_calendar(Keys(file, "", values, quotes_numbers=True))
    listed = values if isinstance(values, list) else [values]
    # The list is put under a key, since `parts` checks a key's list: its length, and its items.
    tables = Keys(file, "", {"tables": listed}).parts("tables", limits.TABLES)
    if not tables or not all("results" in table for table in tables):
        raise mistake(file, "", _("an export from Fantasy-Calendar, or a Foundry RollTable"))
    return foundry_tables([Keys(file, "", table.values, quotes_numbers=True) for table in tables])
