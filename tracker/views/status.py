"""The party and the scene on one screen, and one character's whole sheet."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from events.base import DAY
from replay.state import Character, State
from tracker import words
from tracker.engine.objections import worded
from tracker.engine.registry import Hook
from tracker.i18n import _
from tracker.views import cards
from tracker.views.listing import WIDTH, Listing, fitted
from tracker.views.screen import ALERT, BAD, GOOD, HEADING, QUIET
from tracker.views.wording import in_status, on_sheet, scene_notes, status_notes
from tracker.voice import Voice

CELLS = 6
SHOWN = 5  # flags, after a correction
ROWS = 22  # of a 24-row terminal, less the prompt and the bottom bar
BESIDE_THE_METERS = 13  # columns, for the name and the next tick
PARTY = 6  # beyond that, the dead lose their row

# When each of a character's gauges will next fall by itself.
next_ticks: Hook[Callable[[State, Character], dict[str, int]]] = Hook()


def status(voice: Voice, full: bool = False) -> Iterator[RenderableType]:
    """Unless `full`, six characters fit an 80×24 terminal, whatever else there is."""
    state = voice.state
    title, party = Text(headline(state), HEADING), state.players
    fallen = [c for c in party if c.dead and len(party) > PARTY and not full]
    party = [character for character in party if character not in fallen]
    if not full:
        title.truncate(WIDTH, overflow="ellipsis")
    yield title
    if party:
        yield _party(voice, party)
    elif not fallen:
        yield Text(_("No player character yet. `help pc` shows how to add one."), QUIET)
    alike = defaultdict(list)
    for character in party:
        alike[tuple(_notes(voice, character))].append(character.name)
    listings = [Listing(words.listing(crowd), notes, ALERT) for notes, crowd in alike.items()]
    listings.append(
        Listing(words.capital(voice.term("dead")), [c.name for c in fallen], QUIET, ", ".join)
    )
    listings += (listing for source in in_status for listing in source(voice))
    listings.append(
        Listing("", [_flag_text(voice, entry) for entry in state.flagged], ALERT, "\n".join)
    )
    listings = [listing for listing in listings if listing.items or listing.folded]
    if full:
        yield from (listing.text() for listing in listings)
        return
    room = max(ROWS - 3 - min(PARTY, len(party)), 1)
    texts, gave_way = fitted(_at_most(listings, room), room)
    yield from texts
    if gave_way or len(listings) > room:
        yield Text(_("`status full` lists the rest."), QUIET)


def _at_most(listings: list[Listing], count: int) -> list[Listing]:
    """With too many, the first ones share a row: they are each character's troubles."""
    if (over := len(listings) - count) <= 0:
        return listings
    merged = [listing.text().plain for listing in listings[: over + 1]]
    return [Listing("", merged, ALERT, " · ".join), *listings[over + 1 :]]


@in_status(40)
def _scene(voice: Voice) -> Iterator[Listing]:
    yield Listing("", [note for source in scene_notes for note in source(voice)], "", " · ".join)


def headline(state: State) -> str:
    parts = [words.capital(words.when(state.clock))]
    if state.session.rank:
        parts.append(cards.session_status(state))
    return " · ".join(filter(None, [*parts, cards.place_title(state), cards.scene_title(state)]))


def bar(meter: cards.Meter, size: int = CELLS) -> Text:
    """Length, number and `!` all say the same as the colour, so none is needed."""
    filled = math.ceil(meter.share * size) if meter.share <= 0.5 else math.floor(meter.share * size)
    cells = ("█" * filled).ljust(size, "·")  # empty only at the bottom, full only at the top
    reading = meter.reading.rjust(2 if meter.lowest < 0 else 5)
    if meter.low:
        return Text(f"{cells} {reading}!".lstrip(" " * (not size)), BAD)
    return Text(
        f"{cells} {reading}".lstrip(" " * (not size)), GOOD if meter.share > 2 / 3 else "yellow"
    )


