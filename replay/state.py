"""The present: each character, the scene and the session.

The fold changes these in place. They hold nothing of the past, so a snapshot stays small.
"""

from attrs import Factory, define

from events.frame import CampaignStarted, Objection, Settings
from events.rolls import Rolled
from events.survival import Timers


@define(slots=False)
class Wound:
    id: int
    severity: str
    text: str
    secret: bool
    heals_at: int | None = None


@define(slots=False)
class Condition:
    id: int
    name: str
    modifier: int
    ends_at: int | None
    secret: bool


@define(slots=False)
class Purchase:
    """A line of the PE ledger."""

    trait: str
    value: int
    paid: int


@define(slots=False)
class LatestRoll:
    """A character's latest roll and what it did: all that an Effort needs to take it back."""

    rolled: Rolled
    scene: int
    victim: int | None = None
    lost: int = 0
    left_dying: bool = False
    has_consequence: bool = False


@define(slots=False)
class Character:
    id: int
    name: str
    player: bool
    timers: Timers
    secret: bool = False
    traits: dict[str, int] = Factory(dict)
    numbers: dict[str, int] = Factory(dict)  # vigueur, vigueur_max, impact, xp, pool…
    gauges: dict[str, int] = Factory(dict)
    gauges_since: dict[str, int] = Factory(dict)  # when each last moved
    wounds: list[Wound] = Factory(list)
    conditions: list[Condition] = Factory(list)
    lore: dict[str, int] = Factory(dict)
    ledger: list[Purchase] = Factory(list)
    latest: LatestRoll | None = None
    away: bool = False
    out: bool = False
    dying: bool = False
    dying_in_secret: bool = False
    dead: bool = False
    seen: list[str] = Factory(list)  # which of those three the players believe

    @property
    def state(self) -> str:
        return "dead" if self.dead else "dying" if self.dying else "out" if self.out else "ok"

    @property
    def state_seen(self) -> str:
        return next((state for state in ("dead", "dying", "out") if state in self.seen), "ok")

    def wounds_of(self, severity: str) -> list[Wound]:
        return [wound for wound in self.wounds if wound.severity == severity]


@define(slots=False)
class Group:
    members: list[int]
    numbered: int
    secret: bool  # made by a secret line, and none of its members has appeared since


@define(slots=False)
class Debt:
    id: int
    who: int
    what: str
    wounds: int
    secret: bool


@define(slots=False)
class Reminder:
    id: int
    text: str
    at: int


@define(slots=False)
class Scene:
    number: int = 0
    title: str = ""
    entry: int = 0
    efforts: dict[int, int] = Factory(dict)  # who used theirs, and in which entry
    advantages: dict[int, int] = Factory(dict)  # who holds how many


@define(slots=False)
class Session:
    number: int = 0
    title: str = ""
    entry: int = 0
    typed: bool = False
    ended: bool = False
    head: int = 0  # its first entry, which may have been typed before it was opened
    next_head: int = 0  # the first entry since it ended


@define(slots=False)
class State:
    game: str
    settings: Settings
    clock: int
    session: Session = Factory(Session)
    scene: Scene = Factory(Scene)
    characters: dict[int, Character] = Factory(dict)
    renamed: dict[int, str] = Factory(dict)  # outlives a dismissal, for old recaps
    known_as: dict[int, str] = Factory(dict)  # the players' name for someone, where it differs
    numbered_up_to: dict[str, int] = Factory(dict)  # Spy: 2, once they know of a Spy2
    dismissed: dict[str, int] = Factory(dict)  # by name
    groups: dict[str, Group] = Factory(dict)
    supplies: dict[str, int] = Factory(dict)
    routine: dict[str, tuple[int, ...]] = Factory(dict)
    meal_limits: dict[str, int] = Factory(dict)  # for a meal of the routine on short rations
    debts: list[Debt] = Factory(list)
    reminders: list[Reminder] = Factory(list)
    last_roll: Rolled | None = None
    last_roller: str = ""  # the name of who made it, once they are dismissed
    flagged: dict[int, tuple[Objection, ...]] = Factory(dict)

    @classmethod
    def initial(cls, started: CampaignStarted) -> "State":
        return cls(started.game, started.settings, started.clock)

    @property
    def players(self) -> list[Character]:
        return [character for character in self.characters.values() if character.player]

    @property
    def party(self) -> list[Character]:
        """The player characters who are present and alive: what `all` means."""
        return [c for c in self.characters.values() if c.player and not (c.away or c.dead)]
