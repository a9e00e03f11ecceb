"""A recap in the format that was asked for, as one text or as files."""

import re
from pathlib import Path

from tracker.i18n import _, ngettext
from tracker.recap import formats, saving
from tracker.recap.discord import discord
from tracker.recap.model import Recap
from tracker.recap.partylog import partylog
from tracker.text import clean

_MESSAGE_FILE = re.compile(r"message-[0-9]{3,}\.txt")


def as_one_text(recap: Recap, form: str) -> str:
    if form == "html":
        from tracker.recap.pages import html

        return html(recap)
    if form == "discord":
        messages = discord(recap)
        cuts = (f"\n\n──── {n}/{len(messages)} ────\n\n" for n in range(2, len(messages) + 1))
        return messages[0] + "".join(map(str.__add__, cuts, messages[1:])) + "\n"
    return {"text": formats.text, "markdown": formats.markdown, "partylog": partylog}[form](recap)


def save(recap: Recap, form: str, output: Path, mode: int, overwrite: bool) -> str:
    """Returns what to tell the user. `mode` is for files that are new."""
    path = clean(str(output))
    if form != "discord":
        saving.save_file(output, as_one_text(recap, form), mode, overwrite)
        return _("Written to {path}.", path=path)
    messages = discord(recap)
    count = len(messages)
    width = max(3, len(str(count)))
    files = {f"message-{n:0{width}}.txt": text for n, text in enumerate(messages, start=1)}
    saving.save_folder(output, files, _MESSAGE_FILE, mode, overwrite)
    return ngettext(
        "{n} message written to {path}.", "{n} messages written to {path}.", count, path=path
    )
