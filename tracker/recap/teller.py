"""Telling a session: its entries, as one reader may see them, become scenes and beats."""

from collections.abc import Callable, Iterator

import attrs

from events import frame, harm, rolls, sheets, survival
from events.base import Event
from replay.state import State
from tracker import words
from tracker.i18n import _, ngettext
from tracker.recap import folds
from tracker.recap.model import Beat, Scene
from tracker.recap.sentences import dice_details, roll_sentence, sentence
from tracker.rules.games import GAMES
from tracker.views import cards
from tracker.views.rolls import NameOf, degree_of

Fold = Callable[[list[Event], NameOf], Iterator[str]]
_UNREMARKABLE = (rolls.Rolled, harm.ImpactTaken, frame.SessionStarted, frame.Forced, frame.Doubted)


class Teller:
    """`state` is the reader's own, and is folded by the caller before each `hear`."""

    def __init__(
        self, state: State, name_of: NameOf, party: Callable[[], tuple[cards.Card, ...]], full: bool
    ) -> None:
        self._state, self._name_of, self._party, self._full = state, name_of, party, full
        self._game = GAMES[state.game]
        self.scenes = [self._scene()]
        self._fold: Fold | None = None
        self._run: list[Event] = []
        self._run_beat = Beat("time", state.clock, "")

    def hear(self, events: list[Event], began: int) -> None:
        """One entry's events, which began at that game minute."""
        if fold := self._fold_for(events):
            if fold is not self._fold:
                self.close_run()
                self._fold = fold
                self._run_beat = Beat("time" if fold is folds.passing else "event", began, "")
            self._run += events
            self._run_beat = self._ending_now(self._run_beat)
        elif any(isinstance(event, frame.SceneStarted) for event in events):
            self.close_run()
            self.scenes.append(self._scene())
        elif beats := list(self._beats(events)):
            self.close_run()
            secret = all(
                e.secret for e in events if not isinstance(e, frame.Doubted | frame.Forced)
            )
            secret = secret or any(isinstance(e, rolls.Rolled) and e.secret for e in events)
            self.scenes[-1].beats += [self._ending_now(beat, secret) for beat in beats]

    def close_run(self) -> None:
        if self._fold:
            lead, *effects = self._fold(self._run, self._name_of)
            self.scenes[-1].beats.append(
                attrs.evolve(self._run_beat, lead=lead, effects=tuple(effects))
            )
        self._fold, self._run = None, []

    def _ending_now(self, beat: Beat, secret: bool = False) -> Beat:
        return attrs.evolve(beat, secret=secret, ended=self._state.clock, party=self._party())

    def _scene(self) -> Scene:
        scene = self._state.scene
        return Scene(scene.number, cards.scene_title(scene.number, scene.title), self._state.clock)

    def _fold_for(self, events: list[Event]) -> Fold | None:
        if any(isinstance(event, survival.TimePassed | survival.MealTaken) for event in events):
            return folds.passing
        rolled = next((event for event in events if isinstance(event, rolls.Rolled)), None)
        if rolled and rolled.stakes.kind == "attack" and not (rolled.secret or self._full):
            plain = all(isinstance(event, _UNREMARKABLE) for event in events)
            return folds.skirmish if plain and not self._notable(rolled) else None
        return None

    def _notable(self, rolled: rolls.Rolled) -> bool:
        """Great successes and failures. Against another side, the winner's counts."""
        sides = [side for side in rolled.sides if side.success or len(rolled.sides) == 1]
        return rolled.stakes.kind == "endure" or any(
            degree_of(self._game, s).notable for s in sides
        )

    def _beats(self, events: list[Event]) -> Iterator[Beat]:
        clock, name_of = self._state.clock, self._name_of
        if entering := [name_of(e.who) for e in events if self._enters(e)]:
            wording = ngettext(
                "{names} enters the story.", "{names} enter the story.", len(entering)
            )
            yield Beat(
                "entrance", clock, wording.format(names=words.listing(entering, len(entering)))
            )
        said = list(
            filter(
                None,
                (sentence(e, name_of, self._full) for e in events if not self._restates(e, events)),
            )
        )
        said += self._shared(events)
        for event in events:
            if isinstance(event, frame.Noted):
                yield Beat("note", clock, event.text)
            elif isinstance(event, rolls.Rolled):
                if self._full or said or event.secret or event.effort or self._notable(event):
                    lead, action = roll_sentence(self._game, event, name_of)
                    details = dice_details(self._game, event, name_of) if self._full else ()
                    yield Beat("roll", clock, lead, tuple(said), action, details)
                return
        if said:
            yield Beat("event", clock, said[0], tuple(said[1:]))

    def _enters(self, event: Event) -> bool:
        """The first sheets are the cast, not news."""
        if not isinstance(event, sheets.CharacterCreated):
            return False
        return (
            not event.player
            or any(scene.beats for scene in self.scenes)
            or self._state.session.number > 1
        )

    @staticmethod
    def _restates(event: Event, events: list[Event]) -> bool:
        """The harm that is a Dilemme's price has been told with that price."""
        is_price = isinstance(event, harm.Wounded) or (
            isinstance(event, harm.ImpactTaken) and event.roll is None
        )
        return is_price and any(isinstance(other, rolls.DilemmePricePaid) for other in events)

    def _shared(self, events: list[Event]) -> Iterator[str]:
        """What a line does alike to several characters is said once."""
        morale = [event for event in events if isinstance(event, survival.MoraleShifted)]
        if morale:
            names = words.listing(self._name_of(event.who) for event in morale)
            if morale[0].after > morale[0].before:
                yield ngettext("{names} takes heart.", "{names} take heart.", len(morale)).format(
                    names=names
                )
            else:
                yield ngettext("{names} loses heart.", "{names} lose heart.", len(morale)).format(
                    names=names
                )
        if gains := [event for event in events if isinstance(event, sheets.XpGained)]:
            names = words.listing(self._name_of(event.who) for event in gains)
            yield _("{n} PE for {names}.").format(n=gains[0].after - gains[0].before, names=names)
