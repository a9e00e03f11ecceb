"""Commands that prepare lines, and play them. A cue is the lines that are kept under one name.

A `@command` function reads the rest of a typed line, and returns what is asked for. Its `names` are
English then French. `tried` has words that only get a hint. A `Reader` is a cursor on the line:
`expect` says what Tab offers. `showing(f)` answers by calling `f`, and changes nothing. `bare`
drops case and accents, `same` finds the name that differs only by case or accents, and `fitting`
lists the names that a shortened one may mean.
"""

import re
from typing import NamedTuple

from attrs import frozen

from replay.spelling import bare
from tracker import limits
from tracker.engine.request import Request
from tracker.features.entry.grammar import not_a_line_of_play
from tracker.features.prep.editing import MoveStep, RemoveStep, RenameCue, ReplaceStep
from tracker.features.prep.rules import Prepare
from tracker.features.prep.steps import with_stand_ins
from tracker.features.prep.wording import show_preps
from tracker.features.world import subjects
from tracker.i18n import N_, _
from tracker.keywords import SPELLINGS
from tracker.language import terms
from tracker.language.actions import Action, HoldsALine, Understood, showing
from tracker.language.drafts.writing import prefixes_of
from tracker.language.parse import parse
from tracker.language.reader import Reader, ambiguous, short
from tracker.language.registry import Command, command
from tracker.refusal import Malformed, Refusal, UnknownName
from tracker.text import completed, fitting, same, starts

_STEP = "N"  # in the form of a line, where a step's number goes


@frozen
class Cue(HoldsALine):
    """Play that cue. `line` holds only the prefixes, which go before each of the cue's lines."""

    cue: str


@command(
    names="prep prépare",
    section="world",
    summary=N_(
        "Keep a line for later, unplayed and secret; or list, change or forget what is kept."
    ),
    example=N_("prep ambush: scene Arrows from the reeds"),
    tried="plan encounter rencontre",
    label=N_("Prepare a cue"),
)
def prep(reader: Reader) -> Understood:
    """Read `prep ambush: scene The reeds`, which adds a line to a cue."""
    reader.expect(lambda: reader.state.preps)
    typed, line = subjects.name_and_text(reader)
    if edit := _edit(reader, typed, line):
        return edit
    if line is None:
        return _show_or_forget(reader, typed)
    name = subjects.checked(reader, typed)
    _check_could_be_played(reader, line)
    return Prepare(_cue_to_add_to(reader, name, is_quoted=typed != name), line)


def _edit(reader: Reader, typed: str, text: str | None) -> Request | None:
    """Read a change to a cue, if the line has one of these forms. `text` follows its colon.

    prep ambush replace 2: note Arrows!
    prep ambush move 2 to 1
    prep ambush remove 2
    prep ambush rename: The reeds
    """
    if same(typed, reader.state.preps):
        return None  # all the words are a cue's name, even if they end like one of those forms
    if found := _ending(typed, "replace", _STEP):
        cue = _known_cue(reader, found.name)
        _check_could_be_played(reader, text or "")
        return ReplaceStep(cue, _step(reader, found.numbers[0]), text or "")
    if found := _ending(typed, "rename"):
        return RenameCue(_known_cue(reader, found.name), subjects.checked(reader, text or ""))
    if text is not None:
        return None  # the remaining forms have no colon
    if found := _ending(typed, "remove", _STEP):
        return RemoveStep(_known_cue(reader, found.name), _step(reader, found.numbers[0]))
    if found := _ending(typed, "move", _STEP, "to", _STEP):
        step, to = (_step(reader, number) for number in found.numbers)
        return MoveStep(_known_cue(reader, found.name), step, to)
    if _ending(typed, "move", _STEP):  # `prep ambush move 2` lacks its `to 1`
        raise reader.wanted(_("a number"))
    return None


class _Ending(NamedTuple):
    name: str  # the words before it
    numbers: list[str]


def _ending(typed: str, *form: str) -> _Ending | None:
    """Split a cue's name from the words that follow it, if those words have this form.

    With the form ("move", _STEP, "to", _STEP), `old ford move 2 to 1` gives "old ford", 2 and 1.
    """
    parts = typed.split()
    if len(parts) <= len(form):
        return None
    numbers = []
    for expected, word in zip(form, parts[-len(form) :], strict=True):
        if expected == _STEP and re.fullmatch("[0-9]+", word):
            numbers.append(word)
        elif expected == _STEP or bare(word) not in SPELLINGS[expected]:
            return None
    return _Ending(" ".join(parts[: -len(form)]), numbers)


