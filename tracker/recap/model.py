"""A recap, before it takes any format. Every string in it is plain text, already in words."""

from attrs import Factory, define, frozen

from tracker.views.cards import Card


@frozen
class Action:
    """A roll in parts, for notations that keep them apart."""

    actor: str
    attempt: str
    dice: str
    outcome: str


@frozen
class Beat:
    """One thing that happened."""

    kind: str  # note, roll, event, entrance or time
    clock: int
    lead: str
    effects: tuple[str, ...] = ()
    action: Action | None = None
    details: tuple[str, ...] = ()  # a roll's dice and modifiers, in a full recap
    between: bool = False  # typed between two sessions
    captioned: bool = False  # the GM said what it was about
    secret: bool = False  # only ever in the GM's recap
    ended: int = 0  # game time just afterwards
    party: tuple[Card, ...] = ()  # just afterwards too, when the recap is to be replayed

    @property
    def text(self) -> str:
        return " ".join((self.lead, *self.effects))


@define
class Scene:
    title: str
    clock: int
    beats: list[Beat] = Factory(list)


@frozen
class Chart:
    """One character's meters over a session, each as (game minute, value) at every change."""

    card: Card
    series: dict[str, list[tuple[int, int]]]


@frozen
class Chapter:
    """One session."""

    number: int
    title: str
    start: int
    end: int
    scenes: list[Scene]
    party_before: tuple[Card, ...]
    party: tuple[Card, ...]
    supplies: list[str]
    owed: list[str]
    charts: list[Chart]

    @property
    def beats(self) -> list[Beat]:
        return [beat for scene in self.scenes for beat in scene.beats]


@frozen
class Recap:
    title: str
    game: str
    gm: bool
    chapters: list[Chapter]
