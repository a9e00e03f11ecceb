"""The French catalogue, and the messages that the source holds today."""

import io

from babel.messages import Catalog, extract, mofile, pofile

from tracker.i18n import DOMAIN, LOCALES

PO = LOCALES / "fr" / "LC_MESSAGES" / f"{DOMAIN}.po"
MO = PO.with_suffix(".mo")
SOURCES = [("**.py", "python"), ("**/templates/**.html", "jinja2")]
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "NN_": (1, 2)}


def in_source():
    template = Catalog()
    for path, _line, message, *_ in extract.extract_from_dir(
        LOCALES.parent, SOURCES, keywords=KEYWORDS
    ):
        template.add(message if isinstance(message, str) else message[:2], locations=[(path, None)])
    return template


def french():
    with PO.open("rb") as stream:
        return pofile.read_po(stream, locale="fr")


def forms(text):
    return list(text) if isinstance(text, (list, tuple)) else [text]


def untranslated(catalogue):
    return [m.id for m in catalogue if m.id and (m.fuzzy or not all(forms(m.string)))]


def compiled(catalogue):
    data = io.BytesIO()
    mofile.write_mo(data, catalogue)
    return data.getvalue()


def update():
    """Bring the .po file up to date, and compile it. Returns the messages to translate."""
    catalogue = french()
    catalogue.update(in_source(), no_fuzzy_matching=True, update_creation_date=False)
    with PO.open("wb") as stream:
        pofile.write_po(stream, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    MO.write_bytes(compiled(catalogue))
    return untranslated(catalogue)
