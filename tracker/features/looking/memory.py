"""`about`: all that is known of a name, which the log answers by itself."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from events.base import DAY
from events.ids import CharacterId
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.features.looking.recall import Given, Meeting, Recall
from tracker.features.looking.wording import sheet_of
from tracker.features.world import subjects
from tracker.features.world.grammar import ShowAbout
from tracker.features.world.subjects import Subject
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.views import cards
from tracker.views.lines import HEADING, QUIET, WIDTH, Line
from tracker.views.listing import Listing, fitted
from tracker.views.wording import looks

ROWS = 21
FACT_ROWS = 10


@looks
def show_about(campaign: Campaign, action: ShowAbout) -> Iterator[Line]:
    if action.subject is None:
        yield from _index(campaign.state, action.full)
        return
    subject = action.subject
    recall, heading = Recall(campaign, subject), _heading(campaign, subject)
    if subject.kind == "person" and recall.had_namesakes(subject.name):
        others = _("Someone else has had this name: `log {name}`.", name=subject.name)
        heading = Line.of(heading, (f"\n{others}", QUIET))
    if action.full:
        yield from (heading, *map(_fact_text, recall.facts()[::-1]))
        yield from map(_meeting_text, recall.meetings())
        return
    facts = recall.facts(FACT_ROWS + 1)
    description = [_fact_text(fact) for fact in facts[-1:]]
    later = _within(list(map(_fact_text, facts[:-1])), FACT_ROWS - _height(description))
    shown = [*description, *reversed(later)]
    rows = max(0, ROWS - _height([heading, *shown]))
    met = [_meeting_text(meeting).cut(2 * WIDTH - 20) for meeting in recall.meetings(rows + 1)]
    recent = _within(met, rows)
    yield from (heading, *shown, *recent)
    if len(facts) + len(met) > len(shown) + len(recent):
        yield Line(_("There is more: `about {name} full`.", name=subject.name), QUIET)


def _height(lines: Iterable[Line]) -> int:
    return sum(line.height(WIDTH - 2) for line in lines)


def _within(lines: list[Line], rows: int) -> list[Line]:
    heights = accumulate(_height([line]) for line in lines[: max(0, rows)])
    return [line for line, height in zip(lines, heights, strict=False) if height <= rows]


def _heading(campaign: Campaign, subject: Subject) -> Line:
    state, name = campaign.state, subject.name
    if subject.kind == "person":
        voice, character = sheet_of(campaign, CharacterId(subject.id))
        card, name = cards.card(voice, character), voice.name(subject.id)
        notes = [] if subject.id in state.characters else [_("dismissed")]
        notes += [*card.states, *(m.text for m in card.meters if not m.is_gauge), *card.ills]
    elif subject.kind == "quest":
        notes = [words.labelled(_("quest"), spelled(state.quests[subject.id].status))]
    else:
        here = (band for band in state.bands if band.is_at == subject.id)
        notes = [
            band.name or _("Main band") if state.bands[1:] else _("the party is here")
            for band in here
        ]
    return Line(words.marked(words.annotated(name, *notes), subject.secret), HEADING)


def _fact_text(fact: Given) -> Line:
    return Line.of("  ", words.marked(fact.text, fact.secret), (f" #{fact.entry}", QUIET))


def _meeting_text(meeting: Meeting) -> Line:
    date = words.date((meeting.day - 1) * DAY)
    where = (_("Session {n}", n=meeting.session), meeting.place, date)
    first, *later = meeting.entries
    numbers = f" #{first}" + (f"…#{later[-1]}" if later else "")
    said = words.labelled("", " · ".join(reversed(meeting.told))) if meeting.told else ""
    label = words.marked(" · ".join(filter(None, where)), meeting.secret)
    return Line.of((label, HEADING), (numbers, QUIET), said)


def _index(state: State, full: bool) -> list[Line]:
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
        return [Line(_("Nothing yet. `npc`, `place`, `quest` and `about NAME: TEXT` add to it."))]
    if full:
        return [listing.text() for listing in listings]
    texts, gave_way = fitted(listings, ROWS)
    return texts + [Line(_("`about full` lists the rest."), QUIET)] * gave_way
