"""House rules, brought into a campaign under way."""

from attrs import frozen

from events.base import CharacterEvent, Event, stored
from events.ruleset import Ruleset


@stored("ruleset_changed")
@frozen
class RulesetChanged(Event):
    ruleset: Ruleset
    parts: tuple[str, ...]  # the keys of the gauges and hit points that are new or changed


@stored("gauge_began")
@frozen
class GaugeBegan(CharacterEvent):
    """It is new, or its range no longer holds the value that it had."""

    gauge: str
    value: int


@stored("left_out")
@frozen
class LeftOut(Event):
    """What a file held that Veillée does not take, by code."""

    parts: tuple[str, ...]
