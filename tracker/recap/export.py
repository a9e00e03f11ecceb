"""A recap in the format that was asked for, as one text or as files."""

import re
from collections.abc import Iterator
from pathlib import Path

from tracker import words
from tracker.i18n import N_, NN_, _, ngettext
from tracker.recap import formats, saving, vault_folder
from tracker.recap.build import Options
from tracker.recap.discord import discord
from tracker.recap.model import QUEST_MARK, Recap
from tracker.recap.partylog import partylog
from tracker.text import clean

_MESSAGE_FILE = re.compile(r"message-[0-9]{3,}\.txt")
NAMED = 8  # notes that were left alone


def options_for(form: str, gm: bool = False, full: bool = False) -> Options:
    return Options(
        gm=gm, full=full, blow_by_blow=form == "partylog", replayable=form == "html",
        quest_mark=QUEST_MARK if form == "obsidian" else "",
    )  # fmt: skip


def pieces(recap: Recap, form: str) -> Iterator[str]:
    """As one text, a session at a time."""
    if form == "html":
        from tracker.recap.pages import html

        yield from html(recap)
    elif form == "discord":
        first, *others = discord(recap)
        yield first
        for number, message in enumerate(others, start=2):
            yield f"\n\n──── {number}/{len(others) + 1} ────\n\n{message}"
        yield "\n"
    else:
        writers = {"text": formats.text, "markdown": formats.markdown, "partylog": partylog}
        yield from writers[form](recap)


def save(recap: Recap, form: str, output: Path, mode: int, overwrite: bool) -> list[str]:
    """Returns what to tell the user. `mode` is for files that are new."""
    if form == "obsidian":
        return list(_save_notes(recap, output, mode, overwrite))
    path = clean(str(output))
    if form != "discord":
        saving.save_file(output, pieces(recap, form), mode, overwrite)
        return [_("Written to {path}.", path=path)]
    messages = discord(recap)
    count = len(messages)
    width = max(3, len(str(count)))
    files = {f"message-{n:0{width}}.txt": text for n, text in enumerate(messages, start=1)}
    saving.save_folder(output, files, _MESSAGE_FILE, mode, overwrite)
    written = NN_("{n} message written to {path}.", "{n} messages written to {path}.")
    return [ngettext(*written, count, path=path)]


def _save_notes(recap: Recap, folder: Path, mode: int, overwrite: bool) -> Iterator[str]:
    from tracker.recap.obsidian import Vault

    done = vault_folder.update(folder, recap.campaign, Vault(recap).files(), mode, overwrite)
    written = NN_("{n} note is up to date in {path}.", "{n} notes are up to date in {path}.")
    yield ngettext(*written, done.written, path=clean(str(folder)))
    remarks = {
        N_("Edited, and so left as they were: {notes}. Delete one to have it again."): done.edited,
        N_("No longer exported, and so removed: {notes}."): done.removed,
        N_("From the GM's copy, and so still holding secrets: {notes}."): (
            [] if recap.gm else done.secret
        ),
    }
    for remark, paths in remarks.items():
        if names := [clean(str(path.relative_to(folder))) for path in paths]:
            most = NAMED if paths is done.edited else len(names)
            yield _(remark, notes=words.listing(names, most))
