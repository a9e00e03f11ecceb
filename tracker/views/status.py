"""What `status` shows: the party and the scene on one screen, or one character's whole sheet.

All of it is drawn from the features' panels. A meter is a value with a range, which is drawn as a
bar: hit points, or a gauge such as hunger. A gauge drops by one at each "tick" of game time.

A panel is a function that describes one part of the state as items, and a brief is an item in a few
words. A `Listing` is a label and its items on one line, which can be shortened. An entry is a line
that was played, and is flagged if a correction has made it break a rule. A `Voice` is a state of
the campaign, with the names and terms in which to word it.
"""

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

CELLS = 6  # the length of a meter's bar, where there is room
FLAGS_EXPLAINED = 5  # after a correction. Further flagged entries are only listed
ROWS = 22  # of a 24-row terminal, less the prompt and the bottom bar
FIXED_ROWS = 3  # of those rows: the headline, the table's titles, and the hint about `status full`
BESIDE_THE_METERS = 15  # columns of the party's table, for the name and the next tick
AROUND_A_METER = 3  # columns, for the spaces within it and before the next one
PARTY = 6  # the characters that are sure to fit. In a larger party, the dead lose their row


def status(voice: Voice, full: bool = False) -> Iterator[Shown]:
    """Yield the headline, the party's table, and a line for each other thing worth knowing.

    Unless `full`, long lists are shortened, so that six characters fit an 80×24 terminal.
    """
    state = voice.state
    fallen = _without_a_row(state, full)
    party = [character for character in state.players if character not in fallen]

    title = Line(headline(state), HEADING)
    yield title if full else title.cut(WIDTH)
    if party:
        yield _party_table(voice, party)
    elif not fallen:
        yield Line(_("No player character yet. `pc` adds one."), QUIET)

    listings = _listings(voice, party, fallen)
    if full:
        yield from (listing.text() for listing in listings)
        return
    room = max(ROWS - FIXED_ROWS - min(PARTY, len(party)), 1)
    lines, is_shortened = fitted(_at_most(listings, room), room)
    yield from lines
    if is_shortened or len(listings) > room:
        yield Line(_("`status full` lists the rest."), QUIET)


def _without_a_row(state: State, full: bool) -> list[Character]:
    """Return the dead player characters who are only named, under the party's table."""
    players = state.players
    is_crowded = len(players) > PARTY and not full
    return [
        character
        for character in players
        if cards.is_long_dead(state, character) or (character.dead and is_crowded)
    ]


def _listings(voice: Voice, party: list[Character], fallen: list[Character]) -> list[Listing]:
    """Gather what comes under the table: troubles, the dead, the story's rows, and the flags."""
    names_by_notes = defaultdict(list)  # characters with the same troubles share a line
    for character in party:
        names_by_notes[tuple(_notes(voice, character))].append(character.name)
    listings = [
        Listing(words.listing(names), notes, tone=ALERT) for notes, names in names_by_notes.items()
    ]

    the_dead = [character.name for character in fallen]
    dead_label = words.capital(voice.term("dead"))
    listings.append(Listing(dead_label, the_dead, tone=QUIET, join=", ".join))

    for name, row in rows(voice).items():
        if name == "asked":  # the scene's row goes just before that of the rolls asked for
            listings.append(_scene_row(voice))
        listings.append(row)

    flags = [_flag_text(voice, entry) for entry in voice.state.flagged]
    listings.append(Listing("", flags, tone=ALERT, join="\n".join))
    return [listing for listing in listings if listing.items or listing.folded]


def _at_most(listings: list[Listing], count: int) -> list[Listing]:
    """Bring the listings down to `count`, by merging the first ones: the characters' troubles."""
    if len(listings) <= count:
        return listings
    to_merge = len(listings) - count + 1
    merged = [listing.text().plain for listing in listings[:to_merge]]
    return [Listing("", merged, tone=ALERT, join=" · ".join), *listings[to_merge:]]


