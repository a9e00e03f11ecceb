"""A game's `ruleset.toml`, as the events that begin a campaign of it.

All its defaults are written into the log, so that a later release can change them.
"""

import tomllib
from functools import cache
from pathlib import Path

import attrs

from events.base import DAY, HOUR
from events.codec import Payload
from events.frame import CampaignStarted
from events.ruleset import Gauge, Ruleset, Track
from events.travel import RoutineSet
from replay.state import State
from tracker.engine.play import Beginning
from tracker.games import FOLDERS

FIRST_MORNING = 8 * HOUR
_HERE = Path(__file__).parent
_UNITS = {"m": 1, "h": HOUR, "d": DAY}


def beginning(game: str, language: str) -> Beginning:
    base, own = _read(_HERE / "survival.toml"), _read(_HERE / FOLDERS[game] / "ruleset.toml")
    gauges = tuple(_gauge(key, written) for key, written in base["gauges"].items())
    tracks = tuple(_track(key, own[key]) for key in ("vigueur", "mental") if key in own)
    ruleset = Ruleset(own["title"], game, {}, own["traits"], tracks, gauges)
    settings = {
        name: _setting(value) for name, value in (base["settings"] | own["settings"]).items()
    }
    settings |= {gauge.key: gauge.every for gauge in gauges if gauge.every}
    settings |= {ruleset.rest_timer(gauge): gauge.sleep for gauge in gauges if gauge.sleep}
    ruleset = attrs.evolve(ruleset, settings=settings | {"lang": language})
    routine = (
        RoutineSet(part, tuple(map(_minutes, hours))) for part, hours in base["routine"].items()
    )
    return CampaignStarted(ruleset, FIRST_MORNING), *routine


def blank_campaign(game: str) -> State:
    return State.initial(beginning(game, "en")[0])


@cache
def _read(path: Path) -> Payload:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _minutes(written: str) -> int:
    return int(written[:-1]) * _UNITS[written[-1]]


def _setting(written: str) -> int | str:
    return _minutes(written) if written[0].isdigit() else written


def _gauge(key: str, written: Payload) -> Gauge:
    lowest, highest = written["range"]
    every, sleep = (
        _minutes(written[name]) if name in written else None for name in ("every", "sleep")
    )
    return Gauge(
        key, {"en": key} | written["names"], lowest, highest, written.get("start", highest), every,
        sleep, tuple(written["penalises"]), written.get("verb", {}), written.get("supply", {}),
    )  # fmt: skip


def _track(key: str, written: Payload) -> Track:
    return Track(key, written["names"], written["maximum"], optional=key != "vigueur")
