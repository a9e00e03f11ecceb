"""`reword`: a correction that changes only the GM's own words in an entry, such as a description.

Nothing is played again and nothing changes its secrecy, so there is nothing to ask or to preview.
An entry is a line of play, known by its number.

`@amends` marks the function that carries such a correction out. An entry's depth is its position in
the story, and a `Branch` is a new version of the story from some depth on.

A `Voice` is the campaign's state, with the way to name its characters.
"""

from collections.abc import Iterator
from typing import Any

from attrs import evolve, frozen

from events.base import Event
from events.effort import ConsequenceTold
from events.entry import Captioned
from events.frame import Noted
from events.ids import EntryId
from events.narration import Narrated
from events.world import WorldEvent
from replay.state import State
from tracker.engine.branch import Branch
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.engine.outcome import Dice
from tracker.engine.request import Request
from tracker.engine.secrecy.lines import as_met_by
from tracker.i18n import N_, _
from tracker.language import marks, verbatim
from tracker.language.actions import Action
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.fields import Field, declares, opened
from tracker.language.drafts.kinds import Typed
from tracker.language.drafts.writing import write
from tracker.language.reader import Reader
from tracker.language.registry import command
from tracker.language.terms import entry_number
from tracker.refusal import Refusal
from tracker.views.lines import QUIET, Line
from tracker.views.wording import amends
from tracker.voice import Voice

# The events whose `text` is only there to be read: no rule depends on it.
_MERE_WORDS = (Captioned, WorldEvent, Noted, Narrated, ConsequenceTold)


@frozen
class Reword(Action):
    entry: EntryId
    text: str


@command(
    names="reword reformule",
    section="past",
    summary=N_("Change only the words of entry N: a description, a fact, a note or a caption."),
    example=N_("reword 4: a one-eyed merchant"),
    label=N_("Change the words"),
)
def reword(reader: Reader) -> Reword:
    """Read `reword 4: a one-eyed merchant`."""
    if "secret" in reader.prefixes:
        raise Refusal(
            _("New words are as secret as the old ones were, and no more."),
            _("Type the line without it."),
        )
    entry = entry_number(reader)
    return Reword(entry, verbatim.meant(reader.rest(_("some text"))))


@declares("reword")
def reword_fields(voice: Voice, draft: Draft) -> Iterator[Field]:
    yield Field("entry", _("Which entry?"), Typed(shown_as=N_("N"), takes=entry_number))
    yield Field("text", _("Text"), verbatim.Verbatim())


def words_of(entry: Entry) -> str:
    """Return the words of an entry that `reword` would change, or "" if it has none."""
    typed = entry.request.caption or getattr(entry.request, "text", "")
    if any(_has_those_words(event, typed) for event in entry.events):
        return typed
    return ""


def _has_those_words(event: Event, text: str) -> bool:
    return isinstance(event, _MERE_WORDS) and event.text == text


@amends
def change_the_words(campaign: Campaign, action: Reword, line: str, dice: Dice) -> list[Line]:
    """Replace the entry by one that differs only in its words. The log records it as a fix."""
    story = campaign.story
    depth = story.depth_of(action.entry)
    old = story.entry_at(depth)
    old_words = words_of(old)
    if not old_words:
        raise Refusal(
            _("Entry #{n} has no words to change.", n=action.entry),
            _("`fix {n}` changes anything in it.", n=action.entry),
        )
    request = _with_words(old.request, action.text)
    events = [
        _with_text(event, action.text) if _has_those_words(event, old_words) else event
        for event in old.events
    ]
    with campaign.tentatively():
        # Start from just before the entry, and write its line as it would have been typed then.
        branch = Branch(campaign, depth - 1)
        # `as_met_by` allows for an entry that was typed between two sessions.
        voice = Voice.of(as_met_by(old.events, branch.state))
        new_line = write(voice, opened(voice, request))
        are_public = any(
            _has_those_words(event, old_words) and not event.secret for event in old.events
        )
        if are_public:
            _check_no_mark(Reader(new_line, voice.state), request, campaign.state)
        branch.add(new_line, request, events)
        # The later entries, from `resume` on, are put after the new one.
        branch.finish("fix", line, action.entry, resume=depth + 1)
    return [Line(_("It now reads: {text}", text=action.text), QUIET)]


def _with_words(request: Request, text: str) -> Request:
    if request.caption:
        return evolve(request, caption=text)
    reworded: Request = _with_text(request, text)
    return reworded


def _with_text(record: Any, text: str) -> Any:
    """Return a copy of a request or an event that has a `text`, with that one in its place."""
    return evolve(record, text=text)


def _check_no_mark(reader: Reader, request: Request, present: State) -> None:
    """Refuse public words that hold a mark such as `(secret)`, unless their line was forced.

    Such a mark shows that the GM means to hide something, which the players would read.
    """
    if request.force:
        return
    try:
        marks.check(reader, request, present)
    except Refusal as refusal:
        raise Refusal(refusal.message, _("Add that part apart, as a secret.")) from None
