"""What an undo or a correction did, and what it changed in the present.

`before` is always the state as it was before the undo or the correction. An entry is flagged when a
correction makes it break a rule, and it then stands as it was played.

An entry is a line of play. An operation is any typed line that changed the story: an entry, a
correction, an undo.

For the GM's screen, `for_taps` gives a line other words, `drawn_as` gives a line a drawn form, and
`for_typists` leaves a line out. `bare` drops case and accents.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple, TypeVar

from attrs import evolve

from events.cast import CharacterCreated
from events.ids import EntryId
from events.world import PlaceNamed, WorldEvent
from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.engine import restore
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.journal import Logged, as_typed
from tracker.engine.campaign.story import Entry, Story
from tracker.i18n import N_, _, ngettext
from tracker.language.vocabulary import vocabulary_of
from tracker.views.answer import LONGEST, answer, in_short
from tracker.views.changes import compare
from tracker.views.journal import reasons
from tracker.views.lines import ALERT, HEADING, NOTICE, QUIET, Line, Shown
from tracker.views.parts import Offer, Part, Remark, offer_to_undo
from tracker.views.status import flag_lines
from tracker.voice import voiced

LISTED = 8  # lines in one list; a longer one loses its middle
STORIES = 20  # the most versions of the story that `restore` alone lists

T = TypeVar("T")


class _Name(NamedTuple):
    """How an answer names a line of the past."""

    as_typed: str  # "#5 hit ana 2"
    in_words: str  # for the screen: "Ana: Vigueur 9 → 7"


def would_be_undone(campaign: Campaign, operations: list[Logged]) -> list[Line]:
    heading = _("This takes back {n} lines:", n=len(operations))
    name = partial(_operation_named, campaign, campaign.state)
    return [Line(heading), *_listed(operations, name)]


def undone(campaign: Campaign, before: State, operations: list[Logged]) -> list[Line]:
    heading = ngettext("Undone:", "Undone, {n} lines:", len(operations))
    name = partial(_operation_named, campaign, before)
    return [
        *_under_a_heading(heading, operations, name),
        *_changes(campaign, before, _is_one_entry(operations)),
    ]


def redone(campaign: Campaign, before: State, operations: list[Logged]) -> list[Line]:
    heading = ngettext("Redone:", "Redone, {n} lines:", len(operations))
    name = partial(_operation_named, campaign, campaign.state)
    return [
        *_under_a_heading(heading, operations, name),
        *_changes(campaign, before, _is_one_entry(operations)),
    ]


def _is_one_entry(operations: list[Logged]) -> bool:
    return len(operations) == 1 and operations[0].kind == "play"


def restored(campaign: Campaign, before: State, last: Logged, set_aside: int) -> list[Line]:
    """Answer `restore`. `last` ended the story that is back, and `set_aside` entries have gone."""
    done = Line(_("Restored, as it stood just after: {line}", line=as_typed(last) or "#0"))
    name = _operation_named(campaign, campaign.state, last).in_words
    back = Line(_("`undo` comes back."), QUIET).drawn_as(offer_to_undo())
    if set_aside:
        aside = ngettext("{n} entry is set aside.", "{n} entries are set aside.", set_aside)
        back = Line(f"{aside} {back.plain}", QUIET).for_taps(aside, offer_to_undo())
    return [
        done.for_taps(_("Restored, as it stood just after: {line}", line=name)),
        *_changes(campaign, before),
        back,
    ]


def dropped(campaign: Campaign, before: State, entries: list[tuple[EntryId, str]]) -> list[Line]:
    heading = ngettext("Dropped:", "Dropped, {n} entries:", len(entries))
    return _under_a_heading(heading, entries, partial(_entry_named, campaign, before))


def kept(campaign: Campaign, before: State, entries: list[tuple[EntryId, str]]) -> list[Line]:
    return _under_a_heading(_("Kept as played:"), entries, partial(_entry_named, campaign, before))


def revealed(campaign: Campaign, before: State, entry: Entry, was: Story) -> list[Line]:
    """Name the entry. The screen shows all of it, and of the later ones that it makes public.

    `was` is the story as it stood before.
    """
    heading = _("Revealed:")
    parts: list[Part] = [Remark(heading)]
    now_public = list(_made_public_after(campaign.story, was, entry.number))
    for each in [entry, *now_public[:LISTED]]:
        for line in answer(campaign, each).lines:
            if not line.secret and line.tone != NOTICE:
                parts += [part for part in line.parts if not isinstance(part, Offer)]
    if len(now_public) > LISTED:
        parts.append(Remark(_("{n} more", n=len(now_public) - LISTED)))
    if any(_describes_openly(each) for each in [entry, *now_public]):
        parts.append(Remark(_("The players can read the description too."), NOTICE))
    return [Line(f"{heading} #{entry.number} {entry.text}").drawn_as(*parts)]


def _describes_openly(entry: Entry) -> bool:
    """Does it give the players the GM's words about a person, a place, a topic or a quest?"""
    for event in entry.events:
        if event.secret:
            continue
        if isinstance(event, WorldEvent) and event.text:
            return True
        if isinstance(event, CharacterCreated) and entry.request.caption:  # an NPC's description
            return True
    return False


