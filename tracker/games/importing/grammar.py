"""The command that reads a file, and the one that takes a gauge back."""

import re
from pathlib import Path

import orjson

from tracker import limits, words
from tracker.files import read_text
from tracker.games.importing.csv_file import csv_table
from tracker.games.importing.fantasy_calendar import fantasy_calendar
from tracker.games.importing.foundry_file import foundry_tables
from tracker.games.importing.house_rules import house_rules
from tracker.games.importing.keys import Keys, mistake
from tracker.games.importing.markdown_file import markdown_tables
from tracker.games.importing.rules import Import, RemoveGauge
from tracker.games.importing.ruleset_file import keys_of, short_reason
from tracker.i18n import N_, _
from tracker.language import terms
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal

_RULED = re.compile(r"-:? ?\||\| ?:?-")  # as a Markdown table is under its heading


@command(
    "import importe", "world", N_("import FILE"),
    N_("Bring in house rules, a calendar or tables: TOML, Markdown, CSV or JSON."),
    N_("import winter.toml"), tried="load open charge",
)  # fmt: skip
def import_(reader: Reader) -> Import:
    typed = reader.rest(_("a file")).strip("\"“”«»' ")
    if not reader.opens_files:
        raise Refusal(_("Only the GM can do that."), _("Type that line when the time comes."))
    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
    file, suffix = path.name[-limits.NAME_LENGTH :], path.suffix.lower()
    if suffix not in (".toml", ".json", ".csv", ".tsv", ".md", ".markdown", ".txt"):
        way_out = _("Save a spreadsheet as CSV, and paste a book's table into a .txt file.")
        raise mistake(file, "", words.choices((".toml", ".md", ".csv", ".txt", ".json")), way_out)
    text = read_text(path, limits.IMPORT_BYTES)
    if suffix == ".toml":
        return house_rules(keys_of(file, text), reader.state)
    if suffix == ".json":
        return _export(file, text)
    if suffix in (".csv", ".tsv") or (suffix == ".txt" and not _RULED.search(text)):
        return Import(tables=(csv_table(file, text),))
    if not (found := markdown_tables(file, text)).tables:
        raise mistake(file, "", _("a table whose first heading is a die, such as d20"))
    return found


def _export(file: str, text: str) -> Import:
    try:
        values = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise mistake(file, "", f"JSON ({short_reason(error)})") from None
    if isinstance(values, dict) and "static_data" in values:
        return fantasy_calendar(Keys(file, "", values, quotes_numbers=True))
    listed = values if isinstance(values, list) else [values]
    tables = Keys(file, "", {"tables": listed}).parts("tables", limits.TABLES)
    if not (tables and all("results" in table for table in tables)):
        raise mistake(file, "", _("an export from Fantasy-Calendar, or a Foundry RollTable"))
    return foundry_tables([Keys(file, "", table.values, quotes_numbers=True) for table in tables])


@command(
    "unimport désimporte", "world", N_("unimport GAUGE"),
    N_("Take a gauge of your own off every sheet. Its past stays."), N_("unimport cold"),
)  # fmt: skip
def unimport(reader: Reader) -> RemoveGauge:
    gauges = reader.state.ruleset.gauges
    keys = {name: gauge.key for gauge in gauges for name in (gauge.key, *gauge.names.values())}
    unknown = N_("No gauge is called “{typed}”. To take back a table, `drop` its import.")
    return RemoveGauge(keys[terms.pick(reader, _("a gauge"), keys, unknown)])
