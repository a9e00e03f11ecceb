"""How `import` and `unimport` are typed.

The first reads a file. The second removes a *gauge* that a file added: a value that runs low with
time, such as cold.
"""

from pathlib import Path

from replay.state import State
from tracker.games.importing.rules import Import, RemoveGauge
from tracker.games.rulesets import blank_campaign
from tracker.i18n import N_, _
from tracker.language import terms
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal
from tracker.text import same


@command(
    "import importe",
    "world",
    N_("Bring in house rules, a calendar or tables: TOML, Markdown, CSV or JSON."),
    N_("import winter.toml"),
    tried="load open charge",
    label=N_("Import a file"),
)
def import_(reader: Reader) -> Import:
    """Read `import winter.toml`, and the file itself. Its path may be in quotes."""
    from tracker.games.importing.files.any_file import read_file  # loaded only when needed

    typed = reader.rest(_("a file")).strip("\"“”«»' ")
    if not reader.opens_files:
        raise Refusal(_("Only the GM can do that."), _("Type that line when the time comes."))
    path = Path.home() / typed[2:] if typed.startswith("~/") else Path(typed)
    return read_file(path, reader.state)


@command(
    "unimport désimporte",
    "world",
    N_("Take a gauge of your own off every sheet. Its past stays."),
    N_("unimport cold"),
    label=N_("Remove a gauge"),
)
def unimport(reader: Reader) -> RemoveGauge:
    return RemoveGauge(gauge_ahead(reader))


def gauges_of_its_own(state: State) -> list[str]:
    """List the keys of the gauges that a new campaign of the same game does not have."""
    of_the_game = {gauge.key for gauge in blank_campaign(state.ruleset.base).ruleset.gauges}
    return [gauge.key for gauge in state.ruleset.gauges if gauge.key not in of_the_game]


def gauge_ahead(reader: Reader) -> str:
    """Take a gauge's name from the line, and return its key.

    One that the GM added may be cut short. One that came with the game must be typed in full.
    """
    keys = {}  # by each name that may be typed
    for gauge in reader.state.ruleset.gauges:
        for name in (gauge.key, *gauge.names.values()):
            keys[name] = gauge.key
    if not same(reader.peek(), keys):
        own = gauges_of_its_own(reader.state)
        keys = {name: key for name, key in keys.items() if key in own}
    if not keys:
        hint = _("To take back a table, `drop` its import.")
        raise Refusal(_("This campaign has no gauge of your own."), hint)
    unknown = N_("No gauge is called “{typed}”. To take back a table, `drop` its import.")
    return keys[terms.pick(reader, _("a gauge"), keys, unknown)]
