"""The frame around play: the campaign, its sessions and scenes, and the GM's say."""

import re

from attrs import frozen

from events import format_1
from events.base import CharacterEvent, Event, stored, upcast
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


_NUMBERED = re.compile(r"(?:#|n°\s*)?([0-9]{1,4})(?:\s*(?:[:.)–—-]\s+|:(?![0-9]))(.*)|\s*[:.]?)")


def numbered_title(typed: str) -> tuple[int | None, str]:
    """`12: The ford` is a number and a title."""
    found = _NUMBERED.fullmatch(typed)
    return (int(found[1]), found[2] or "") if found else (None, typed)


def with_its_number_apart(old: Payload) -> Payload:
    """A session's number used to be kept in its title."""
    number, title = numbered_title(old["title"])
    return old | {"title": title, "number": number}


upcast("session_started", 1)(with_its_number_apart)


@stored("session_started", version=2)
@frozen
class SessionStarted(Event):
    entry: int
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


@stored("player_noted")
@frozen
class PlayerNoted(CharacterEvent):
    """A note from a phone. It is signed with whatever name its character has when it is read."""

    text: str
