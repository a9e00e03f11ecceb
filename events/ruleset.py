"""A ruleset: the data of a campaign's game. It is stored in the log, so no release changes it."""

from typing import Literal

from attrs import Factory, field, frozen
from attrs.validators import ge, optional

Nature = Literal["physical", "concentration", "social"]  # of a roll
Score = Literal["sum", "highest", "successes"]  # what counts, of the dice that fell
# Settings that came after the first release, which a stored ruleset may lack, with their defaults.
LATER_SETTINGS: dict[str, int | str] = {"burden": "off"}
Names = dict[str, str]  # by language


@frozen
class Gauge:
    """Something that runs low, such as hunger. It loses a point (a tick) every so often.

    `every` is only the period that a campaign starts with. The GM may change it, so the present
    period is in the setting that is named after the gauge's `key`.
    """

    key: str
    names: Names
    lowest: int
    highest: int = field()
    start: int
    every: int | None = field(default=None, validator=optional(ge(1)))  # minutes for a tick
    sleep: int | None = field(default=None, validator=optional(ge(1)))  # minutes that restore 1
    penalises: tuple[Nature, ...] = ()  # the kinds of roll that suffer when it is low
    # The command that restores it, such as "eat eats". Any word may be typed; the first is shown.
    verb: Names = Factory(dict)
    supply: Names = Factory(dict)  # what is used up to restore a point, such as rations

    @highest.validator
    def _holds_its_start(self, _attribute: object, highest: int) -> None:
        if not self.lowest <= self.start <= highest or self.lowest == highest:
            raise ValueError(f"{self.key} must start within its range")

    def word(self, language: str) -> str:
        """What is typed for it: its name if that is one word, or else its key."""
        name = self.names.get(language) or self.names["en"]
        return self.key if " " in name else name

    @property
    def meal(self) -> str | None:
        """The name of its meal in the daily routine, such as `eat`, if a meal restores it."""
        return self.verb["en"].split()[0] if self.verb else None

    @property
    def supply_key(self) -> str | None:
        """The name under which the stock holds its supply, which is the English one."""
        return self.supply.get("en")


@frozen
class Track:
    """One kind of hit points."""

    key: str
    names: Names
    maximum: dict[str, int] = Factory(dict)  # {"base": 4, "Physique": 2} is 4 + 2 × Physique
    optional: bool = False  # if so, it is used only while the setting of the same name is on


@frozen
class NamedMargin:
    """A degree of success, and the margin over the target from which it begins."""

    name: str
    margin: int


@frozen(cache_hash=True)
class DiceRule:
    """How to roll in a game that is only a ruleset, and has no code of its own."""

    sides: int
    count: int | None  # None for as many as the traits and modifiers add up to
    score: Score
    success_from: int = 0  # when successes are counted: the lowest face that is one
    under: bool = False  # the roll must be low: traits and modifiers make its target
    target: int | None = None
    always_succeeds: tuple[int, ...] = ()
    always_fails: tuple[int, ...] = ()
    degrees: tuple[NamedMargin, ...] = ()  # the smallest margin first


@frozen
class Ruleset:
    title: str
    base: str  # the game whose code rolls the dice
    settings: dict[str, int | str]
    traits: dict[str, Nature]  # the kind of roll that each one makes
    tracks: tuple[Track, ...]
    gauges: tuple[Gauge, ...]
    dice: DiceRule | None = None

    def gauge(self, key: str) -> Gauge:
        return next(gauge for gauge in self.gauges if gauge.key == key)

    @property
    def track_keys(self) -> list[str]:
        return [track.key for track in self.tracks]

    @property
    def staples(self) -> dict[str, str]:
        """The key of each supply that a gauge uses, by each of its names."""
        return {name: gauge.supply["en"] for gauge in self.gauges for name in gauge.supply.values()}

    @property
    def meals(self) -> dict[str, Gauge]:
        """Each gauge that a meal restores, by the name of that meal."""
        return {gauge.meal: gauge for gauge in self.gauges if gauge.meal}

    def rest_timer(self, gauge: Gauge) -> str:
        """The name of the timer, and of the setting, for the sleep that restores a gauge.

        It is plain `sleep` for the first such gauge.
        """
        first = next(other for other in self.gauges if other.sleep)
        return "sleep" if gauge.key == first.key else f"{gauge.key}_sleep"
