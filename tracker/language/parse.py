"""Parsing a typed line into what it means, and completing one that is still being typed.

A `Reader` is a cursor in the line. A fork is a place that can be read in two ways: `pillard 2` may
be one name, or a name and an amount. A plan says which way to go at each fork. A caption is the
free text after a colon. A mark is a `(secret)` or the like, which hides nothing, and so is refused.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

import attrs

from events.dice import AmountRolled
from replay.spelling import TYPOGRAPHY, bare
from replay.state import State
from tracker import limits
from tracker.engine.outcome import Dice
from tracker.engine.request import Request
from tracker.i18n import _
from tracker.language import marks
from tracker.language.actions import Understood
from tracker.language.dispatch import read_line
from tracker.language.reader import Reader, lowest_faces, typeable
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal
from tracker.text import starts

MOST_READINGS = 64  # of one line. Each word that may be read in two ways doubles their number

# A roll whose dice come after its caption: `roll Ana phy: climb = 5 5 1`.
_DICE_AFTER_CAPTION = re.compile(
    r'(?P<roll>(?:"[^"]*"|“[^”]*”|«[^»]*»|[^=:]|:(?=\S))*+)'  # up to the caption's colon
    r':(?!\s*["“«].*["”»]\s*$)'  # unless all that follows is in quotes, and so is mere text
    r"(?P<caption>[^=]*+)"
    r"(?P<dice>=\s*(?:[0-9(?]|total).*)"
)
# The words of a line that are finished: each has its closing quote, or a space or sign after it.
_FINISHED_WORDS = re.compile(r'(?:"[^"]*"|«[^»]*»|[^\s,=+/"«»]*[\s,=+/])*')


def parse(
    line: str,
    state: State,
    present: State | None = None,
    dice: Dice = lowest_faces,
    recorded: Sequence[AmountRolled] = (),
    opens_files: bool = False,
) -> Understood:
    """Return what a line means in that state: a request to play, or an action such as `undo`.

    `present` is today's state, if `state` is a past one. `dice` rolls any amount such as `1d4`,
    unless `recorded` holds what an earlier wording of the line rolled for it. `opens_files` lets
    the line read a file, as `import` does.

    Most lines are read once. One with a fork (see `Reader.either`) is read each way, and is refused
    if it has two meanings. If it has none, the refusal of the reader that got furthest is raised.
    """
    line = dice_before_caption(line)
    rolled = list(recorded)  # shared between readings, so that each die is rolled only once
    readings: list[Understood] = []
    refusals: dict[Reader, Refusal] = {}
    plans: list[list[bool]] = [[]]  # the ways through the forks that are still to be tried
    while plans and len(readings) + len(refusals) < MOST_READINGS:
        reader = Reader(line, state, present)
        reader.opens_files = opens_files
        reader.plan = plans.pop()
        reader.dice = dice
        reader.recorded = list(rolled)
        try:
            readings.append(_with_rolls(read_line(reader), reader))
            successful_reader = reader
        except Refusal as refusal:
            refusals[reader] = refusal
        rolled += reader.rolled
        plans += _ways_not_taken(reader)

    has_too_many_ways = bool(plans)  # some were never tried
    if has_too_many_ways or any(reading != readings[0] for reading in readings):
        raise Refusal(
            _("A number here could be part of a name, or an amount."),
            _("Join it to its name, as in Pillard2, or put a comma before an amount."),
        )
    if not readings:
        marks.check_unread(reader)  # raises if a mark is the likely reason
        raise _furthest_refusal(line, refusals)
    understood = readings[0]
    if isinstance(understood, Request):
        marks.check(successful_reader, understood, present or state)
    return understood


def _ways_not_taken(reader: Reader) -> list[list[bool]]:
    """Return a plan for each fork that this reading met for the first time.

    `reader.ways` is the way that it went at each fork, which is False at a new one. Each plan goes
    the same ways up to that fork, and then True. If the plan was [True] and the ways were
    [True, False, False], the new plans are [True, True] and [True, False, True].
    """
    new_forks = range(len(reader.plan), len(reader.ways))
    return [[*reader.ways[:fork], True] for fork in new_forks]


def _furthest_refusal(line: str, refusals: dict[Reader, Refusal]) -> Refusal:
    """Return the refusal of the reader that got furthest.

    It keeps that reader, from which suggestions for the GM are later worked out.
    """
    reader = max(refusals, key=lambda each: each.at)
    refusal = _with_hint_on_a_clash(line, reader, refusals[reader])
    refusal.reader = reader
    return refusal


def _with_hint_on_a_clash(line: str, reader: Reader, refusal: Refusal) -> Refusal:
    """If the line begins with a name that is also a command, return a refusal that says so.

    In `Garde 3 meurt`, Garde is a character, but also the French for `keep`, and the command wins.
    """
    words = line.split(maxsplit=3)
    first = words[0] if words else ""
    clashes = bare(first) in reader.vocabulary.by_spelling and reader.roster.knows(first)
    # The verb is the second word, or the third if the name has a number.
    a_verb_follows = any(bare(word) in reader.vocabulary.after_a_name for word in words[1:3])
    if clashes and a_verb_follows:
        hint = _("`{word}` is a command. Put the name after the verb.", word=first)
        return Refusal(refusal.message, hint)
    return refusal


def _with_rolls(understood: Understood, reader: Reader) -> Understood:
    """Put in a request any dice that were rolled while its line was read."""
    if reader.rolled and isinstance(understood, Request):
        return attrs.evolve(understood, rolled=tuple(reader.rolled))
    return understood


def dice_before_caption(line: str) -> str:
    """Turn `roll …: climb = 5 5 1` into `roll … = 5 5 1: climb`. Leave any other line as it is."""
    if "=" not in line:
        return line
    parts = _DICE_AFTER_CAPTION.fullmatch(line)
    if not parts or not takes_dice(line):
        return line
    return f"{parts['roll']} {parts['dice']}:{parts['caption']}"


def takes_dice(line: str) -> bool:
    """Is the line's command one that may end with `= DICE`?"""
    command = vocabulary_of(None).command_of(line)
    return bool(command and command.ends_with == "dice")


def check_length(line: str) -> None:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(
            _("A line has at most {n} characters.", n=limits.LINE_LENGTH),
            _("Split it into several lines."),
        )


def completions(text: str, state: State) -> tuple[int, list[str]]:
    """Return how many characters of `text` are the word being typed, and what that word could be.

    For `hit An`, that may be 2 and `["Ana"]`.
    """
    finished = _FINISHED_WORDS.match(text.translate(TYPOGRAPHY))
    start = finished.end() if finished and len(text) <= limits.LINE_LENGTH else 0
    reader = Reader(text[:start], state)
    is_in_free_text = reader.has_colon and not reader.plain.rstrip().endswith(":")
    if is_in_free_text:
        return 0, []
    with suppress(Refusal):
        read_line(reader)  # only so that the reader notes what it expects next
    begun = text[start:].lstrip('"“« ')
    options = [option for option in reader.choices() if starts(begun, option)]
    return len(text) - start, [typeable(option) for option in options]
