"""Eight phones follow the GM, asking as the page's script does, over loopback."""

import random
import re
import subprocess
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice, takewhile
from statistics import median
from urllib.request import ProxyHandler, Request, build_opener

from measuring import VEILLEE, heading, played, row, seconds
from workload import PARTY

from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign

PHONES, POLL = 8, 0.2  # seconds, as in live.js


def follow(link, lines):
    """When this phone first had each line."""
    had, shown, opener = [], "", build_opener(ProxyHandler({}))
    while len(had) < lines:
        with opener.open(Request(f"{link}table", headers={"X-Shown": shown})) as response:
            shown, markup = response.headers["X-Shown"], response.read().decode()
        latest = max(map(int, re.findall("attempt ([0-9]+)", markup)), default=0)
        had += [time.time()] * (latest - len(had))
        time.sleep(POLL)
    return had


def phones_table(path, lines):
    words, chance = [VEILLEE, "serve", path, "--port", "0"], random.Random(1)
    with (
        ProcessPoolExecutor(PHONES) as phones,
        subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as server,
    ):
        try:
            found = takewhile(bool, map(re.compile(r"http://\S+").search, server.stdout))
            links = islice(cycle([link[0] for link in found]), PHONES)
            following = [phones.submit(follow, link, lines) for link in links]
            with Campaign.open(path) as campaign:
                door, typed_at, took = Door(campaign, tool_dice(1)), [], []
                time.sleep(2)
                for n in range(1, lines + 1):
                    line = f"roll {chance.choice(PARTY)} phy+lance vs 2: attempt {n}"
                    typed_at.append(time.time())
                    took.append(seconds(played, door, line))
                    time.sleep(chance.uniform(0.5, 1))
            had = zip(*(phone.result() for phone in following), strict=True)
        finally:
            server.terminate()
    waited = [max(times) - start for times, start in zip(had, typed_at, strict=True)]
    yield from heading("with eight phones, ms", "median", "worst")
    for name, times in (("playing a line", took), ("until the last phone has it", waited)):
        yield row(name, f"{median(times) * 1000:.1f}", f"{max(times) * 1000:.1f}")
