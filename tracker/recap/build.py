"""Building a recap from the log, for the players or for the GM."""

from collections.abc import Iterator
from itertools import chain

import attrs
from attrs import frozen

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
from tracker.recap.charts import Plotter
from tracker.recap.model import Chapter, Mentioned, Recap, Standing
from tracker.recap.reading import Reading, Step
from tracker.recap.summary import Reckoning, gists
from tracker.recap.teller import Teller
from tracker.refusal import Refusal
from tracker.text import clean
from tracker.views import cards
from tracker.views.facts import Salience
from tracker.voice import Voice


def session_start(story: Story, present: State, rank: int, after: int = 0) -> int:
    """The depth at which a session begins. Whatever was typed since the last one belongs to it."""
    if rank <= 1:
        return 1
    if rank > _being_written(present):
        return story.length + 1
    if rank >= (session := present.session).rank:
        return story.depth_of(session.head if rank == session.rank else session.next_head)
    return story.first_depth(lambda state: _being_written(state) >= rank, after)


def _being_written(state: State) -> int:
    return state.session.rank + bool(state.session.next_head)


def session_ranks(present: State, session: int | str | None) -> range:
    """Of the latest session, of the one that has that number, or of `all`."""
    latest = max(1, present.session.rank)
    if not isinstance(session, int):
        return range(1 if session == "all" else latest, latest + 1)
    if ranks := ranks_of(present, session):
        return ranks
    raise Refusal(
        _("There is no session {n}.", n=session),
        _("The latest is session {n}.", n=present.session.number),
    )


@frozen(kw_only=True)
class Options:
    gm: bool = False
    full: bool = False  # every roll with its dice, and the bookkeeping
    blow_by_blow: bool = False  # no fight is summed up
    replayable: bool = False  # adds the party after each beat, and the charts
    quest_mark: str = ""  # put before each quest's name, for a format that links names


def build_recap(campaign: Campaign, session: int | str | None, options: Options) -> Recap:
    return recap_of(campaign, session_ranks(campaign.state, session), options, session == "all")


def recap_of(campaign: Campaign, ranks: range, options: Options, is_all: bool = False) -> Recap:
    present = campaign.state
    is_preparing = options.gm and is_all and bool(present.session.next_head)
    start = session_start(campaign.story, present, ranks[0])
    reading = Reading(campaign, start, options.gm, options.full, options.quest_mark)

    def chapters() -> Iterator[Chapter]:
        yield from (_chapter(reading, present, rank, options) for rank in ranks)
        if is_preparing:
            title = words.marked(_("Preparation for the next session"), secret=True)
            yield attrs.evolve(_chapter(reading, present, ranks.stop, options), title=title)

    first = next(others := chapters())
    is_whole = len(ranks) > 1 or is_preparing
    title = _("The story so far") if is_whole else first.title
    game, identity = present.ruleset.title, campaign.story.identity
    return Recap(title, game, options.gm, is_whole, identity, chain([first], others))


def _chapter(reading: Reading, present: State, rank: int, options: Options) -> Chapter:
    voice, reading.seen = reading.voice, 0
    teller = Teller(voice, options.full or options.blow_by_blow)
    plotter, reckoning, steps = Plotter(reading), Reckoning(), []
    start, has_begun = reading.mark, rank > 1
    opening = reading.standing() if options.replayable else Standing()
    for step in reading.steps(rank, plotter.watch if options.replayable else None):
        plotter.settle()
        if not has_begun:  # the sheets and the stock are being written: that is the cast, not news
            step.facts = [f for f in step.facts if not (isinstance(f, Entered) and f.is_player)]
            news = (fact for fact in step.facts if not isinstance(fact, (Entered, Following)))
            has_begun = any(fact.salience > Salience.MINOR for fact in news)
        if options.replayable and not has_begun:
            start, opening = reading.mark, reading.standing()
            plotter.restart()
        for fact in step.facts:
            reckoning.count(fact)
        if teller.is_worth_telling(step):
            step.standing = reading.standing() if options.replayable and has_begun else None
            steps.append(step)
    scenes = teller.scenes(steps, start.clock)
    beats = [beat for scene in scenes for beat in scene.beats]
    number, latest = number_of(present, rank), present.session
    is_its_first = ranks_of(present, number)[:1] in (range(rank, rank + 1), range(0))
    has_a_map = options.replayable and (rank == latest.rank or any(s.arrives for s in steps))
    is_over = rank < latest.rank or (rank == latest.rank and latest.ended)
    return Chapter(
        number, f"session-{number}" if is_its_first else f"session-{number}-{rank}",
        cards.session_title(reading.state), is_over, start, reading.mark, gists(voice, beats),
        scenes, opening, reading.standing(), reckoning.lines(voice), _subjects(voice, steps),
        plotter.charts() if options.replayable else [],
        atlas(voice) if has_a_map else None,
    )  # fmt: skip


def _subjects(voice: Voice, steps: list[Step]) -> list[Mentioned]:
    state = voice.state
    ids: dict[Id, None] = dict.fromkeys(character.id for character in state.players)
    ids |= dict.fromkeys(id for step in steps for fact in step.facts for id in fact.about)
    ids |= dict.fromkeys(step.place for step in steps if step.place)
    return [_subject(voice, id) for id in ids]


def _subject(voice: Voice, id: Id) -> Mentioned:
    state, name = voice.state, clean(voice.name(id))  # which takes off a quest's mark
    if quest := state.quests.get(id):
        return Mentioned(id, "quest", name, words.marked(spelled(quest.status), quest.is_unseen))
    if topic := state.topics.get(id):
        return Mentioned(id, "place" if topic.is_place else "topic", name, "")
    if character := state.characters.get(CharacterId(id)):
        states = ", ".join(cards.states(voice, character))
        return Mentioned(id, "character", name, states, character.player)
    return Mentioned(id, "character", name, _("dismissed"))
