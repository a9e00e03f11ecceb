"""The copy that `end` leaves. For a large campaign, another process makes it while play goes on."""

import subprocess
import sys
import threading
from pathlib import Path

from tracker import features
from tracker.door.news import TROUBLES
from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _, language, speaking
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views.lines import ALERT, QUIET, Line

LARGE = 3_000_000  # bytes: some twenty sessions, whose copy takes a tenth of a second
_one_at_a_time = threading.Lock()


def keep_one(campaign: Campaign, someone_waits: bool) -> list[Line]:
    """A backup that fails takes nothing away from the line."""
    if someone_waits and campaign.path.stat().st_size > LARGE:
        words = (campaign.path.absolute(), language(), _failed())
        threading.Thread(target=_aside, args=words, daemon=False).start()
        return [Line(_("A backup is being made. You will be told if it fails."), QUIET)]
    try:
        return [Line(_("Backup: {path}", path=clean(upkeep.keep_backup(campaign).name)), QUIET)]
    except Refusal as refusal:
        return [Line(clean(text), ALERT) for text in (_failed(), refusal.message, refusal.hint)]


def _failed() -> str:
    return _("The line is stored, but no backup was made, and none was removed.")


def _aside(path: Path, tongue: str, failed: str) -> None:
    """Veillée does not end before this has. By then, only the terminal is left to tell."""
    with _one_at_a_time:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__, path, tongue],
            stdin=subprocess.DEVNULL, capture_output=True, start_new_session=True,
        )  # fmt: skip
    if done.returncode:
        trouble = clean(f"{failed} {done.stdout.decode()}")
        TROUBLES.put(trouble) if threading.main_thread().is_alive() else print(trouble)


if __name__ == "__main__":
    features.load()
    with speaking(sys.argv[2]):
        try:
            with Campaign.open(Path(sys.argv[1])) as opened:
                upkeep.keep_backup(opened)
        except Refusal as why:
            sys.stdout.buffer.write(f"{why.message} {why.hint}".encode())
            sys.exit(1)
