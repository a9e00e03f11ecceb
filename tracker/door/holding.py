"""Lines that hold another line: `fix 3 …`, `insert 4 …` and `prep ambush: …`.

`fix 3` puts the line that it holds in place of entry 3, `insert 4` puts it after entry 4, and
`prep` keeps it for later. In a draft (a line in the making), that outer part is the `holder`, which
is a draft too, and may have a holder of its own.

An entry is a line that was played, and its depth is its position in the story. A cue is the named
list of lines that `prep` keeps, and each line is a step. The door carries out lines on the open
campaign. A `Voice` is a state of the campaign, with the names and terms in which to word it.
"""

import re
from contextlib import suppress

from attrs import evolve

from events.ids import EntryId
from replay.state import State
from tracker.door.door import Door
from tracker.door.rehearsing import after_lines
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.engine.secrecy.lines import as_met_by
from tracker.features.dice.face_fields import keeping_the_tools_dice
from tracker.features.past.own_words import own_words
from tracker.features.prep import grammar as prep_grammar
from tracker.i18n import _
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import opened
from tracker.language.drafts.reading import read_draft
from tracker.language.reader import Reader
from tracker.refusal import Refusal
from tracker.text import same
from tracker.voice import Voice


def outermost(draft: Draft) -> Draft:
    """Return the draft that begins the whole line: the last holder, or else the draft itself."""
    return outermost(draft.holder) if draft.holder else draft


def is_a_fix(draft: Draft) -> bool:
    """Is this draft held inside a `fix`?"""
    return draft.holder is not None and outermost(draft).command == "fix"


def replaces_a_line(draft: Draft) -> bool:
    """Is this draft to take the place of an entry, or of one step of a cue?"""
    return is_a_fix(draft) or bool(draft.holder and draft.holder.one("step"))


def is_secret_or_forced(draft: Draft) -> bool:
    """Has its line, or one that holds it, `secret` or `force` before it?"""
    if draft.secret or draft.force or draft.command in ("secret", "force"):
        return True
    return draft.holder is not None and is_secret_or_forced(draft.holder)


def voice_inside(door: Door, holder: Draft | None) -> Voice:
    """Return the state and the names that a held line will meet.

    Those are past ones for a correction. For a cue, its earlier lines have been played.
    """
    if holder is None:
        return Voice.of(door.state)
    if holder.command == "prep":
        return _voice_after_a_cue(door, holder)
    if holder.command in ("fix", "insert"):
        return _voice_in_the_past(door, holder)
    return voice_inside(door, holder.holder)


def _voice_after_a_cue(door: Door, prep: Draft) -> Voice:
    """Return the voice that a cue's earlier lines would leave, by playing them on trial.

    A form asks for its voice many times, so the latest result is kept in `door.rehearsed`.
    """
    key = (door.campaign.last.id, repr(prep))
    if key not in door.rehearsed:
        start = voice_inside(door, prep.holder).state
        cue = same(prep.one("name"), start.preps)  # its stored name, whatever the case and accents
        lines = start.preps[cue] if cue else []
        if prep.one("step").isdecimal():  # it is to replace that line, and meets only those before
            step = int(prep.one("step")[:4])  # from 1. Cut, since `int` fails on very many digits
            lines = lines[: max(0, step - 1)]
        door.rehearsed = {key: after_lines(door.campaign, start, lines)}
    return Voice.of(door.rehearsed[key])


def _voice_in_the_past(door: Door, outer: Draft) -> Voice:
    """Return the voice just after the entry of an `insert`, or just before that of a `fix`."""
    story = door.campaign.story
    depth = story.depth_of(_entry_of(outer))  # the entry's position in the story
    if outer.command == "insert":
        return Voice.of(story.moment(depth).state)
    if depth == 0:  # the campaign's creation, which only `insert` may name
        raise Refusal(_("There is no entry #{n}.", n=0), _("`log` shows the numbers."))
    entry = story.entry_at(depth)
    state_before = story.moment(depth - 1).state
    # If the entry was first typed between sessions, its replacement is too.
    return Voice.of(as_met_by(entry.events, state_before))


def entry_to_fix(campaign: Campaign, fix: Draft) -> Entry:
    story = campaign.story
    return story.entry_at(story.depth_of(_entry_of(fix)))


def opened_to_fix(door: Door, fix: Draft) -> Draft:
    """Return the entry that `fix N` names, as a draft with every value in place."""
    voice = voice_inside(door, fix)
    entry = entry_to_fix(door.campaign, fix)
    draft = opened(voice, entry.request)
    # Dice that Veillée rolled must not be rolled again by the fix.
    draft = keeping_the_tools_dice(voice, draft, entry.events)
    if draft.command == "import":  # its request holds what was in the file, and no path
        draft = read_draft(voice, entry.text)
    # For `prep ambush: hit Ana 2`, the GM edits `hit Ana 2`, inside both the `prep` and the `fix`.
    if draft.command == "prep" and draft.one("line"):
        with suppress(Refusal):
            holder = evolve(draft.filled("line", ()), holder=fix)
            return draft_of(door, draft.one("line"), holder)
    return evolve(draft, holder=fix, had_words=bool(own_words(entry.request)))


def _entry_of(correction: Draft) -> EntryId:
    """Return the number of the entry that a `fix` or an `insert` names, as `3` or `#3`."""
    number = re.fullmatch(r"#?\s*([0-9]{1,18})", correction.one("entry"))
    if number is None:
        raise Refusal(_("Expected {what}.", what=_("a number")), _("`log` shows the numbers."))
    return EntryId(int(number[1]))


def holder_in(door: Door, line: str) -> Draft | None:
    """Return the `fix 3` or `insert 4` of a typed line, without the line that it holds."""
    with suppress(Refusal):
        draft = read_draft(Voice.of(door.state), line)
        if draft.command in ("fix", "insert") and draft.one("line"):
            return draft.filled("line", ())
    return None


def draft_of(door: Door, line: str, holder: Draft | None = None) -> Draft:
    """Read a line that stops short as a draft.

    For `fix 3 hit Ana`, that is the draft of `hit Ana`, with `fix 3` as its holder.
    """
    draft = evolve(read_draft(voice_inside(door, holder), line), holder=holder)
    if held := draft.one("line"):
        return draft_of(door, held, draft.filled("line", ()))
    return draft


def holds_a_line(line: str, state: State) -> bool:
    command = Reader(line, state).command_ahead
    return command is not None and command.name in ("fix", "insert", "prep")


def can_be_held(line: str, state: State) -> bool:
    """May this line go inside another? A look, an undo or a correction may not."""
    command = Reader(line, state).command_ahead
    return not (command and command.section in ("looking", "past"))


def goes_under_a_banner(line: str, state: State) -> bool:
    """Should this line go inside the `insert` or the `prep` that is open on the GM's screen?

    After a tap on "Insert after" or "Add to this cue", the screen shows a banner, and lines of play
    go there. What is done to the cues themselves, or to the players' links, is done at once.
    """
    command = Reader(line, state).command_ahead
    # `secret` and `force` only come before another line, and `ask` leads to a player's roll.
    if command is None or command.name in ("ask", "secret", "force"):
        return can_be_held(line, state)
    is_about_cues = command.parse.__module__ == prep_grammar.__name__
    makes_an_entry = command.takes_a_caption
    return makes_an_entry and not is_about_cues and command.name != "import"
