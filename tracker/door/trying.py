"""Trying a line without playing it: whether it is sound, and what it would do.

A line is sound if it would not be refused. A line of play is understood as a `Request`, which
`decide` turns into events without storing them. Any other line is an `Action`. A draft is a command
with some of its fields filled. A `Voice` is a state of the campaign, with the names and terms in
which to word it.
"""

from copy import deepcopy
from typing import NamedTuple

from attrs import evolve, frozen

from events.ids import Id
from events.travel import TimePassed
from replay import projection
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.engine.decide import decide
from tracker.engine.registry import recalled
from tracker.engine.request import Request
from tracker.features.past.grammar import Drop, Keep, Reveal, Rewrite
from tracker.i18n import _
from tracker.language.actions import Action, Look, Preview
from tracker.language.dispatch import command_named
from tracker.language.drafts.draft import Draft
from tracker.language.drafts.reading import read_draft
from tracker.language.drafts.writing import write
from tracker.language.parse import parse
from tracker.language.reader import Reader, short
from tracker.refusal import Incomplete, Refusal, SeveralLines
from tracker.views.wording import answers_together
from tracker.voice import Voice

LONGEST = 100  # characters of what a line does


@frozen
class Trial:
    """What was learnt by trying a line that is sound."""

    line: str
    does: str  # what it would do, in a few words for the GM
    is_whole: bool = True  # False if it lacks something, which the GM would be asked for
    changes_something: bool = True  # False if it only looks


class _TrialDice:
    """Dice that always show 1, and note that they were thrown."""

    has_rolled = False

    def __call__(self, sides: int) -> int:
        self.has_rolled = True
        return 1


class Foreseen(NamedTuple):
    """What a draft would do if it were played now."""

    entry: Entry | None = None  # that it would make, unless that is left to dice not yet thrown
    objection: str = ""  # why it would be refused


def would_do(campaign: Campaign, voice: Voice, draft: Draft) -> Foreseen:
    """Try a whole draft on the rules, in the state of `voice`, and store nothing."""
    state = voice.state
    line = write(voice, evolve(draft, holder=None))  # without any `fix 3` round it
    dice = _TrialDice()
    try:
        understood = parse(line, state, campaign.state, dice)
        if not isinstance(understood, Request):
            return Foreseen()
        # Some requests need facts from earlier entries, such as the sheet of someone who is back.
        request = recalled(campaign.story, state, evolve(understood, entry=campaign.next_entry))
        request, events = decide(state, request, dice)
    except Refusal as refusal:
        return Foreseen(objection=refusal.message)
    if dice.has_rolled:
        return Foreseen()
    return Foreseen(Entry(line, request, events, state.clock))


def tried(line: str, reader: Reader, campaign: Campaign) -> Trial:
    """Read a line and try it on the rules, storing nothing. If it is refused, raise that Refusal.

    This line is offered in place of one that was not understood. `reader` is the cursor on that
    other line, and has the state in which to try this one.
    """
    state = reader.state
    dice = _TrialDice()

    try:
        understood = parse(line, state, reader.present, dice)
    except Refusal as refusal:
        if not opens_a_draft(refusal, line, reader):
            raise
        return Trial(line, does=_summary(line, reader), is_whole=False)
    if not isinstance(understood, Request):
        return _tried_action(line, understood, reader, campaign)

    request, events = decide(state, evolve(understood, entry=campaign.next_entry), dice)
    # Where dice are rolled or time passes, the true outcome may differ from this one.
    time_passes = any(isinstance(event, TimePassed) for event in events)
    effect = ""
    if not dice.has_rolled and not time_passes:
        effect = _effect(state, Entry(line, request, events, state.clock), campaign)
    return Trial(line, does=words.marked(effect or _summary(line, reader), request.secret))


def _tried_action(line: str, action: Action, reader: Reader, campaign: Campaign) -> Trial:
    """Try a line that is not one of play, such as `status` or `drop 3`."""
    if reader.is_in_the_past:  # so the line is inside a `fix` or an `insert`
        raise Refusal(_("A correction holds a line of play, not another correction."))
    _check_entries(action, campaign)
    only_looks = isinstance(action, (Look, Preview))
    return Trial(line, does=_summary(line, reader), changes_something=not only_looks)


def opens_a_draft(refusal: Refusal, line: str, reader: Reader) -> bool:
    """Does that refused line only lack something, which the GM will be asked for?"""
    if not isinstance(refusal, Incomplete):
        return isinstance(refusal, SeveralLines)
    try:
        read_draft(reader.voice, line)
    except Refusal:
        return False
    return True


def _check_entries(understood: object, campaign: Campaign) -> None:
    """Refuse a correction of an entry that is not in the story.

    `depth_of` is called only because it raises that refusal.
    """
    match understood:
        case Rewrite(entry=entry) | Reveal(entry=entry):
            campaign.story.depth_of(entry)
        case Drop(first, last) | Keep(first, last):
            campaign.story.depth_of(first)
            campaign.story.depth_of(last)


def _summary(line: str, reader: Reader) -> str:
    """Return the first sentence of the help for the line's command."""
    summary = command_named(line, reader.state).summary_in(reader.profile)
    first_sentence = summary.split(". ")[0]
    return first_sentence.removesuffix(".") + "."


def _effect(state: State, entry: Entry, campaign: Campaign) -> str:
    """Return the start of the answer that the entry would get."""
    voice = voice_after(state, entry, campaign)
    lines = []
    for word_the_events in answers_together.called_for(entry.events):
        lines += [line.plain.strip() for line in word_the_events(voice, entry.events)]
    return short(" · ".join(lines), LONGEST)


def voice_after(state: State, entry: Entry, campaign: Campaign) -> Voice:
    """Return the voice that would tell of an entry once it was played, on a copy of the state."""
    after = deepcopy(state)
    for event in entry.events:
        projection.evolve(after, event)

    def name(who: Id) -> str:
        is_here = who in after.characters
        return Voice.of(after).name(who) if is_here else campaign.name_of(who)

    return Voice(after, name, after.clock, told=entry, recall=campaign.entry)
