"""Building a recap from the log, for the players or for the GM.

A session's rank is its position in the campaign, from 1. Its number is what the table calls it,
which may differ: a campaign that began on paper may start at 16. An entry's depth is its position
in the story. `present` is always today's state.

A `Reading` replays the story, and gives a step for each entry (a line that was played). A step
holds facts: things that happened, each of which can put itself into words. A `Teller` gathers steps
into scenes and paragraphs, called beats. A `Voice` knows the state and the names. A `Standing` is
how the party is at one moment, and a `Slider` works those out for the HTML page's replay.
"""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import attrs
from attrs import frozen

from events.base import Event
from events.ids import CharacterId, Id
from replay.frame import number_of, ranks_of
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
from tracker.features.cast.telling import Entered
from tracker.features.followers.wording import Following
from tracker.features.routes.atlas import atlas
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.recap.model import Chapter, Mark, Mentioned, Recap, Standing, ToldScene
from tracker.recap.plotter import Plotter
from tracker.recap.reading import Reading, Step, standing_of
from tracker.recap.slider import Slider
from tracker.recap.summary import Reckoning, gists
from tracker.recap.teller import Teller
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views import cards
from tracker.views.facts import Fact, Salience
from tracker.voice import Voice


def session_start(story: Story, present: State, rank: int, after: int = 0) -> int:
    """Find the depth at which a session begins. `after` is a depth known to come before it.

    Whatever was typed since the session before it ended belongs to it.
    """
    session = present.session
    if rank <= 1:
        return 1
    if rank > _rank_being_written(present):  # it has no entry yet, so it begins past the end
        return story.length + 1
    if rank == session.rank:  # the latest session, whose first entry the state keeps as `head`
        return story.depth_of(session.head)
    if rank > session.rank:  # the next one, which began with the first entry after the latest's end
        return story.depth_of(session.next_head)
    # The state keeps nothing of an older session, so search for the first entry that belongs to it.
    return story.first_depth(lambda state: _rank_being_written(state) >= rank, after)


def _rank_being_written(state: State) -> int:
    """Return the rank of the session that a state's latest entry belongs to."""
    is_between_sessions = bool(state.session.next_head)
    return state.session.rank + 1 if is_between_sessions else state.session.rank


def session_ranks(present: State, session: int | str | None) -> range:
    """Return the ranks that the GM asks for: by a session's number, "all", or None for the latest.

    Several sessions in a row may share a number.
    """
    latest = max(1, present.session.rank)
    if session == "all":
        return range(1, latest + 1)
    if not isinstance(session, int):
        return range(latest, latest + 1)
    ranks = ranks_of(present, session)
    if not ranks:
        raise Refusal(
            _("There is no session {n}.", n=session),
            _("The latest is session {n}.", n=present.session.number),
        )
    return ranks


@frozen(kw_only=True)
class Options:
    """What a recap is to hold."""

    gm: bool = False  # the secrets too
    full: bool = False  # every roll with its dice, and the bookkeeping
    blow_by_blow: bool = False  # no fight is summed up
    replayable: bool = False  # adds the party after each paragraph, the charts and the map
    quest_mark: str = ""  # put before each quest's name, for a format that links names


def build_recap(campaign: Campaign, session: int | str | None, options: Options) -> Recap:
    """Build the recap of the session with that number, of "all", or of the latest."""
    ranks = session_ranks(campaign.state, session)
    return recap_of(campaign, ranks, options, is_all=session == "all")


def recap_of(campaign: Campaign, ranks: range, options: Options, is_all: bool = False) -> Recap:
    """Build the recap of the sessions of those ranks. Each after the first is built on demand.

    A recap of all the sessions, if it is for the GM, ends with what is prepared for the next one.
    """
    present = campaign.state
    has_preparation = options.gm and is_all and bool(present.session.next_head)
    start = session_start(campaign.story, present, ranks[0])
    reading = Reading(
        campaign,
        first=start,
        gm=options.gm,
        full=options.full,
        quest_mark=options.quest_mark,
    )
    slider = None
    if options.replayable:
        # The slider goes through each session again once the reading has finished it. So it needs
        # a state of its own, from just before the first entry. `known` is the players' version.
        before = campaign.story.moment(start - 1)
        slider_state = before.state if options.gm else before.known
        slider = Slider(attrs.evolve(reading.voice, state=slider_state))

    def chapters() -> Iterator[Chapter]:
        for rank in ranks:
            yield _chapter(reading, slider, present, rank, options)
        if has_preparation:
            title = words.marked(_("Preparation for the next session"), secret=True)
            next_rank = ranks[-1] + 1  # what was typed since the last session belongs to the next
            preparation = _chapter(reading, slider, present, next_rank, options)
            yield attrs.evolve(preparation, title=title)

    remaining = chapters()
    first = next(remaining)  # a recap of one session takes that session's title
    is_whole = len(ranks) > 1 or has_preparation
    return Recap(
        title=_("The story so far") if is_whole else first.title,
        game=present.ruleset.title,
        gm=options.gm,
        is_whole=is_whole,
        campaign=campaign.story.identity,
        chapters=chain([first], remaining),
    )


class _SessionRead(NamedTuple):
    """What is gathered while a session is read."""

    start: Mark  # the point in the story at which the session's replay begins
    entries: list[list[Event]]  # the events of every step, if the recap is to be replayed
    steps: list[Step]  # those that are worth telling
    reckoning: Reckoning  # the totals of what was gained and lost
    plotter: Plotter  # the data of the charts


