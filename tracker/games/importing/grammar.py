"""The command that reads a file."""

from pathlib import Path

import attrs
import orjson

from replay.state import State
from tracker import limits, words
from tracker.features.gear.packs import known_thing
from tracker.files import read_text
from tracker.games.importing.calendar_file import fantasy_calendar
from tracker.games.importing.csv_file import csv_table
from tracker.games.importing.keys import Keys, mistake
from tracker.games.importing.markdown_file import markdown_tables
from tracker.games.importing.rules import Import
from tracker.games.importing.ruleset_file import (
    additions,
    check_words_are_free,
    dice_of_file,
    keys_of,
    short_reason,
    traits_of,
)
from tracker.games.importing.table_files import foundry_table
from tracker.i18n import N_, _
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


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
        raise mistake(file, "", words.choices((".toml", ".md", ".csv", ".json")))
    text = read_text(path, limits.IMPORT_BYTES)
    if suffix == ".toml":
        return _house_rules(keys_of(file, text), reader.state)
    if suffix == ".json":
        return _export(file, text)
    if suffix in (".csv", ".tsv"):
        return Import(tables=(csv_table(file, text),))
    if not (found := markdown_tables(file, text)).tables:
        raise mistake(
            file,
            "",
            _("a table whose first heading is a die, such as d20"),
        )
    return found


def _house_rules(keys: Keys, state: State) -> Import:
    """It builds on the campaign's own ruleset, whatever its `base`."""
    ruleset, unchanged = state.ruleset, _("what the campaign has, since an import can't change it")
    if not traits_of(keys).items() <= ruleset.traits.items():
        raise keys.wrong("traits", unchanged)
    if "dice" in keys.values and dice_of_file(keys.part("dice")) != ruleset.dice:
        raise keys.wrong("dice", unchanged)
    if not keys.values.keys() - {"title", "base"}:
        raise mistake(keys.file, "", _("something to import, such as `[gauges.cold]`"))
    added = additions(keys, ruleset, ruleset.traits)
    check_words_are_free(keys, state, added.gauges)
    gauges = (  # a supply that the party already has keeps its spelling
        attrs.evolve(gauge, supply=gauge.supply | {"en": known_thing(state, supply) or supply})
        if (supply := gauge.supply_key)
        else gauge
        for gauge in added.gauges
    )
    is_another_game = keys.maybe("base", str) not in (None, ruleset.base, "survival")
    return attrs.evolve(added, gauges=tuple(gauges), left_out=("base",) * is_another_game)


def _export(file: str, text: str) -> Import:
    try:
        values = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise mistake(file, "", f"JSON ({short_reason(error)})") from None
    if isinstance(values, dict) and "static_data" in values:
        return fantasy_calendar(Keys(file, "", values))
    tables = Keys(file, "", {"tables": values if isinstance(values, list) else [values]}).parts(
        "tables", limits.TABLES
    )
    if not (tables and all("results" in table.values for table in tables)):
        raise mistake(
            file,
            "",
            _("an export from Fantasy-Calendar, or a Foundry RollTable"),
        )
    return Import(tables=tuple(foundry_table(Keys(file, "", table.values)) for table in tables))
