"""Telling a session: its entries, as one reader may see them, become scenes and beats."""

from collections.abc import Callable, Iterator

import attrs

from events import frame, harm, rolls, sheets, survival
from events.base import Event
from replay.state import State
from tracker import words
from tracker.i18n import ngettext
from tracker.recap import folds
from tracker.recap.model import Beat, Scene
from tracker.recap.sentences import Cast, dice_details, roll_sentence, sentence, stop, with_caption
from tracker.rules.games import GAMES
from tracker.views import cards
from tracker.views.rolls import degree_of
from tracker.words import NameOf

Fold = Callable[[list[Event], Cast], Iterator[str]]
Party = Callable[[], tuple[cards.Card, ...]]
_UNREMARKABLE = (rolls.Rolled, harm.ImpactTaken, frame.SessionStarted, frame.Forced, frame.Doubted)


class Teller:
    """`state` is the reader's own, and is folded by the caller before each `hear`."""

    def __init__(self, state: State, name_of: NameOf, party: Party, full: bool) -> None:
        self._state, self._name_of, self._party, self._full = state, name_of, party, full
        self._game, self._cast = GAMES[state.game], Cast(name_of, state)
        self.scenes = [self._scene()]
        self._must_tell = False
        self._fold: Fold | None = None
        self._run: list[Event] = []
        self._run_beat = Beat("time", state.clock, "")

    def hear(self, events: list[Event], began: int) -> None:
        """One entry's events, which began at that game minute."""
        if events and isinstance(events[0], frame.SessionStarted):
            self.close_run()
        captions = [event for event in events if isinstance(event, frame.Captioned)]
        if captions:
            self._hear_captioned([e for e in events if e not in captions], began, captions[0])
        elif fold := self._fold_for(events):
            if fold is not self._fold:
                self.close_run()
                self._fold = fold
                self._run_beat = Beat("time" if fold is folds.passing else "event", began, "")
            self._run += events
            self._run_beat = self._ending_now(self._run_beat)
        elif any(isinstance(event, frame.SceneStarted) for event in events):
            self.close_run()
            self.scenes.append(self._scene())
        elif beats := [*self._entrances(events), *self._beats(events)]:
            self.close_run()
            self.scenes[-1].beats += map(self._ending_now, beats)

    def _hear_captioned(self, events: list[Event], began: int, caption: frame.Captioned) -> None:
        """It gets a beat of its own, whatever it is; unless this reader sees nothing else of it."""
        if all(
            isinstance(event, (frame.SessionStarted, frame.BetweenSessions)) for event in events
        ):
            return
        self.close_run()
        beats, self._must_tell = self.scenes[-1].beats, True
        told = len(beats)
        self.hear(events, began)
        self.close_run()
        self._must_tell = False
        if len(beats) == told:
            beat = Beat("event", self._state.clock, stop(caption.text), secret=caption.secret)
            beats.append(self._ending_now(beat))
        else:
            beats[-1] = with_caption(beats[-1], caption.text)
        beats[-1] = attrs.evolve(beats[-1], captioned=True)

    def close_run(self) -> None:
        if self._fold:
            lead, *effects = self._fold(self._run, self._cast)
            beat = attrs.evolve(self._run_beat, lead=lead, effects=tuple(effects))
            self.scenes[-1].beats.append(beat)
        self._fold, self._run = None, []

    def _ending_now(self, beat: Beat) -> Beat:
        return attrs.evolve(
            beat,
            ended=self._state.clock,
            party=self._party(),
            between=bool(self._state.session.next_head),
        )

    def _scene(self) -> Scene:
        return Scene(cards.scene_title(self._state), self._state.clock)

    def _fold_for(self, events: list[Event]) -> Fold | None:
        if any(isinstance(event, (survival.TimePassed, survival.MealTaken)) for event in events):
            return folds.passing
        rolled = next((event for event in events if isinstance(event, rolls.Rolled)), None)
        if rolled and rolled.stakes.kind == "attack" and not self._told_by_itself(rolled):
            return folds.skirmish if all(isinstance(e, _UNREMARKABLE) for e in events) else None
        return None

    def _told_by_itself(self, rolled: rolls.Rolled) -> bool:
        """Efforts, tests, great successes and failures. Against another side, the winner's."""
        if self._full or self._must_tell or rolled.secret:
            return True
        if rolled.effort or rolled.stakes.kind == "endure":
            return True
        sides = [side for side in rolled.sides if side.success or len(rolled.sides) == 1]
        return any(degree_of(self._game, side).notable for side in sides)

    def _entrances(self, events: list[Event]) -> Iterator[Beat]:
        """The first player characters are the cast, not news."""
        created = [event for event in events if isinstance(event, sheets.CharacterCreated)]
        if not created:
            return
        begun = (
            self._state.session.number > 1
            or self._state.session.ended
            or any(beat.kind != "entrance" for scene in self.scenes for beat in scene.beats)
        )
        if begun or not created[0].player:
            names = words.listing((self._name_of(event.who) for event in created), len(created))
            text = ngettext(
                "{names} enters the story.", "{names} enter the story.", len(created), names=names
            )
            yield Beat("entrance", self._state.clock, text, secret=created[0].secret)

    def _beats(self, events: list[Event]) -> Iterator[Beat]:
        clock, name_of = self._state.clock, self._name_of
        said = [
            (event, sentence(event, name_of, self._full or self._must_tell))
            for event in _worth_telling(events)
        ]
        said = [(event, text) for event, text in said if text]
        texts = (*(text for _event, text in said), *self._shared(events))
        for event in events:
            if isinstance(event, frame.Noted):
                yield Beat("note", clock, event.text, secret=event.secret)
            elif isinstance(event, rolls.Rolled):
                if texts or self._told_by_itself(event):
                    lead, action = roll_sentence(self._game, event, name_of)
                    details = dice_details(self._game, event, name_of) if self._full else ()
                    yield Beat("roll", clock, lead, texts, action, details, secret=event.secret)
                return
        if texts:
            yield Beat(
                "event", clock, texts[0], texts[1:], secret=any(e.secret for e, _text in said)
            )

    def _shared(self, events: list[Event]) -> Iterator[str]:
        """What a line does alike to several characters is said once."""
        if morale := [event for event in events if isinstance(event, survival.MoraleShifted)]:
            names, count = self._cast.crowd(event.who for event in morale)
            if morale[0].after > morale[0].before:
                yield ngettext("{names} takes heart.", "{names} take heart.", count, names=names)
            else:
                yield ngettext("{names} loses heart.", "{names} lose heart.", count, names=names)
        if gains := [event for event in events if isinstance(event, sheets.XpGained)]:
            names, count = self._cast.crowd(event.who for event in gains)
            xp = gains[0].after - gains[0].before
            yield ngettext(
                "{names} earns {xp} PE.", "{names} earn {xp} PE.", count, names=names, xp=xp
            )


def _worth_telling(events: list[Event]) -> Iterator[Event]:
    """A Dilemme's harm is told as its price, and a blow of no known size as the fall it causes."""
    paying = any(isinstance(event, rolls.DilemmePricePaid) for event in events)
    fallen = {event.who for event in events if isinstance(event, harm.WentOut)}
    for event in events:
        match event:
            case harm.Wounded() | harm.ImpactTaken(roll=None) if paying:
                pass
            case harm.ImpactTaken(impact=0, cause="") if event.who in fallen:
                pass
            case _:
                yield event