def _scene_row(voice: Voice) -> Listing:
    """List what lasts only for this scene, by its label: "Effort used: Itzili, Yaotl"."""
    names_by_label: dict[str, list[str]] = {}
    for panel in CHARACTER_PANELS:
        if panel.place != "scene":
            continue
        for character in voice.state.characters.values():
            for item in panel.items(voice, character):
                names = names_by_label.setdefault(item.label, [])
                if item.brief:
                    names.append(item.brief)
    notes = [
        words.labelled(label, ", ".join(names)) for label, names in names_by_label.items() if names
    ]
    return Listing("", notes, join=" · ".join)


def headline(state: State) -> str:
    """Say when and where the story is: the game time, the session, the place and the scene."""
    parts = [words.capital(words.when(state.clock))]
    if state.session.rank:  # 0 until the first session
        parts.append(cards.session_status(state))
    parts += [state.band.name, cards.place_title(state), cards.scene_title(state)]
    return " · ".join(part for part in parts if part)


def bar(meter: Meter, size: int = CELLS) -> Line:
    """Draw a meter as `size` cells and its reading: "██···· 3/11!". With size 0, only the reading.

    The length, the number and the `!` all say the same as the colour, so that none is needed.
    """
    # Round towards the middle, so that the bar is empty only at the bottom, full only at the top.
    exact = meter.share * size
    filled = math.ceil(exact) if meter.share <= 0.5 else math.floor(exact)
    cells = ("█" * filled).ljust(size, "·")
    widest_reading = "+3" if meter.lowest < 0 else "11/11"
    text = f"{cells} {meter.reading.rjust(len(widest_reading))}"
    if size == 0:
        text = text.lstrip(" ")

    if meter.low:
        return Line(f"{text}!", BAD)
    return Line(text, GOOD if meter.share > 2 / 3 else "fair")


def soon(state: State, clock: int) -> str:
    """Word a game time that is to come: by its hour alone, if it is within the next 24 hours."""
    is_within_a_day = words.day(clock - state.clock) == 1  # days are counted from 1
    return words.hour(clock) if is_within_a_day else words.when(clock)


def _next_tick(voice: Voice, character: Character) -> str:
    """Say when one of a character's gauges next drops, or "" if none will.

    Past a day, only the wait in whole days is given: a date would be too wide for the table.
    """
    waits = [item.value for item in CHARACTER_PANELS.named["next_ticks"].items(voice, character)]
    if not waits:
        return ""
    wait = min(waits)
    if wait < DAY:
        return words.hour(voice.state.clock + wait)
    whole_days = wait // DAY
    return f"+{words.duration(whole_days * DAY)}"


def _party_table(voice: Voice, party: list[Character]) -> Grid:
    """Make a row for each character: their name, their meters, and their next tick.

    With many gauges, the bars are made shorter, down to nothing.
    """
    keys = cards.columns(voice.state)
    all_meters = [meter for character in party for meter in cards.meters(voice, character)]
    reading_widths = {key: _widest_reading(all_meters, key) for key in keys}
    taken = BESIDE_THE_METERS + sum(width + AROUND_A_METER for width in reading_widths.values())
    spare_per_meter = (WIDTH - taken) // max(1, len(keys))
    bar_size = max(0, min(CELLS, spare_per_meter))

    columns = [Column(is_cut=True)]
    columns += [_meter_column(voice, key, bar_size, reading_widths[key]) for key in keys]
    if voice.state.is_on("survival"):
        columns.append(Column(_("Next −1"), least=0))
    return Grid(columns, [_table_row(voice, character, keys, bar_size) for character in party])


def _widest_reading(meters: list[Meter], key: str) -> int:
    return max((len(bar(meter, size=0).plain) for meter in meters if meter.key == key), default=1)