def _made_public_after(story: Story, was: Story, number: EntryId) -> Iterator[Entry]:
    """Yield the entries after that one which were secret in `was`, and no longer are."""
    first = story.depth_of(number) + 1
    if first > story.length:
        return
    old_entries = was.entries_of(list(was.links(first)))
    were_secret = {entry.number for entry in old_entries if entry.secret}
    links = [link for link in story.links(first) if link.entry in were_secret]
    yield from (entry for entry in story.entries_of(links) if not entry.secret)


def _entry_named(campaign: Campaign, state: State, entry: tuple[EntryId, str]) -> _Name:
    """Name an entry, given by its number and its line. `state` is one whose story has it."""
    number, text = entry
    return _Name(f"#{number} {text}", in_short(campaign, campaign.entry(number), state))


def _operation_named(campaign: Campaign, state: State, operation: Logged) -> _Name:
    """Name a line of play by its entry, and any other, such as a correction, by its command."""
    if operation.kind == "play" and operation.entry:
        return _Name(
            as_typed(operation), in_short(campaign, campaign.entry(operation.entry), state)
        )
    command = vocabulary_of(None).by_spelling.get(operation.kind)
    return _Name(as_typed(operation), command.title if command else operation.line)


def rewritten(
    campaign: Campaign, entry: Entry, replaced: Entry | None, after: int, told: set[str]
) -> list[Shown]:
    """The new entry's own answer, then what it `replaced` or the entry that it comes `after`.

    `told` has the old entry's notices, such as that a strike's harm is still to be given. The GM
    has acted on those already, so the screen does not offer them again.
    """
    if replaced:
        remark = _("It replaces: {line}", line=replaced.text)
    else:
        remark = _("Inserted after #{n}.", n=after)
    with voiced(campaign.state):
        new = answer(campaign, entry)
        lines = tuple(line.for_typists() if line.plain in told else line for line in new.lines)
        shown: list[Shown] = [evolve(new, lines=lines), Line(remark, QUIET).for_typists()]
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
            yield Line(_(told, name=event.name), ALERT).for_taps(
                _("{name} is still a place, as later entries name it.", name=event.name)
            )


def in_the_present(campaign: Campaign, before: State) -> list[Line]:
    """Say what a correction changed in today's state, or that it changed nothing."""
    no_other_change = _("Nothing else changes.")
    if changed := list(_changes(campaign, before)):
        is_any_on_screen = any(line.parts for line in changed)
        heading = _("As things stand now:") if is_any_on_screen else no_other_change
        return [Line(_("In the present:")).for_taps(heading), *changed]
    if campaign.state == before:
        return [Line(_("The present is unchanged."))]
    return [Line(_("In the present, only bookkeeping differs.")).for_taps(no_other_change)]


