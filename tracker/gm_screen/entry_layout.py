"""Laying out an entry's lines for the log: what heads it, what shares a row, and what is folded.

An entry is one line of play, and its `Line`s are the answer to it. Each has parts, which are what
the screen draws: `Thrown` is dice, `Changes` are numbers that changed, and an `Offer` is a button.
A folded line is hidden until the GM taps to see it.
"""

from typing import TypeGuard

from attrs import evolve

from tracker import words
from tracker.views.lines import ALERT, BAD, HEADING, Line
from tracker.views.parts import Changes, Dated, Offer, Part, Prose, Remark, Thrown, Title

UNFOLDED = 5  # how many ordinary lines a long entry shows. The others are folded
LEAST_FOLDED = 3  # to fold fewer lines than this is not worth a tap


def headings(lines: list[Line]) -> list[Title]:
    """Return the titles of any session or scene, which stand above the entry's other lines."""
    return [part for line in lines for part in line.parts if _is_a_heading(part)]


def _is_a_heading(part: Part) -> TypeGuard[Title]:
    """Does it divide the story? A journey's headline only heads its own entry."""
    return isinstance(part, Title) and part.rank != "headline"


def body(lines: list[Line]) -> list[Line]:
    """Return the lines less their headings and their offers, in their order on the screen."""
    kept = []
    for line in lines:
        parts = [part for part in line.parts if not isinstance(part, Offer)]
        parts = [part for part in parts if not _is_a_heading(part)]
        if parts:
            kept.append(line.drawn_as(*parts))
    return _with_changes_merged(_with_its_caption_raised(kept))


def _with_its_caption_raised(lines: list[Line]) -> list[Line]:
    """Put a caption, which says what the entry was for, over any dice or under a headline."""
    captions = [line for line in lines if _is_a_caption(line.parts[0])]
    others = [line for line in lines if not _is_a_caption(line.parts[0])]
    if others and isinstance(others[0].parts[0], Title):
        return [others[0], *captions, *others[1:]]
    if any(isinstance(line.parts[0], Thrown) for line in others):
        return [*captions, *others]
    return lines


def _is_a_caption(part: Part) -> bool:
    return isinstance(part, Prose) and part.is_a_caption


def _with_changes_merged(lines: list[Line]) -> list[Line]:
    """Give one row to neighbouring lines that are about one character, or that say the same.

    So Ana's hunger and Ana's water share a row, and so do Ana's and Bo's "hunger 2 → 1".
    """
    merged: list[Line] = []
    names: list[str] = []  # of all whom the last row is about
    for line in lines:
        new = _only_changes(line)
        old = _only_changes(merged[-1]) if merged else None
        if new and old and _look_alike(line, merged[-1]):
            is_the_same_character = new.who == old.who and not (old.note or new.note)
            is_the_same_change = (new.changes, new.note) == (old.changes, old.note)
            if is_the_same_character:  # the row gains a change
                merged[-1] = line.drawn_as(evolve(old, changes=old.changes + new.changes))
                continue
            if is_the_same_change and old.who and new.who:  # the row gains a name
                names.append(new.who)
                merged[-1] = line.drawn_as(evolve(old, who=words.listing(names, most=len(names))))
                continue
        merged.append(line)
        names = [new.who] if new else []
    return merged


def _look_alike(one: Line, other: Line) -> bool:
    """A row is secret or not as a whole, and has a single indent."""
    return one.secret == other.secret and one.indent == other.indent


def _only_changes(line: Line) -> Changes | None:
    """Return a line's changes, if it has nothing else."""
    first, *others = line.parts
    return first if isinstance(first, Changes) and not others else None


def folded(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines to show, and those to fold: the routine ones, after the first few."""
    routine = [index for index, line in enumerate(lines) if not _must_be_seen(line)]
    to_fold = routine[UNFOLDED:]
    if len(to_fold) < LEAST_FOLDED:
        return lines, []
    shown = [line for index, line in enumerate(lines) if index not in to_fold]
    return shown, [lines[index] for index in to_fold]


def _must_be_seen(line: Line) -> bool:
    """Dice, prose and alerts are never folded, nor are the indented lines of another band."""
    first = line.parts[0]
    if isinstance(first, Dated):
        return first.is_an_alert
    if isinstance(first, Remark) and first.tone in (ALERT, BAD, HEADING):
        return True
    return bool(line.indent) or isinstance(first, (Thrown, Title, Prose))
