"""Giving a recap the format that was asked for, as one text or as files.

`form` is the format's name: text, markdown, html, partylog, discord or obsidian.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from tracker import words
from tracker.i18n import NN_, _, ngettext
from tracker.recap import formats, saving, vault_folder
from tracker.recap.build import Options
from tracker.recap.discord import discord
from tracker.recap.model import QUEST_MARK, Recap
from tracker.recap.partylog import partylog
from tracker.text import clean

_MESSAGE_FILE = re.compile(r"message-[0-9]{3,}\.txt")  # message-001.txt
EDITED_NOTES_NAMED = 8  # any more are only counted


def options_for(form: str, gm: bool = False, full: bool = False) -> Options:
    """Say how a recap must be built, to be written in that format.

    With `gm`, it is the GM's own copy, which has the secrets too.
    """
    return Options(
        gm=gm,
        full=full,
        blow_by_blow=form == "partylog",
        replayable=form == "html",
        quest_mark=QUEST_MARK if form == "obsidian" else "",
    )


def pieces(recap: Recap, form: str) -> Iterator[str]:
    """Yield a recap as one text, in pieces, so that a long one is never all in memory."""
    if form == "html":
        from tracker.recap.pages import html  # only now, since Jinja is slow to load

        yield from html(recap)
    elif form == "discord":
        messages = discord(recap)
        yield messages[0]
        for number, message in enumerate(messages[1:], start=2):
            yield f"\n\n──── {number}/{len(messages)} ────\n\n{message}"
        yield "\n"
    else:
        writers = {"text": formats.text, "markdown": formats.markdown, "partylog": partylog}
        yield from writers[form](recap)


def save(recap: Recap, form: str, output: Path, mode: int, overwrite: bool) -> list[str]:
    """Write a recap to a file or, for Discord and Obsidian, a folder. Returns what to tell the GM.

    `mode` is the permissions of new files. `overwrite` replaces even those that the GM has edited.
    """
    if form == "obsidian":
        return list(_save_notes(recap, output, mode, overwrite))
    if form == "discord":
        return [_save_messages(recap, output, mode, overwrite)]
    saving.save_file(output, pieces(recap, form), mode, overwrite)
    return [_("Written to {path}.", path=clean(str(output)))]


def _save_messages(recap: Recap, folder: Path, mode: int, overwrite: bool) -> str:
    """Write each Discord message to a numbered file."""
    messages = discord(recap)
    digits = max(3, len(str(len(messages))))  # the same for all, so that the names sort in order
    files = {
        f"message-{number:0{digits}}.txt": text for number, text in enumerate(messages, start=1)
    }
    saving.save_folder(folder, files, _MESSAGE_FILE, mode, overwrite)
    written = NN_("{n} message written to {path}.", "{n} messages written to {path}.")
    return ngettext(*written, len(messages), path=clean(str(folder)))


def _save_notes(recap: Recap, folder: Path, mode: int, overwrite: bool) -> Iterator[str]:
    """Bring a folder of Obsidian notes up to date, and say what became of them."""
    from tracker.recap.obsidian import Vault

    def listed(paths: list[Path], most: int | None = None) -> str:
        names = [clean(str(path.relative_to(folder))) for path in paths]
        return words.listing(names, most or len(names))

    done = vault_folder.update(folder, recap.campaign, Vault(recap).files(), mode, overwrite)
    written = NN_("{n} note is up to date in {path}.", "{n} notes are up to date in {path}.")
    yield ngettext(*written, done.written, path=clean(str(folder)))
    if done.edited:
        yield _(
            "Edited, and so left as they were: {notes}. Delete one to have it again.",
            notes=listed(done.edited, most=EDITED_NOTES_NAMED),
        )
    if done.removed:
        yield _("No longer exported, and so removed: {notes}.", notes=listed(done.removed))
    if done.secret and not recap.gm:
        yield _(
            "From the GM's copy, and so still holding secrets: {notes}.", notes=listed(done.secret)
        )
