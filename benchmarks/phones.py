"""Twenty pages follow the GM, asking as the page's script does, over loopback."""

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

PHONES = 20


def follow(link, lines, count):
    """When this phone first had each line."""
    had, shown, opener = [], "", build_opener(ProxyHandler({}))
    while len(had) < lines:
        with opener.open(
            Request(f"{link}table", headers={"X-Shown": shown, "X-Wait": "yes"})
        ) as response:
            shown, markup = response.headers["X-Shown"], response.read().decode()
        latest = max(map(int, re.findall(f"attempt ([0-9]+) of {count}x", markup)), default=0)
        had += [time.time()] * (latest - len(had))
    return had


def phones_table(path, lines):
    yield from heading("ms", "median", "worst")
    for count in (1, PHONES):
        for name, times in followed_by(count, path, lines):
            label = f"with {count} open page{'s' * (count > 1)}: {name}"
            yield row(label, f"{median(times) * 1000:.1f}", f"{max(times) * 1000:.1f}")


def followed_by(count, path, lines):
    words, chance = [VEILLEE, "serve", path, "--port", "0"], random.Random(1)
    with (
        ProcessPoolExecutor(count) as phones,
        subprocess.Popen(words, stdout=subprocess.PIPE, encoding="utf-8") as server,
    ):
        try:
            found = takewhile(bool, map(re.compile(r"http://\S+").search, server.stdout))
            links = islice(cycle([link[0] for link in found]), count)
            following = [phones.submit(follow, link, lines, count) for link in links]
            with Campaign.open(path) as campaign:
                door, typed_at, took = Door(campaign, tool_dice(1)), [], []
                time.sleep(2)
                for n in range(1, lines + 1):
                    line = f"roll {chance.choice(PARTY)} phy+lance vs 2: attempt {n} of {count}x"
                    typed_at.append(time.time())
                    took.append(seconds(played, door, line))
                    time.sleep(chance.uniform(0.5, 1))
            had = zip(*(phone.result() for phone in following), strict=True)
        finally:
            server.terminate()
    waited = [max(times) - start for times, start in zip(had, typed_at, strict=True)]
    return ("playing a line", took), ("until the last has it", waited)