def _step(reader: Reader, digits: str) -> int:
    return reader.within(digits, _("a number"), 1, limits.CUE_LINES)


def _show_or_forget(reader: Reader, typed: str) -> Understood:
    """`prep` lists the cues, `prep ambush` shows one, and `prep ambush none` forgets it."""
    if not typed:
        return showing(show_preps, None)  # no cue in particular
    *first_words, last_word = typed.split()
    if first_words and bare(last_word) in SPELLINGS["none"]:
        return Prepare(_known_cue(reader, " ".join(first_words)), line="")
    return showing(show_preps, _known_cue(reader, typed))


def _cue_to_add_to(reader: Reader, name: str, is_quoted: bool) -> str:
    """The cue that has that name or begins with it, or else the name itself, for a new cue.

    With quotes or `force`, only a whole name is a known cue's.
    """
    cues = reader.state.preps
    begun = []
    if not is_quoted and "force" not in reader.prefixes:
        # `amb` must begin the cue's first word, and `starts` keeps `room1` from meaning `room10`.
        begun = [cue for cue in cues if bare(cue).startswith(bare(name)) and starts(name, cue)]
    return same(name, cues) or completed(name, begun)


@command(
    names="cue déclenche",
    section="world",
    summary=N_(
        "Play those lines, all or none. One `undo` takes them back, and it can be cued again."
    ),
    example=N_("cue ambush"),
    tried="trigger run play joue",
    only_looks=True,  # `cue` makes no entry of its own: each line that it plays makes one
    label=N_("Play a cue"),
)
def cue(reader: Reader) -> Cue:
    reader.expect(lambda: reader.state.preps)
    return Cue(line="", cue=_known_cue(reader, reader.rest(_("a name"))))


def _known_cue(reader: Reader, typed: str) -> str:
    """The whole name of the one cue that `typed` stands for. None, or several, is refused."""
    cues = reader.state.preps
    fits = fitting(typed.strip('"“”«» '), cues)
    if len(fits) > 1:
        raise ambiguous(reader, typed, fits)
    if fits:
        return fits[0]
    if cues and len(typed.split()) < 3:
        hint = terms.way_out(typed, cues)
    else:  # so many words are more likely a name and a line, with no colon between them
        hint = _("`prep NAME: LINE` prepares a line.")
    raise Refusal(_("Nothing is prepared as “{typed}”.", typed=short(typed)), hint)


def _check_could_be_played(reader: Reader, line: str) -> None:
    """Refuse a line that is no line of play, or that is malformed, unless that is forced."""
    has_only_prefixes = len(prefixes_of(line)) == len(line.split())
    if has_only_prefixes:
        raise reader.wanted(_("the new line"))
    command = _command_of(reader, line)
    if command and not _may_be_in_a_cue(command):
        raise not_a_line_of_play()
    try:
        # The line may name NPCs who don't exist yet, so it is read with a stand-in for each.
        understood = parse(line, with_stand_ins(reader.state, line))
    except UnknownName:
        return  # it has more unknown names than can be given stand-ins
    except Malformed as refusal:
        if "force" in reader.prefixes:
            return
        raise Refusal(refusal.message, refusal.hint, forceable=command is not None) from None
    except Refusal:
        return  # the line is well formed, and the story may allow it by the time it is cued
    if isinstance(understood, Action):  # a line that makes no entry, such as `status`
        raise not_a_line_of_play()


def _may_be_in_a_cue(command: Command) -> bool:
    """A cue holds no correction, no command that only looks, and no `prep`, `cue` or `import`."""
    if command.section in ("past", "looking"):
        return False
    return command.name not in ("prep", "cue", "import")


def _command_of(reader: Reader, line: str) -> Command | None:
    """The command that the line's first word names, after any prefix."""
    unprefixed = (word for word in bare(line).split() if word not in ("secret", "force"))
    first_word = next(unprefixed, "")
    return reader.vocabulary.by_spelling.get(first_word.rstrip(":"))
