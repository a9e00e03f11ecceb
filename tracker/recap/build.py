"""Building a recap from the log, for the players or for the GM."""

from collections.abc import Iterator
from itertools import chain

import attrs
from attrs import frozen

from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
from tracker.features.cast.telling import Entered
from tracker.i18n import _
from tracker.keywords import spelled
from tracker.recap.charts import Plotter
from tracker.recap.model import Chapter, Recap, Standing, Subject
from tracker.recap.reading import Reading, Step
from tracker.recap.summary import Reckoning, headline
from tracker.recap.teller import Teller
from tracker.refusal import Refusal
from tracker.views import cards
from tracker.views.facts import Salience
from tracker.voice import Voice


def session_start(story: Story, present: State, number: int, after: int = 0) -> int:
    """The depth at which a session begins. Whatever was typed since the last one belongs to it."""
    if number <= 1:
        return 1
    if number > _being_written(present):
        return story.length + 1
    if number >= (session := present.session).number:
        return story.depth_of(session.head if number == session.number else session.next_head)
    return story.first_depth(lambda state: _being_written(state) >= number, after)


def _being_written(state: State) -> int:
    return state.session.number + bool(state.session.next_head)


def session_numbers(present: State, session: int | str | None) -> range:
    """The latest session, a given one, or `all`."""
    latest = max(1, present.session.number)
    if session == "all":
        return range(1, latest + 1)
    number = latest if session is None else int(session)
    if not 1 <= number <= latest:
        raise Refusal(
            _("There is no session {n}.", n=number),
            _("The latest is session {n}.", n=latest),
        )
    return range(number, number + 1)


@frozen(kw_only=True)
class Options:
    gm: bool = False
    full: bool = False  # every roll with its dice, and the bookkeeping
    blow_by_blow: bool = False  # no fight is summed up
    replayable: bool = False  # adds the party after each beat, and the charts


def build_recap(campaign: Campaign, session: int | str | None, options: Options) -> Recap:
    present = campaign.state
    numbers = session_numbers(present, session)
    is_preparing = options.gm and session == "all" and bool(present.session.next_head)
    start = session_start(campaign.story, present, numbers[0])
    reading = Reading(campaign, start, options.gm, options.full)

    def chapters() -> Iterator[Chapter]:
        yield from (_chapter(reading, number, options) for number in numbers)
        if is_preparing:
            title = words.marked(_("Preparation for the next session"), secret=True)
            yield attrs.evolve(_chapter(reading, numbers[-1] + 1, options), title=title)

    first = next(others := chapters())
    is_whole = len(numbers) > 1 or is_preparing
    title = _("The story so far") if is_whole else first.title
    return Recap(title, present.ruleset.title, options.gm, is_whole, chain([first], others))


def _chapter(reading: Reading, number: int, options: Options) -> Chapter:
    voice, reading.seen = reading.voice, 0
    teller = Teller(voice, options.full or options.blow_by_blow)
    plotter, reckoning, steps = Plotter(reading), Reckoning(), []
    start, has_begun = reading.mark, number > 1
    opening = reading.standing() if options.replayable else Standing()
    for step in reading.steps(number, plotter.watch if options.replayable else None):
        if not has_begun:  # the sheets and the stock are being written: that is the cast, not news
            step.facts = [f for f in step.facts if not (isinstance(f, Entered) and f.is_player)]
            has_begun = any(
                f.salience > Salience.MINOR and not isinstance(f, Entered) for f in step.facts
            )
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
    return Chapter(
        number, cards.session_title(reading.state), start, reading.mark, headline(voice, beats),
        scenes, opening, reading.standing(), reckoning.lines(voice), _subjects(voice, steps),
        plotter.charts() if options.replayable else [],
    )  # fmt: skip


def _subjects(voice: Voice, steps: list[Step]) -> list[Subject]:
    state = voice.state
    ids = dict.fromkeys(character.id for character in state.players)
    ids |= dict.fromkeys(id for step in steps for fact in step.facts for id in fact.about)
    ids |= dict.fromkeys(step.place for step in steps if step.place)
    return [_subject(voice, id) for id in ids]


def _subject(voice: Voice, id: int) -> Subject:
    state, name = voice.state, voice.name(id)
    if quest := state.quests.get(id):
        return Subject(id, "quest", name, spelled(quest.status))
    if topic := state.topics.get(id):
        return Subject(id, "place" if topic.is_place else "topic", name, "")
    if character := state.characters.get(id):
        return Subject(
            id, "character", name, ", ".join(cards.states(voice, character)), character.player
        )
    return Subject(id, "character", name, _("dismissed"))
