"""Writing a recap out, and never over a campaign."""

import re
from pathlib import Path

from tracker.campaign.upkeep import is_database
from tracker.i18n import _, ngettext
from tracker.recap import formats
from tracker.recap.discord import discord
from tracker.recap.model import Recap
from tracker.recap.partylog import partylog
from tracker.refusal import Refusal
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


def save(recap: Recap, form: str, output: Path) -> str:
    """Returns what to tell the user."""
    path = clean(str(output))
    try:
        if form != "discord":
            _write({output: as_one_text(recap, form)})
            return _("Written to {path}.", path=path)
        messages = discord(recap)
        _check_not_campaign(output)
        output.mkdir(exist_ok=True)
        width = max(3, len(str(len(messages))))
        files = {
            output / f"message-{n:0{width}}.txt": text for n, text in enumerate(messages, start=1)
        }
        _write(files)
        for stale in output.iterdir():  # of a longer recap, which may have been the GM's
            if (
                _MESSAGE_FILE.fullmatch(stale.name)
                and stale not in files
                and not is_database(stale)
            ):
                stale.unlink()
    except OSError:
        raise Refusal(
            _("Could not write to {path}.", path=path),
            _("Give a file, or a folder for Discord, in a place that exists and has room."),
        ) from None
    count = len(messages)
    return ngettext(
        "{n} message written to {path}.", "{n} messages written to {path}.", count, path=path
    )


def _write(files: dict[Path, str]) -> None:
    for path in files:
        _check_not_campaign(path)
    for path, text in files.items():
        path.write_text(text, encoding="utf-8", newline="\n")


def _check_not_campaign(path: Path) -> None:
    if path.name and is_database(path):
        raise Refusal(
            _("{path} is a campaign or another database, and was left as it is.", path=path),
            _("Choose another name."),
        )
