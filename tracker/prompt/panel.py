"""What stays in view under the line being typed: the time and place, the party, and what waits.

It is drawn from the features' panels (`views/panels.py`), in as many rows as `toolbar.py` allows.
A card is one character at a glance. Its meters are hit points, and gauges such as hunger.

Each of those panels describes one part of the state as items, and an item's `brief` is its few
words. A band is a part of the party that has split off. A `Voice` is a state of the campaign, with
the names and terms in which to word it.
"""

from collections.abc import Iterator

import attrs
from rich.cells import cell_len

from replay.state import State
from tracker import words
from tracker.features.game import game_of
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.language.reader import typeable
from tracker.language.vocabulary import vocabulary_of
from tracker.views import cards
from tracker.views.cards import Card
from tracker.views.lines import ALERT, BAD, HEADING, QUIET, WIDTH, Line, Tone
from tracker.views.panels import STORY_PANELS, Item, Meter, rows, story_items
from tracker.voice import Voice

# Widths, in columns.
NAME_WIDTH = 14
NARROWEST_NAME = 5
TITLE_WIDTH = 30  # of a scene
CELL_WIDTH = WIDTH // 2  # of a character, when several share a row
SHORT_LABEL = 3  # "hun", for hunger

LOW_ON_PROVISIONS = 2  # days left, below which they are shown as an alert
_REVERSED: Tone = "changed"  # the tone that the toolbar draws in reverse video
_IN_A_FIGHT = ("attack", "hit", "wound", "next", "flee")  # the commands to suggest
_WAITING = ("owed", "asked", "journey")  # the story's panels that call for a line from the GM


def panel_lines(state: State, width: int, most: int, advice: str = "") -> list[Line]:
    """Draw the panel in at most `most` lines.

    With too little room, the party's rows shrink first. In the end, all is on one line.
    """
    voice = Voice.plain(state)
    party = [cards.card(voice, character) for character in state.party]
    if most <= 1:
        return [_on_one_line(voice, party, width)]

    followers = [item.brief for item in story_items(voice, "followers")]
    # The story follows one band at a time. Only the others have `acts`, which are buttons.
    other_bands = [item.brief for item in story_items(voice, "bands") if item.acts]
    below = [
        Line(_fight(voice, width), HEADING),
        Line(words.clauses(followers)),
        Line(" · ".join(other_bands), QUIET),
        _waiting_and_provisions(voice),
        Line(advice, QUIET),
    ]
    below = [line for line in below if line.plain.strip(" ·")]
    below = below[: most - 2]  # which leaves a row for the heading, and one for the party

    heading = Line(" · ".join(_when_and_where(state)), _REVERSED)
    party_lines = _party(party, width, room=most - 1 - len(below))
    return [line.cut(width) for line in (heading, *party_lines, *below)]


def _when_and_where(state: State) -> list[str]:
    """Return the game time and, of the band's name, the place and the scene, those that exist."""
    scene = Line(cards.scene_title(state)).cut(TITLE_WIDTH).plain
    titles = (state.band.name, cards.place_title(state), scene)
    return [words.capital(words.when(state.clock)), *(title for title in titles if title)]


