"""`status NAME`: one character's whole sheet."""

from collections.abc import Iterator

from rich.text import Text

from replay.state import Character, State
from tracker import words
from tracker.i18n import _
from tracker.rules.games import GAMES
from tracker.rules.gauges import LOWEST, next_ticks
from tracker.views import cards
from tracker.views.screen import ALERT, HEADING
from tracker.views.status import bar, soon
from tracker.views.status_json import effort_available


def traits_line(traits: dict[str, int], numbers: dict[str, int], shown: tuple[str, ...]) -> str:
    """The traits, then those of the sheet's numbers that are to be shown."""
    parts = [f"{trait} {words.number(value)}" for trait, value in traits.items()]
    parts += [f"{words.term(key)} {words.number(numbers[key])}" for key in shown if key in numbers]
    return ", ".join(parts)


def sheet(state: State, character: Character) -> Iterator[Text]:
    title = words.annotated(
        cards.name_for_gm(state, character),
        "" if character.player else _("NPC"),
        *cards.states(character),
    )
    yield Text(words.marked(title, character.secret), HEADING)
    body = [
        Text(traits_line(character.traits, character.numbers, ("pool", "bonus", "impact"))),
        *_meters(state, character),
        *(Text(line, ALERT) for line in _ills(character)),
        *map(Text, _resources(state, character)),
    ]
    yield from (Text.assemble("  ", line) for line in body)


def _meters(state: State, character: Character) -> Iterator[Text]:
    ticks, meters = next_ticks(state, character), cards.meters(state, character)
    width = max((len(meter.label) for meter in meters), default=0)
    for meter in meters:
        line = Text.assemble(words.capital(meter.label).ljust(width + 1), bar(meter))
        if meter.key in ticks:
            line.append("  " + _("next tick: {when}", when=soon(state, ticks[meter.key])))
        elif meter.value == LOWEST:
            lasted = state.clock - character.gauges_since[meter.key]
            line.append(" " + _("for {time}", time=words.duration(lasted)))
        yield line


def _ills(character: Character) -> Iterator[str]:
    for wound in character.wounds:
        text = cards.wound_text(wound.severity, wound.text)
        if wound.heals_at is not None:
            text = cards.healing_text(wound.text, wound.heals_at)
        elif wound.severity == "light":
            text = _("{wound}, untreated", wound=text)
        yield words.marked(words.capital(text), wound.secret)
    for c in character.conditions:
        yield words.marked(cards.condition_text(c.name, c.modifier, c.ends_at), c.secret)


def _resources(state: State, character: Character) -> Iterator[str]:
    numbers = character.numbers
    if character.player and state.settings.effort != "off":
        points = words.labelled(words.term("effort"), str(numbers.get("effort", 0)))
        line = _("Effort available") if effort_available(state, character) else _("No Effort left")
        yield line if state.settings.effort == "scene" else words.annotated(line, points)
    if character.player and "xp" in GAMES[state.game].profile.features:
        left, spent = numbers.get("xp", 0), sum(purchase.paid for purchase in character.ledger)
        yield _(
            "PE: {left} ({earned} earned, {spent} spent)",
            left=left,
            earned=left + spent,
            spent=spent,
        )
        for p in character.ledger:
            yield "  " + _(
                "{trait} {value}, for {paid} PE", trait=p.trait, value=p.value, paid=p.paid
            )
    if character.lore or "lore" in numbers:
        label = f"{words.capital(words.term('lore'))} {sum(character.lore.values())}"
        label += f"/{numbers['lore']}" if "lore" in numbers else ""
        yield (
            words.labelled(label, traits_line(character.lore, {}, ())) if character.lore else label
        )