def _meter_column(voice: Voice, key: str, bar_size: int, reading_width: int) -> Column:
    """Make a meter's column. If the bars have had to shrink, its title is cut to fit."""
    # The column is never narrower than the bar, with a short reading such as "−1!" after it.
    least = bar_size + len(" −1!") if bar_size else len("−1!")
    title = Line(words.capital(voice.term(key)))
    if bar_size < CELLS:
        title = title.cut(max(least, reading_width + bar_size + 1))
    return Column(title.plain, least=least)


def _table_row(voice: Voice, character: Character, keys: list[str], bar_size: int) -> list[Line]:
    bars = {meter.key: bar(meter, bar_size) for meter in cards.meters(voice, character)}
    row = [Line(character.name, HEADING)]
    row += [bars.get(key, Line()) for key in keys]
    tick = _next_tick(voice, character)
    if tick:
        row.append(Line(tick))
    return row


def _notes(voice: Voice, character: Character) -> Iterator[str]:
    """Yield what the table has no column for: a character's state, other meters and troubles."""
    in_the_table = cards.columns(voice.state)
    yield from cards.states(voice, character)
    for meter in cards.meters(voice, character):
        if meter.key not in in_the_table:
            yield meter.text
    yield from briefs(voice, character, "troubles", "notes")


def _flag_text(voice: Voice, entry: EntryId) -> str:
    """Say why an entry is flagged: since a correction before it, it breaks a rule."""
    reasons = []
    for objection in voice.state.flagged[entry]:
        reason, _way_out = worded(voice, objection)
        reasons.append(reason)
    return words.labelled(_("#{n} is flagged", n=entry), " ".join(reasons))


def flag_lines(voice: Voice, entries: list[EntryId]) -> Iterator[Line]:
    """Explain the first few of those flagged entries, and list the others."""
    for entry in entries[:FLAGS_EXPLAINED]:
        yield Line(_flag_text(voice, entry), ALERT)
    others = [f"#{entry}" for entry in entries[FLAGS_EXPLAINED:]]
    if others:
        also = _("Also flagged: {entries}. `log flagged` says why.", entries=words.listing(others))
        yield Line(also, ALERT)


def sheet(voice: Voice, character: Character) -> Iterator[Line]:
    """Yield a character's whole sheet: their name, then their traits, meters and all the rest."""
    kind = "" if character.player else _("NPC")
    title = words.annotated(voice.name(character.id), kind, *cards.states(voice, character))
    yield Line(words.marked(title, character.secret), HEADING)

    lines = []
    traits = ", ".join(briefs(voice, character, "traits"))
    if traits:
        lines.append(Line(traits))
    lines += _meters_on_sheet(voice, character)
    lines += sheet_lines(voice, character)
    for line in lines:
        yield Line.of("  ", line)


def sheet_lines(
    voice: Voice, character: Character, leaving_out: Collection[str] = ()
) -> Iterator[Line]:
    """Yield the lines of a sheet that come after its meters, `leaving_out` some panels by name."""
    for panel in CHARACTER_PANELS:
        # A panel that is `beside` another only annotates it, and has no lines of its own.
        if panel.beside or panel.name in leaving_out:
            continue
        for item in ranked(panel.items(voice, character)):
            if item.detail:
                yield Line(item.detail, panel.tone)


def _meters_on_sheet(voice: Voice, character: Character) -> Iterator[Line]:
    """Yield a line for each meter: its label, its bar, and any note, such as its next tick."""
    notes: dict[str, str] = {}
    for panel in CHARACTER_PANELS:
        if panel.beside in cards.WITH_METERS:
            notes |= {item.key: item.detail for item in panel.items(voice, character)}

    meters = cards.meters(voice, character)
    label_width = max((len(meter.label) for meter in meters), default=0)
    for meter in meters:
        label = words.capital(meter.label).ljust(label_width + 1)
        note = ""
        if meter.key in notes:
            # A low meter ends with a `!`, which takes one of the spaces.
            gap = " " if meter.low else "  "
            note = gap + notes[meter.key]
        yield Line.of(label, bar(meter), note)