def _party(party: list[Card], width: int, room: int) -> list[Line]:
    """Draw the party in `room` rows: one each; or else several to a row; or else only some."""
    if len(party) <= room:
        return _a_row_each(party, width)

    for across in (2, 3):
        cell_width = width // across
        all_have_a_cell = len(party) <= room * across
        is_wide_enough = cell_width >= CELL_WIDTH - 1
        if all_have_a_cell and is_wide_enough:
            return _side_by_side([_cell(card, cell_width) for card in party], across)

    # Show only some, and first those in trouble. With 4 cells for 7 characters, 3 are shown.
    across = max(1, width // CELL_WIDTH)
    troubled_first = sorted(party, key=lambda card: not card.troubles)
    shown = troubled_first[: max(1, across * room - 1)]  # the last cell counts the others
    cells = [_cell(card, width // across) for card in shown]
    cells.append(Line(_("{n} more", n=len(party) - len(shown)), QUIET))
    return _side_by_side(cells, across)[:room]


def _a_row_each(party: list[Card], width: int) -> list[Line]:
    """Draw a row for each character. The meters' labels are shortened if the meters don't fit."""
    longest_name = max((len(card.name) for card in party), default=0)
    name_width = min(NAME_WIDTH, longest_name)
    only_meters = [_row(attrs.evolve(card, ills=(), states=()), name_width) for card in party]
    fits = all(cell_len(row.plain) <= width for row in only_meters)
    label_width = None if fits else SHORT_LABEL
    return [_row(card, name_width, label_width) for card in party]


def _side_by_side(cells: list[Line], across: int) -> list[Line]:
    return [Line.of(*cells[first : first + across]) for first in range(0, len(cells), across)]


def _row(card: Card, name_width: int, label_width: int | None = None) -> Line:
    """Draw a character on a whole row: "Ysolde  Vigueur  8/11  hunger −1! morale +2  poisoned"."""
    name = Line(card.name).cut(name_width).plain.ljust(name_width)
    meters = []
    for meter in card.meters:
        warning = "!" if meter.low else " "
        text = f" {meter.label[:label_width]} {_aligned_reading(meter)}{warning}"
        meters.append(Line(text, BAD if meter.low else ""))
    troubles = ", ".join(card.states + card.ills)
    return Line.of((name, HEADING), " ", *meters, (" " + troubles, ALERT))


def _cell(card: Card, width: int) -> Line:
    """Draw a character in exactly `width` columns: "Ysolde!  8/11 hun−1 thi+2".

    The `!` stands for any trouble, since there is no room to name it.
    """
    meters = []
    for meter in card.meters:
        label = meter.label[:SHORT_LABEL] if meter.is_gauge else ""
        meters.append(Line(f" {label}{_aligned_reading(meter)}", BAD if meter.low else ""))

    meters_width = sum(len(meter.plain) for meter in meters)
    name_width = max(NARROWEST_NAME, width - 2 - meters_width)  # 2 columns part it from the next
    name = Line(card.name).cut(name_width - 1).plain
    if card.troubles:
        name += "!"
    name = name.ljust(min(name_width, NAME_WIDTH))

    cell = Line.of((name, ALERT if card.troubles else HEADING), *meters).cut(width - 1)
    padding = " " * (width - cell_len(cell.plain))
    return Line.of(cell, padding)


def _aligned_reading(meter: Meter) -> str:
    widest = "+3" if meter.is_gauge else "11/11"
    return meter.reading.rjust(len(widest))


def _fight(voice: Voice, width: int) -> str:
    """Word the order of turns, if there is one: "Round 2: ▶ Bandits 2/4 4/4 → Ysolde".

    Names are cut shorter and shorter until it fits, so that nobody is left out.
    """
    panel = STORY_PANELS.named["turns"]
    turns = panel.items(voice)
    if not turns:
        return ""
    for letters in (None, NAME_WIDTH, 8, 4):  # None leaves names whole
        text = words.labelled(panel.title_in(voice), f"▶ {_order(turns, letters)}")
        if cell_len(text) <= width:
            break
    return text


def _order(turns: list[Item], letters: int | None) -> str:
    """Join the turns. Names are cut to `letters`, but for the first and any with hit points."""
    parts = []
    for index, turn in enumerate(turns):
        name = turn.brief if index == 0 or turn.detail else turn.brief[:letters]
        parts.append(f"{name} {turn.detail}".strip())
    return " → ".join(parts)


def _waiting_and_provisions(voice: Voice) -> Line:
    waiting = _waiting(voice)
    provisions = _provisions(voice)
    if not waiting:
        return Line.of(provisions)
    separator = " · " if provisions.plain else ""
    return Line.of((" · ".join(waiting), ALERT), separator, provisions)


def _provisions(voice: Voice) -> Line:
    """Say how many days the supplies will last, and which have run out."""
    items = [*story_items(voice, "days_left"), *story_items(voice, "run_out")]
    text = words.capital(" · ".join(item.brief for item in items))
    is_low = any(item.value < LOW_ON_PROVISIONS for item in items)
    return Line(text, ALERT if is_low else "")


def _waiting(voice: Voice) -> list[str]:
    """List what waits for the GM, with the entries that a correction has put in doubt."""
    others = [panel.name for panel in STORY_PANELS if panel.name not in _WAITING]
    texts = [row.text().plain for row in rows(voice, leaving_out=others).values() if row.items]
    if voice.state.flagged:
        numbers = ", ".join(f"#{number}" for number in voice.state.flagged)
        texts.append(words.labelled(_("To `fix` or `keep`"), numbers))
    return texts


def _on_one_line(voice: Voice, party: list[Card], width: int) -> Line:
    """Draw the whole panel as one line: the time, counts of what waits, and who is in trouble."""
    state = voice.state
    if state.fight:
        parts = [words.hour(state.clock), story_items(voice, "fight")[0].brief]
    else:
        parts = _when_and_where(state)

    counts = [
        (_("asked"), len(state.asks)),
        (_("owed"), len(state.debts)),
        (_("flagged"), len(state.flagged)),
    ]
    parts += [words.labelled(label, str(count)) for label, count in counts if count]

    # Try with all of each one's troubles, then with only the worst, then with only the names.
    for most_troubles in (None, 1, 0):
        troubled = words.clauses(_troubled(party, most_troubles))
        warning = f"! {troubled}" if troubled else ""
        text = " · ".join(part for part in (*parts, warning) if part)
        if cell_len(text) <= width:
            break
    return Line(text, _REVERSED).cut(width)


def _troubled(party: list[Card], most: int | None) -> Iterator[str]:
    """Name those who have the same troubles together: "Ana, Bo hunger −1", or "all hunger −1"."""
    for troubles, names in cards.alike(party, most).items():
        is_everyone = len(party) > 2 and len(names) == len(party)
        who = spelled("all") if is_everyone and troubles else ", ".join(names)
        yield f"{who} {troubles}".strip()


def what_next(state: State, has_told: bool) -> str:
    """Advise a newcomer on what to type, until the first session ends.

    The advice also stops once the GM has asked for a recap, which is what `has_told` says.
    """
    if not state.players:
        return _("Next: type `pc` to add a character. `help` shows the rest.")
    session = state.session
    is_past_the_first_session = session.rank > 1 or (session.rank == 1 and session.ended)
    if has_told or is_past_the_first_session:
        return ""
    if state.fight:
        offered = vocabulary_of(state.ruleset).offered(state)
        lines = [f"`{command.spelled}`" for command in offered if command.name in _IN_A_FIGHT]
        return _("In a fight: {lines}, then `fight end`.", lines=", ".join(lines))
    if not state.last_roll and game_of(state).has_dice:
        return _(
            "Next: `pc` for another character, or `roll {name}`.",
            name=typeable(state.players[0].name),
        )
    return _("When the evening is over: `end`, then `recap html` for the players.")
