"""Carrying out undo, redo, restore and the corrections.

Each `@amends` function has the engine change the story, and returns the answer for the GM. That is
worded inside `voiced`, in the language and calendar that the campaign has afterwards.

The story is the entries (lines of play) that now count. An operation is any typed line that changed
it. Inside `campaign.tentatively()`, nothing is kept if an exception is raised.
"""

from collections.abc import Sequence
from functools import partial

from replay.state import State
from tracker.engine import corrections, restore, undo
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.outcome import Dice
from tracker.engine.request import Request
from tracker.features.past import wording
from tracker.features.past.grammar import Drop, Keep, Redo, Restore, Reveal, Rewrite, Undo
from tracker.features.past.own_words import with_own_words
from tracker.i18n import _
from tracker.language.parse import parse
from tracker.refusal import NoCommand, Refusal
from tracker.views.answer import answer
from tracker.views.lines import Line, Shown
from tracker.views.wording import amends
from tracker.voice import voiced

ASK_ABOVE = 3  # an `undo` of more lines than this is confirmed first


def worth_confirming(campaign: Campaign, action: Undo) -> list[Line]:
    """What a long `undo` would take back; nothing for a short one."""
    operations = undo.to_undo(campaign, action.extent)
    is_short = len(operations) <= ASK_ABOVE or action.extent == 1  # plain `undo` never asks
    return [] if is_short else wording.would_be_undone(campaign, operations)


@amends
def take_back(campaign: Campaign, action: Undo, line: str, dice: Dice) -> list[Line]:
    before = campaign.state
    operations = undo.to_undo(campaign, action.extent)
    undo.undo(campaign, line, operations)  # it builds a new state, so `before` stays as it was
    with voiced(campaign.state):
        return wording.undone(campaign, before, operations)


@amends
def bring_back(campaign: Campaign, action: Redo, line: str, dice: Dice) -> list[Line]:
    before = campaign.state
    operations = undo.redo(campaign, line)
    with voiced(campaign.state):
        return wording.redone(campaign, before, list(reversed(operations)))


@amends
def go_back(campaign: Campaign, action: Restore, line: str, dice: Dice) -> list[Line]:
    before = campaign.state
    operation, set_aside = restore.restore(campaign, line, action.entry, action.later)
    with voiced(campaign.state):
        return wording.restored(campaign, before, operation, set_aside)


@amends
def correct(
    campaign: Campaign, action: Rewrite | Drop | Keep | Reveal, line: str, dice: Dice
) -> list[Shown]:
    """Make one correction, whole or not at all. Say what was done, and what it changes today."""
    before = campaign.state
    done: Sequence[Shown]
    with campaign.tentatively():
        match action:
            case Rewrite():
                done = _rewrite(campaign, action, line, dice)
            case Drop(first, last):
                done = wording.dropped(
                    campaign, before, corrections.drop(campaign, line, first, last)
                )
            case Keep(first, last):
                done = wording.kept(campaign, before, corrections.keep(campaign, line, first, last))
            case Reveal(number):
                was = campaign.story
                entry = corrections.reveal(campaign, line, number)
                with voiced(campaign.state):
                    done = wording.revealed(campaign, before, entry, was)
    with voiced(campaign.state):
        return [*done, *wording.in_the_present(campaign, before)]


def _rewrite(campaign: Campaign, action: Rewrite, line: str, dice: Dice) -> list[Shown]:
    """Carry out `fix` or `insert`.

    `line` is all that was typed, and `action.line` the new entry.
    """
    story = campaign.story
    present = campaign.state
    old = None if action.inserts else story.entry_at(story.depth_of(action.entry))

    def understand(past: State) -> tuple[str, Request]:
        """Read the new line in the state that it meets.

        A fix keeps the old entry's caption or other words, and the amounts that were rolled for it.
        """
        read = partial(parse, state=past, present=present, opens_files=True)
        text = with_own_words(action.line, old, past, read) if old else action.line
        request = read(text, dice=dice, recorded=old.request.rolled if old else ())
        if not isinstance(request, Request):
            raise Refusal(
                _("A correction holds one line of play: no cue, look or other correction."),
                _("For example: {example}", example=_("fix 4 wait 2h")),
            )
        return text, request

    told_before = answer(campaign, old).notices if old else set()
    rewrite = corrections.fix if old else corrections.insert
    try:
        entry = rewrite(campaign, line, action.entry, understand, dice)
    except NoCommand as refusal:
        if old and not refusal.suggestions:
            refusal.hint = _("Give the whole line. `fix {n}` alone brings it up.", n=action.entry)
        raise
    return wording.rewritten(campaign, entry, replaced=old, after=action.entry, told=told_before)
