"""What an undo or a correction did, and what it changed in the present.

`before` is always the state as it was before that. An entry is flagged when a correction makes it
break a rule, and it then stands as it was played.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from events.ids import EntryId
from events.world import PlaceNamed
from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.engine import restore
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Logged, as_typed
from tracker.engine.campaign.story import Entry
from tracker.i18n import N_, _, ngettext
from tracker.language.vocabulary import vocabulary_of
from tracker.views.answer import LONGEST, answer
from tracker.views.changes import changes
from tracker.views.lines import ALERT, HEADING, QUIET, Line, Shown
from tracker.views.status import flag_lines
from tracker.voice import voiced

LISTED = 8  # lines in one list; a longer one loses its middle
STORIES = 20  # that `restore` alone lists


def would_be_undone(operations: list[Logged]) -> list[Line]:
    heading = _("This takes back {n} lines:", n=len(operations))
    return [Line(heading), *_listed(list(map(as_typed, operations)))]


def undone(campaign: Campaign, before: State, operations: list[Logged]) -> list[Line]:
    heading = ngettext("Undone:", "Undone, {n} lines:", len(operations))
    return [*_headed(heading, list(map(as_typed, operations))), *_changes(campaign, before)]


def redone(campaign: Campaign, before: State, operations: list[Logged]) -> list[Line]:
    heading = ngettext("Redone:", "Redone, {n} lines:", len(operations))
    return [*_headed(heading, list(map(as_typed, operations))), *_changes(campaign, before)]


def restored(campaign: Campaign, before: State, last: Logged, set_aside: int) -> list[Line]:
    done = _("Restored, as it stood just after: {line}", line=as_typed(last) or "#0")
    back = _("`undo` comes back.")
    if set_aside:
        aside = ngettext("{n} entry is set aside.", "{n} entries are set aside.", set_aside)
        back = f"{aside} {back}"
    return [Line(done), *_changes(campaign, before), Line(back, QUIET)]


def dropped(entries: list[tuple[EntryId, str]]) -> list[Line]:
    heading = ngettext("Dropped:", "Dropped, {n} entries:", len(entries))
    return _headed(heading, [f"#{n} {text}" for n, text in entries])


def kept(entries: list[tuple[EntryId, str]]) -> list[Line]:
    return _headed(_("Kept as played:"), [f"#{n} {text}" for n, text in entries])


def revealed(entry: Entry) -> list[Line]:
    return _headed(_("Revealed:"), [f"#{entry.number} {entry.text}"])


def rewritten(campaign: Campaign, entry: Entry, replaced: Entry | None, after: int) -> list[Shown]:
    """The new entry's own answer, then what it `replaced` or the entry that it comes `after`."""
    if replaced:
        remark = _("It replaces: {line}", line=replaced.text)
    else:
        remark = _("Inserted after #{n}.", n=after)
    with voiced(campaign.state):
        shown: list[Shown] = [answer(campaign, entry), Line(remark, QUIET)]
        if replaced:
            shown += _places_left_behind(campaign.state, entry, replaced)
    return shown


def _places_left_behind(present: State, new: Entry, old: Entry) -> Iterator[Line]:
    """Warn if the old line made a place that is still there, and the new one names another.

    A GM who fixes `place Twon` may think that this renames it.
    """
    named_now = {bare(event.name) for event in new.events if isinstance(event, PlaceNamed)}
    if not named_now:
        return
    for event in old.events:
        if not (isinstance(event, PlaceNamed) and event.is_first):
            continue
        name = bare(event.name)
        if name in present.topic_ids and name not in named_now:
            told = N_("{name} is still a place, as later lines name it. Only `rename` renames.")
            yield Line(_(told, name=event.name), ALERT)


def in_the_present(campaign: Campaign, before: State) -> list[Line]:
    """Say what a correction changed in today's state, or that it changed nothing."""
    if changed := list(_changes(campaign, before)):
        return [Line(_("In the present:")), *changed]
    if campaign.state == before:
        return [Line(_("The present is unchanged."))]
    return [Line(_("In the present, only bookkeeping differs."))]


def _headed(heading: str, lines: Sequence[str]) -> list[Line]:
    """A heading, with a single line beside it or with several under it."""
    if len(lines) == 1:
        return [Line(f"{heading} {lines[0]}")]
    return [Line(heading), *_listed(lines)]


def _listed(lines: Sequence[str]) -> list[Line]:
    if len(lines) > LISTED:
        lines = [*lines[: LISTED - 2], "…", lines[-1]]
    return [Line(f"  {line}", QUIET) for line in lines]


def _changes(campaign: Campaign, before: State) -> Iterator[Line]:
    """The values that differ now, then the entries that have lost a flag or gained one."""
    after = campaign.state
    for change in changes(before, after)[:LONGEST]:
        yield Line(f"  {change}")
    cleared = [f"#{entry}" for entry in before.flagged if entry not in after.flagged]
    if cleared:
        yield Line("  " + _("No longer flagged: {entries}", entries=words.listing(cleared)))
    newly_flagged = [
        entry for entry, reasons in after.flagged.items() if before.flagged.get(entry) != reasons
    ]
    if newly_flagged:
        yield from flag_lines(campaign.voice, newly_flagged)
        yield Line(
            _("A flagged entry stands as played. `fix` changes it, and `keep` accepts it."), QUIET
        )


def show_stories_left(campaign: Campaign) -> Iterator[Line]:
    """List the versions of the story that were set aside, each with the line that restores it."""
    stories = list(islice(restore.stories_left(campaign), STORIES))
    if not stories:
        yield Line(_("No story was left. `restore N` goes back to just after entry N."))
        return
    yield Line(_("Stories that were left, the latest last, each with its last line:"))
    verb = vocabulary_of(None).by_spelling["restore"].spelled
    for name, operation in reversed(stories):
        yield Line.of((f"  {verb} {name}", HEADING), f"  {as_typed(operation)}")
