"""The frame around play: the campaign, its sessions and scenes, and the GM's say."""

from attrs import frozen

from events import format_1
from events.base import Event, stored, upcast
from events.codec import Payload
from events.ruleset import Ruleset


@stored("campaign_started", version=2)
@frozen
class CampaignStarted(Event):
    ruleset: Ruleset
    clock: int


@upcast("campaign_started", 1)
def _with_its_ruleset(old: Payload) -> Payload:
    ruleset = format_1.ruleset(old["game"], old["settings"])
    return {"secret": old["secret"], "ruleset": ruleset, "clock": old["clock"]}


@stored("rule_changed")
@frozen
class RuleChanged(Event):
    rule: str
    before: int | str
    after: int | str


@stored("session_started")
@frozen
class SessionStarted(Event):
    entry: int
    title: str
    typed: bool  # False when play began with no `session` line


@stored("session_ended")
@frozen
class SessionEnded(Event):
    pass


@stored("between_sessions")
@frozen
class BetweenSessions(Event):
    """Opens an entry typed after `end`, before play resumed. A secret one is preparation."""

    entry: int


@stored("scene_started")
@frozen
class SceneStarted(Event):
    entry: int
    title: str


@stored("noted")
@frozen
class Noted(Event):
    text: str
