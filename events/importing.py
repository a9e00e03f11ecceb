"""Events for house rules that are imported from a file into a campaign under way.

A gauge is a value that runs low, such as hunger. A ruleset lists a game's gauges and hit points.
"""

from attrs import frozen

from events.base import CharacterEvent, Event, stored
from events.ruleset import Gauge, Ruleset


@stored("ruleset_changed")
@frozen
class RulesetChanged(Event):
    """The campaign has this whole ruleset from now on."""

    ruleset: Ruleset
    parts: tuple[str, ...]  # the keys of the gauges and hit points that are new or changed


@stored("gauge_began")
@frozen
class GaugeBegan(CharacterEvent):
    """A character gets a new gauge, or a value that fits a gauge's changed range."""

    gauge: str
    value: int


@stored("left_out")
@frozen
class LeftOut(Event):
    """What a file held that Veillée does not take, by code."""

    parts: tuple[str, ...]


@stored("gauges_given")
@frozen
class GaugesGiven(Event):
    """The keys that a file wrote for each gauge, so that its next import can tell what is gone."""

    file: str
    keys: dict[str, tuple[str, ...]]
    dropped: tuple[str, ...]  # gauges that it gave before, and that the campaign still has


@stored("gauge_removed")
@frozen
class GaugeRemoved(Event):
    """The ruleset no longer has this gauge, and nor does any character."""

    removed: Gauge
