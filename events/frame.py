"""Events for the frame around play: the campaign, its settings, sessions, scenes and notes."""

from attrs import frozen

from events.base import CharacterEvent, Event, stored
from events.ids import EntryId
from events.ruleset import Ruleset


@stored("campaign_started", version=2)
@frozen
class CampaignStarted(Event):
    """The first event of every campaign: its game, and the game time at which it begins."""

    ruleset: Ruleset
    clock: int


@stored("rule_changed")
@frozen
class RuleChanged(Event):
    """The GM has changed a setting."""

    rule: str
    before: int | str
    after: int | str


@stored("session_started", version=2)
@frozen
class SessionStarted(Event):
    entry: EntryId
    title: str
    typed: bool  # False when play began with no `session` line
    number: int | None = None  # if the GM gave one


@stored("session_ended")
@frozen
class SessionEnded(Event):
    pass


@stored("between_sessions")
@frozen
class BetweenSessions(Event):
    """Opens an entry typed before play began, or after `end`. A secret one is preparation."""

    entry: EntryId


@stored("scene_started")
@frozen
class SceneStarted(Event):
    entry: EntryId
    title: str


@stored("noted")
@frozen
class Noted(Event):
    text: str


@stored("player_noted")
@frozen
class PlayerNoted(CharacterEvent):
    """A note from a phone. It is signed with whatever name its character has when it is read."""

    text: str
