"""Turning the events of one entry (a line that was played) into the facts that a recap tells.

The party may be split into bands. An entry then holds the events of the band that the table
follows, and "asides": what befell the other bands meanwhile. A `Meanwhile` event parts them.

A fact is one thing that happened, which can put itself into words. Its salience is how much it
matters, and its frame is a message that wraps its sentence, such as "elsewhere, …". `tells` has the
function that makes each kind of event into a fact. A `Voice` knows the state and the names. To fold
an event is to bring the state up to date with it.
"""

import attrs

from events.bands import Meanwhile
from events.base import Event
from events.entry import Captioned
from events.frame import BetweenSessions, SessionStarted
from events.ids import CharacterId
from replay.state import State
from tracker import words
from tracker.features.apart import who_travels
from tracker.features.cast.telling import Entered
from tracker.features.frame.wording import Said
from tracker.features.rolls.telling import Attempt
from tracker.features.survival.telling import Fared
from tracker.features.travel.telling import as_an_aside
from tracker.i18n import N_
from tracker.views.crowds import ANYONE
from tracker.views.facts import Befell, Fact, Salience, revisers, tells
from tracker.voice import Voice

ELSEWHERE = N_("elsewhere, {sentence}")


class EntryFacts:
    """Collects an entry's facts. `add` each event just before it is folded, then `close_band`."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self.events: list[Event] = []  # all that were added
        self.facts: list[Fact] = []  # of the bands that are closed
        # The band at hand:
        self._band_events: list[Event] = []
        self._band_facts: list[Fact] = []
        self._is_aside = False

    def add(self, event: Event) -> None:
        """Note an event and its fact, if it has one. The state must be the one just before it."""
        if isinstance(event, Meanwhile):
            self.close_band()
            self._is_aside = not event.is_back
        self.events.append(event)
        self._band_events.append(event)
        fact = tells[type(event)](self._voice, event)
        if fact:
            self._band_facts.append(attrs.evolve(fact, secret=True) if event.secret else fact)

    def close_band(self) -> None:
        """Let the features revise this band's facts, before the state turns to another band."""
        events = self._band_events
        facts = self._band_facts
        for revise in revisers.called_for(events):
            facts = revise(self._voice, events, facts)
        if len(self._voice.state.bands) > 1:
            facts = self._of_this_band(facts)
        self.facts += facts
        self._band_events = []
        self._band_facts = []

    def _of_this_band(self, facts: list[Fact]) -> list[Fact]:
        """Make each fact say which band it is about, and whether it happened elsewhere."""
        state = self._voice.state
        members = who_travels(state)
        if self._is_aside:
            facts = as_an_aside(state, facts)
        placed = []
        for fact in facts:
            is_elsewhere = _is_elsewhere(state, fact, self._is_aside)
            frame = ELSEWHERE if is_elsewhere and not fact.frame else fact.frame
            placed.append(attrs.evolve(fact, band=members, frame=frame))
        return placed


def _is_elsewhere(state: State, fact: Fact, is_aside: bool) -> bool:
    """Did it happen to someone of another band, who is not at the place in the scene's heading?"""
    # Only a roll (`Attempt`) or a fact about one character (`Befell`) is marked so. How their
    # gauges went (`Fared`) never is.
    if not isinstance(fact, (Befell, Attempt)) or isinstance(fact, Fared):
        return False
    if is_aside:
        return True
    # The GM may also roll for Bo, who stayed at the camp, while the table follows Ana's band.
    # Only a band's members are `fed`, so this leaves out any other NPC.
    members = [who for who in fact.about if state.is_fed(CharacterId(who))]
    if not members:
        return False
    return all(state.band_of(who).spot != state.band.spot for who in members)


def with_the_caption(voice: Voice, events: list[Event], facts: list[Fact]) -> list[Fact]:
    """Attach an entry's caption, as in `roll ana: find the way`, to its leading fact.

    A caption makes that fact worth telling. With no fact to bear it, it is told by itself, unless
    this reader sees nothing else of the entry.
    """
    [caption] = (event for event in events if isinstance(event, Captioned))
    # If the caption is all that this reader may see of the entry, it is not told.
    if all(isinstance(event, (Captioned, BetweenSessions, SessionStarted)) for event in events):
        return facts

    # A fact can bear the caption if it has words (`ANYONE` stands in for the names), and is just as
    # secret.
    bearers = [fact for fact in facts if fact.told(voice, ANYONE) and fact.secret == caption.secret]
    if not bearers:
        said = Said(words.stop(caption.text), salience=Salience.WORDS, secret=caption.secret)
        return [said, *facts]

    # Prefer what someone does to `Entered`, which only says that they enter the story.
    deeds = [fact for fact in bearers if not isinstance(fact, Entered)]
    lead = deeds[0] if deeds else bearers[0]
    return _captioned_like(voice, lead, facts, caption.text)


def _captioned_like(voice: Voice, lead: Fact, facts: list[Fact], caption: str) -> list[Fact]:
    """Give the caption to `lead`, and to the facts that read like it: they share its sentence."""
    lead_wording = (lead.sort, lead.told(voice, ANYONE), lead.secret)
    captioned = []
    for fact in facts:
        if (fact.sort, fact.told(voice, ANYONE), fact.secret) == lead_wording:
            salience = max(fact.salience, Salience.WORDS)
            captioned.append(attrs.evolve(fact, caption=caption, salience=salience))
        else:
            captioned.append(fact)
    return captioned
