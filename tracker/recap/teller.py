"""Telling a session: its entries, as one reader may see them, become scenes and beats."""

from collections.abc import Callable, Iterator

import attrs

from events.base import Event
from events.cast import CharacterCreated
from events.entry import Captioned, Doubted, Forced
from events.frame import BetweenSessions, Noted, SceneStarted, SessionStarted
from events.gear import ImpactAbsorbed
from events.rolls import Rolled
from events.survival import MealTaken
from events.travel import TimePassed
from events.vigueur import ImpactTaken
from events.world import PlaceNamed
from replay.spelling import bare
from tracker import words
from tracker.engine.registry import first
from tracker.features.rolls.rules import degree_of
from tracker.i18n import ngettext
from tracker.recap import runs
from tracker.recap.model import Beat, Scene
from tracker.recap.sentences import (
    dice_details,
    roll_sentence,
    sentences,
    together_sentence,
    with_caption,
)
from tracker.views import cards
from tracker.voice import Voice

Run = Callable[[list[Event], Voice], Iterator[str]]
Party = Callable[[], tuple[cards.Card, ...]]

_UNREMARKABLE = (Rolled, ImpactTaken, ImpactAbsorbed, SessionStarted, Forced, Doubted)


class Teller:
    """The voice's state is the reader's own, and is folded by the caller before each `hear`."""

    def __init__(self, voice: Voice, party: Party) -> None:
        self._voice, self._state, self._party = voice, voice.state, party
        self.scenes = [self._scene()]
        self._must_tell = False
        self._run: Run | None = None
        self._heard: list[Event] = []  # in this run
        self._run_beat = Beat("time", self._state.clock, "")

    def hear(self, events: list[Event], began: int) -> None:
        """One entry's events, which began at that game minute."""
        if events and isinstance(events[0], SessionStarted):
            self.close_run()
        reached = next((e for e in events if isinstance(e, PlaceNamed) and e.reached), None)
        if reached and not (self._run or any(b.kind != "entrance" for b in self.scenes[-1].beats)):
            self.scenes[-1].title = self._heading()  # which says it, so only a description is told
            events = [attrs.evolve(reached, reached=False)] if reached.text else []
        captions = [event for event in events if isinstance(event, Captioned)]
        if captions:
            self._hear_captioned([e for e in events if e not in captions], began, captions[0])
        elif run := self._run_for(events):
            if run is not self._run:
                self.close_run()
                self._run = run
                self._run_beat = Beat("time" if run is runs.passing else "event", began, "")
            self._heard += events
            self._run_beat = self._ending_now(self._run_beat)
        elif any(isinstance(event, SceneStarted) for event in events):
            self.close_run()
            self.scenes[-1].beats += map(self._ending_now, self._beats(events))  # what ends with it
            self.scenes.append(self._scene())
        elif beats := [*self._entrances(events), *self._beats(events)]:
            self.close_run()
            self.scenes[-1].beats += map(self._ending_now, beats)

    def _hear_captioned(self, events: list[Event], began: int, caption: Captioned) -> None:
        """It gets a beat of its own, whatever it is; unless this reader sees nothing else of it."""
        if all(isinstance(event, (SessionStarted, BetweenSessions)) for event in events):
            return
        self.close_run()
        beats, self._must_tell = self.scenes[-1].beats, True
        told = len(beats)
        self.hear(events, began)
        self.close_run()
        self._must_tell = False
        if len(beats) == told:
            beat = Beat("event", self._state.clock, words.stop(caption.text), secret=caption.secret)
            beats.append(self._ending_now(beat))
        else:
            beats[-1] = with_caption(beats[-1], caption.text)
        beats[-1] = attrs.evolve(beats[-1], captioned=True)

    def close_run(self) -> None:
        if self._run:
            lead, *effects = self._run(self._heard, self._voice)
            beat = attrs.evolve(self._run_beat, lead=lead, effects=tuple(effects))
            self.scenes[-1].beats.append(beat)
        self._run, self._heard = None, []

    def _ending_now(self, beat: Beat) -> Beat:
        between = bool(self._state.session.next_head)
        return attrs.evolve(beat, ended=self._state.clock, party=self._party(), between=between)

    def _scene(self) -> Scene:
        return Scene(self._heading(), self._state.clock)

    def _heading(self) -> str:
        state, renamed = self._state, self._voice.renamed or {}
        title, place = (
            cards.scene_title(state),
            renamed.get(state.place or 0) or cards.place_title(state),
        )
        return title if bare(place) in bare(title) else " — ".join(filter(None, (title, place)))

    def _run_for(self, events: list[Event]) -> Run | None:
        if any(isinstance(event, (TimePassed, MealTaken)) for event in events):
            return runs.passing
        rolled = first(Rolled, events)
        if rolled and rolled.stakes.kind == "attack" and not self._told_by_itself(rolled):
            return runs.skirmish if all(isinstance(e, _UNREMARKABLE) for e in events) else None
        return None

    def _told_by_itself(self, rolled: Rolled) -> bool:
        """Efforts, tests, great successes and failures. Against another side, the winner's."""
        if self._voice.full or self._must_tell or rolled.secret:
            return True
        if rolled.effort or rolled.stakes.kind == "endure":
            return True
        sides = [side for side in rolled.sides if side.success or len(rolled.sides) == 1]
        return any(degree_of(self._state, side).notable for side in sides)

    def _entrances(self, events: list[Event]) -> Iterator[Beat]:
        """The first player characters are the cast, not news."""
        created = [event for event in events if type(event) is CharacterCreated]
        if not created:
            return
        begun = (
            self._state.session.number > 1
            or self._state.session.ended
            or any(beat.kind != "entrance" for scene in self.scenes for beat in scene.beats)
        )
        if begun or not created[0].player:
            names = words.listing((self._voice.name(event.who) for event in created), len(created))
            text = ngettext(
                "{names} enters the story.", "{names} enter the story.", len(created), names=names
            )
            yield Beat("entrance", self._state.clock, text, secret=created[0].secret)

    def _beats(self, events: list[Event]) -> Iterator[Beat]:
        clock, voice = self._state.clock, self._voice
        rolls = [event for event in events if isinstance(event, Rolled)]
        said = sentences(attrs.evolve(voice, full=True) if self._must_tell else voice, events)
        secret = (
            all(r.secret for r in rolls) if rolls else all(is_secret for _text, is_secret in said)
        )
        texts = tuple(words.marked(text, is_secret and not secret) for text, is_secret in said)
        yield from (
            Beat("note", clock, e.text, secret=e.secret) for e in events if isinstance(e, Noted)
        )
        if rolls and (texts or any(map(self._told_by_itself, rolls))):
            lead, action = (
                together_sentence(voice, rolls) if rolls[1:] else roll_sentence(voice, rolls[0])
            )
            details = tuple(
                d for rolled in rolls if voice.full for d in dice_details(voice, rolled)
            )
            yield Beat("roll", clock, lead, texts, action, details, secret=secret)
        elif texts:
            yield Beat("event", clock, texts[0], texts[1:], secret=secret)
