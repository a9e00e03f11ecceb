"""The party and the scene on one screen, and one character's whole sheet."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

from events.base import DAY
from events.ids import EntryId
from replay.state import Character, State
from tracker import words
from tracker.engine.objections import worded
from tracker.i18n import _
from tracker.views import cards
from tracker.views.lines import ALERT, BAD, GOOD, HEADING, QUIET, WIDTH, Column, Grid, Line, Shown
from tracker.views.listing import Listing, fitted
from tracker.views.panels import CHARACTER_PANELS, Meter, briefs, ranked, rows
from tracker.voice import Voice

CELLS = 6
SHOWN = 5  # flags, after a correction
ROWS = 22  # of a 24-row terminal, less the prompt and the bottom bar
BESIDE_THE_METERS = 15  # columns, for the name and the next tick
PARTY = 6  # beyond that, the dead lose their row


def status(voice: Voice, full: bool = False) -> Iterator[Shown]:
    """Unless `full`, six characters fit an 80×24 terminal, whatever else there is."""
    state = voice.state
    title, party = Line(headline(state), HEADING), state.players
    fallen = [
        c
        for c in party
        if cards.is_long_dead(state, c) or (c.dead and len(party) > PARTY and not full)
    ]
    party = [character for character in party if character not in fallen]
    yield title if full else title.cut(WIDTH)
    if party:
        yield _party(voice, party)
    elif not fallen:
        yield Line(_("No player character yet. `pc` adds one."), QUIET)
    alike = defaultdict(list)
    for character in party:
        alike[tuple(_notes(voice, character))].append(character.name)
    listings = [Listing(words.listing(crowd), notes, ALERT) for notes, crowd in alike.items()]
    listings.append(
        Listing(words.capital(voice.term("dead")), [c.name for c in fallen], QUIET, ", ".join)
    )
    story = rows(voice)
    listings += story.values()
    listings.insert(len(listings) - len(story) + list(story).index("asked"), _scene(voice))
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
        yield Line(_("`status full` lists the rest."), QUIET)


def _at_most(listings: list[Listing], count: int) -> list[Listing]:
    """With too many, the first ones share a row: they are each character's troubles."""
    if (over := len(listings) - count) <= 0:
        return listings
    merged = [listing.text().plain for listing in listings[: over + 1]]
    return [Listing("", merged, ALERT, " · ".join), *listings[over + 1 :]]


def _scene(voice: Voice) -> Listing:
    """Effort used: Itzili, Yaotl · Maître Geste advantage: Nenetl"""
    by_label: dict[str, list[str]] = defaultdict(list)
    for each in (each for each in CHARACTER_PANELS if each.place == "scene"):
        for item in (i for c in voice.state.characters.values() for i in each.items(voice, c)):
            by_label[item.label] += [item.brief] if item.brief else []
    notes = [words.labelled(label, ", ".join(who)) for label, who in by_label.items() if who]
    return Listing("", notes, "", " · ".join)


def headline(state: State) -> str:
    parts = [words.capital(words.when(state.clock))]
    if state.session.rank:
        parts.append(cards.session_status(state))
    return " · ".join(
        filter(None, [*parts, state.band.name, cards.place_title(state), cards.scene_title(state)])
    )


def bar(meter: Meter, size: int = CELLS) -> Line:
    """Length, number and `!` all say the same as the colour, so none is needed."""
    filled = math.ceil(meter.share * size) if meter.share <= 0.5 else math.floor(meter.share * size)
    cells = ("█" * filled).ljust(size, "·")  # empty only at the bottom, full only at the top
    reading = meter.reading.rjust(2 if meter.lowest < 0 else 5)
    if meter.low:
        return Line(f"{cells} {reading}!".lstrip(" " * (not size)), BAD)
    return Line(
        f"{cells} {reading}".lstrip(" " * (not size)), GOOD if meter.share > 2 / 3 else "fair"
    )


def soon(state: State, clock: int) -> str:
    """The hour alone, if it is within the coming day."""
    return words.hour(clock) if words.day(clock - state.clock) == 1 else words.when(clock)


