"""Undo, redo and corrections, and the answer that shows what they changed in the present."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType
from rich.text import Text

from events.rolls import AmountRolled
from replay.state import State
from tracker.campaign import corrections, restore, undo
from tracker.campaign.campaign import Campaign
from tracker.campaign.journal import as_typed
from tracker.campaign.story import Entry
from tracker.commands import actions
from tracker.commands.parse import parse
from tracker.i18n import _, ngettext, speak
from tracker.refusal import Refusal
from tracker.rules.game import Dice
from tracker.rules.requests import Request
from tracker.views import facts
from tracker.views.answer import LONGEST, answer
from tracker.views.screen import QUIET
from tracker.views.status import flag_lines

LISTED = 8
ASK_ABOVE = 3


def question_before_undo(campaign: Campaign, action: actions.Undo) -> list[RenderableType]:
    lines = [as_typed(operation) for operation in undo.to_undo(campaign, action.extent)]
    if len(lines) <= ASK_ABOVE:
        return []
    return [Text(_("This takes back {n} lines:", n=len(lines))), *_listed(lines)]


def amend(
    campaign: Campaign, line: str, action: actions.Action, dice: Dice
) -> list[RenderableType]:
    before = campaign.state  # these all leave it alone, and fold a new present
    match action:
        case actions.Undo(extent=extent):
            operations = undo.to_undo(campaign, extent)
            undo.undo(campaign, line, operations)
            speak(campaign.state.settings.lang)
            done = ngettext("Undone:", "Undone, {n} lines:", len(operations))
            return [*_headed(done, list(map(as_typed, operations))), *_changes(campaign, before)]
        case actions.Redo():
            operations = undo.redo(campaign, line)[::-1]
            speak(campaign.state.settings.lang)
            done = ngettext("Redone:", "Redone, {n} lines:", len(operations))
            return [*_headed(done, list(map(as_typed, operations))), *_changes(campaign, before)]
        case actions.Restore(entry=number, later=later):
            restored, set_aside = restore.restore(campaign, line, number, later)
            speak(campaign.state.settings.lang)
            done = _("Restored, as it stood just after: {line}", line=as_typed(restored) or "#0")
            aside = ngettext("{n} entry is set aside.", "{n} entries are set aside.", set_aside)
            back = f"{aside} " * bool(set_aside) + _("`undo` comes back.")
            return [Text(done), *_changes(campaign, before), Text(back, QUIET)]
    with campaign.tentatively():
        done_lines = list(_correct(campaign, line, action, dice))
    changes = list(_changes(campaign, before))
    heading = _("In the present:") if changes else _("The present is unchanged.")
    return [*done_lines, Text(heading), *changes]


def _correct(
    campaign: Campaign, line: str, action: actions.Action, dice: Dice
) -> Iterator[RenderableType]:
    present = campaign.state

    def understand(past: State) -> Request:
        assert isinstance(action, actions.Rewrite)
        story = campaign.story
        recorded: Sequence[AmountRolled] = ()
        if not action.inserts:
            recorded = story.entry_at(story.depth_of(action.entry)).request.rolled
        request = parse(action.line, past, present, dice, recorded)
        if not isinstance(request, Request):
            raise Refusal(
                _("A correction holds a line of play, not another correction or a look."),
                _("For example: {example}", example=_("fix 4 wait 2h")),
            )
        return request

    match action:
        case actions.Rewrite(inserts=True, entry=after, line=text):
            entry = corrections.insert(campaign, line, after, text, understand, dice)
            yield from _played(campaign, entry, _("Inserted after #{n}.", n=after))
        case actions.Rewrite(entry=number, line=text):
            story = campaign.story
            was = story.entry_at(story.depth_of(number)).text
            entry = corrections.fix(campaign, line, number, text, understand, dice)
            yield from _played(campaign, entry, _("It replaces: {line}", line=was))
        case actions.Drop(first=first, last=last):
            dropped = [f"#{n} {text}" for n, text in corrections.drop(campaign, line, first, last)]
            yield from _headed(ngettext("Dropped:", "Dropped, {n} entries:", len(dropped)), dropped)
        case actions.Keep(first=first, last=last):
            kept = [f"#{n} {text}" for n, text in corrections.keep(campaign, line, first, last)]
            yield from _headed(_("Kept as played:"), kept)
        case actions.Reveal(entry=number):
            yield from _headed(
                _("Revealed:"), [f"#{number} {corrections.reveal(campaign, line, number).text}"]
            )


def _played(campaign: Campaign, entry: Entry, remark: str) -> Iterator[RenderableType]:
    speak(campaign.state.settings.lang)
    yield from answer(campaign, entry)
    yield Text(remark, QUIET)


def _headed(heading: str, lines: Sequence[str]) -> list[Text]:
    return [Text(f"{heading} {lines[0]}")] if len(lines) == 1 else [Text(heading), *_listed(lines)]


def _listed(lines: Sequence[str]) -> list[Text]:
    if len(lines) > LISTED:
        lines = [*lines[: LISTED - 2], "…", lines[-1]]
    return [Text(f"  {line}", QUIET) for line in lines]


def _changes(campaign: Campaign, before: State) -> Iterator[RenderableType]:
    after = campaign.state
    yield from (Text(f"  {line}") for line in list(facts.changes(before, after))[:LONGEST])
    if cleared := [f"#{entry}" for entry in before.flagged if entry not in after.flagged]:
        yield Text("  " + _("No longer flagged: {entries}", entries=", ".join(cleared[:LONGEST])))
    if fresh := [n for n, reasons in after.flagged.items() if before.flagged.get(n) != reasons]:
        yield from flag_lines(after, campaign.name_of, fresh)
        yield Text(
            _("A flagged entry stands as played. `fix` changes it, and `keep` accepts it."), QUIET
        )
