"""`about`: all that is known of a name, which the log answers by itself."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate

from attrs import Factory, define
from rich.console import Console
from rich.text import Text

from events.base import DAY, Event, creating_entry
from events.cast import Renamed
from events.effort import ConsequenceTold
from events.entry import Captioned
from events.frame import Noted, SceneStarted, SessionStarted
from events.narration import Narrated
from events.survival import GaugeMoved
from events.travel import TimePassed
from events.world import PlaceNamed, TopicRenamed, WorldEvent
from replay.spelling import bare
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Entry
from tracker.features.looking.wording import sheet_of
from tracker.features.world import subjects
from tracker.features.world.grammar import ShowAbout
from tracker.features.world.subjects import Subject
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.views import cards
from tracker.views.listing import WIDTH, Listing, fitted
from tracker.views.screen import HEADING, QUIET
from tracker.views.wording import looks

ROWS = 21
FACT_ROWS = 10
_BOOKKEEPING = (GaugeMoved, TimePassed)


@define
class Meeting:
    """The entries of one session, place and day in which the name came up."""

    session: int
    place: str
    day: int
    entries: list[int] = Factory(list)
    told: list[str] = Factory(list)  # notes and captions
    secret: bool = True


@looks(ShowAbout)
def show_about(campaign: Campaign, action: ShowAbout) -> Iterator[Text]:
    if action.subject is None:
        yield from _index(campaign.state, action.full)
        return
    subject = action.subject
    facts, meetings = _remembered(campaign, subject)
    heading = _heading(campaign, subject)
    met = [_meeting_text(meeting) for meeting in reversed(meetings)]
    if action.full:
        yield from (heading, *facts, *met)
        return
    description, later = facts[:1], facts[:0:-1]
    shown = [*description, *reversed(_within(later, FACT_ROWS - _height(description)))]
    for line in met:
        line.truncate(2 * WIDTH - 20, overflow="ellipsis")
    recent = _within(met, ROWS - _height([heading, *shown]))
    yield from (heading, *shown, *recent)
    if left_out := len(facts) + len(met) - len(shown) - len(recent):
        yield Text(_("{n} more: `about {name} full`.", n=left_out, name=subject.name), QUIET)


def _height(lines: Iterable[Text]) -> int:
    console = Console(width=WIDTH)
    return sum(len(line.wrap(console, WIDTH - 2)) for line in lines)


def _within(lines: list[Text], rows: int) -> list[Text]:
    heights = accumulate(_height([line]) for line in lines[: max(0, rows)])
    return [line for line, height in zip(lines, heights, strict=False) if height <= rows]


def _heading(campaign: Campaign, subject: Subject) -> Text:
    state, name = campaign.state, subject.name
    if subject.kind == "person":
        voice, character = sheet_of(campaign, subject.id)
        card, name = cards.card(voice, character), voice.name(subject.id)
        notes = [] if subject.id in state.characters else [_("dismissed")]
        notes += [*card.states, *(m.text for m in card.meters if not m.is_gauge), *card.ills]
    elif subject.kind == "quest":
        notes = [words.labelled(_("quest"), spelled(state.quests[subject.id].status))]
    else:
        notes = [_("the party is here")] if state.place == subject.id else []
    return Text(words.marked(words.annotated(name, *notes), subject.secret), HEADING)


def _remembered(campaign: Campaign, subject: Subject) -> tuple[list[Text], list[Meeting]]:
    """One reading of the story. It is found by its id, and in text by any name that it has had."""
    story, renamed = campaign.story, campaign.state.renamed
    names = {bare(subject.name), *_former_names(campaign, subject.id)}
    mentioned = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    facts: list[Text] = []
    meetings: dict[tuple[int, str, int], Meeting] = {}
    session, place, is_here = 0, "", False
    for done, entry in enumerate(story.entries(1)):
        story.progress(done, story.length)
        own, told = [], []
        for event in entry.events:
            session += isinstance(event, SessionStarted)
            if isinstance(event, PlaceNamed) and event.reached:
                place, is_here = renamed.get(event.subject, event.name), event.subject == subject.id
            text = _words_in(event)
            if _is_about(event, subject.id):
                own.append(event)
            if text and (event in own or _describes(entry, event, subject.id)):
                facts.append(_fact_text(entry, event, text))
            elif text and (own or mentioned.search(bare(text))):
                own.append(event)
                told.append(words.marked(text, event.secret))
        if is_here and isinstance(entry.events[-1], (TimePassed, SessionStarted)):
            own += entry.events[-1:]  # each day and session spent there
        if own:
            key = max(1, session), place, words.day(entry.clock)
            meeting = meetings.setdefault(key, Meeting(*key))
            meeting.entries.append(entry.number)
            meeting.told += told
            meeting.secret &= all(event.secret for event in own)
    return facts, sorted(meetings.values(), key=lambda meeting: (meeting.session, meeting.day))


def _former_names(campaign: Campaign, id: int) -> set[str]:
    names = {campaign.state.known_as.get(id, "")}
    for entry in campaign.story.entries(1) if id in campaign.state.renamed else ():
        renamings = (e for e in entry.events if isinstance(e, (Renamed, TopicRenamed)))
        names.update(event.before for event in renamings if _is_about(event, id))
    return set(map(bare, filter(None, names)))


def _is_about(event: Event, id: int) -> bool:
    if isinstance(event, (WorldEvent, TopicRenamed)):
        return event.subject == id
    return id in event.about and not isinstance(event, _BOOKKEEPING)


def _describes(entry: Entry, event: Event, id: int) -> bool:
    """The caption of the line that made a character is their description."""
    return isinstance(event, Captioned) and entry.number == creating_entry(id)


def _words_in(event: Event) -> str:
    if isinstance(event, (SceneStarted, SessionStarted)):
        return event.title
    is_prose = isinstance(event, (Noted, Captioned, WorldEvent, ConsequenceTold, Narrated))
    return str(getattr(event, "text", "")) if is_prose else ""


def _fact_text(entry: Entry, event: Event, text: str) -> Text:
    return Text.assemble("  ", words.marked(text, event.secret), (f" #{entry.number}", QUIET))


def _meeting_text(meeting: Meeting) -> Text:
    where = (
        _("Session {n}", n=meeting.session),
        meeting.place,
        words.date((meeting.day - 1) * DAY),
    )
    first, *later = meeting.entries
    numbers = f" #{first}" + (f"…#{later[-1]}" if later else "")
    said = words.labelled("", " · ".join(reversed(meeting.told))) if meeting.told else ""
    label = words.marked(" · ".join(filter(None, where)), meeting.secret)
    return Text.assemble((label, HEADING), (numbers, QUIET), said)


def _index(state: State, full: bool) -> list[Text]:
    """The latest first."""
    npcs = [s for s in subjects.people(state) if not state.is_player(s.id)]
    topics = list(subjects.topics(state))
    kinds = {
        _("NPCs"): [s for s in npcs if s.id in state.characters],
        _("Dismissed"): [s for s in npcs if s.id not in state.characters],
        _("Places"): [s for s in topics if state.topics[s.id].is_place],
        _("Topics"): [s for s in topics if not state.topics[s.id].is_place],
        _("Quests"): list(subjects.quests(state)),
    }
    listings = [
        Listing(label, [words.marked(s.name, s.secret) for s in reversed(found)], join=", ".join)
        for label, found in kinds.items()
        if found
    ]
    if not listings:
        return [Text(_("Nothing yet. `npc`, `place`, `quest` and `about NAME: TEXT` add to it."))]
    texts, gave_way = (
        ([listing.text() for listing in listings], False) if full else fitted(listings, ROWS)
    )
    return texts + [Text(_("`about full` lists the rest."), QUIET)] * gave_way
