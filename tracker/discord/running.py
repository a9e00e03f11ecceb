"""Starting the follower, which is the process that posts a campaign to Discord.

It runs beside a prompt, a screen or a server, so that Discord holds up none of them.
"""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Lock, Thread

from tracker import notices
from tracker.discord.channel import Channel, writing_in
from tracker.discord.opening import note_arrival, take_up
from tracker.discord.troubles import HALTED, halted_text
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import speaking
from tracker.refusal import Refusal

LONGEST_PAUSE = 60  # seconds, before a follower that keeps ending is started again

_followed: set[Path] = set()  # the campaigns for which this program has started a follower
_lock = Lock()


def start(campaign: Campaign, tell_the_gm: Callable[[str], object]) -> None:
    """Have the campaign posted for as long as we run, if it has a channel."""
    channel = Channel(campaign)
    language = campaign.state.language
    note_arrival(campaign)  # what was played before now may have been posted by another computer
    try:
        with writing_in(channel):  # which turns a failure to write into a Refusal
            take_up(campaign)  # inherit any channel set under another path, or by an older release
    except Refusal as why:
        tell_the_gm(f"{halted_text()} {why.message} {why.hint}")
    with _lock:
        if channel.file in _followed or not channel.subscriptions:
            return
        _followed.add(channel.file)
    first = _start_follower(channel.file, language)
    Thread(target=_restart_whenever_it_ends, args=(first, channel, language), daemon=True).start()


def _start_follower(file: Path, language: str) -> subprocess.Popen[bytes]:
    """Start the process. Its input is a pipe, whose closing tells it that this program ended."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "tracker.discord.follower", file, language],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # it must outlast the window that Veillée runs in
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _restart_whenever_it_ends(
    process: subprocess.Popen[bytes], channel: Channel, language: str
) -> None:
    """Start another follower whenever one ends, until there is no channel."""
    pause = 1
    while True:
        has_failed = process.wait() != 0
        if process.stdin:
            process.stdin.close()
        with _lock:
            if not channel.subscriptions:
                _followed.remove(channel.file)
                return
        if has_failed:
            with speaking(language):
                notices.leave(channel.file, HALTED, halted_text())
        time.sleep(pause)
        pause = min(LONGEST_PAUSE, pause * 2)
        process = _start_follower(channel.file, language)