def _under_a_heading(heading: str, listed: Sequence[T], name: Callable[[T], _Name]) -> list[Line]:
    """A heading, with a single line beside it or with several under it."""
    if len(listed) == 1:
        only = name(listed[0])
        return [Line(f"{heading} {only.as_typed}").for_taps(f"{heading} {only.in_words}")]
    return [Line(heading), *_listed(listed, name)]


def _listed(listed: Sequence[T], name: Callable[[T], _Name]) -> list[Line]:
    """A line for each of them. A list that is too long keeps its start, then "…" and its last."""
    if len(listed) > LISTED:
        names = [*map(name, listed[: LISTED - 2]), _Name("…", "…"), name(listed[-1])]
    else:
        names = list(map(name, listed))
    return [Line(f"  {each.as_typed}", QUIET).for_taps(each.in_words) for each in names]


def _changes(campaign: Campaign, before: State, is_one_entry: bool = False) -> Iterator[Line]:
    """The values that differ now, then the entries that have lost a flag or gained one.

    If one entry has gone or come back, the screen only names it: its changes are in plain sight.
    """
    after = campaign.state
    # The screen's log already draws the latest roll, so a change to it is left off the screen.
    latest_roll = words.capital(_("latest roll"))
    for change in compare(before, after)[:LONGEST]:
        line = Line(f"  {change.printed}")
        is_in_sight = is_one_entry or change.printed.startswith(latest_roll)
        yield line.for_typists() if is_in_sight else line.for_taps(change.on_screen)
    cleared = [f"#{entry}" for entry in before.flagged if entry not in after.flagged]
    if cleared:
        line = Line("  " + _("No longer flagged: {entries}", entries=words.listing(cleared)))
        yield line.for_taps(
            ngettext(
                "{n} entry is no longer flagged.",
                "{n} entries are no longer flagged.",
                len(cleared),
            )
        )
    newly_flagged = [
        entry for entry, why in after.flagged.items() if before.flagged.get(entry) != why
    ]
    if newly_flagged:
        for line in flag_lines(campaign.voice, newly_flagged):
            yield line.for_typists()
        told = _("A flagged entry stands as played. `fix` changes it, and `keep` accepts it.")
        yield Line(told, QUIET).drawn_as(*_flags_on_screen(campaign, newly_flagged))


def _flags_on_screen(campaign: Campaign, flagged: list[EntryId]) -> Iterator[Remark]:
    """Name the first few of those flagged entries, each with its reasons, and count the others."""
    for number in flagged[:LISTED]:
        entry = campaign.entry(number)
        name = words.stop(in_short(campaign, entry, campaign.state))
        why = reasons(campaign.voice, campaign.state.flagged[number])
        heading = _("A later entry is flagged ({when})", when=words.when(entry.clock))
        yield Remark(words.labelled(heading, f"{name} {why}"), ALERT)
    if len(flagged) > LISTED:
        yield Remark(_("{n} more", n=len(flagged) - LISTED), ALERT)
    yield Remark(_("A flagged entry waits in the log, for you to fix it or keep it."), QUIET)


def show_stories_left(campaign: Campaign) -> Iterator[Line]:
    """List the versions of the story that were set aside, each with the line that restores it."""
    stories = list(islice(restore.stories_left(campaign), STORIES))
    if not stories:
        line = Line(_("No story was left. `restore N` goes back to just after entry N."))
        yield line.for_taps(_("No story was left."))
        return
    yield Line(_("Stories that were left, the latest last, each with its last line:"))
    verb = vocabulary_of(None).by_spelling["restore"].spelled
    for name, operation in reversed(stories):
        yield Line.of((f"  {verb} {name}", HEADING), f"  {as_typed(operation)}")
