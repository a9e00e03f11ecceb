"""Undo, redo and corrections, and the answer that shows what they changed in the present."""

from collections.abc import Iterator, Sequence
from itertools import islice

from rich.console import RenderableType
from rich.text import Text

from events.dice import AmountRolled
from replay.state import State
from tracker import words
from tracker.engine import corrections, restore, undo
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import as_typed
from tracker.engine.campaign.story import Entry
from tracker.engine.outcome import Dice
from tracker.engine.request import Request
from tracker.features.past.grammar import (
    Drop,
    HeadMove,
    Keep,
    Redo,
    Restore,
    Reveal,
    Rewrite,
    ShowStoriesLeft,
    Undo,
)
from tracker.i18n import _, ngettext
from tracker.language.actions import Action
from tracker.language.parse import parse
from tracker.language.vocabulary import vocabulary_of
from tracker.refusal import Refusal
from tracker.views import values
from tracker.views.answer import LONGEST, answer
from tracker.views.screen import HEADING, QUIET
from tracker.views.status import flag_lines
from tracker.views.wording import amends, looks
from tracker.voice import voiced

LISTED = 8
ASK_ABOVE = 3
STORIES = 20


def question_before_undo(campaign: Campaign, action: Undo) -> list[RenderableType]:
    lines = [as_typed(operation) for operation in undo.to_undo(campaign, action.extent)]
    if len(lines) <= ASK_ABOVE or action.extent == 1:
        return []
    return [Text(_("This takes back {n} lines:", n=len(lines))), *_listed(lines)]


@amends(Undo, Redo, Restore)
def move_head(campaign: Campaign, action: HeadMove, line: str, dice: Dice) -> list[Text]:
    before = campaign.state  # which is left alone: a new present is folded
    if isinstance(action, Restore):
        restored, set_aside = restore.restore(campaign, line, action.entry, action.later)
    elif isinstance(action, Undo):
        undo.undo(campaign, line, operations := undo.to_undo(campaign, action.extent))
    else:
        operations = undo.redo(campaign, line)[::-1]
    with voiced(campaign.state):
        changed = list(_changes(campaign, before))
        if isinstance(action, Restore):
            done = _("Restored, as it stood just after: {line}", line=as_typed(restored) or "#0")
            aside = ngettext("{n} entry is set aside.", "{n} entries are set aside.", set_aside)
            back = f"{aside} " * bool(set_aside) + _("`undo` comes back.")
            return [Text(done), *changed, Text(back, QUIET)]
        if isinstance(action, Undo):
            done = ngettext("Undone:", "Undone, {n} lines:", len(operations))
        else:
            done = ngettext("Redone:", "Redone, {n} lines:", len(operations))
        return [*_headed(done, list(map(as_typed, operations))), *changed]


@amends(Rewrite, Drop, Keep, Reveal)
def correct(campaign: Campaign, action: Action, line: str, dice: Dice) -> list[RenderableType]:
    before = campaign.state
    with campaign.tentatively():
        done = list(_correct(campaign, line, action, dice))
    with voiced(campaign.state):
        changed = list(_changes(campaign, before))
        heading = _("In the present:") if changed else _("The present is unchanged.")
        if not changed and campaign.state != before:
            heading = _("In the present, only bookkeeping differs.")
    return [*done, Text(heading), *changed]


def _correct(campaign: Campaign, line: str, action: Action, dice: Dice) -> Iterator[RenderableType]:
    present = campaign.state

    def understand(past: State) -> Request:
        assert isinstance(action, Rewrite)
        story = campaign.story
        recorded: Sequence[AmountRolled] = ()
        if not action.inserts:
            recorded = story.entry_at(story.depth_of(action.entry)).request.rolled
        request = parse(action.line, past, present, dice, recorded, opens_files=True)
        if not isinstance(request, Request):
            raise Refusal(
                _("A correction holds a line of play, not another correction or a look."),
                _("For example: {example}", example=_("fix 4 wait 2h")),
            )
        return request

    match action:
        case Rewrite(inserts=True, entry=after, line=text):
            entry = corrections.insert(campaign, line, after, text, understand, dice)
            yield from _played(campaign, entry, _("Inserted after #{n}.", n=after))
        case Rewrite(entry=number, line=text):
            story = campaign.story
            was = story.entry_at(story.depth_of(number)).text
            entry = corrections.fix(campaign, line, number, text, understand, dice)
            yield from _played(campaign, entry, _("It replaces: {line}", line=was))
        case Drop(first=first, last=last):
            dropped = [f"#{n} {text}" for n, text in corrections.drop(campaign, line, first, last)]
            yield from _headed(ngettext("Dropped:", "Dropped, {n} entries:", len(dropped)), dropped)
        case Keep(first=first, last=last):
            kept = [f"#{n} {text}" for n, text in corrections.keep(campaign, line, first, last)]
            yield from _headed(_("Kept as played:"), kept)
        case Reveal(entry=number):
            yield from _headed(
                _("Revealed:"), [f"#{number} {corrections.reveal(campaign, line, number).text}"]
            )


def _played(campaign: Campaign, entry: Entry, remark: str) -> Iterator[RenderableType]:
    with voiced(campaign.state):
        lines = answer(campaign, entry)
    yield from lines
    yield Text(remark, QUIET)


def _headed(heading: str, lines: Sequence[str]) -> list[Text]:
    return [Text(f"{heading} {lines[0]}")] if len(lines) == 1 else [Text(heading), *_listed(lines)]


def _listed(lines: Sequence[str]) -> list[Text]:
    if len(lines) > LISTED:
        lines = [*lines[: LISTED - 2], "…", lines[-1]]
    return [Text(f"  {line}", QUIET) for line in lines]


def _changes(campaign: Campaign, before: State) -> Iterator[Text]:
    after = campaign.state
    yield from (Text(f"  {line}") for line in values.changes(before, after)[:LONGEST])
    if cleared := [f"#{entry}" for entry in before.flagged if entry not in after.flagged]:
        yield Text("  " + _("No longer flagged: {entries}", entries=words.listing(cleared)))
    if fresh := [n for n, reasons in after.flagged.items() if before.flagged.get(n) != reasons]:
        yield from flag_lines(campaign.voice, fresh)
        yield Text(
            _("A flagged entry stands as played. `fix` changes it, and `keep` accepts it."), QUIET
        )


@looks(ShowStoriesLeft)
def show_stories_left(campaign: Campaign, action: ShowStoriesLeft) -> Iterator[Text]:
    stories = list(islice(restore.stories_left(campaign), STORIES))
    yield Text(
        _("Stories that were left, the latest last, each with its last line:")
        if stories
        else _("No story was left. `restore N` goes back to just after entry N.")
    )
    verb = vocabulary_of(None).by_spelling["restore"].spelled
    for name, operation in reversed(stories):
        yield Text.assemble((f"  {verb} {name}", HEADING), f"  {as_typed(operation)}")
