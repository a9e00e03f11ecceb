"""The frame around play: the campaign, its sessions and scenes, and the GM's say."""

from attrs import Factory, frozen

from events.base import Event, stored
from events.rolls import Modifier


@frozen(slots=False)
class Settings:
    """The table's rules. Periods are in minutes."""

    survival: str
    penalties: str
    effort: str
    mental: str
    hunger: int
    thirst: int
    fatigue: int
    sleep: int
    healing: int
    lang: str


@stored("campaign_started")
@frozen(slots=False)
class CampaignStarted(Event):
    game: str
    clock: int
    settings: Settings


@stored("rule_changed")
@frozen(slots=False)
class RuleChanged(Event):
    rule: str
    before: int | str
    after: int | str


@stored("session_started")
@frozen(slots=False)
class SessionStarted(Event):
    entry: int
    title: str
    typed: bool  # False when play began with no `session` line


@stored("session_ended")
@frozen(slots=False)
class SessionEnded(Event):
    pass


@stored("between_sessions")
@frozen(slots=False)
class BetweenSessions(Event):
    """Opens an entry typed after `end`, before play resumed. A secret one is preparation."""

    entry: int


@stored("scene_started")
@frozen(slots=False)
class SceneStarted(Event):
    entry: int
    title: str


@stored("noted")
@frozen(slots=False)
class Noted(Event):
    text: str


@stored("captioned")
@frozen(slots=False)
class Captioned(Event):
    """What the entry was about, in the GM's words."""

    text: str


@stored("nothing_changed")
@frozen(slots=False)
class NothingChanged(Event):
    """A line with no effect is still an entry: it can be undone, and a correction can wake it."""


@frozen(slots=False)
class Objection:
    """What a rule has against a line: a code and its figures, to be worded in any language."""

    rule: str
    who: int | None = None
    values: dict[str, int | str] = Factory(dict)
    modifiers: tuple[Modifier, ...] = ()


@stored("forced")
@frozen(slots=False)
class Forced(Event):
    overridden: tuple[Objection, ...]


@stored("doubted")
@frozen(slots=False)
class Doubted(Event):
    """After a correction, this entry would no longer be played as it was."""

    entry: int
    reasons: tuple[Objection, ...]
    kept: bool
