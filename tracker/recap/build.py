"""Building a recap from the log, for the players or for the GM."""

from collections.abc import Callable

import attrs

from events.base import Event
from events.cast import CharacterCreated
from events.frame import BetweenSessions, SessionStarted
from replay.projection import evolve, for_players
from replay.state import State
from tracker import words
from tracker.engine.campaign.campaign import Campaign
from tracker.engine.campaign.story import Story
from tracker.features.rolls.wording import debts
from tracker.features.survival.wording import supplies
from tracker.i18n import _
from tracker.recap.charts import Plotter
from tracker.recap.model import Chapter, Chart, Recap
from tracker.recap.teller import Teller
from tracker.refusal import Refusal
from tracker.views import cards
from tracker.voice import Voice

_NEXT_SESSION = (BetweenSessions, SessionStarted)


class Reading:
    """The story from some depth on, through one reader's eyes.

    For the players, no secret gets past this class: their state and every event that it tells
    have been through `for_players`.
    """

    def __init__(self, campaign: Campaign, first: int, gm: bool, full: bool) -> None:
        self._story, self._gm = campaign.story, gm
        self._entries = enumerate(self._story.entries(first), first)
        self._next = next(self._entries, None)
        moment = self._story.moment(first - 1)
        self.state = moment.state if gm else moment.known
        present = campaign.state if gm else campaign.known
        self._renamed, self._known_as = present.renamed, present.known_as
        self._names = {who: character.name for who, character in self.state.characters.items()}
        self.voice = Voice(self.state, self.name_of, full=full, renamed=self._renamed)

    def name_of(self, who: int) -> str:
        return words.both_names(self._renamed.get(who) or self._names[who], self._known_as.get(who))

    def tell(
        self, teller: Teller, session: int, watch: Callable[[Event], None] | None = None
    ) -> None:
        """Read on to the end of that session. `watch` sees each event, just after it is folded."""
        while self._next:
            depth, entry = self._next
            if self.state.session.number >= session and isinstance(entry.events[0], _NEXT_SESSION):
                break
            began, heard = self.state.clock, []
            for event in entry.events:
                if seen := event if self._gm else for_players(event, self.state):
                    evolve(self.state, seen)
                    if isinstance(seen, CharacterCreated):
                        self._names[seen.who] = seen.name
                    heard.append(seen)
                    if watch:
                        watch(seen)
            teller.hear(heard, began)
            self._story.progress(depth, self._story.length)
            self._next = next(self._entries, None)
        teller.close_run()

    def party(self) -> tuple[cards.Card, ...]:
        return tuple(cards.card(self.voice, c) for c in self.state.players)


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


def build_recap(
    campaign: Campaign,
    session: int | str | None = None,
    *,
    full: bool = False,
    gm: bool = False,
    replayable: bool = False,
) -> Recap:
    """`replayable` adds the party after each beat, and the charts."""
    story, present = campaign.story, campaign.state
    numbers = session_numbers(present, session)
    reading = Reading(campaign, session_start(story, present, numbers[0]), gm, full)
    chapters = [_chapter(reading, number, replayable) for number in numbers]
    if gm and session == "all" and present.session.next_head:
        preparation = _chapter(reading, numbers[-1] + 1, replayable)
        title = words.marked(_("Preparation for the next session"), secret=True)
        chapters.append(attrs.evolve(preparation, title=title))
    title = chapters[0].title if len(chapters) == 1 else _("The story so far")
    return Recap(title, present.ruleset.title, gm, chapters)


def _chapter(reading: Reading, number: int, replayable: bool) -> Chapter:
    state = reading.state
    start, before = state.clock, reading.party()
    teller = Teller(reading.voice, reading.party if replayable else tuple)
    plotter = Plotter(reading.voice)
    reading.tell(teller, number, plotter.watch if replayable else None)

    first, *others = teller.scenes
    party = reading.party()
    charts = [
        Chart(card, plotter.series[c.id])
        for c, card in zip(state.players, party, strict=True)
        if replayable
    ]
    return Chapter(
        number,
        cards.session_title(state),
        start,
        state.clock,
        [first, *others] if first.beats else others,
        before,
        party,
        supplies(reading.voice),
        list(debts(reading.voice)),
        charts,
    )
