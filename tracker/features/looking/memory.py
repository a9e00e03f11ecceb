"""Answering `about`: all that the log holds of a person, a place, a topic or a quest.

That is its *facts*, of which the first is its description, and its *meetings*: the times that it
came up in play. Unless `full` is asked for, the answer is cut to fit one screen.

A `@looks` function answers a line that changes nothing.
"""

from collections.abc import Iterable, Iterator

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

ROWS = 21  # of the screen, for the whole answer
FACT_ROWS = 10  # the most of those rows that facts may take
LONGEST_MEETING = 2 * WIDTH - 20  # characters, so that one takes about two rows


@looks
def show_about(campaign: Campaign, action: ShowAbout) -> Iterator[Line]:
    """Tell what is known of a name. With no name, list those that can be asked about."""
    subject = action.subject
    if subject is None:
        yield from _index(campaign.state, action.full)
        return
    recall = Recall(campaign, subject)
    heading = _heading(campaign, subject)
    if subject.kind == "person" and recall.had_namesakes(subject.name):
        others = _("Someone else has had this name: `log {name}`.", name=subject.name)
        heading = Line.of(heading, (f"\n{others}", QUIET))
    if action.full:
        yield heading
        yield from map(_fact_text, reversed(recall.facts()))
        yield from map(_meeting_text, recall.meetings())
    else:
        yield from _on_one_screen(recall, heading, subject.name)


def _on_one_screen(recall: Recall, heading: Line, name: str) -> Iterator[Line]:
    """Yield the heading, the description, and as many of the latest facts and meetings as fit.

    One more of each is read than can fit, to tell whether there are more.
    """
    facts = [_fact_text(fact) for fact in recall.facts(FACT_ROWS + 1)]  # the newest first
    facts_shown = []
    if facts:
        *later, description = facts  # `recall.facts` always ends with the oldest
        fitting = _first_that_fit(later, FACT_ROWS - _height([description]))
        facts_shown = [description, *reversed(fitting)]
    rows_left = max(0, ROWS - _height([heading, *facts_shown]))
    meetings = [_meeting_text(each).cut(LONGEST_MEETING) for each in recall.meetings(rows_left + 1)]
    meetings_shown = _first_that_fit(meetings, rows_left)
    yield heading
    yield from facts_shown
    yield from meetings_shown
    if len(facts_shown) < len(facts) or len(meetings_shown) < len(meetings):
        yield Line(_("There is more: `about {name} full`.", name=name), QUIET)


def _height(lines: Iterable[Line]) -> int:
    """Count the rows of the screen that these lines take, once wrapped."""
    return sum(line.height(WIDTH - 2) for line in lines)


def _first_that_fit(lines: list[Line], rows: int) -> list[Line]:
    """Return as many of the first lines as fit in that many rows."""
    kept = []
    rows_used = 0
    for line in lines[: max(0, rows)]:
        rows_used += _height([line])
        if rows_used > rows:
            break
        kept.append(line)
    return kept


def _heading(campaign: Campaign, subject: Subject) -> Line:
    """Return the name, with how that person is, how that quest stands, or who is at that place."""
    state = campaign.state
    name = subject.name
    if subject.kind == "person":
        voice, character = sheet_of(campaign, CharacterId(subject.id))
        card = cards.card(voice, character)
        name = voice.name(subject.id)
        notes = [] if subject.id in state.characters else [_("dismissed")]
        notes += card.states
        notes += [meter.text for meter in card.meters if not meter.is_gauge]
        notes += card.ills  # their wounds and conditions
    elif subject.kind == "quest":
        notes = [words.labelled(_("quest"), spelled(state.quests[subject.id].status))]
    else:
        notes = subjects.who_is_at(state, subject.id)
    return Line(words.marked(words.annotated(name, *notes), subject.secret), HEADING)


def _fact_text(fact: Given) -> Line:
    return Line.of("  ", words.marked(fact.text, fact.secret), (f" #{fact.entry}", QUIET))


def _meeting_text(meeting: Meeting) -> Line:
    """Show a meeting: its session, place and date, its entries, and what was said, latest first."""
    date = words.date((meeting.day - 1) * DAY)
    where = [_("Session {n}", n=meeting.session), meeting.place, date]
    label = words.marked(" · ".join(part for part in where if part), meeting.secret)
    numbers = f" #{meeting.entries[0]}"
    if len(meeting.entries) > 1:
        numbers += f"…#{meeting.entries[-1]}"
    told = [words.marked(each.text, each.secret) for each in reversed(meeting.told)]
    said = words.labelled("", " · ".join(told)) if told else ""  # no label, so it opens with ":"
    return Line.of((label, HEADING), (numbers, QUIET), said)


def _index(state: State, full: bool) -> list[Line]:
    """List the names that `about` knows, by kind, the latest of each first."""
    listings = []
    for label, found in _subjects_by_kind(state).items():
        if found:
            names = [words.marked(subject.name, subject.secret) for subject in reversed(found)]
            listings.append(Listing(label, names, join=", ".join))
    if not listings:
        return [Line(_("Nothing yet. `npc`, `place`, `quest` and `about NAME: TEXT` add to it."))]
    if full:
        return [listing.text() for listing in listings]
    lines, was_cut = fitted(listings, ROWS)
    if was_cut:
        return [*lines, Line(_("`about full` lists the rest."), QUIET)]
    return lines


def _subjects_by_kind(state: State) -> dict[str, list[Subject]]:
    npcs = [person for person in subjects.people(state) if not state.is_player(person.id)]
    topics = list(subjects.topics(state))
    return {
        _("NPCs"): [npc for npc in npcs if npc.id in state.characters],
        _("Dismissed"): [npc for npc in npcs if npc.id not in state.characters],
        _("Places"): [topic for topic in topics if state.topics[topic.id].is_place],
        _("Topics"): [topic for topic in topics if not state.topics[topic.id].is_place],
        _("Quests"): list(subjects.quests(state)),
    }
