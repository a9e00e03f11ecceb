"""Cutting a session's steps into scenes, each under a heading.

A heading opens at each `scene` line, and wherever the party comes to another place. What comes
before the first has no title: it may go on from last time.

A step is one line that was played, with its facts: the things that happened in it.
`step.first(Reached)` gives its first arrival at a place, or None. A beat is a paragraph. A band is
one part of a party that has split.
"""

from collections.abc import Callable, Iterable

import attrs

from tracker import words
from tracker.features.bands.wording import Regrouped
from tracker.features.cast.telling import Entered
from tracker.features.world.telling import Reached
from tracker.recap.model import Beat, ToldScene
from tracker.recap.reading import Step
from tracker.voice import Voice


def is_an_entrance(step: Step) -> bool:
    """Does the step do no more than bring characters on?"""
    return all(isinstance(fact, Entered) for fact in step.facts)


class SceneCutter:
    """`add` each step in order, then `finish`. `tell` turns one scene's steps into paragraphs."""

    def __init__(
        self, voice: Voice, clock: int, tell: Callable[[list[Step]], Iterable[Beat]]
    ) -> None:
        self._voice = voice
        self._tell = tell
        self._scenes = [ToldScene(name="", clock=clock)]
        self._pending: list[Step] = []  # the steps of the current scene, not yet told
        # The step of an arrival that only the current heading tells. A scene with no paragraph is
        # dropped, heading and all, so the arrival would then have to be written out.
        self._arrival_in_the_heading: Step | None = None

    @property
    def _current(self) -> ToldScene:
        return self._scenes[-1]

    def add(self, step: Step) -> None:
        reached = step.first(Reached)
        if reached:
            self._put_in_a_heading(step, reached)

        regrouped = step.first(Regrouped)
        if regrouped and regrouped.kind == "followed":  # the table turns to another band
            self._move_to_the_place_of(step)

        # The step joins the present scene before any new one opens. So a journey is told where it
        # began, and whatever a `scene` line brings to an end is told in the old scene.
        self._pending.append(step)
        if step.arrives:  # by a route
            self._move_to_the_place_of(step)
        if step.scene is not None:
            self._open_a_named_scene(step.scene)

    def finish(self) -> list[ToldScene]:
        """Return the scenes that have something to tell."""
        self._close()
        return [scene for scene in self._scenes if scene.beats]

    def _put_in_a_heading(self, step: Step, reached: Reached) -> None:
        """Put a place in the heading of a scene that has only just begun, or else of a new one.

        - `scene Ambush`, then at once `place Oasis`: the heading becomes "Ambush — Oasis".
        - `scene Ambush`, some play, then `place Oasis`: if the heading has no place, it is kept,
          and a sentence tells the arrival.
        - After play under any other heading, `place Oasis` opens a new one, "Oasis".
        """
        place = words.marked(self._voice.name(reached.subject), reached.secret)
        if place == self._current.place:
            return
        is_under_way = not all(is_an_entrance(earlier) for earlier in self._pending)
        has_a_name_but_no_place = self._current.name and not self._current.place
        if is_under_way and has_a_name_but_no_place:
            return
        if is_under_way:
            self._close()
            self._scenes.append(ToldScene(name="", clock=step.end.clock))

        self._current.place = place
        # Keep a copy, since the step's own facts may be changed just below.
        self._arrival_in_the_heading = attrs.evolve(step, facts=list(step.facts))
        if not reached.by_road:  # the heading says it all, so only the description is left to tell
            step.facts[step.facts.index(reached)] = attrs.evolve(reached, is_told=True)

    def _move_to_the_place_of(self, step: Step) -> None:
        """Open a heading for where a route has led, or for where another band is."""
        if step.where != self._current.place:
            self._close()
            self._scenes.append(ToldScene(name="", clock=step.end.clock, place=step.where))

    def _open_a_named_scene(self, scene: ToldScene) -> None:
        """Open the scene of a `scene` line.

        After `place Oasis` and then at once `scene Ambush`, the heading "Oasis" has no paragraph.
        It is dropped, and the new heading, "Ambush — Oasis", tells the arrival instead.
        """
        # Take the arrival away before `_close`, which would write it out in the old scene.
        handed_over = None
        if scene.place == self._current.place:
            handed_over = self._arrival_in_the_heading
            self._arrival_in_the_heading = None
        self._close()
        if not self._current.beats:  # the old heading is dropped, so the new one has the arrival
            self._arrival_in_the_heading = handed_over
        self._scenes.append(scene)

    def _close(self) -> None:
        """Tell the current scene's steps or, if they say nothing, the arrival in its heading."""
        scene = self._current
        scene.beats += self._tell(self._pending)
        if self._arrival_in_the_heading and not scene.beats:
            scene.beats += self._tell([self._arrival_in_the_heading])
        self._arrival_in_the_heading = None
        self._pending = []
