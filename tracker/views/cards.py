"""A character at a glance, and the other facts that several views show."""

from collections import Counter
from collections.abc import Callable

from attrs import frozen

from replay.state import Character, Condition, State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.rules.gauges import FULL, LOWEST


@frozen
class Meter:
    key: str
    value: int
    lowest: int
    highest: int

    @property
    def label(self) -> str:
        return words.term(self.key)

    @property
    def is_gauge(self) -> bool:
        return self.lowest < 0

    @property
    def reading(self) -> str:
        return words.signed(self.value) if self.is_gauge else f"{self.value}/{self.highest}"

    @property
    def share(self) -> float:
        return (self.value - self.lowest) / (self.highest - self.lowest)

    @property
    def low(self) -> bool:
        """A gauge that costs a penalty, or a third or less of Vigueur."""
        return self.value < 0 if self.is_gauge else self.share <= 1 / 3


@frozen
class Card:
    name: str
    states: tuple[str, ...]  # out, dying, dead, away; in words
    meters: tuple[Meter, ...]
    ills: tuple[str, ...]  # wounds and conditions

    @property
    def troubles(self) -> list[str]:
        low = (f"{meter.label} {meter.reading}" for meter in self.meters if meter.low)
        return [*self.states, *low, *self.ills]


def tracks(state: State) -> tuple[str, ...]:
    return ("vigueur", "mental") if state.settings.mental == "on" else ("vigueur",)


def meters(state: State, character: Character) -> tuple[Meter, ...]:
    numbers = character.numbers
    vigueur = (Meter(t, numbers[t], 0, numbers[f"{t}_max"]) for t in tracks(state) if t in numbers)
    return (
        *vigueur,
        *(Meter(gauge, value, LOWEST, FULL) for gauge, value in character.gauges.items()),
    )


def states(character: Character) -> tuple[str, ...]:
    keys = [character.state] * (character.state != "ok") + ["away"] * character.away
    return tuple(map(words.term, keys))


def card(state: State, character: Character, name: str) -> Card:
    return Card(name, states(character), meters(state, character), ills(character))


def ills(character: Character) -> tuple[str, ...]:
    found = []
    for severity in ("serious", "light"):
        if wounds := character.wounds_of(severity):
            texts = ", ".join(dict.fromkeys(wound.text for wound in wounds if wound.text))
            found.append(wound_count(severity, len(wounds)) + (f" ({texts})" if texts else ""))
    return (*found, *map(condition_text, character.conditions))


def wound_count(severity: str, count: int) -> str:
    if severity == "light":
        return ngettext("{n} light wound", "{n} light wounds", count).format(n=count)
    return ngettext("{n} serious wound", "{n} serious wounds", count).format(n=count)


def wound_text(severity: str, text: str) -> str:
    return f"{words.term(severity)} ({text})" if text else words.term(severity)


def condition_text(condition: Condition) -> str:
    return (
        f"{condition.name} {words.signed(condition.modifier)}"
        if condition.modifier
        else condition.name
    )


def debts(state: State, name_of: Callable[[int], str] | None = None) -> list[str]:
    owed = []
    for (who, what), count in Counter((debt.who, debt.what) for debt in state.debts).items():
        if what == "endure":
            text = ngettext(
                "{n} serious-wound test for {name}", "{n} serious-wound tests for {name}", count
            )
        else:
            text = ngettext("{n} consequence for {name}", "{n} consequences for {name}", count)
        owed.append(
            text.format(n=count, name=name_of(who) if name_of else state.characters[who].name)
        )
    return owed


def supplies(state: State) -> list[str]:
    return [f"{words.supply(name)} {count}" for name, count in state.supplies.items()]


def session_title(number: int, title: str) -> str:
    label = _("Session {n}").format(n=max(1, number))
    return words.labelled(label, title) if title else label


def scene_title(number: int, title: str) -> str:
    return title or (_("Scene {n}").format(n=number) if number else "")
