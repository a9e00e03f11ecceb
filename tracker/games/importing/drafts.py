"""The fields of `import` and `unimport`, and their stored requests as drafts.

A *draft* is a line in the making: a command, with values for some of its fields. `@declares` lists
those fields, and `@opens` turns a stored request back into a draft, so that it can be corrected.
"""

from collections.abc import Iterator

from attrs import frozen

from tracker.games.importing.grammar import gauge_ahead, gauges_of_its_own
from tracker.games.importing.rules import Import, RemoveGauge
from tracker.i18n import N_, _, language
from tracker.language.drafts.draft import Draft, Value
from tracker.language.drafts.fields import Field, declares, opens
from tracker.language.drafts.kinds import Known, Text
from tracker.language.reader import Reader
from tracker.voice import Voice


@frozen
class _Gauge(Known):
    """A field that holds the name of a gauge, such as cold."""

    def read(self, reader: Reader) -> Value:
        return (_name_of(reader.voice, gauge_ahead(reader)),)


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
    yield Field("gauge", _("Which gauge?"), _Gauge(names), placeholder=_("GAUGE"))


@opens
def open_import(voice: Voice, request: Import) -> Draft:
    """Return an empty draft: a request holds what was read, and not where the file was."""
    return Draft("import")


@opens
def open_removal(voice: Voice, request: RemoveGauge) -> Draft:
    return Draft.of("unimport", gauge=_name_of(voice, request.gauge))
