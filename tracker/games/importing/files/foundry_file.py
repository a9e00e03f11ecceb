"""Reading Foundry's RollTables, as versions 9 to 13 export them."""

import re

import attrs

from events.tables import RandomTable
from tracker import limits
from tracker.features.tables.rows import link
from tracker.games.importing.files.cells import NAMELESS, cell_text, html_text
from tracker.games.importing.files.keys import Keys
from tracker.games.importing.files.table_rows import FileRow, Formula, formula_in, table_of
from tracker.games.importing.rules import Import
from tracker.i18n import _

FURTHEST = 99_999
_UNLABELLED_LINK = re.compile(r"@\w+\[[^\[\]]*\](?!\{)")


def foundry_tables(every: list[Keys]) -> Import:
    tables = tuple(map(_table, every))
    texts = (cell for table in tables for row in table.rows for cell in row.cells)
    unlabelled = (_UNLABELLED_LINK.search(str(keys.values["results"])) for keys in every)
    left_out = {
        "replacement": any(keys.values.get("replacement") is False for keys in every),
        "links": any(NAMELESS in text for text in texts) and any(unlabelled),
    }
    return Import(tables=tables, left_out=tuple(part for part in left_out if left_out[part]))


def _table(keys: Keys) -> RandomTable:
    rows = []
    for number, result in enumerate(keys.parts("results", limits.TABLE_ROWS), 1):
        ends = result.listed("range", 2)
        low, high = (ends.number(n, -FURTHEST, FURTHEST) for n in "12")
        rows.append(FileRow(number, [f"{low} to {high}", _text(result)]))
    table = table_of(keys.file, keys.name("name"), _formula(keys), [], rows, plain=str)
    stats = keys.values.get("_stats"), keys.part("flags").values.get("core")
    present = (part for part in stats if isinstance(part, dict))
    sources = (part.get(key) for part in present for key in ("compendiumSource", "sourceId"))
    ids = (str(id).rpartition(".")[2][:32] for id in (keys.values.get("_id"), *sources) if id)
    return attrs.evolve(table, keys=tuple(f"^{id}" for id in ids))


def _formula(keys: Keys) -> Formula | None:
    typed = (keys.maybe("formula", str) or "").strip()
    if re.fullmatch("[0-9]{1,4}", typed):  # it always gives that
        return Formula((1,), int(typed) - 1)
    if typed and not formula_in(typed):
        raise keys.wrong("formula", _("dice such as 2d6+1"))
    return formula_in(typed)


def _text(result: Keys) -> str:
    """Since version 13, a result has a `name` and a `description` in place of its `text`."""
    parts, longest = [], limits.LINE_LENGTH
    for key in ("name", "text", "description"):
        markup = result.maybe(key, str) or ""
        if len(markup) > 10 * longest or len(text := html_text(markup)) > longest:
            raise result.wrong(key, _("at most {n} characters in a cell", n=longest))
        parts.append(cell_text(text, is_plain=True))
    texts = list(dict.fromkeys(filter(None, parts)))
    values = result.values
    *path, id = str(values.get("documentUuid") or "").split(".")
    id = id or str(values.get("documentId") or values.get("resultId") or "")
    if "RollTable" in (*path, values.get("documentCollection"), values.get("collection")):
        texts[:1] = [link(f"^{id}", texts[0] if texts else NAMELESS)]
    elif id and not path and values.get("type") in (2, "pack"):  # a compendium's: it may be a table
        texts[:1] = [link(f"?{id}", texts[0] if texts else NAMELESS)]
    return " — ".join(texts)
