"""Which format a file is written in, from `--format` and the file's ending."""

import re
from pathlib import Path

from tracker.i18n import _
from tracker.recap import saving
from tracker.refusal import Refusal
from tracker.text import clean

FORMATS = ("markdown", "text", "html", "discord", "partylog", "obsidian")
_FOLDERS = ("discord", "obsidian")  # these write several files
_BY_ENDING = {
    "": "markdown",
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "text",
    ".text": "text",
    ".html": "html",
    ".htm": "html",
}
# The endings of other programs' files. They are refused even with `--format`.
_NEVER_TEXT = re.compile(
    r"\.(?:pdf|docx?|odt|rtf|pages|epub|xlsx?|ods|pptx?|png|jpe?g|svg|zip|json)"
)


def format_of(output: Path | None, asked: str | None) -> str:
    """The format that was asked for, or else the one that the ending says. `.pdf` is refused."""
    if output is None:
        return asked or _BY_ENDING[""]
    ending = output.suffix.lower()
    if asked and (asked in _FOLDERS or not _NEVER_TEXT.fullmatch(ending)):
        return asked
    if ending not in _BY_ENDING:
        saving.check_not_campaign(output)  # `-o jungle.db` has a refusal of its own
        page = clean(str(output.with_suffix(".html")))
        raise Refusal(
            _("Veillée writes no {ending} file, only .html, .md and .txt.", ending=clean(ending)),
            _("For paper or a PDF, write {page}, open it in a browser, and print it.", page=page),
        )
    return _BY_ENDING[ending]