def soon(state: State, clock: int) -> str:
    """The hour alone, if it is within the coming day."""
    return words.hour(clock) if words.day(clock - state.clock) == 1 else words.when(clock)


def _next_tick(state: State, clock: int) -> str:
    """A date would be too wide for the table."""
    return (
        words.hour(clock)
        if clock - state.clock < DAY
        else f"+{words.duration((clock - state.clock) // DAY * DAY)}"
    )


def _ticks(state: State, character: Character) -> dict[str, int]:
    return {key: at for source in next_ticks for key, at in source(state, character).items()}


def _party(voice: Voice, party: list[Character]) -> Table:
    state, keys = voice.state, cards.columns(voice.state)
    table = Table(box=None, padding=(0, 1, 0, 0), pad_edge=False, header_style=QUIET)
    table.add_column(overflow="fold")
    every = [meter for character in party for meter in cards.meters(voice, character)]
    widths = {key: max((len(bar(m, 0)) for m in every if m.key == key), default=1) for key in keys}
    spare = WIDTH - BESIDE_THE_METERS - sum(width + 3 for width in widths.values())
    size = max(0, min(CELLS, spare // max(1, len(keys))))
    for key in keys:
        label, width = Text(words.capital(voice.term(key))), size + 4 if size else 3
        if size < CELLS:
            label.truncate(max(width, widths[key] + size + 1), overflow="ellipsis")
        table.add_column(label, no_wrap=True, min_width=width)
    if state.is_on("survival"):
        table.add_column(Text(_("Tick")), no_wrap=True)
    for character in party:
        meters = {meter.key: bar(meter, size) for meter in cards.meters(voice, character)}
        row = [
            Text(character.name, HEADING, no_wrap=True, overflow="ellipsis"),
            *(meters.get(key, Text()) for key in keys),
        ]
        if ticks := _ticks(state, character):
            row.append(Text(_next_tick(state, min(ticks.values()))))
        table.add_row(*row)
    return table


def _notes(voice: Voice, character: Character) -> Iterator[str]:
    shown = cards.columns(voice.state)
    yield from cards.states(voice, character)
    yield from (meter.text for meter in cards.meters(voice, character) if meter.key not in shown)
    yield from (note for source in status_notes for note in source(voice, character))


def _flag_text(voice: Voice, entry: int) -> str:
    why = " ".join(worded(voice, reason)[0] for reason in voice.state.flagged[entry])
    return words.labelled(_("#{n} is flagged", n=entry), why)


def flag_lines(voice: Voice, entries: list[int]) -> Iterator[Text]:
    yield from (Text(_flag_text(voice, entry), ALERT) for entry in entries[:SHOWN])
    if others := [f"#{entry}" for entry in entries[SHOWN:]]:
        also = _("Also flagged: {entries}. `log flagged` says why.", entries=words.listing(others))
        yield Text(also, ALERT)


def sheet(voice: Voice, character: Character) -> Iterator[Text]:
    kind = "" if character.player else _("NPC")
    title = words.annotated(voice.name(character.id), kind, *cards.states(voice, character))
    yield Text(words.marked(title, character.secret), HEADING)
    yield from (Text.assemble("  ", line) for part in on_sheet for line in part(voice, character))


@on_sheet(20)
def meters_on_sheet(voice: Voice, character: Character) -> Iterator[Text]:
    state = voice.state
    ticks, meters = _ticks(state, character), cards.meters(voice, character)
    width = max((len(meter.label) for meter in meters), default=0)
    for meter in meters:
        line = Text.assemble(words.capital(meter.label).ljust(width + 1), bar(meter))
        if meter.key in ticks:
            line.append("  " + _("next tick: {when}", when=soon(state, ticks[meter.key])))
        elif meter.is_gauge and meter.value == meter.lowest < 0:
            lasted = state.clock - character.gauges_since[meter.key]
            line.append(" " + _("for {time}", time=words.duration(lasted)))
        yield line
