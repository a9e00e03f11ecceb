"""Commands for clocks, which are countdowns in so many parts.

A clock's pace is how often time fills a part: `every 2d`, or `steady` for never.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`at` is its position, and `filler` skips one of some little words. `showing(f)` answers by calling
`f`, and changes nothing. `bare` drops case and accents.
"""

from contextlib import suppress

from replay.clocks import Clock
from replay.spelling import bare
from replay.state import State
from tracker import limits
from tracker.features.clocks.rules import RemoveClock, SetClock, TickClock
from tracker.features.clocks.wording import show_clocks
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import marks, terms, times
from tracker.language.actions import Understood, showing
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.refusal import Refusal


@command(
    names="clock horloge clocks horloges",
    section="world",
    summary=N_("A countdown of N parts, yours alone until `reveal`. With `every`, time fills it."),
    example=N_("clock Ritual 6 every 2d"),
    tried="countdown threat progress compte rebours menace",
    label=N_("Add a clock"),
)
def clock(reader: Reader) -> Understood:
    """Read `clock Ritual 6 every 2d: its text`, or `clock Ritual none`. Alone, it lists them."""
    if reader.done:
        return showing(show_clocks)
    if _ends_with_a_removal(reader):
        name = _take_a_clocks_name(reader)
        if not reader.keyword("stop"):
            reader.one_of("none")
        return RemoveClock(name)
    name = terms.new_words(reader, _("the clock's name"), lambda: _after_its_name(reader))
    old = reader.state.countdowns.get(bare(name))
    size = _size(reader, old)
    every = times.period(reader)
    is_steady = not every and reader.keyword("steady") is not None
    text = reader.rest() if reader.at_colon else ""
    return SetClock(old.name if old else name, size, every, text, is_steady)


def _ends_with_a_removal(reader: Reader) -> bool:
    """Is `none` or `stop` the last word before any text?"""
    before_the_text = reader.text[reader.at :].partition(": ")[0]
    last_word = bare(before_the_text).rpartition(" ")[2]
    return last_word in SPELLINGS["none"] or last_word in SPELLINGS["stop"]


def _after_its_name(reader: Reader) -> bool:
    """Has the clock's name ended?"""
    return reader.done or reader.at_number or _at_a_pace(reader)


def _at_a_pace(reader: Reader) -> bool:
    """Does a pace end the line? In `clock Daily grind 6`, it is only part of a name."""
    start = reader.at
    found = False
    with suppress(Refusal):
        found = bool(reader.keyword("steady") or times.period(reader)) and reader.done
    reader.at = start
    return found


def _size(reader: Reader, old: Clock | None) -> int:
    """Its number of parts. A line that changes only the pace or the text may leave it out."""
    if old and (reader.at_colon or _at_a_pace(reader)):
        return old.size
    if _at_a_pace(reader):
        raise Refusal(_("A new clock needs its number of parts."), reader.form)
    size = reader.number(_("a number of parts"), 1, limits.CLOCK_PARTS)
    reader.filler("parts segments cases")
    return size


@marks.shows_its_words
def is_in_view(state: State, request: SetClock, present: State) -> bool:
    """Will the players read this clock's text? They will if the clock has been revealed.

    In a correction, `state` is the one that the line meets in the past, and `present` is today's. A
    clock that is revealed in either counts.
    """
    key = bare(request.name)
    alike = [clocks[key] for clocks in (state.countdowns, present.countdowns) if key in clocks]
    if alike:
        return any(not clock.secret for clock in alike)
    # A correction with a new name may be renaming any clock that was made since.
    made_since = [
        clock for name, clock in present.countdowns.items() if name not in state.countdowns
    ]
    return any(not clock.secret for clock in made_since)


def _take_a_clocks_name(reader: Reader) -> str:
    """Take the name of a clock that exists, which may be cut short."""
    names = [each.name for each in reader.state.countdowns.values()]
    if not names:
        raise Refusal(_("There is no clock."), _("`clock Ritual 6` makes one."))
    return terms.pick(reader, _("a clock"), names, N_("No clock is called “{typed}”."))


@command(
    names="tick avance",
    section="world",
    summary=N_("Fill one part of a clock, or N. With a minus, empty them."),
    example=N_("tick ritual"),
    label=N_("Move a clock"),
)
def tick(reader: Reader) -> TickClock:
    """Read `tick ritual`, or `tick ritual by -2`."""
    name = _take_a_clocks_name(reader)
    reader.filler("by de")
    if reader.done:
        return TickClock(name, parts=1)
    parts = reader.number(_("a number of parts"), -limits.CLOCK_PARTS, limits.CLOCK_PARTS)
    return TickClock(name, parts)
