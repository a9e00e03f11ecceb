"""`status`: the party, the NPCs and the scene on one screen."""

import math
from collections.abc import Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from replay.state import Character, State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.rules.gauges import GAUGES, LOWEST, days_left, next_ticks
from tracker.rules.objections import wording
from tracker.views import cards
from tracker.views.rolls import NameOf
from tracker.views.screen import ALERT, BAD, GOOD, HEADING, QUIET

CELLS = 6
SHOWN = 5  # reminders and flags


def status(state: State, name_of: NameOf) -> list[RenderableType]:
    lines: list[RenderableType] = [Text(headline(state), HEADING)]
    if state.players:
        lines.append(_party(state))
    else:
        lines.append(Text(_("No player character yet. `help pc` shows how to add one."), QUIET))
    for character in state.players:
        if notes := list(_notes(state, character)):
            lines.append(Text(words.labelled(character.name, words.clauses(notes)), ALERT))
    npcs = [_npc(state, c) for c in state.characters.values() if not c.player]
    if npcs:
        lines.append(Text(words.labelled(_("NPCs"), words.clauses(npcs))))
    if state.supplies:
        lines.append(Text(supplies_line(state)))
    return [*lines, *scene_lines(state), *_reminders(state), *flag_lines(state, name_of)]


def headline(state: State) -> str:
    session, scene = state.session, state.scene
    parts = [words.capital(words.when(state.clock))]
    if session.number:
        title = cards.session_title(session.number, session.title)
        parts.append(_("{session} (ended)").format(session=title) if session.ended else title)
    return " · ".join(filter(None, [*parts, cards.scene_title(scene.number, scene.title)]))


def bar(meter: cards.Meter) -> Text:
    """Length, number and `!` all say the same as the colour, so none is needed."""
    filled = math.ceil(meter.share * CELLS)
    reading = meter.reading.rjust(2 if meter.is_gauge else 5)
    style = BAD if meter.low else GOOD if meter.share > 2 / 3 else "yellow"
    return Text("█" * filled + "·" * (CELLS - filled) + f" {reading}" + "!" * meter.low, style)


def _party(state: State) -> Table:
    keys = ["vigueur"] * any("vigueur" in c.numbers for c in state.players) + list(GAUGES)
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
    for meter in cards.meters(state, character):
        if meter.key == "mental":
            yield f"{meter.label} {meter.reading}"
    lowest: dict[int, list[str]] = {}
    for gauge, value in character.gauges.items():
        if value == LOWEST and not character.dead:
            lowest.setdefault(character.gauges_since[gauge], []).append(words.term(gauge))
    for since, gauges in lowest.items():
        lasted = words.duration(state.clock - since)
        yield _("{gauges} at −4 for {time}").format(gauges=words.listing(gauges), time=lasted)
    yield from cards.ills(character)
    if untreated := sum(wound.heals_at is None for wound in character.wounds_of("light")):
        yield _("{n} to treat").format(n=untreated)
    if hidden := sum(ill.secret for ill in character.wounds) + sum(
        c.secret for c in character.conditions
    ):
        yield ngettext("{n} is secret", "{n} are secret", hidden).format(n=hidden)


def _npc(state: State, character: Character) -> str:
    readings = [meter.reading for meter in cards.meters(state, character)]
    notes = [_("secret")] * character.secret + [*cards.states(character), *cards.ills(character)]
    return " ".join([character.name, *readings] + [f"({', '.join(notes)})"] * bool(notes))


def supplies_line(state: State) -> str:
    days, items = days_left(state), []
    for name, text in zip(state.supplies, cards.supplies(state), strict=True):
        if name in days:
            whole = math.floor(days[name])
            lasting = ngettext("{n} day", "{n} days", whole).format(n=whole)
            text += f" ({lasting if whole else _('under a day')})"
        items.append(text)
    return words.labelled(_("Supplies"), words.clauses(items))


def scene_lines(state: State) -> Iterator[Text]:
    cast, scene = state.characters, state.scene
    parts = []
    if scene.efforts:
        parts.append(
            words.labelled(_("Effort used"), ", ".join(cast[w].name for w in scene.efforts))
        )
    if points := [
        f"{c.name} {c.numbers['effort']}" for c in state.players if c.numbers.get("effort")
    ]:
        parts.append(words.labelled(words.capital(words.term("effort")), ", ".join(points)))
    if scene.advantages:
        held = (cast[w].name + (f" ×{n}" if n > 1 else "") for w, n in scene.advantages.items())
        parts.append(words.labelled(_("Maître Geste advantage"), ", ".join(held)))
    if parts:
        yield Text(" · ".join(parts))
    if state.debts:
        yield Text(words.labelled(_("Owed"), words.listing(cards.debts(state), 4)), ALERT)


def _reminders(state: State) -> Iterator[Text]:
    due = sorted(state.reminders, key=lambda reminder: reminder.at)
    if due:
        items = [f"{soon(state, reminder.at)} {reminder.text}" for reminder in due[:SHOWN]]
        yield Text(
            words.labelled(_("Reminders"), words.clauses(items + ["…"] * (len(due) > SHOWN)))
        )


def flag_lines(state: State, name_of: NameOf, entries: list[int] | None = None) -> Iterator[Text]:
    entries = list(state.flagged) if entries is None else entries
    for entry in entries[:SHOWN]:
        why = " ".join(wording(reason, name_of)[0] for reason in state.flagged[entry])
        yield Text(words.labelled(_("#{n} is flagged").format(n=entry), why), ALERT)
    if (more := len(entries) - SHOWN) > 0:
        others = ngettext(
            "{n} more is flagged: `log flagged`.", "{n} more are flagged: `log flagged`.", more
        )
        yield Text(others.format(n=more), ALERT)
