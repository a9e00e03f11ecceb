"""A full replay, beside two other event stores and the floor."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import eventsourcing_peer as peer
import orjson
from measuring import heading, row, seconds
from workload import PARTY

from tracker.engine.campaign import upkeep
from tracker.engine.campaign.campaign import Campaign


def spans_of(path):
    """The ids of the events in force, as runs."""
    runs = [[1, 0]]
    with Campaign.open(path) as campaign:
        for link in campaign.story.links(0):
            if link.first_event == runs[-1][1] + 1:
                runs[-1][1] = link.last_event
            else:
                runs.append([link.first_event, link.last_event])
    return runs


def floor(path, spans):
    """Read the story's rows with sqlite3 and orjson, and do nothing with them."""
    with closing(sqlite3.connect(path)) as db:
        for span in spans:
            sql = "SELECT type, version, payload FROM events WHERE id BETWEEN ? AND ?"
            for _type, _version, payload in db.execute(sql, span):
                orjson.loads(payload)


def rebuild(path):
    with Campaign.open(path) as campaign:
        upkeep.rebuild(campaign)


def replay(path):
    with Campaign.open(path) as campaign, campaign.log.file.transaction():
        upkeep.replay(campaign)


def peer_replay(path, events):
    application = peer.open_app(path)
    expected = peer.fill(application, events, len(PARTY))
    application.close()
    return min(peer.replay(path, expected, snapshots=False) for _ in range(3))


def emmett_replay(installed, events):
    """Node finds its modules from the script's own folder."""
    script = shutil.copy(Path(__file__).with_name("emmett_peer.mjs"), installed)
    drawn = [{"type": kind, "data": payload} for kind, payload in peer.workload(events)]
    (source := installed / "events.json").write_bytes(orjson.dumps(drawn))
    printed = subprocess.check_output(["node", "--max-old-space-size=4096", script, source])
    source.unlink()
    return json.loads(printed)["replay_cpu_seconds"]


def replay_table(folder, paths, emmett):
    times = []
    for size, path in paths.items():
        spans = spans_of(path)
        events = sum(last - first + 1 for first, last in spans)
        totals = {
            "`rebuild`, with its search index": min(seconds(rebuild, path) for _ in range(3)),
            "its replay alone": min(seconds(replay, path) for _ in range(3)),
            "`eventsourcing`": peer_replay(folder / f"peer-{size}.db", events),
            **({"Emmett": emmett_replay(emmett, events)} if emmett else {}),
            "the floor": min(seconds(floor, path, spans) for _ in range(3)),
        }
        times.append({name: f"{total / events * 1e6:.1f}" for name, total in totals.items()})
    yield from heading("µs an event", *(f"{size:,}" for size in paths))
    yield from (row(name, *(each[name] for each in times)) for name in times[0])
