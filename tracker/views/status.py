"""`status`: the party, the NPCs and the scene on one screen."""

import math
from collections import defaultdict
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from replay.state import Character, State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.rules.gauges import LOWEST, days_left, next_ticks
from tracker.rules.objections import wording
from tracker.views import cards
from tracker.views.screen import ALERT, BAD, GOOD, HEADING, QUIET
from tracker.words import NameOf, labelled

CELLS = 6
SHOWN = 5  # reminders and flags


def status(state: State, name_of: NameOf) -> Iterator[RenderableType]:
    yield Text(headline(state), HEADING)
    if state.players:
        yield _party(state)
    else:
        yield Text(_("No player character yet. `help pc` shows how to add one."), QUIET)
    alike = defaultdict(list)
    for character in state.players:
        if notes := words.clauses(_notes(state, character)):
            alike[notes].append(character.name)
    yield from (
        Text(labelled(words.listing(names), notes), ALERT) for notes, names in alike.items()
    )
    if npcs := [_npc(state, c) for c in state.characters.values() if not c.player]:
        yield Text(labelled(_("NPCs"), words.clauses(npcs)))
    if state.supplies:
        yield Text(supplies_line(state))
    if scene := " · ".join(_scene(state)):
        yield Text(scene)
    if state.debts:
        yield Text(labelled(_("Owed"), words.listing(cards.debts(state))), ALERT)
    if state.reminders:
        yield Text(labelled(_("Reminders"), words.clauses(_reminders(state))))
    yield from flag_lines(state, name_of, list(state.flagged))


def headline(state: State) -> str:
    parts = [words.capital(words.when(state.clock))]
    if state.session.number:
        parts.append(
            words.annotated(cards.session_title(state), _("ended") if state.session.ended else "")
        )
    return " · ".join(filter(None, [*parts, cards.scene_title(state)]))


def bar(meter: cards.Meter) -> Text:
    """Length, number and `!` all say the same as the colour, so none is needed."""
    filled = (
        math.ceil(meter.share * CELLS) if meter.share <= 0.5 else math.floor(meter.share * CELLS)
    )
    cells = ("█" * filled).ljust(CELLS, "·")  # empty only at the bottom, full only at the top
    reading = meter.reading.rjust(2 if meter.is_gauge else 5)
    if meter.low:
        return Text(f"{cells} {reading}!", BAD)
    return Text(f"{cells} {reading}", GOOD if meter.share > 2 / 3 else "yellow")


def _party(state: State) -> Table:
    keys = cards.columns(state)
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style=QUIET)
    table.add_column(overflow="fold")
    for key in keys:
        table.add_column(Text(words.capital(words.term(key))), no_wrap=True, min_width=10)
    if state.settings.survival == "on":
        table.add_column(Text(_("Tick")), no_wrap=True)
    for character in state.players:
        meters = {meter.key: bar(meter) for meter in cards.meters(state, character)}
        row = [Text(character.name, HEADING), *(meters.get(key, Text()) for key in keys)]
        if ticks := next_ticks(state, character):
            row.append(Text(soon(state, min(ticks.values()))))
        table.add_row(*row)
    return table


def soon(state: State, clock: int) -> str:
    """The hour alone, if it is within the coming day."""
    return words.hour(clock) if words.day(clock - state.clock) == 1 else words.when(clock)


def _notes(state: State, character: Character) -> Iterator[str]:
    yield from cards.states(character)
    yield from (meter.text for meter in cards.meters(state, character) if meter.key == "mental")
    lowest = defaultdict(list)
    for gauge, value in character.gauges.items():
        if value == LOWEST and not character.dead:
            lowest[state.clock - character.gauges_since[gauge]].append(words.term(gauge))
    for lasted, gauges in lowest.items():
        yield _(
            "{gauges} at −4 for {time}", gauges=words.listing(gauges), time=words.duration(lasted)
        )
    yield from cards.ills(character)
    if untreated := sum(wound.heals_at is None for wound in character.wounds_of("light")):
        yield _("{n} to treat", n=untreated)


def _npc(state: State, character: Character) -> str:
    text = " ".join(
        [
            cards.name_for_gm(state, character),
            *(meter.reading for meter in cards.meters(state, character)),
        ]
    )
    text = words.annotated(text, *cards.states(character), *cards.ills(character))
    return words.marked(text, character.secret)


def supplies_line(state: State) -> str:
    items = dict(zip(state.supplies, cards.supplies(state), strict=True))
    for name, days in days_left(state).items():
        if days >= 1:
            items[name] = words.annotated(items[name], ngettext("{n} day", "{n} days", int(days)))
        elif days:
            items[name] = words.annotated(items[name], _("under a day"))
    return labelled(_("Supplies"), words.clauses(items.values()))


def _scene(state: State) -> Iterator[str]:
    cast, scene = state.characters, state.scene
    if scene.efforts:
        yield labelled(_("Effort used"), ", ".join(cast[who].name for who in scene.efforts))
    if points := [f"{c.name} {n}" for c in state.players if (n := c.numbers.get("effort"))]:
        yield labelled(words.capital(words.term("effort")), ", ".join(points))
    if scene.advantages:
        held = (cast[w].name + (f" ×{n}" if n > 1 else "") for w, n in scene.advantages.items())
        yield labelled(_("Maître Geste advantage"), ", ".join(held))


def _reminders(state: State) -> Iterator[str]:
    due = sorted(state.reminders, key=lambda reminder: reminder.at)
    yield from (f"{soon(state, reminder.at)} {reminder.text}" for reminder in due[:SHOWN])
    if len(due) > SHOWN:
        yield _("{n} more", n=len(due) - SHOWN)


def flag_lines(state: State, name_of: NameOf, entries: list[int]) -> Iterator[Text]:
    for entry in entries[:SHOWN]:
        why = " ".join(wording(reason, name_of)[0] for reason in state.flagged[entry])
        yield Text(labelled(_("#{n} is flagged", n=entry), why), ALERT)
    if others := [f"#{entry}" for entry in entries[SHOWN:]]:
        yield Text(
            _("Also flagged: {entries}. `log flagged` says why.", entries=words.listing(others)),
            ALERT,
        )
