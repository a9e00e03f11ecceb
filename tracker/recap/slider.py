"""How the party stood after each paragraph, for the replay slider on a recap's page.

Saying how the party stands costs more the more followers it has, and many entries may share one
paragraph. Where a paragraph ends is known only once the whole session is read. So this file
replays the session afterwards, on a state of its own, and describes the party only at those ends.

An entry is one line that was played, and to fold its events is to bring the state up to date with
them. A card is the summary of one character, and a `Standing` holds those of the whole party. A
`Voice` knows a state and the names.
"""

from collections.abc import Collection, Sequence

from events.base import Event
from events.ids import CharacterId, Id
from replay.projection import changes_the_state, evolve
from tracker.features.gear.burden import loads
from tracker.recap.model import Standing
from tracker.recap.reading import standing_of
from tracker.views import cards
from tracker.views.cards import Card
from tracker.voice import Voice


class Slider:
    """Replays one session after another. Give it a voice whose state nothing else changes."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._state = voice.state
        self._cards: dict[Id, Card] = {}  # kept for each character until something happens to them
        self._loads: dict[CharacterId, int] = {}  # the weight that each carried, at the last stop

    def standings(
        self, entries: Sequence[Sequence[Event]], stops: Collection[int]
    ) -> dict[int, Standing]:
        """Fold the events of the next session's entries, and say how the party stood at each stop.

        A stop is a count of entries: 0 is before the first, and 3 is just after the third.
        """
        found = {}
        if 0 in stops:
            found[0] = self._standing()
        for count, events in enumerate(entries, start=1):
            for event in events:
                self._fold(event)
            if count in stops:
                found[count] = self._standing()
        return found

    def _fold(self, event: Event) -> None:
        """Bring the state up to date with an event, and forget the cards that it may change."""
        if not changes_the_state(event):
            return
        evolve(self._state, event)
        if event.about:
            for who in event.about:
                self._cards.pop(who, None)
        else:  # it names nobody, as a change of rule does, so it may touch anyone
            self._cards.clear()

    def _standing(self) -> Standing:
        self._forget_those_whose_load_changed()
        party = []
        for character in self._state.players:
            if character.id not in self._cards:
                self._cards[character.id] = cards.card(self._voice, character)
            party.append(self._cards[character.id])
        return standing_of(self._voice, party)

    def _forget_those_whose_load_changed(self) -> None:
        """Catch what no event names: a share of the stock's weight depends on everyone else."""
        if not self._state.is_on("burden"):
            return
        before = self._loads
        self._loads = loads(self._state)
        for character in self._state.players:
            if before.get(character.id) != self._loads.get(character.id):
                self._cards.pop(character.id, None)