def _chapter(
    reading: Reading, slider: Slider | None, present: State, rank: int, options: Options
) -> Chapter:
    """Read the next session, which has that rank, and tell it."""
    voice = reading.voice
    teller = Teller(voice, blow_by_blow=options.full or options.blow_by_blow)
    read = _read_session(reading, teller, rank, options.replayable)
    scenes = teller.scenes(read.steps, read.start.clock)
    opening = _add_standings(slider, read, scenes) if slider else Standing()
    beats = [beat for scene in scenes for beat in scene.beats]

    is_the_latest = rank == present.session.rank
    has_a_map = options.replayable and (is_the_latest or any(step.arrives for step in read.steps))
    return Chapter(
        number=number_of(present, rank),
        anchor=_anchor(present, rank),
        title=cards.session_title(reading.state),
        is_over=rank < present.session.rank or (is_the_latest and present.session.ended),
        start=read.start,
        end=reading.mark,
        gists=gists(voice, beats),
        scenes=scenes,
        opening=opening,
        standing=standing_of(voice),
        reckoning=read.reckoning.lines(voice),
        subjects=_subjects(voice, read.steps),
        charts=read.plotter.charts() if options.replayable else [],
        atlas=atlas(voice) if has_a_map else None,
    )


def _read_session(reading: Reading, teller: Teller, rank: int, replayable: bool) -> _SessionRead:
    """Move the reading through one session.

    A campaign opens with the writing of its sheets and its stock. That is the cast, and not news,
    so the first session's replay and charts start only once something else happens.
    """
    reading.seen = 0  # the reading counts the entries of each session afresh
    plotter = Plotter(reading)
    reckoning = Reckoning()
    steps = []
    start = reading.mark  # the point reached so far: a game minute, and that count
    entries: list[list[Event]] = []
    is_setting_up = rank <= 1  # true of the first session, until its first real play

    def watch(event: Event) -> None:
        """File an event under its entry, for the replay, and show it to the plotter."""
        opens_an_entry = len(entries) < reading.seen  # the current entry has no list yet
        if opens_an_entry:
            entries.append([])
        entries[-1].append(event)
        plotter.watch(event)

    for step in reading.steps(rank, watch if replayable else None):
        plotter.settle()  # the entry is over, so the charts note what it changed
        if is_setting_up:
            step.facts = _less_the_players_entrances(step.facts)
            is_setting_up = not any(_begins_the_story(fact) for fact in step.facts)
        if replayable and is_setting_up:  # this entry was no real play either, so start after it
            start = reading.mark
            plotter.restart()
        for fact in step.facts:
            reckoning.count(fact)
        if teller.is_worth_telling(step):
            steps.append(step)
    return _SessionRead(start, entries, steps, reckoning, plotter)


def _add_standings(slider: Slider, read: _SessionRead, scenes: list[ToldScene]) -> Standing:
    """Give each paragraph how the party stood after it. Returns how it stood at the start.

    A paragraph from before the start, which tells of the cast, gets none.
    """
    # A position in the session is a count of its entries (`seen`): 3 is just after the third.
    start = read.start.seen
    beat_ends = {beat.end.seen for scene in scenes for beat in scene.beats}
    ends_in_replay = {end for end in beat_ends if end > start}
    standing_at = slider.standings(read.entries, stops={start, *ends_in_replay})
    for scene in scenes:
        for index, beat in enumerate(scene.beats):
            if beat.end.seen in ends_in_replay:
                scene.beats[index] = attrs.evolve(beat, standing=standing_at[beat.end.seen])
    return standing_at[start]


def _less_the_players_entrances(facts: list[Fact]) -> list[Fact]:
    return [fact for fact in facts if not (isinstance(fact, Entered) and fact.is_player)]


def _begins_the_story(fact: Fact) -> bool:
    """Is it real play? Bookkeeping is not, and nor is a character or a follower being added."""
    return fact.salience > Salience.MINOR and not isinstance(fact, (Entered, Following))


def _anchor(present: State, rank: int) -> str:
    """Name a session in a page: "session-3", or "session-3-4" if it is not the first number 3."""
    number = number_of(present, rank)
    namesakes = ranks_of(present, number)
    if namesakes and namesakes[0] != rank:
        return f"session-{number}-{rank}"
    return f"session-{number}"


def _subjects(voice: Voice, steps: list[Step]) -> list[Mentioned]:
    """List the player characters, all else that the steps speak of, and the places, each once."""
    ids: list[Id] = [character.id for character in voice.state.players]
    for step in steps:
        for fact in step.facts:
            ids += fact.about
    ids += [step.place for step in steps if step.place]
    return [_subject(voice, id) for id in dict.fromkeys(ids)]


def _subject(voice: Voice, id: Id) -> Mentioned:
    """Say what an id stands for, and how the session leaves it."""
    state = voice.state
    name = clean(voice.name(id))  # which takes off a quest's mark
    if quest := state.quests.get(id):
        status = words.marked(spelled(quest.status), quest.is_unseen)
        return Mentioned(id, "quest", name, state=status)
    if topic := state.topics.get(id):
        return Mentioned(id, "place" if topic.is_place else "topic", name, state="")
    if character := state.characters.get(CharacterId(id)):
        states = ", ".join(cards.states(voice, character))
        return Mentioned(id, "character", name, state=states, is_player=character.player)
    return Mentioned(id, "character", name, state=_("dismissed"))
