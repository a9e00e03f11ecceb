"""Reading the random tables (RollTables) that Foundry, a virtual tabletop, exports as JSON.

Its versions 9 to 13 are read. It calls a row a *result*, and a library of content a *compendium*.

`Keys` wraps one table of the parsed file. Each of its readers checks a value and refuses a bad one:
`part` reads a table, `parts` a list of tables, and `wrong` builds a refusal.
"""

import re

import attrs

from events.tables import RandomTable
from tracker import limits
from tracker.features.tables.rows import link
from tracker.games.importing.files.cells import NAMELESS, cell_text
from tracker.games.importing.files.html_text import html_text
from tracker.games.importing.files.keys import Keys
from tracker.games.importing.files.table_rows import FileRow, Formula, formula_in
from tracker.games.importing.files.whole_table import table_of
from tracker.games.importing.rules import Import
from tracker.i18n import _

HIGHEST_TOTAL = 99_999
LONGEST_ID = 32
_UNLABELLED_LINK = re.compile(r"@\w+\[[^\[\]]*\](?!\{)")  # `@UUID[…]` with no `{label}` after it
_FROM_A_COMPENDIUM = (2, "pack")  # a result's `type`, in older and in newer versions


def foundry_tables(exports: list[Keys]) -> Import:
    """Read these tables, and list what they hold that Veillée does not take."""
    tables = tuple(_table(export) for export in exports)
    left_out = []
    if any(export.values.get("replacement") is False for export in exports):
        left_out.append("replacement")  # Foundry would not draw the same row twice
    if any(map(_shows_a_nameless_link, tables)) and any(map(_has_an_unlabelled_link, exports)):
        left_out.append("links")
    return Import(tables=tables, left_out=tuple(left_out))


def _shows_a_nameless_link(table: RandomTable) -> bool:
    """Does a cell show `NAMELESS`, the stand-in for a link whose label is not in the file?"""
    return any(NAMELESS in cell for row in table.rows for cell in row.cells)


def _has_an_unlabelled_link(export: Keys) -> bool:
    return _UNLABELLED_LINK.search(str(export.values["results"])) is not None


def _table(export: Keys) -> RandomTable:
    rows = []
    for number, result in enumerate(export.parts("results", limits.TABLE_ROWS), 1):
        ends = result.listed("range", most=2)  # its items have the keys "1" and "2"
        low = ends.number("1", -HIGHEST_TOTAL, HIGHEST_TOTAL)
        high = ends.number("2", -HIGHEST_TOTAL, HIGHEST_TOTAL)
        rows.append(FileRow(number, [f"{low} to {high}", _text(result)]))
    name = export.name("name")
    # The texts are plain already, so `str` leaves them as they are.
    table = table_of(export.file, name, _formula(export), columns=[], rows=rows, plain=str)
    return attrs.evolve(table, keys=_link_keys(export))


def _link_keys(export: Keys) -> tuple[str, ...]:
    """List the keys by which other tables may link to this one: its id, and its original's."""
    addresses = [export.values.get("_id")]
    for origin in (export.values.get("_stats"), export.part("flags").values.get("core")):
        if isinstance(origin, dict):
            addresses += [origin.get("compendiumSource"), origin.get("sourceId")]
    # An address such as `Compendium.world.tables.RollTable.a1B2` ends with the id.
    ids = [str(address).split(".")[-1] for address in addresses if address]
    return tuple(f"^{id[:LONGEST_ID]}" for id in ids)  # `^` tells an id from a table's name


def _formula(export: Keys) -> Formula | None:
    """Read the table's dice, if it names any."""
    typed = (export.maybe("formula", str) or "").strip()
    if re.fullmatch("[0-9]{1,4}", typed):  # a fixed total: 5 is stored as d1+4
        return Formula(dice=(1,), bonus=int(typed) - 1)
    formula = formula_in(typed)
    if typed and not formula:
        raise export.wrong("formula", _("dice such as 2d6+1"))
    return formula


def _text(result: Keys) -> str:
    """Return a result's text. If it stands for another table, that begins with a link to it."""
    texts: list[str] = []
    # Since version 13, a result has a `name` and a `description` in place of its `text`.
    for key in ("name", "text", "description"):
        text = _plain_text(result, key)
        if text and text not in texts:
            texts.append(text)
    if link_key := _linked_table(result):
        label = texts[0] if texts else NAMELESS
        texts = [link(link_key, label), *texts[1:]]
    return " — ".join(texts)


def _plain_text(result: Keys, key: str) -> str:
    """Read the HTML under that key as plain text. Markup that is far too long is not parsed."""
    markup = result.maybe(key, str) or ""
    if len(markup) <= 10 * limits.LINE_LENGTH:
        text = html_text(markup)
        if len(text) <= limits.LINE_LENGTH:
            return cell_text(text, is_plain=True)
    raise result.wrong(key, _("at most {n} characters in a cell", n=limits.LINE_LENGTH))


def _linked_table(result: Keys) -> str | None:
    """Return the key of what a result stands for: `^id` if it is a table, `?id` if it may be."""
    values = result.values
    # Newer versions give an address such as `RollTable.a1B2`, and older ones only an id.
    *path, id = str(values.get("documentUuid") or "").split(".")
    if not id:
        id = str(values.get("documentId") or values.get("resultId") or "")
    if "RollTable" in (*path, values.get("documentCollection"), values.get("collection")):
        return f"^{id}"
    # An older export does not say what kind of thing a compendium's result is.
    if id and not path and values.get("type") in _FROM_A_COMPENDIUM:
        return f"?{id}"
    return None