def _next_tick(voice: Voice, character: Character) -> str:
    """Past a day, only the wait is given: a date would be too wide for the table."""
    waits = [item.value for item in CHARACTER_PANELS.named["next_ticks"].items(voice, character)]
    if not waits:
        return ""
    wait = min(waits)
    return (
        words.hour(voice.state.clock + wait)
        if wait < DAY
        else f"+{words.duration(wait // DAY * DAY)}"
    )


def _party(voice: Voice, party: list[Character]) -> Grid:
    keys, grid = cards.columns(voice.state), Grid([Column(is_cut=True)], [])
    every = [meter for character in party for meter in cards.meters(voice, character)]
    widths = {
        key: max((len(bar(m, 0).plain) for m in every if m.key == key), default=1) for key in keys
    }
    spare = WIDTH - BESIDE_THE_METERS - sum(width + 3 for width in widths.values())
    size = max(0, min(CELLS, spare // max(1, len(keys))))
    for key in keys:
        label, width = Line(words.capital(voice.term(key))), size + 4 if size else 3
        if size < CELLS:
            label = label.cut(max(width, widths[key] + size + 1))
        grid.columns.append(Column(label.plain, width))
    if voice.state.is_on("survival"):
        grid.columns.append(Column(_("Next −1"), 0))
    for character in party:
        meters = {meter.key: bar(meter, size) for meter in cards.meters(voice, character)}
        row = [Line(character.name, HEADING), *(meters.get(key, Line()) for key in keys)]
        grid.rows.append(row + [Line(tick) for tick in [_next_tick(voice, character)] if tick])
    return grid


def _notes(voice: Voice, character: Character) -> Iterator[str]:
    shown = cards.columns(voice.state)
    yield from cards.states(voice, character)
    yield from (meter.text for meter in cards.meters(voice, character) if meter.key not in shown)
    yield from briefs(voice, character, "troubles", "notes")


def _flag_text(voice: Voice, entry: EntryId) -> str:
    why = " ".join(worded(voice, reason)[0] for reason in voice.state.flagged[entry])
    return words.labelled(_("#{n} is flagged", n=entry), why)


def flag_lines(voice: Voice, entries: list[EntryId]) -> Iterator[Line]:
    yield from (Line(_flag_text(voice, entry), ALERT) for entry in entries[:SHOWN])
    if others := [f"#{entry}" for entry in entries[SHOWN:]]:
        also = _("Also flagged: {entries}. `log flagged` says why.", entries=words.listing(others))
        yield Line(also, ALERT)


def sheet(voice: Voice, character: Character) -> Iterator[Line]:
    kind = "" if character.player else _("NPC")
    title = words.annotated(voice.name(character.id), kind, *cards.states(voice, character))
    yield Line(words.marked(title, character.secret), HEADING)
    traits = [Line(text) for text in [", ".join(briefs(voice, character, "traits"))] if text]
    lines = (*traits, *_meters_on_sheet(voice, character), *sheet_lines(voice, character))
    yield from (Line.of("  ", line) for line in lines)


def sheet_lines(
    voice: Voice, character: Character, leaving_out: Collection[str] = ()
) -> Iterator[Line]:
    """The lines of a sheet that come after its meters."""
    for each in CHARACTER_PANELS:
        if not each.beside and each.name not in leaving_out:
            items = ranked(each.items(voice, character))
            yield from (Line(item.detail, each.tone) for item in items if item.detail)


def _meters_on_sheet(voice: Voice, character: Character) -> Iterator[Line]:
    beside = (each for each in CHARACTER_PANELS if each.beside in cards.WITH_METERS)
    notes = {item.key: item.detail for each in beside for item in each.items(voice, character)}
    meters = cards.meters(voice, character)
    width = max((len(meter.label) for meter in meters), default=0)
    for meter in meters:
        label = words.capital(meter.label).ljust(width + 1)
        gap = " " if meter.value == meter.lowest else "  "
        yield Line.of(label, bar(meter), gap + notes[meter.key] if meter.key in notes else "")
