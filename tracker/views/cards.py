"""A character at a glance, and the other facts that several views show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from attrs import frozen

from replay.state import Character, State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.rules.gauges import FULL, GAUGES, LOWEST
from tracker.text import numbered_title
from tracker.words import NameOf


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
    def text(self) -> str:
        return f"{self.label} {self.reading}"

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
        """The worst first."""
        low = sorted((meter for meter in self.meters if meter.low), key=lambda meter: meter.share)
        return [*self.states, *(meter.text for meter in low), *self.ills]


def card(state: State, character: Character, name: str) -> Card:
    return Card(name, states(character), meters(state, character), tuple(ills(character)))


def alike(party: Iterable[Card], most: int | None = None) -> dict[str, list[str]]:
    """The names of those in trouble, by their troubles, or by their `most` worst."""
    names = defaultdict(list)
    for member in party:
        if troubles := member.troubles:
            names[", ".join(troubles[:most])].append(member.name)
    return names


def tracks(state: State) -> tuple[str, ...]:
    return ("vigueur", "mental") if state.settings.mental == "on" else ("vigueur",)


def columns(state: State) -> tuple[str, ...]:
    """The meters that a table of the party shows."""
    has_vigueur = any("vigueur" in character.numbers for character in state.players)
    return ("vigueur", *GAUGES) if has_vigueur else GAUGES


def meters(state: State, character: Character) -> tuple[Meter, ...]:
    numbers = character.numbers
    vigueur = (Meter(t, numbers[t], 0, numbers[f"{t}_max"]) for t in tracks(state) if t in numbers)
    gauges = (Meter(gauge, value, LOWEST, FULL) for gauge, value in character.gauges.items())
    return (*vigueur, *gauges)


def states(character: Character) -> tuple[str, ...]:
    state = words.term(character.state)
    if character.state != character.state_seen and not character.secret:
        state = words.instead(state, words.term(character.state_seen))
    elif character.state == "ok":
        state = ""
    return tuple(filter(None, (state, words.term("away") if character.away else "")))


def name_for_gm(state: State, character: Character) -> str:
    return words.both_names(character.name, state.known_as.get(character.id))


def ills(character: Character) -> Iterator[str]:
    for severity in ("serious", "light"):
        for secret in (False, True):
            if wounds := [w for w in character.wounds_of(severity) if w.secret == secret]:
                texts = dict.fromkeys(wound.text for wound in wounds)
                yield words.marked(
                    words.annotated(wound_count(severity, len(wounds)), *texts), secret
                )
    for condition in character.conditions:
        yield words.marked(condition_text(condition.name, condition.modifier), condition.secret)


def wound_count(severity: str, count: int) -> str:
    if severity == "light":
        return ngettext("{n} light wound", "{n} light wounds", count)
    return ngettext("{n} serious wound", "{n} serious wounds", count)


def wound_text(severity: str, text: str) -> str:
    return words.annotated(words.term(severity), text)


def healing_text(text: str, heals_at: int) -> str:
    return _("{wound}, gone by {when}", wound=wound_text("light", text), when=words.when(heals_at))


def condition_text(name: str, modifier: int, ends_at: int | None = None) -> str:
    text = f"{name} {words.signed(modifier)}" if modifier else name
    if ends_at is None:
        return text
    return _("{condition}, until {when}", condition=text, when=words.when(ends_at))


def debts(state: State, name_of: NameOf | None = None) -> list[str]:
    owed = []
    for (who, what, secret), count in Counter(
        (d.who, d.what, d.secret) for d in state.debts
    ).items():
        if what == "endure":
            debt = ngettext("{n} serious-wound test", "{n} serious-wound tests", count)
        else:
            debt = ngettext("{n} consequence", "{n} consequences", count)
        name = name_of(who) if name_of else name_for_gm(state, state.characters[who])
        debt = _("{debt} for {name}", debt=debt, name=name)
        owed.append(words.instead(debt, _("not owed")) if secret else debt)
    return owed


def supplies(state: State) -> list[str]:
    return [f"{words.supply(name)} {count}" for name, count in state.supplies.items()]


def session_title(state: State) -> str:
    """A campaign that began on paper may give its own number."""
    number, title = numbered_title(state.session.title)
    label = _("Session {n}", n=max(1, state.session.number) if number is None else number)
    return words.labelled(label, title) if title else label


def scene_title(state: State) -> str:
    """Empty until the first `scene` line."""
    scene = state.scene
    return scene.title or (_("Scene {n}", n=scene.number) if scene.number else "")
