"""The backup that is made when a session ends.

For a large campaign, another process makes it while play goes on. That process runs this very file,
as `python -m tracker.door.backups PATH LANGUAGE`.
"""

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
    """Make a backup, or start one if it would keep someone waiting. Return what to say of it.

    A backup that fails is only reported: the line that ended the session stays stored.
    """
    if someone_waits and campaign.path.stat().st_size > LARGE:
        arguments = (campaign.path.absolute(), language(), _failure_message())
        threading.Thread(target=_back_up_in_another_process, args=arguments, daemon=False).start()
        return [Line(_("A backup is being made. You will be told if it fails."), QUIET)]
    try:
        backup = upkeep.keep_backup(campaign)
    except Refusal as refusal:
        texts = (_failure_message(), refusal.message, refusal.hint)
        return [Line(clean(text), ALERT) for text in texts]
    return [Line(_("Backup: {path}", path=clean(backup.name)), QUIET).for_typists()]


def _failure_message() -> str:
    return _("The line is stored, but no backup was made, and none was removed.")


def _back_up_in_another_process(path: Path, tongue: str, failure_message: str) -> None:
    """Run the process that makes a backup, wait for it, and report any failure."""
    with _one_at_a_time:
        process = subprocess.run(
            [sys.executable, "-P", "-m", __name__, path, tongue],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            start_new_session=True,  # so that Ctrl-C at the prompt does not reach it
        )
    if process.returncode == 0:
        return
    trouble = clean(f"{failure_message} {process.stdout.decode()}")
    if threading.main_thread().is_alive():
        TROUBLES.put(trouble)
    else:  # the GM has quit, and Veillée only waits for this thread: the terminal is all it has
        print(trouble)


def _main(path: Path, tongue: str) -> None:
    """Make the backup, as the other process. If that fails, print why and exit with 1."""
    features.load()
    with speaking(tongue):
        try:
            with Campaign.open(path) as campaign:
                upkeep.keep_backup(campaign)
        except Refusal as why:
            sys.stdout.buffer.write(f"{why.message} {why.hint}".encode())
            sys.exit(1)


if __name__ == "__main__":
    _main(path=Path(sys.argv[1]), tongue=sys.argv[2])
