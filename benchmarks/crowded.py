"""What must not slow down with many places, people, tables or campaigns."""

import json
import shutil
from itertools import count
from statistics import median

from growth import name
from measuring import heading, played, row, seconds
from workload import PARTY, Workload

from tracker import shelf
from tracker.door.door import Door, tool_dice
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.play import create
from tracker.games.rulesets import beginning
from tracker.gm_screen import access
from tracker.gm_screen.app import create_app
from tracker.gm_screen.desks import Desks
from tracker.recap import export
from tracker.recap.build import build_recap

TABS = ("fight", "road", "world", "prep")
HEADERS = {"X-Screen": "1"}


def crowd(folder, places, followers, npcs, tables):
    """The lines of a campaign with that many of each. Its places lie along one road."""
    yield from Workload().set_up()
    yield "stock rations 5000 water 5000"
    yield f"place Fort {name(0)}"
    for number in range(1, places):
        yield f"force route Fort {name(number - 1)} to Fort {name(number)} 1d"
    for number in range(followers):
        yield f"force follower Porter{name(number)}"
    for number in range(npcs):
        yield f"force npc Trader{name(number)} pool 3 vigueur 6"
    for number in range(tables):
        table = folder / f"Table {name(number)}.csv"
        table.write_text("d6,Result\n1-3,Nothing\n4-6,A track\n", encoding="utf-8")
        yield f'import "{table}"'
    yield f"travel to Fort {name(1)}"


def campaign_of(folder, title, **how_many):
    path = folder / f"{title}.db"
    create(path, beginning("s33", "en"))
    with Campaign.open(path) as campaign, campaign.writing():
        door = Door(campaign, tool_dice(0))
        for line in crowd(folder, **how_many):
            played(door, line)
    return path


def screen_of(desks):
    """A client of the screen's routes that has been let in, and the address that they are under."""
    client = create_app(desks).test_client()
    root = access.root_of(access.token())
    client.get(f"{root}/", query_string={"token": access.token()})
    return client, root


def taps(path, tab, rounds):
    """The median milliseconds and the most bytes, for a tap that plays a hit or a heal."""
    times, sizes = [], []
    keys = (f"{tab}-{number}" for number in count())
    with Desks(path, seed=1) as desks:
        client, root = screen_of(desks)
        base = f"{root}/c/{shelf.key_of(path)}"
        page = client.get(f"{base}/update", query_string={"tab": tab}, headers=HEADERS).json

        def tap(command):
            draft = {"command": command, "values": {"who": [PARTY[0]], "amount": ["1"]}}
            sent = {"key": next(keys), "at": page["at"], "draft": draft}
            showing = {"at": page["at"], "edition": page["edition"], "tab": tab}
            body = json.dumps({"sent": sent, "showing": showing})
            answer = client.post(f"{base}/say", data=body, headers=HEADERS)
            assert answer.json["is_played"], answer.json
            page.update(answer.json["update"])
            sizes.append(len(answer.data))

        for _ in range(rounds):
            times += [seconds(tap, "hit"), seconds(tap, "heal")]
    return median(times) * 1000, max(sizes)


def tap_table(folder, scale, rounds):
    small = campaign_of(folder, "small", places=3, followers=1, npcs=2, tables=1)
    large = campaign_of(
        folder, "large", places=3 * scale, followers=scale, npcs=2 * scale, tables=scale
    )
    yield from heading("a tap, with this tab open", "small, ms", "crowded, ms", "ratio", "kB")
    for tab in TABS:
        few, _size = taps(small, tab, rounds)
        many, size = taps(large, tab, rounds)
        cells = (f"{few:.1f}", f"{many:.1f}", f"{many / few:.1f}", f"{size / 1000:.0f}")
        yield row(tab.capitalize(), *cells)


def home_page_milliseconds(campaign, number, rounds):
    """With that many copies of the campaign on the shelf, each under a name of its own."""
    copies = [campaign.with_name(f"{name(each)}.db") for each in range(number)]
    for copy in copies:
        shutil.copy(campaign, copy)
        shelf.remember(copy, is_played=True)
    with Desks() as desks:
        client, root = screen_of(desks)
        assert name(0) in client.get(f"{root}/").text
        times = [seconds(client.get, f"{root}/") for _ in range(rounds)]
    for copy in copies:
        copy.unlink()
    return median(times) * 1000


def recap_page_milliseconds(path, rounds):
    def write_the_page():
        with Campaign.open(path) as campaign:
            recap = build_recap(campaign, None, export.options_for("html", False))
            "".join(export.pieces(recap, "html"))

    write_the_page()  # which also compiles the templates
    return median(seconds(write_the_page) for _ in range(rounds)) * 1000


def tenfold_table(folder, scale, rounds):
    few = campaign_of(folder, "few", places=3 * scale, followers=scale, npcs=2 * scale, tables=0)
    many = campaign_of(
        folder, "many", places=30 * scale, followers=10 * scale, npcs=20 * scale, tables=0
    )
    pairs = {
        "the home page, with 5 and 50 campaigns": [
            home_page_milliseconds(few, number, rounds) for number in (5, 50)
        ],
        f"a recap's page, with {6 * scale} and {60 * scale} places, NPCs and followers": [
            recap_page_milliseconds(path, rounds) for path in (few, many)
        ],
    }
    yield from heading("ten times as many, ms", "few", "many", "ratio")
    for title, (small, large) in pairs.items():
        yield row(title, f"{small:.0f}", f"{large:.0f}", f"{large / small:.1f}")
