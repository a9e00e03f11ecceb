"""How `import` and `unimport` are typed.

The first reads a file. The second removes a table that a file added, or a *gauge*: a value that
runs low with time, such as cold.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`at` is its position. `same` finds the name that differs only by case or accents.
"""

from pathlib import Path

from replay.state import State
from tracker.features.tables.grammar import table_ahead
from tracker.features.tables.removal import RemoveTable
from tracker.features.world.subjects import unquoted
from tracker.games.importing.rules import Import, RemoveGauge
from tracker.games.rulesets import blank_campaign
from tracker.i18n import N_, _
from tracker.language import terms
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import same


@command(
    names="import importe",
    section="world",
    summary=N_("Bring in house rules, a calendar or tables: TOML, Markdown, CSV or JSON."),
    example=N_("import winter.toml"),
    tried="load open charge",
    label=N_("Import a file"),
)
def import_(reader: Reader) -> Import:
    """Read `import winter.toml`, and the file itself. Its path may be in quotes."""
    from tracker.games.importing.files.any_file import read_file  # loaded only when needed

    typed = reader.rest(_("a file")).strip("\"“”«»' ")
    if not reader.opens_files:  # this line is not one that the GM has just typed to be played
        raise Refusal(_("Only the GM can do that."), _("Type that line when the time comes."))
    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
    return read_file(path, reader.state)


@command(
    names="unimport désimporte",
    section="world",
    summary=N_("Remove a table, or take a gauge of your own off every sheet. Its past stays."),
    example=N_("unimport cold"),
    label=N_("Remove a table or a gauge"),
)
def unimport(reader: Reader) -> RemoveGauge | RemoveTable:
    if table := whole_table_ahead(reader):
        return RemoveTable(table)
    return RemoveGauge(gauge_ahead(reader))


def whole_table_ahead(reader: Reader) -> str | None:
    """Take a table's whole name, if one comes next. If a gauge has it too, it needs quotes."""
    start = reader.at
    is_quoted = reader.at_quote
    try:
        name = table_ahead(reader).name
    except Refusal:
        name = ""
    typed = unquoted(reader.text[start : reader.at].strip(" ,:"))
    is_typed_in_full = name and same(typed, [name])
    means_a_gauge = not is_quoted and same(name, _gauge_keys(reader.state))
    if is_typed_in_full and not means_a_gauge:
        return name
    reader.move_to(start)
    return None


def _gauge_keys(state: State) -> dict[str, str]:
    """Return each gauge's key, by each name that may be typed for it."""
    keys = {}
    for gauge in state.ruleset.gauges:
        for name in (gauge.key, *gauge.names.values()):
            keys[name] = gauge.key
    return keys


def gauges_of_its_own(state: State) -> list[str]:
    """List the keys of the gauges that a new campaign of the same game does not have."""
    of_the_game = {gauge.key for gauge in blank_campaign(state.ruleset.base).ruleset.gauges}
    return [gauge.key for gauge in state.ruleset.gauges if gauge.key not in of_the_game]


def gauge_ahead(reader: Reader) -> str:
    """Take a gauge's name from the line, and return its key.

    One that the GM added may be cut short. One that came with the game must be typed in full.
    """
    keys = _gauge_keys(reader.state)
    if not same(reader.peek(), keys):
        own = gauges_of_its_own(reader.state)
        keys = {name: key for name, key in keys.items() if key in own}
    if not keys:
        hint = _("To remove a table, give its whole name.")
        raise Refusal(_("This campaign has no gauge of your own."), hint)
    unknown = N_("No gauge is called “{typed}”. To remove a table, give its whole name.")
    return keys[terms.pick(reader, _("a gauge"), keys, unknown)]
