"""Law 7: a corrected campaign equals one typed right the first time, but for what it flags."""

import tempfile
from pathlib import Path

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
    run_state_machine_as_test,
)  # fmt: skip

from tests.laws.lines import GAMES, line, opening, play
from tests.support import Table
from tracker.views.status_json import status_json

CREATING = ("pc ", "npc ", "secret npc ")


def essence(state):
    """All of a state that does not depend on entry numbers."""
    timers = [attrs.astuple(character.timers)[1:] for character in state.players]
    healing = [[wound.heals_at for wound in c.wounds] for c in state.characters.values()]
    return status_json(state), timers, healing


class Corrections(RuleBasedStateMachine):
    """The model is a plain list of numbered lines, edited as one would edit a text file."""

    game = "s33"

    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.table = Table(Path(self.folder.name, "corrected.db"), self.game)
        self.script, self.past, self.future, self.numbers = [], [], [], 0

    def teardown(self):
        self.table.close()
        self.folder.cleanup()

    def did(self, typed, script, takes_number=False):
        if accepted := self.table.attempt(typed):
            self.past.append(self.script)
            self.script, self.future = script, []
            self.numbers += takes_number
        return accepted

    def played(self, typed):
        self.did(typed, [*self.script, (self.numbers + 1, typed)], takes_number=True)

    def some_entry(self, data):
        index = data.draw(st.integers(0, len(self.script) - 1))
        return index, *self.script[index]

    def corrected(self, typed, start, end, lines, takes_number=False):
        if self.did(typed, [*self.script[:start], *lines, *self.script[end:]], takes_number):
            self.equals_one_typed_from_scratch()

    @initialize(data=st.data())
    def begin(self, data):
        for typed in [*opening(self.game), *data.draw(play(self.game, tool_rolls=False))]:
            self.played(typed)

    @rule(data=st.data())
    def play_on(self, data):
        for _ in range(3):
            self.played(data.draw(line(self.game)))

    @precondition(lambda self: self.script)
    @rule(data=st.data())
    def fix(self, data):
        index, number, old = self.some_entry(data)
        typed = data.draw(line(self.game))
        story = self.table.campaign.story
        if story.entry_at(story.depth_of(number)).secret and not typed.startswith("secret "):
            typed = f"secret {typed}"  # as `fix` would keep it
        # Fixing one character's line into another's renames them, which scratch lines can't follow.
        if not (old.startswith(CREATING) and typed.startswith(CREATING)):
            self.corrected(f"fix {number} {typed}", index, index + 1, [(number, typed)])

    @precondition(lambda self: self.script)
    @rule(data=st.data())
    def insert(self, data):
        (index, number, _), typed = self.some_entry(data), data.draw(line(self.game))
        new = [(self.numbers + 1, typed)]
        self.corrected(f"insert {number} {typed}", index + 1, index + 1, new, takes_number=True)

    @precondition(lambda self: self.script)
    @rule(data=st.data(), more=st.integers(0, 2))
    def drop(self, data, more):
        index, number, _ = self.some_entry(data)
        end = min(index + more, len(self.script) - 1)
        self.corrected(f"drop {number}-{self.script[end][0]}", index, end + 1, [])

    @precondition(lambda self: any(typed.startswith("secret ") for _, typed in self.script))
    @rule(data=st.data())
    def reveal(self, data):
        secrets = [entry for entry in self.script if entry[1].startswith("secret ")]
        number, typed = entry = data.draw(st.sampled_from(secrets))
        index, public = self.script.index(entry), typed.removeprefix("secret ")
        self.corrected(f"reveal {number}", index, index + 1, [(number, public)])

    @precondition(lambda self: self.past)
    @rule()
    def undo(self):
        self.table.play("undo")
        self.future.append(self.script)
        self.script = self.past.pop()
        self.equals_one_typed_from_scratch()

    @precondition(lambda self: self.future)
    @rule()
    def redo(self):
        self.table.play("redo")
        self.past.append(self.script)
        self.script = self.future.pop()
        self.equals_one_typed_from_scratch()

    def equals_one_typed_from_scratch(self):
        """Whole, recaps included, if nothing is flagged; else up to the first flagged entry."""
        campaign, numbers = self.table.campaign, [number for number, _ in self.script]
        assert [entry["n"] for entry in self.table.log if entry["status"] == "active"] == numbers
        sound = min(map(numbers.index, campaign.state.flagged), default=len(numbers))
        path = Path(self.folder.name, "scratch.db")
        path.unlink(missing_ok=True)
        with Table(path, self.game) as scratch, scratch.campaign.writing():
            for _, typed in self.script[:sound]:
                scratch.play(typed)
            moment = campaign.story.moment(sound)
            assert essence(moment.state) == essence(scratch.campaign.state)
            assert essence(moment.known) == essence(scratch.campaign.known)
            if not campaign.state.flagged:
                for gm in (False, True):
                    assert self.table.recap(full=True, gm=gm) == scratch.recap(full=True, gm=gm)


@pytest.mark.parametrize("game", GAMES)
def test_7_a_corrected_campaign_equals_one_typed_right(game):
    machine = type("Corrections", (Corrections,), {"game": game})
    run_state_machine_as_test(machine, settings=settings(stateful_step_count=20))
