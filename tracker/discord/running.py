"""Starting the follower beside a prompt, a screen or a server, so that Discord holds up none."""

import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from threading import Thread

from tracker.discord.channel import Channel, Subscription
from tracker.engine.campaign.campaign import Campaign
from tracker.i18n import _

_followers: dict[Path, tuple[Subscription, subprocess.Popen[bytes]]] = {}


def start(campaign: Campaign, tell_the_gm: Callable[[str], object]) -> None:
    """If the campaign has a channel. The follower's input stays open for as long as we run."""
    channel, path = Channel(campaign), campaign.path.absolute()
    if word := channel.take_word():
        tell_the_gm(word)
    subscription, earlier = channel.subscription, _followers.get(path)
    if not subscription or (earlier and earlier[0] == subscription and earlier[1].poll() is None):
        return
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "tracker.discord.follower", path],
        stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
        # It must outlast the window that Veillée runs in.
        start_new_session=True, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )  # fmt: skip
    _followers[path] = subscription, process
    stopped = _("The story is no longer posted to Discord. `veillee discord` says why.")

    def pass_on() -> None:
        has_ended = False
        while not has_ended:
            time.sleep(1)
            has_ended = process.poll() is not None
            if word := channel.take_word():
                tell_the_gm(word)
        if process.returncode:
            tell_the_gm(stopped)

    Thread(target=pass_on, daemon=True).start()
