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
    notes = [_("NPC")] * (not character.player) + [_("secret")] * character.secret
    notes += cards.states(character)
    yield Text(character.name + (f" ({', '.join(notes)})" if notes else ""), HEADING)
    for line in _body(state, character):
        yield Text("  ") + line


def _body(state: State, character: Character) -> Iterator[Text]:
    yield Text(traits_line(character.traits, character.numbers, ("pool", "bonus", "impact")))
    ticks, meters = next_ticks(state, character), cards.meters(state, character)
    width = max((len(meter.label) for meter in meters), default=0)
    for meter in meters:
        line = Text(words.capital(meter.label).ljust(width + 1)) + bar(meter)
        if meter.key in ticks:
            line += "  " + _("next tick: {when}").format(when=soon(state, ticks[meter.key]))
        elif meter.value == LOWEST:
            lasted = words.duration(state.clock - character.gauges_since[meter.key])
            line += "  " + _("for {time}").format(time=lasted)
        yield line
    yield from (Text(line, ALERT) for line in _ills(state, character))
    yield from map(Text, _resources(state, character))


def _ills(state: State, character: Character) -> Iterator[str]:
    secret = f" [{_('secret')}]"
    for wound in character.wounds:
        text = words.capital(cards.wound_text(wound.severity, wound.text))
        if wound.heals_at is not None:
            text = _("{wound}, gone by {when}").format(wound=text, when=words.when(wound.heals_at))
        elif wound.severity == "light":
            text = _("{wound}, untreated").format(wound=text)
        yield text + secret * wound.secret
    for condition in character.conditions:
        text = cards.condition_text(condition)
        if condition.ends_at is not None:
            text = _("{condition}, until {when}").format(
                condition=text, when=words.when(condition.ends_at)
            )
        yield text + secret * condition.secret


def _resources(state: State, character: Character) -> Iterator[str]:
    numbers = character.numbers
    if character.player and state.settings.effort != "off":
        line = _("Effort available") if effort_available(state, character) else _("No Effort left")
        if state.settings.effort != "scene":
            line += f" ({words.labelled(words.term('effort'), str(numbers.get('effort', 0)))})"
        yield line
    if character.player and "xp" in GAMES[state.game].profile.features:
        left, spent = numbers.get("xp", 0), sum(purchase.paid for purchase in character.ledger)
        yield _("PE: {left} ({earned} earned, {spent} spent)").format(
            left=left, earned=left + spent, spent=spent
        )
        for purchase in character.ledger:
            yield "  " + _("{trait} {value}, for {paid} PE").format(
                trait=purchase.trait, value=purchase.value, paid=purchase.paid
            )
    if character.lore or "lore" in numbers:
        total = str(sum(character.lore.values())) + (
            f"/{numbers['lore']}" if "lore" in numbers else ""
        )
        label = f"{words.capital(words.term('lore'))} {total}"
        yield (
            words.labelled(label, traits_line(character.lore, {}, ())) if character.lore else label
        )
