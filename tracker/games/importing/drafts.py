"""The fields of `import` and `unimport`, and their stored requests as drafts.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.
"""

from collections.abc import Iterator, Sequence

from attrs import frozen

from tracker.features.tables.removal import RemoveTable
from tracker.games.importing.grammar import gauge_ahead, gauges_of_its_own, whole_table_ahead
from tracker.games.importing.rules import Import, RemoveGauge
from tracker.i18n import N_, _, language
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import Known, Option, Text
from tracker.language.reader import Reader, typeable
from tracker.voice import Voice

# In a field's value, this goes before a table's name, to tell it from a gauge's.
_A_TABLE = "*table "


@frozen
class _Imported(Known):
    """A field that holds the name of a gauge, such as cold, or of a table."""

    def read(self, reader: Reader) -> Value:
        if table := whole_table_ahead(reader):
            return (table_value(table),)
        return (_name_of(reader.voice, gauge_ahead(reader)),)

    def options(self, voice: Voice) -> Sequence[Option]:
        tables = [Option(table_value(each.name), each.name) for each in voice.state.tables.values()]
        return [*super().options(voice), *tables]

    def write(self, voice: Voice, value: Value) -> str:
        if value[0].startswith(_A_TABLE):
            return _quoted(value[0].removeprefix(_A_TABLE))
        return super().write(voice, value)


def table_value(name: str) -> str:
    """Return the value that stands for a table, which may have the same name as a gauge."""
    return _A_TABLE + name


def _quoted(name: str) -> str:
    """Return a name in quotes. `typeable` adds them only where a line needs them."""
    typed = typeable(name)
    return f'"{name}"' if typed == name else typed


def _name_of(voice: Voice, key: str) -> str:
    """Return a gauge's name in the GM's language, or else its key."""
    for gauge in voice.state.ruleset.gauges:
        if gauge.key == key:
            return gauge.names.get(language(), key)
    return key


@declares("import")
def import_(voice: Voice, draft: Draft) -> Iterator[Field]:
    note = _("Its path on this computer: TOML, Markdown, CSV or JSON.")
    yield Field("file", _("Which file?"), Text(after_a_colon=False, shown_as=N_("FILE")), note=note)


@declares("unimport")
def unimport(voice: Voice, draft: Draft) -> Iterator[Field]:
    names = [_name_of(voice, key) for key in gauges_of_its_own(voice.state)]
    yield Field("name", _("Which one?"), _Imported(names), placeholder=_("GAUGE|TABLE"))


@opens
def open_import(voice: Voice, request: Import) -> Draft:
    """Return an empty draft: a request holds what was read, and not where the file was."""
    return Draft("import")


@opens
def open_removal(voice: Voice, request: RemoveGauge) -> Draft:
    return Draft.of("unimport", name=_name_of(voice, request.gauge))


@opens
def open_table_removal(voice: Voice, request: RemoveTable) -> Draft:
    return Draft.of("unimport", name=table_value(request.table))
